//! How the program is linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |key, value| std::env::var(key).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_OS", "windows") {
        // The limits on nesting assume the 8 MiB of stack that other systems give, not 1 MiB.
        match is("CARGO_CFG_TARGET_ENV", "msvc") {
            true => println!("cargo::rustc-link-arg-bins=/STACK:8388608"),
            false => println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608"),
        }
    }
    // Commands should not pay for Bevy, which only the window uses, as the program starts.
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") {
        // Relocating its tables of pointers would take 13 MB and 4 ms.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // Its constructors would otherwise lie all over the code, and map 15 MB of it.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
    }
}
