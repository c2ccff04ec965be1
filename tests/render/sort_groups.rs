//! Systems that are sorted together.

use motes::prelude::*;
use motes::render::Packer;
use motes::wgpu;

use crate::rig::*;

fn layers(color: Vec4, depths: impl IntoIterator<Item = f32>) -> System<Plain> {
    system(depths.into_iter().map(|z| plain(Vec3::Z * z, 4.0, color.with_w(0.5))))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_particles_of_a_group_interleave_by_depth() {
    let mut rig = Rig::webgl2();
    let (smoke, flame, other) = (layers(RED, [3.0, -1.0]), layers(GREEN, [-2.0, 1.0, 2.0]), layers(BLUE, [-9.0]));
    let (alone, glowing) = (square(Blend::Alpha), square(Blend::Additive).sort_group(5));
    let grouped = alone.clone().sort_group(5);
    rig.render([smoke.draw(&alone), flame.draw(&alone)]).assert_middle([0.094, 0.875, 0.0]);
    // From the back, they are green, red, green, green and red.
    rig.render([smoke.draw(&grouped), flame.draw(&grouped)]).assert_middle([0.5625, 0.406, 0.0]);
    assert_eq!(rig.renderer.stats().draw_calls, 4);
    rig.render([flame.draw(&glowing), smoke.draw(&grouped)]).assert_middle([0.75, 0.625, 0.0]);

    // The group is drawn in the place of its first draw, and another group stays apart.
    let apart = alone.clone().sort_group(6);
    let draws = [smoke.draw(&grouped), other.draw(&apart), flame.draw(&grouped)];
    rig.render(draws).assert_middle([0.281, 0.203, 0.5]);

    // The copy is mirrored in depth: red, green, red, green and green.
    let turned = Pose { position: Vec3::NEG_Z * 0.5, rotation: Quat::from_rotation_y(std::f32::consts::PI), ..MIRROR };
    rig.render([smoke.draw(&grouped).at(turned), flame.draw(&grouped)]).assert_middle([0.156, 0.8125, 0.0]);
    assert!(rig.refusal(&grouped.order(Order::Unsorted)).contains("the order `Depth`"));
}

/// Small squares all over the picture, at all depths.
fn cloud(count: u32, first: u32, color: Vec4) -> Vec<Plain> {
    let place = |index: u32| (vec3(0.618_034, 0.754_878, 0.569_84) * index as f32).fract() * 8.0 - 4.0;
    (first..first + count).map(|index| plain(place(index), 0.5, color.with_w(0.9))).collect()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_group_looks_like_one_system_through_a_packer_and_small_buffers() {
    let mut rig = Rig::with_limits(wgpu::Limits { max_buffer_size: 1 << 15, ..Default::default() });
    let (alone, grouped) = (square(Blend::Alpha), square(Blend::Alpha).sort_group(0).cull_each());
    for (count, tolerance) in [(512, 0), (3000, 60)] {
        let (reds, greens) = (cloud(count, 0, RED), cloud(count, count, GREEN));
        let expected = rig.draw([reds.clone(), greens.clone()].concat(), &alone);
        let (reds, greens) = (system(reds), system(greens));
        assert!(rig.render([reds.draw(&alone), greens.draw(&alone)]).difference(&expected) > 500);

        let mut encoder = rig.encoder();
        let mut packer = Packer::new(&rig.device, rig.target.depth_compare);
        let packed = packer.pack(&mut encoder, &rig.view, [reds.draw(&grouped), greens.draw(&grouped)]).unwrap();
        rig.queue.submit([encoder.finish()]);
        let difference = rig.render(packed.draws()).difference(&expected);
        assert!(difference <= tolerance && rig.renderer.stats().draw_calls <= 1030, "{difference}");
    }
}
