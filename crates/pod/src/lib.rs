//! Reads, edits and writes the tracks of POD: Planet of Death.
