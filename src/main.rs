//! The `chicane` program.

fn main() {}
