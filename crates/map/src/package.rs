//! A map as one zip file, and as a folder.
