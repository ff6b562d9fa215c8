//! Puts a track into POD's folder, and takes it out.
