//! Packing on the game's thread, and drawing on another.

use crate::rig::*;
use motes::prelude::*;
use motes::render::{Packed, Packer, Target};
use motes::wgpu::{self, CompareFunction, TextureFormat};
use motes::{Bounds, Error};
use std::sync::mpsc::sync_channel;

fn pack<'a>(rig: &Rig, packer: &mut Packer, draws: impl IntoIterator<Item = Draw<'a>>) -> Result<Packed, Error> {
    let mut encoder = rig.encoder();
    let packed = packer.pack(&mut encoder, &rig.view, draws);
    rig.queue.submit([encoder.finish()]);
    packed
}

/// Sorted squares, a tinted effect with trails, and a draw at another pose.
fn scene() -> (System<Plain>, Material<Plain>, Effect) {
    let squares = system([plain([0.0, 0.0, 1.0], 2.0, RED.with_w(0.5)), plain([0.5, 0.0, 0.0], 2.0, GREEN)]);
    let mut effect = Effect::new();
    let comet = System::<Parts![Pos, Vel, Id]>::builder(1).on_birth(set::<Vel>(Vec3::X * 4.0)).on_update(Advance);
    let key = effect.add_drawn(comet.build().unwrap(), square(Blend::Additive));
    effect.add_trails(key, Trails::new(1.0, square(Blend::Additive)));
    effect.burst_each(Burst::new(1).at([-2.0, 3.0, 0.0])).and(effect.set_tint(BLUE)).and(effect.prewarm(1.0)).unwrap();
    (squares, square(Blend::Alpha), effect)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_packed_frame_outlives_its_systems_and_is_drawn_for_any_target() {
    let mut rig = Rig::new();
    let (squares, material, effect) = scene();
    let draws =
        || [squares.draw(&material), squares.draw(&material).at([0.0, -3.0, 0.0])].into_iter().chain(effect.draws());
    let targets = [rig.target, Target::new(TextureFormat::Rgba8UnormSrgb).samples(4)];
    let expected = targets.map(|target| {
        rig.retarget(target);
        rig.render(draws())
    });
    expected[0].assert_middle([0.5, 0.5, 0.0]);
    let (counts, direct) = (Vec::from_iter(draws().map(|draw| draw.count())), rig.renderer.stats());

    let packed = pack(&rig, &mut Packer::new(&rig.device, CompareFunction::LessEqual), draws()).unwrap();
    drop((squares, material, effect));
    assert_eq!((packed.stats().draw_calls, packed.stats().instances), (4, direct.instances));
    assert_eq!(Vec::from_iter(packed.draws().map(|draw| draw.count())), counts);
    for (target, expected) in targets.into_iter().zip(expected) {
        rig.retarget(target);
        assert_eq!(rig.render(packed.draws()), expected);
        assert_eq!((rig.renderer.stats().draw_calls, rig.renderer.stats().uploaded_bytes), (4, 0));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_game_runs_frames_ahead_of_the_render_thread() {
    for required_features in [wgpu::Features::empty(), wgpu::Features::MAPPABLE_PRIMARY_BUFFERS] {
        let mut rig = Rig::with_device(wgpu::DeviceDescriptor { required_features, ..Default::default() });
        let (device, view) = (rig.device.clone(), rig.view.clone());
        let (sender, frames) = sync_channel(3);
        let game = std::thread::spawn(move || {
            let mut packer = Packer::new(&device, CompareFunction::LessEqual);
            let (mut squares, material) = (system([plain(Vec3::ZERO, 1.0, RED)]), square(Blend::Alpha));
            for x in (-3..=3).cycle().take(21).map(|x| x as f32) {
                squares.column_mut::<Pos>()[0][0] = x;
                let mut encoder = device.create_command_encoder(&Default::default());
                let packed = packer.pack(&mut encoder, &view, [squares.draw(&material)]).unwrap();
                sender.send((x, encoder.finish(), packed)).unwrap();
            }
        });
        for (x, uploads, packed) in frames {
            rig.queue.submit([uploads]);
            assert_eq!(rig.render(packed.draws()).extent(), [x - 0.5, -0.5, x + 0.5, 0.5]);
        }
        game.join().unwrap();
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_packer_sorts_by_its_depth_test_and_refuses_a_bad_material() {
    let mut rig = Rig::new();
    let (squares, material, _) = scene();
    rig.retarget(Target::new(TextureFormat::Rgba16Float));
    // With reverse Z, this projection looks the other way.
    let mut packer = Packer::new(&rig.device, CompareFunction::GreaterEqual);
    let packed = pack(&rig, &mut packer, [squares.draw(&material)]).unwrap();
    rig.render(packed.draws()).assert_middle([0.0, 1.0, 0.0]);

    let bad = material.clone().size(-1.0);
    let refusal = pack(&rig, &mut packer, [squares.draw(&bad)]).unwrap_err();
    assert_eq!(refusal.to_string(), "a material's size is -1, but must be zero or more");
    assert_eq!(squares.draw(&bad).check(), Err(refusal));
    assert_eq!(squares.draw(&material).check(), Ok(()));
    assert!(squares.draw(&material).at([f32::NAN; 3]).check().is_err());
}

#[test]
fn a_draw_has_its_bounds_and_opacity() {
    let (squares, material, effect) = scene();
    let (large, radius) = (material.clone().size(3.0), 3.0 * 2f32.sqrt());
    let Bounds { min, max } = squares.draw(&large).at(Vec3::Y * 10.0).bounds().unwrap();
    assert!(min.abs_diff_eq(vec3(0.0, 10.0, 0.0) - radius, 1e-5), "{min}");
    assert!(max.abs_diff_eq(vec3(0.5, 10.0, 1.0) + radius, 1e-5), "{max}");
    assert_eq!(system::<Plain>([]).draw(&material).bounds(), None);
    assert_eq!(Vec::from_iter(effect.draws().map(|draw| draw.bounds().is_some())), [false, true]);

    let blends = [Blend::Opaque, Blend::Cutout(0.5), Blend::Alpha, Blend::Additive];
    assert_eq!(blends.map(|blend| squares.draw(&Material::new(blend)).is_opaque()), [true, true, false, false]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_renderer_on_another_device_refuses_what_was_packed() {
    let instance = wgpu::Instance::default();
    let [(_, first, _first_queue), (_, second, queue)] =
        [(); 2].map(|()| motes::render::open_device(&instance, None).unwrap());
    let (squares, material, _) = scene();
    let view = Camera::flat(Vec2::ZERO, 8.0).view([8, 8]);
    let mut encoders = [&first, &second].map(|device| device.create_command_encoder(&Default::default()));
    let mut packer = Packer::new(&first, CompareFunction::LessEqual);
    let packed = packer.pack(&mut encoders[0], &view, [squares.draw(&material)]).unwrap();
    let mut renderer = motes::render::Renderer::new(&second, &queue, Target::new(TextureFormat::Rgba8Unorm));
    assert!(matches!(renderer.prepare(&mut encoders[1], &view, packed.draws()), Err(Error::Unsupported { .. })));
}
