//! Generated land, with its cities and roads. All lengths are in metres; x is east, y north and z
//! up, and the land covers the square from 0 to its size.
