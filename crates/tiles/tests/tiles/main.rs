//! Tiles, through the public interface.

mod set_shapes;
