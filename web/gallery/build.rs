//! Makes each example of the gallery a module, so that the page plays the very code that the native examples do.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

const EXAMPLES: &str = "fireworks campfire explosion fountain galaxy jet_flame lightning lit_smoke meteor \
                        pixel_art policies portal rain slash snow";

fn main() -> Result<(), Box<dyn Error>> {
    let out = std::env::var("OUT_DIR")?;
    let (mut modules, mut list) = (String::new(), String::new());
    for name in EXAMPLES.split(' ') {
        let path = format!("../../examples/{name}.rs");
        println!("cargo::rerun-if-changed={path}");
        let source = std::fs::read_to_string(&path)?;
        // Each example has a harness of its own. Here they share the page's.
        let module = source.replace("mod harness;", "use crate::harness;").replace("fn main()", "pub fn main()");
        let summary = source.lines().next().unwrap_or_default().trim_start_matches("//! ");
        writeln!(modules, "mod {name} {{\n{module}}}")?;
        writeln!(list, "Example {{ name: {name:?}, summary: {summary:?}, main: {name}::main }},")?;
    }
    Ok(std::fs::write(
        Path::new(&out).join("examples.rs"),
        format!("{modules}const EXAMPLES: &[Example] = &[{list}];"),
    )?)
}
