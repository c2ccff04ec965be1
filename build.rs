//! Tells the macros when this crate is built without optimisation, and tells the source which wgpu it has.

fn main() {
    // Unoptimised, every inlined lane operation keeps its own stack slots, and a long chain takes megabytes.
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-env=MOTES_UNOPTIMISED=1");
    }
    println!("cargo::rustc-check-cfg=cfg(wgpu31)");
    if std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == "motes-wgpu31") {
        println!("cargo::rustc-cfg=wgpu31");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
