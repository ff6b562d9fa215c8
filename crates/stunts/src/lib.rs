//! Ultimate Stunts: its tracks, which are patched in place, and their tiles, models and pictures.
