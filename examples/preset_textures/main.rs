//! Writes the textures of the presets into examples/presets/textures. They are all made by formulas, or drawn as text.

mod energy;
mod noise;
mod smoke;
mod sprites;

use image::RgbaImage;
use motes::glam::{UVec2, Vec2, Vec4};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/presets/textures");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [first, second, motion] = smoke::maps();
    let pictures = [
        ("smoke_first", first),
        ("smoke_second", second),
        ("smoke_motion", motion),
        ("slash", energy::slash()),
        ("streaks", energy::streaks()),
        ("bolt", energy::bolt()),
        ("spiral", energy::spiral()),
        ("clouds", energy::clouds()),
        ("whirl", energy::whirl()),
        ("haze", energy::haze()),
        ("treasure", sprites::treasure()),
        ("dungeon", sprites::dungeon()),
    ];
    std::fs::create_dir_all(FOLDER)?;
    for (name, picture) in pictures {
        let file = std::fs::File::create(format!("{FOLDER}/{name}.png"))?;
        use image::codecs::png::{CompressionType, FilterType, PngEncoder};
        picture.write_with_encoder(PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive))?;
    }
    Ok(())
}

/// `texel` gets texture coordinates, and gives the numbers to store, from 0 to 1.
fn picture(width: u32, height: u32, texel: impl Fn(Vec2) -> Vec4) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let uv = (UVec2::new(x, y).as_vec2() + 0.5) / UVec2::new(width, height).as_vec2();
        texel(uv).to_array().map(|channel| (channel * 255.0).round() as u8).into()
    })
}

/// A vector from -1 to 1 as a texel, in which 128 stands for 0.
fn signed(vector: Vec2) -> Vec4 {
    ((vector * 127.0 + 128.0) / 255.0).extend(0.0).extend(1.0)
}

fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
