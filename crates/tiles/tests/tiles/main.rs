//! Tiles, through the public interface.

mod bricks;
mod brute_force;
mod closing;
mod landscape;
mod plot;
mod race;
mod random_roads;
mod retracting;
mod road;
mod set_format;
mod set_rules;
mod set_shapes;
mod yard;
