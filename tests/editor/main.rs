//! The editor from end to end. Most tests drive the whole app with no display, through the same
//! events that a window sends. Those in `pictures` and `window` need more, and are ignored.

mod adding;
mod alike;
mod brush;
mod camera;
mod driving;
mod faults;
mod files;
mod leaks;
mod manual;
mod maps;
mod page;
mod panels;
mod pictures;
mod quake3;
mod race;
mod recovery;
mod reload;
mod selecting;
mod settings;
mod sharing;
mod support;
mod texturing;
mod tiles;
mod transforming;
mod window;
mod worlds;
