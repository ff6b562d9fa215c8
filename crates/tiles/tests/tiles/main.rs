//! Tiles, through the public interface.

mod random_roads;
mod retracting;
mod road;
mod bricks;
mod closing;
mod landscape;
mod plot;
mod retracting;
mod set_format;
mod set_shapes;
mod yard;
