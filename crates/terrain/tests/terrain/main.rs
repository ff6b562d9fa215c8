//! Generated land, its blueprint and its 3D world.

mod blueprint;
mod land;
mod promises;
mod world;
