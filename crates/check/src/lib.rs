//! Finds what is wrong with a track, and the edits that fix it.
