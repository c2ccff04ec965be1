//! Finds the presets that the library's examples have too.
//!
//! `presets/shared` links to them, so that a package has them. A checkout on Windows may have no symbolic links.

fn main() {
    let folder = if std::path::Path::new("presets/shared/presets").is_dir() { "presets/shared" } else { "../examples" };
    // The path is relative, because Cargo reuses this output after the package has moved.
    println!("cargo::rustc-env=SHARED={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
