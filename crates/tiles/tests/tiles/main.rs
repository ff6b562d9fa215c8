//! Tiles, through the public interface.

mod set_format;
mod set_shapes;
