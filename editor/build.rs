//! Finds the presets that the library's examples have too.
//!
//! `presets/shared` links to them, so that a package has them. A checkout on Windows may have no symbolic links.

fn main() {
    let folder = if std::path::Path::new("presets/shared/presets").is_dir() { "presets/shared" } else { "../examples" };
    println!("cargo::rustc-env=SHARED={}/{folder}", std::env::var("CARGO_MANIFEST_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
}
