//! Tiles, through the public interface.

mod retracting;
mod set_format;
mod set_shapes;
