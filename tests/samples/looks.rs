//! An effect file with every option of a material, and its textures.

use std::io::Cursor;
use std::path::{Path, PathBuf};

/// Writes them into `folder`, and returns the path of the effect.
pub fn write(folder: &Path) -> PathBuf {
    let text = include_str!("looks.ron");
    std::fs::create_dir_all(folder.join("art")).unwrap();
    for name in text.split('"').filter(|name| name.ends_with(".png")) {
        let side = name.trim_start_matches("art/").trim_end_matches(".png").parse().unwrap();
        let mut png = Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(side, side, [200; 4].into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
        std::fs::write(folder.join(name), png.into_inner()).unwrap();
    }
    std::fs::write(folder.join("looks.ron"), text).unwrap();
    folder.join("looks.ron")
}
