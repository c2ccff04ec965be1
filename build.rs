//! Tells the macros when this crate is built without optimisation.

fn main() {
    // Unoptimised, every inlined lane operation keeps its own stack slots, and a long chain takes megabytes.
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-env=MOTES_UNOPTIMISED=1");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
