//! Writes a scene as glTF or OBJ.
