//! Generated land, its blueprint and its 3D world.

mod world;
