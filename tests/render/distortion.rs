//! Bending the scene behind a particle.

use motes::prelude::*;
use motes::render::{Film, Stage, Target};
use motes::wgpu::{self, TextureFormat};
use std::f32::consts::FRAC_PI_2;

use crate::rig::*;

/// Each pixel comes from a quarter of the quad's width to the right.
fn lens() -> Material<Mote> {
    square(Blend::Alpha).distortion(&bytes([255, 128, 0, 0]), 0.25)
}

fn quad(alpha: f32) -> Mote {
    mote(Vec3::ZERO, 4.0, Vec4::ONE.with_w(alpha))
}

impl Rig {
    /// The red of the scene rises from 0 at the left to 1 at the right, and its green from the top to the bottom.
    fn paint_scene(&mut self) {
        let mut encoder = self.encoder();
        let (wall, material) = (system([plain(Vec3::ZERO, 8.0, Vec4::ONE)]), Material::opaque().texture(&ramp()));
        self.renderer.prepare(&mut encoder, &self.view, [wall.draw(&material)]).unwrap();
        let color = self.pass(&mut encoder, |pass| self.renderer.render(pass));
        self.queue.submit([encoder.finish()]);
        self.view.scene_color = Some(color);
    }
}

/// What the scene has in the pixel at this place.
fn scene(x: f32, y: f32) -> Vec3 {
    vec3((x + 4.0625) / 8.0, (4.0625 - y) / 8.0, 0.0)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_scene_is_taken_from_along_the_quads_own_axes() {
    let mut rig = Rig::webgl2();
    assert!(rig.draw([quad(1.0)], &lens()).lit().is_empty(), "it is not drawn without a scene");
    assert_eq!(rig.renderer.stats().draw_calls, 0);

    rig.paint_scene();
    rig.draw([quad(1.0)], &lens()).assert_middle(scene(1.0, 0.0));
    rig.draw([quad(0.5)], &lens()).assert_middle(scene(0.5, 0.0));
    rig.draw([Mote { rotation: Rotation(FRAC_PI_2), ..quad(1.0) }], &lens()).assert_middle(scene(0.0, 1.0));
    rig.render([system([quad(1.0)]).draw(&lens()).at(MIRROR)]).assert_middle(scene(-1.0, 0.0));
    rig.draw([quad(1.0)], &lens().distortion(&bytes([128, 128, 0, 0]), 9.0)).assert_middle(scene(0.0, 0.0));
    rig.draw([quad(1.0)], &lens().distortion(&bytes([255, 0, 0, 0]), 9.0)).assert_middle(scene(3.875, -3.875));
    rig.draw([quad(1.0)], &lens().tint([1.0, 0.0, 1.0, 1.0])).assert_middle(scene(1.0, 0.0) * Vec3::X);

    rig.retarget(Target::new(TextureFormat::Rgba8Unorm));
    rig.paint_scene();
    // The scene there is 0.633 and 0.508, and it is not encoded twice.
    rig.draw([quad(1.0)], &lens()).assert_middle([0.817, 0.74, 0.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_is_in_front_of_the_particle_is_not_dragged_into_it() {
    let mut rig = Rig::webgl2();
    rig.paint_scene();
    // The particle is at a depth of 0.5.
    for (depth, x) in [(0.6, 1.0), (0.4, 0.0)] {
        rig.view.scene_depth = Some(rig.wall(depth, 1));
        rig.draw([quad(1.0)], &lens()).assert_middle(scene(x, 0.0));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wrong_scene_or_blend_mode_is_named() {
    let mut rig = Rig::new();
    rig.paint_scene();
    assert!(rig.refusal(&Material::<Mote>::additive().distortion(&ramp(), 0.1)).contains("the blend mode `Alpha`"));
    rig.view.size.x = 65;
    assert_eq!(rig.refusal(&lens()), "the scene's colour is 64 × 64, but must cover the view's 65 × 64");
    rig.view.size.x = 64;
    rig.view.scene_color = Some(rig.attachment(TextureFormat::Rgba8Unorm, 4));
    assert_eq!(rig.refusal(&lens()), "the scene's colour has 4 samples, but must have 1");
    rig.view.scene_color = Some(rig.attachment(wgpu::TextureFormat::R32Uint, 1));
    assert!(rig.refusal(&lens()).contains("refused the scene's colour"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_canvas_bends_what_comes_before_at_any_resolution() {
    let (behind, before, after) =
        (plain([1.5, 1.0, -1.0], 1.0, RED), plain([1.5, 0.0, 0.0], 1.0, GREEN), plain([1.5, -1.0, 0.0], 1.0, BLUE));
    let [behind, before, after] = [behind, before, after].map(|square| system([square]));
    let (solid, flat, quad, lens) =
        (Material::opaque(), square(Blend::Alpha), system([quad(1.0)]), lens().sort_group(1));
    let grouped = flat.clone().sort_group(1);
    for pixels_a_unit in [4, 16] {
        let mut offscreen = Offscreen::new(8 * pixels_a_unit, 8 * pixels_a_unit).unwrap();
        offscreen.stage = Stage::default().background([0.0; 3], [0.0; 3]).film(Film::Plain);
        let draws = [before.draw(&grouped), quad.draw(&lens), after.draw(&flat), behind.draw(&solid)];
        let picture = offscreen.render(&Camera::flat(Vec2::ZERO, 8.0), draws).unwrap();
        let at = |x: f32, row: u32| picture.pixel(((x + 4.0) * pixels_a_unit as f32) as u32, row * pixels_a_unit);
        let black = [0, 0, 0, 255];
        assert_eq!([3, 4, 5].map(|row| at(0.5, row)), [[255, 0, 0, 255], [0, 255, 0, 255], black]);
        assert_eq!([3, 4, 5].map(|row| at(1.5, row)), [black, black, [0, 0, 255, 255]]);
    }
}
