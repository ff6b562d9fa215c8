//! The demo circuit and the other templates.
