//! Being a guest in the host's frame.

use motes::Error;
use motes::prelude::*;

use crate::rig::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn two_views_of_one_system_share_a_submit_and_a_pipeline() {
    let mut rig = Rig::new();
    let particles = system([plain([2.0, 0.0, 1.0], 1.0, RED), plain([2.0, 0.0, -1.0], 1.0, BLUE)]);
    let (material, mut mirror, mut encoder) = (square(Blend::Alpha), rig.renderer.share(rig.target), rig.encoder());
    rig.renderer.prepare(&mut encoder, &rig.view, [particles.draw(&material)]).unwrap();
    mirror.prepare(&mut encoder, &view_from([0.0, 0.0, -10.0], Vec3::ZERO), [particles.draw(&material)]).unwrap();
    let [front, back] = [&rig.renderer, &mirror].map(|renderer| rig.pass(&mut encoder, |pass| renderer.render(pass)));
    rig.queue.submit([encoder.finish()]);
    rig.read(&front).assert_at(2.0, 0.0, Vec3::X);
    rig.read(&back).assert_at(-2.0, 0.0, Vec3::Z);
    assert_eq!(rig.objects()[4], 1);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn draws_can_be_recorded_one_at_a_time_round_the_hosts_own() {
    let mut rig = Rig::new();
    let [red, green, blue] = [RED, GREEN, BLUE].map(|color| system([plain(Vec3::ZERO, 2.0, color.with_w(0.5))]));
    let (empty, material) = (system([]), square(Blend::Alpha));
    let (mut host, mut encoder) = (rig.renderer.share(rig.target), rig.encoder());
    rig.renderer.prepare(&mut encoder, &rig.view, [&red, &empty, &blue].map(|system| system.draw(&material))).unwrap();
    host.prepare(&mut encoder, &rig.view, [green.draw(&square(Blend::Additive))]).unwrap();
    let color = rig.pass(&mut encoder, |pass| {
        rig.renderer.render_one(2, pass);
        host.render(pass);
        [1, 0, 99].into_iter().for_each(|index| rig.renderer.render_one(index, pass));
    });
    rig.queue.submit([encoder.finish()]);
    rig.read(&color).assert_middle([0.5, 0.25, 0.25]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn many_emitters_are_one_call_at_24_bytes_a_particle_and_an_empty_system_is_none() {
    let (mut rig, mut torches, material) =
        (Rig::new(), System::<Plain>::builder(4000).build().unwrap(), Material::alpha());
    rig.render([torches.draw(&material)]);
    assert_eq!(rig.renderer.stats().draw_calls, 0);
    for _ in 0..2000 {
        torches.add_emitter(Emitter::new(Pulse::new(2))).unwrap();
    }
    torches.step(0.1).unwrap();
    rig.render([torches.draw(&material)]);
    let stats = rig.renderer.stats();
    assert_eq!((stats.draw_calls, stats.instances, stats.uploaded_bytes), (1, 4000, 4000 * 24));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn preloading_builds_the_pipeline_and_steady_frames_build_nothing() {
    let mut rig = Rig::new();
    let material = square(Blend::Alpha).soft(1.0);
    let depths = [rig.wall(1.0, 1), rig.wall(1.0, 1)];
    rig.view.scene_depth = Some(depths[0].clone());
    rig.renderer.preload(&rig.view, [system::<Plain>([]).draw(&material)]).unwrap();
    assert_eq!(rig.objects()[4], 1);

    let mut settled = None;
    for frame in 0..20 {
        let particles = system((0..50_000 - frame % 3 * 1000).map(|_| plain(Vec3::ZERO, 0.0, RED)));
        rig.view.scene_depth = Some(depths[frame % 2].clone());
        rig.render([particles.draw(&material.clone().size(frame as f32).tint([frame as f32; 4]))]);
        assert_eq!(rig.objects()[4], 1);
        if frame >= 2 {
            assert_eq!(
                (rig.renderer.stats().resources_built, rig.objects()),
                (0, *settled.get_or_insert(rig.objects()))
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_new_renderer_carries_on_after_the_device_is_lost() {
    let particles = system([mote(Vec3::ZERO, 3.0, Vec4::ONE)]);
    let material = Material::opaque().mesh(&Model::cube()).texture(&texture(2, &[RED, BLUE]));
    let mut lost = Rig::new();
    let before = lost.render([particles.draw(&material)]);
    lost.device.destroy();
    let fresh = material.clone().mesh(&Model::cube()).texture(&texture(1, &[RED])).unlit();
    // The first frame still finds staging memory that was mapped before the loss.
    let frames = [&material, &material, &fresh]
        .map(|material| lost.renderer.prepare(&mut lost.encoder(), &lost.view, [particles.draw(material)]));
    assert!(matches!(frames, [_, Err(Error::Device { .. }), Err(_)]), "{frames:?}");
    assert!(before.lit().len() == 24 * 24 && Rig::new().render([particles.draw(&material)]) == before);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_fixed_step_is_drawn_between_its_last_two_states() {
    let mut moving = System::<Parts![Pos, Vel]>::builder(1).on_update(Advance).fixed_step(1.0).build().unwrap();
    moving.push(parts![Pos(Vec3::ZERO), Vel(Vec3::X * 8.0)]).unwrap();
    moving.step(1.25).unwrap();
    assert_eq!(Rig::new().render([moving.draw(&Material::opaque())]).extent(), [1.5, -0.5, 2.5, 0.5]);
}

/// Engines keep these in resources that threads share.
const _: fn(&Kept) -> &(dyn Send + Sync) = |kept| kept;
type Kept = (motes::render::Renderer, Material<Plain>, Trails<Mote>, Draw<'static>);
