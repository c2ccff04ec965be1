//! Capacities, device limits and leaks.

use motes::prelude::*;
use motes::wgpu::Limits;

use crate::rig::*;

/// A one-pixel particle for each pixel in turn.
fn speck(index: usize) -> Mote {
    let pixel = vec2((index % 64) as f32, (index / 64 % 64) as f32);
    mote(((pixel + 0.5) / PIXELS_A_UNIT - 4.0).extend(0.0), 1.0 / PIXELS_A_UNIT, RED)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_burst_past_the_capacity_draws_the_capacity() {
    let mut rig = Rig::new();
    for capacity in [0, 1, 63, 64, 65] {
        let mut particles = System::<Plain>::builder(capacity).build().unwrap();
        particles.burst(Burst::new(1000)).unwrap();
        particles.step(0.01).unwrap();
        rig.render([particles.draw(&square(Blend::Additive))]).assert_middle(Vec3::splat(capacity as f32));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_thousand_systems_all_draw() {
    let (mut rig, material) = (Rig::new(), Material::opaque());
    let systems: Vec<_> = (0..1000).map(|index| system([speck(index)])).collect();
    for count in [255, 256, 257, 1000] {
        assert_eq!(rig.render(systems[..count].iter().map(|system| system.draw(&material))).lit().len(), count);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_16385th_and_65537th_particles_draw() {
    let mut rig = Rig::new();
    let particles = system((0..65_537).map(|index| match index {
        16_384 | 65_536 => speck(index / 16_384),
        _ => Mote { size: Size(0.0), ..speck(0) },
    }));
    for material in
        [Material::opaque(), Material::opaque().order(Order::Depth), Material::opaque().mesh(&Model::cube())]
    {
        assert_eq!(rig.render([particles.draw(&material)]).lit().len(), 2);
        assert_eq!(rig.renderer.stats().draw_calls, 1);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn work_past_the_largest_buffer_is_split() {
    // This cuts the ribbon in the middle of a row, where a lost segment would show.
    let mut small = Rig::with_limits(Limits { max_buffer_size: 36_000, ..Default::default() });
    let (mut large, particles) = (Rig::new(), system((0..4096).map(speck)));
    let additive = square(Blend::Additive).size(2.0);
    for material in [Material::opaque(), additive.clone().order(Order::Depth), additive.ribbon().break_at(1.0)] {
        let whole = large.render([particles.draw(&material)]);
        assert_eq!(small.render([particles.draw(&material)]), whole);
        assert!(whole.lit().len() > 4000 && small.renderer.stats().draw_calls > 4);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn everything_draws_within_webgl2_limits() {
    let (mut webgl, mut desktop) = (Rig::with_limits(Limits::downlevel_webgl2_defaults()), Rig::new());
    let particles = system((0..100).map(speck));
    for material in [Material::alpha(), Material::additive().ribbon(), Material::opaque().mesh(&Model::cube())] {
        let picture = webgl.render([particles.draw(&material)]);
        assert!(picture.lit().len() > 90 && picture == desktop.render([particles.draw(&material)]));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hundred_thousand_short_effects_leave_nothing_behind() {
    let mut rig = Rig::new();
    (0..50).for_each(|_| play_twenty_effects(&mut rig));
    let after_a_thousand = rig.objects();
    let memory = allocation_counter::measure(|| (50..5000).for_each(|_| play_twenty_effects(&mut rig)));
    assert_eq!(rig.objects(), after_a_thousand);
    assert!(memory.bytes_current < 4096, "{} more bytes are held", memory.bytes_current);
}

/// One of them brings a texture and a model of its own.
fn play_twenty_effects(rig: &mut Rig) {
    let own = Material::alpha().texture(&Texture::from_rgba(1, 1, &[255; 4]).unwrap()).mesh(&Model::cube());
    let (shared, mut effects): (_, Vec<_>) = (Material::alpha(), (0..20).map(|index| system([speck(index)])).collect());
    let draws = effects.iter().zip(0..).map(|(effect, index)| effect.draw(if index == 0 { &own } else { &shared }));
    let mut encoder = rig.encoder();
    rig.renderer.prepare(&mut encoder, &rig.view, draws).unwrap();
    rig.queue.submit([encoder.finish()]);
    rig.device.poll(motes::wgpu::PollType::wait_indefinitely()).unwrap();
    for effect in &mut effects {
        effect.step(2e6).unwrap();
        assert!(effect.just_finished());
    }
}
