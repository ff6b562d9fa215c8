//! A car on a track's collision faces, and an autopilot for it.
