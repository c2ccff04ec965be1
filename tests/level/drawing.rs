//! Quads that follow an orientation, and copies of one effect.

use crate::rig::*;
use motes::prelude::*;
use motes::render::{Film, Image, Packer};
use motes::wgpu;

/// A picture from above, with eight pixels to a unit. Its right is +x, and its bottom is +z.
fn from_above<'a>(offscreen: &mut Offscreen, draws: impl IntoIterator<Item = Draw<'a>>) -> Image {
    (offscreen.stage.background, offscreen.stage.film) = ([Vec3::ZERO; 2], Film::Plain);
    // The camera looks along -z, so the world is tipped towards it.
    let tipped = (Vec3::ZERO, Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    offscreen.render(&Camera::flat(Vec2::ZERO, 8.0), draws.into_iter().map(|draw| draw.at(tipped))).unwrap()
}

/// The least and the greatest x and z of what is lit.
fn extent(picture: &Image) -> [Vec2; 2] {
    let lit = (0..64 * 64).map(|index| (index % 64, index / 64)).filter(|&(x, y)| picture.pixel(x, y)[0] > 128);
    let corners = lit.map(|(x, y)| vec2(x as f32, y as f32) / 8.0 - 4.0);
    corners.fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at + 0.125)])
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_flat_quad_follows_its_orientation() {
    let mut offscreen = Offscreen::new(64, 64).unwrap();
    let gpu = Gpu::new(offscreen.device(), offscreen.queue()).unwrap();
    // Only the top right quarter of the quad is drawn, which is at +x and -z.
    let quarter = "fn shade(f: Fragment) -> vec4f { return vec4f(f32(f.uv.x > 0.5 && f.uv.y < 0.5)); }";
    let loader = motes::file::Loader::new().registry(&motes::file::Registry::new().shader("quarter", quarter, &[]));
    let cases = [
        ("(0, 0, 0)", 1.0, [[0.0, -2.0], [2.0, 0.0]]),
        ("(0, 0, 60)", 1.0, [[0.0, -2.0], [1.0, 0.0]]),
        ("(0, 90, 0)", 1.0, [[-2.0, -2.0], [0.0, 0.0]]),
        ("(0, 0, 60)", -1.0, [[-1.0, -2.0], [0.0, 0.0]]),
        ("(0, 90, 0)", -1.0, [[0.0, -2.0], [2.0, 0.0]]),
    ];
    for (turn, mirror, expected) in cases {
        let system = format!(
            r#"birth: [size(4), orientation({turn}), rotation(45)], material: (form: oriented((0, 1, 0)), shader: "quarter")"#
        );
        let file = loader.read("mark", format!("(version: 2, systems: [({system})])").as_bytes(), |_| None).unwrap();
        let spawner = file.spawner().at(Pose { scale: vec3(mirror, 1.0, 1.0), ..Pose::IDENTITY });
        for mut mark in [spawner.clone().spawn().unwrap(), spawner.spawn_on(&gpu).unwrap()] {
            mark.burst_each(Burst::new(1)).and(mark.step(0.1)).unwrap();
            assert_eq!(extent(&from_above(&mut offscreen, mark.draws())), expected.map(Vec2::from), "{turn}, {mirror}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn copies_share_one_upload_and_are_culled_one_by_one() {
    let mut offscreen = Offscreen::new(64, 64).unwrap();
    (offscreen.stage.background, offscreen.stage.film) = ([Vec3::ZERO; 2], Film::Plain);
    let gpu = Gpu::new(offscreen.device(), offscreen.queue()).unwrap();
    let file = file("", "emitters: [(pulses: [(count: 100)])], material: (blend: additive)");
    let camera = Camera::flat(Vec2::ZERO, 8.0);
    for mut effect in [file.spawn(Vec3::ZERO).unwrap(), file.spawner().spawn_on(&gpu).unwrap()] {
        effect.step(0.1).unwrap();
        let copies =
            || [-50.0, -3.0, 0.0, 3.0].into_iter().flat_map(|x| effect.draws().map(move |draw| draw.at([x, 0.0])));
        let picture = offscreen.render(&camera, copies()).unwrap();
        assert_eq!([8, 20, 32, 44, 56].map(|x| picture.pixel(x, 32)[0]), [255, 0, 255, 0, 255]);
    }
    let mut effect = file.spawn(Vec3::ZERO).unwrap();
    effect.step(0.1).unwrap();
    let copies = [-50.0, -3.0, 0.0, 3.0].into_iter().flat_map(|x| effect.draws().map(move |draw| draw.at([x, 0.0])));
    let mut encoder = offscreen.device().create_command_encoder(&Default::default());
    let mut packer = Packer::new(offscreen.device(), wgpu::CompareFunction::Less);
    let stats = packer.pack(&mut encoder, &camera.view([64, 64]), copies).unwrap().stats();
    assert_eq!((stats.draw_calls, stats.instances), (3, 100));
}
