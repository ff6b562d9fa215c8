//! Builds the crate again when the folder that it embeds changes.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/demo");
}
