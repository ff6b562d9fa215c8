//! Tiles, through the public interface.

mod random_roads;
mod retracting;
mod road;
mod set_format;
mod set_shapes;
mod yard;
