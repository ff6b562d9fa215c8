//! Reads glTF and OBJ files.
