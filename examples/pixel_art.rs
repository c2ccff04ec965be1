//! A chest that spills its treasure, in crisp pixels.
//!
//! The effect is `presets/pixel_art.ron`. Its sprites are cells of unequal size in one atlas. They are not filtered, and
//! they snap to the grid of the room's own pixels. Each speck of dust is exactly one of those.

mod harness;

use harness::{Result, play_preset, preset_file};
use motes::prelude::*;
use motes::render::{Film, Stage};

/// The side of a texel on the screen. The effect's materials snap to the same number.
const ZOOM: u32 = 6;

fn main() -> Result {
    let picture = Texture::from_png(preset_file("textures/dungeon.png")?)?;
    let wall = Material::opaque().texture(&picture).nearest().snap(ZOOM);
    let mut room = System::<Parts![Pos, Scale]>::builder(1).build()?;
    room.push(parts![Pos(Vec3::NEG_Z), Scale(vec3(320.0, 192.0, 1.0))])?;

    let stage = Stage::default().film(Film::Plain);
    play_preset(("pixel_art", Camera::flat(Vec2::ZERO, 1.0), 3.0), stage, Vec3::ZERO, move |treasure, mut moment| {
        // A larger window shows more of the room. Its corner lies on a corner of a texel.
        let texels = moment.size.as_vec2() / ZOOM as f32;
        moment.camera = Camera::flat((texels / 2.0).fract() * vec2(1.0, -1.0), texels.y);
        treasure.step(moment.dt)?;
        moment.draw(treasure.draws().chain([room.draw(&wall)]))
    })
}
