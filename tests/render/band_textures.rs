//! How a texture lies along a band.

use motes::affect::Odometer;
use motes::parts::Travel;
use motes::prelude::*;

use crate::rig::*;
use crate::strips::point;

/// Asserts the u of the pixel at each `x`.
#[track_caller]
fn assert_along<const N: usize>(picture: Picture, xs: [f32; N], expected: [f32; N]) {
    let found = xs.map(|x| picture.at(x, 0.0).x);
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.004), "{found:?}");
}

fn material<P: Has<Pos>>() -> Material<P> {
    Material::opaque().texture(&Texture::from_fn(256, 1, |uv| vec4(uv.x, 1.0, 0.0, 1.0)).unwrap()).nearest()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_is_stretched_by_points_or_by_length_or_tiled() {
    let mut rig = Rig::webgl2();
    // The head is at x = -4. The pixels are 1.0625, 3.0625 and 7.0625 from it.
    let points = [4.0, -2.0, -4.0].map(|x| point([x, 0.0], 0));
    for (material, expected) in [
        (material(), [0.266, 0.589, 0.922]),
        (material().fit_length(), [0.133, 0.383, 0.883]),
        (material().fit_length().smooth(4), [0.133, 0.383, 0.883]),
        (material().tiled(2.5), [0.425, 0.225, 0.825]),
    ] {
        assert_along(rig.draw(points, &material.strips()), [-3.0, -1.0, 3.0], expected);
    }

    let mut scrolled = system(points);
    scrolled.step(0.1).unwrap();
    let picture = rig.render([scrolled.draw(&material().strips().tiled(2.5).scroll([3.0, 0.0]))]);
    assert_along(picture, [-3.0, -1.0], [0.125, 0.925]);

    let broken = [3.5, 2.0, -2.0, -4.0].map(|x| point([x, 0.0], 0));
    let picture = rig.draw(broken, &material().strips().fit_length().break_at(3.0));
    assert_along(picture, [-3.0, 0.0, 3.0], [0.531, 0.0, 0.708]);
    let reads = material::<Mote>().ribbon().tiled(1.0).reads::<Heat>().reads::<Vel>().reads::<Id>().reads::<Size>();
    assert!(rig.refusal(&reads).contains("parts that a shader reads is 5"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ribbons_texture_stays_on_its_path_at_any_frame_rate() {
    let mut rig = Rig::webgl2();
    let material = material().ribbon().tiled_on_path(2.5);
    for (dt, fixed_step) in [(0.05, false), (0.0125, false), (0.05, true)] {
        let builder = System::<Parts![Pos, Life, Travel, Id, Owner]>::builder(99).on_birth(Lifetime::new(0.6));
        let mut track = if fixed_step { builder.fixed_step(0.02) } else { builder }.build().unwrap();
        track.add_emitter(Emitter::new(Rate(30.0))).unwrap();
        track.teleport(Vec3::X * -10.0).and(track.step(0.0)).unwrap();
        let mut steps = 1..;
        for seconds in [1.2f32, 0.2] {
            for step in steps.by_ref().take((seconds / dt).round() as usize) {
                track.move_to(Vec3::X * (10.0 * dt * step as f32 - 10.0)).and(track.step(dt)).unwrap();
            }
            // The emitter had moved 9.0625 and 11.0625 at these pixels. That counts backwards, in tiles.
            assert_along(rig.render([track.draw(&material)]), [-1.0, 1.0], [0.375, 0.575]);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_trails_texture_stays_on_its_path_up_to_its_tail() {
    let mut rig = Rig::webgl2();
    let mut wheel = System::<Parts![Pos, Vel, Travel, Id]>::builder(1).on_update((Advance, Odometer)).build().unwrap();
    wheel.push(parts![Pos(Vec3::X * -10.0), Vel(Vec3::X * 10.0), Travel(0.0), Id(0)]).unwrap();
    let mut trails = Trails::new(0.42, material().tiled_on_path(2.5).size(8.0)).segments(2);
    for steps in [24, 1] {
        for _ in 0..steps {
            wheel.step(0.05).unwrap();
            trails.record(&wheel);
        }
        assert_along(rig.render([trails.draw()]), [-1.0, 1.0], [0.375, 0.575]);
    }
}
