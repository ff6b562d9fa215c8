//! Keeps commands from paying for Bevy, which only the window uses, as the program starts.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |key, value| std::env::var(key).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") {
        // Relocating its tables of pointers would take 13 MB and 4 ms.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // Its constructors would otherwise lie all over the code, and map 15 MB of it.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
    }
}
