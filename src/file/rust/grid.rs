//! A grid as a Rust function.

use crate::file::error::Result;
use crate::file::load::grids::GridFile;
use crate::file::text::encoding::decode;

/// The name and the bytes of a file beside the code, and the function that reads it once.
pub fn write(grid: &GridFile, index: usize, stem: &str) -> Result<(String, Vec<u8>, String)> {
    let (format, include, bytes) = match grid.is_vf() {
        true => ("vf", "include_bytes", grid.bytes.clone()),
        false => ("fga", "include_str", decode(&grid.bytes)?.as_bytes().to_vec()),
    };
    let name = format!("{stem}-grid-{index}.{format}");
    let grid = if grid.has_vectors { "motes::grid::Grid<Vec3>" } else { "motes::grid::Grid<f32>" };
    let function = format!(
        "\nfn grid_{index}() -> {grid} {{\n    \
         static GRID: std::sync::OnceLock<{grid}> = std::sync::OnceLock::new();\n    \
         let read = || motes::grid::Grid::from_{format}({include}!({name:?}));\n    \
         GRID.get_or_init(|| read().expect(\"it was checked when this code was written\")).clone()\n}}\n"
    );
    Ok((name, bytes, function))
}
