//! The editor from end to end. Most tests drive the whole app with no display, through the same
//! events that a window sends. Those in `pictures` and `window` need more, and are ignored.

mod brush;
mod camera;
mod faults;
mod files;
mod manual;
mod panels;
mod pictures;
mod recovery;
mod reload;
mod selecting;
mod settings;
mod support;
mod texturing;
mod transforming;
mod window;
