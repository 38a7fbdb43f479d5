//! The build script. It chooses how the command is linked.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    let target = var("TARGET").unwrap_or_default();
    let features = var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    // Moving the program to a random address patches thousands of pointers at every start, which
    // takes about a tenth of the bare run. The libraries, the heap and the stack still move.
    if target == "x86_64-unknown-linux-gnu" && !features.contains("crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
