//! Pictures of a system on the GPU, against those of its twin.

use crate::pictures::{assert_same, difference, front, pictures};
use crate::rig::{DT, Device, ROOMY, TINY, Twins, both, small_limits, twins};
use motes::Error;
use motes::prelude::*;

type Confetti = Parts![Pos, Vel, Life, Color, Size, Scale, Rotation, Orientation, Id, Owner];

fn confetti(device: &Device, count: u32, depth: f32) -> Twins<Confetti> {
    let looks =
        (set::<Color>(Vec4::W..Vec4::ONE), set::<Scale>(Vec3::splat(0.2)..Vec3::ONE), set::<Rotation>(0.0..3.0));
    let motion = (set::<Vel>(vec3(-1.0, -1.0, 0.0)..vec3(1.0, 1.0, 0.0)), Lifetime::new(0.1..1.0));
    let mut twins = twins!(device, Confetti, count as usize,
        .on_birth((Cuboid::new(vec3(6.0, 6.0, depth)), looks.clone(), motion.clone(), RandomOrientation))
        .on_update(Advance)
        .fixed_step(0.045));
    // Half of them are born at one moment, so that their ages tie.
    let emitter = Emitter::new((Pulse::new(count / 2), Rate(count as f32)));
    both!(twins, |system| system.add_emitter(emitter.clone()).unwrap());
    twins.run(30);
    twins
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_form_looks_as_it_does_from_the_cpu() {
    let tinted = "fn shade(f: Fragment) -> vec4f { return vec4f(abs(f.parts[0].xyz), 1.0); }";
    for device in [&ROOMY, &TINY] {
        let (twins, alpha) = (confetti(device, 900, 4.0), Material::alpha);
        let materials = [
            alpha(),
            alpha().cull_each(),
            alpha().points(),
            alpha().lines(0.5),
            alpha().stretched(0.5),
            alpha().axial(Vec3::Y),
            alpha().planar(Vec3::Z),
            alpha().mesh(&Model::cube()).size(0.3),
            alpha().shader(tinted).reads::<Vel>(),
            // Sums do not depend on the order.
            Material::additive().tint(Vec4::splat(0.5)),
        ];
        materials.iter().for_each(|material| drop(assert_same(device, &twins, material)));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_order_is_the_cpus_across_pages_and_with_ties() {
    let paged = Device::new(small_limits(1 << 16));
    for (device, depth) in [(&*ROOMY, 4.0), (&paged, 4.0), (&paged, 0.0)] {
        let twins = confetti(device, 7000, depth);
        let orders = [Order::Depth, Order::OldestFirst, Order::NewestFirst];
        let [_, oldest, newest] = orders.map(|order| assert_same(device, &twins, &Material::opaque().order(order)));
        assert!(difference(&oldest, &newest) > 4000, "the order does not show");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_burst_in_an_effect_shows_in_its_first_frame_and_is_gone_when_cleared() {
    let (device, mut effect) = (Device::new(Default::default()), Effect::new());
    let flash = effect.add(System::<Parts![Pos, Color8], Gpu>::builder(1).build_on(&device.gpu).unwrap());
    let material = Material::opaque().size(2.0);
    let lit = |effect: &Effect| {
        let [picture] = pictures(&device, [front()], effect[flash].draw(&material)).unwrap();
        picture.chunks(4).filter(|pixel| pixel[0] > 0).count()
    };
    assert_eq!(lit(&effect), 0);
    effect.burst_each(Burst::new(1)).unwrap();
    effect.step(DT).unwrap();
    assert_eq!(lit(&effect), 16 * 16);
    effect.clear();
    assert_eq!(lit(&effect), 0);
    effect.step(DT).unwrap();
    assert!(effect.just_finished());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn ribbons_and_sorts_that_do_not_fit_are_refused() {
    let system = confetti(&TINY, 3000, 1.0).gpu;
    let refusal = |material| pictures(&TINY, [front()], system.draw(&material)).err();
    assert!(matches!(
        refusal(Material::alpha().ribbon()),
        Some(Error::DeviceLimit { name: "the points of these ribbons", .. })
    ));
    assert!(matches!(refusal(Material::alpha()), Some(Error::DeviceLimit { name: "sorting these particles", .. })));
    assert!(refusal(Material::additive()).is_none());
}

/// Past 128 tiles of 2,048 keys, each thread of the sort sums the counts of several tiles.
#[test]
#[ignore = "needs a graphics adapter"]
fn a_sort_of_more_than_262_144_is_the_cpus() {
    let mut twins = twins!(ROOMY, Parts![Pos, Color], 300_000,
        .on_birth((Cuboid::new(vec3(6.0, 6.0, 4.0)), set::<Color>(Vec4::W..Vec4::ONE))));
    both!(twins, |system| system.burst(Burst::new(300_000)).unwrap());
    both!(twins, |system| system.step(DT).unwrap());
    // Each point shows through those in front of it, so more than the nearest ones count.
    assert_same(&ROOMY, &twins, &Material::alpha().points().tint([1.0, 1.0, 1.0, 0.1]));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_posed_draw_looks_the_same_on_both_back_ends() {
    let (twins, material) = (confetti(&ROOMY, 200, 4.0), Material::alpha());
    let pose = Pose { position: Vec3::X, rotation: Quat::from_rotation_y(2.5), scale: vec3(-0.8, 0.5, 1.0) };
    let draws = [twins.cpu.draw(&material).at(pose), twins.gpu.draw(&material).at(pose), twins.gpu.draw(&material)];
    let [[expected], [found], [unposed]] = draws.map(|draw| pictures(&ROOMY, [front()], draw).unwrap());
    assert!(difference(&found, &expected) < 20 && difference(&found, &unposed) > 1000);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_renderer_on_another_device_refuses_the_draw() {
    let (twins, material) = (confetti(&ROOMY, 10, 0.0), Material::alpha());
    let error = pictures(&TINY, [front()], twins.gpu.draw(&material)).unwrap_err();
    assert!(error.to_string().contains("a renderer on the same device"), "{error}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_large_sort_takes_one_key_only_while_few_particles_tie() {
    for (depth, dispatches) in [(4.0, 14), (0.0, 27)] {
        let (mut twins, material) = (confetti(&ROOMY, 20_000, depth), Material::opaque().order(Order::Depth).size(0.2));
        let mut renderer = ROOMY.renderer();
        let mut frame = || {
            twins.run(3);
            twins.gpu.wait().unwrap();
            ROOMY
                .frame(|encoder| renderer.prepare(encoder, &front().view([64; 2]), [twins.gpu.draw(&material)]))
                .unwrap();
            renderer.stats().compute.sort_dispatches
        };
        assert_eq!([frame(), frame(), frame()], [27, dispatches, dispatches]);
        assert_same(&ROOMY, &twins, &material);
    }
}

/// Layers of 16 particles each have one depth, and their rows are not in the order of their ids.
#[affector]
fn in_layers<P: Has<Pos> + Has<Id>, L: Lanes>(p: &mut Batch<P, L>) {
    let layer = p.get::<Id>() & 1023;
    let corner = Float2::new((layer & 31).to_float(), (layer >> 5).to_float()) * 0.25 - 3.9;
    p.set::<Pos>(Float3::new(corner.x, corner.y, layer.to_float() * 0.001));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sort_by_one_key_still_orders_a_few_ties() {
    let mut twins = twins!(ROOMY, Parts![Pos, Color, Life, Id], 16_384,
        .on_birth((in_layers(), set::<Color>(Vec4::W..Vec4::ONE), Lifetime::new(0.0..0.2))));
    both!(twins, |system| system.burst(Burst::new(16_384)).unwrap());
    let (material, mut renderer) = (Material::opaque().order(Order::Depth).size(0.25), ROOMY.renderer());
    for _ in 0..3 {
        twins.run(1);
        twins.gpu.wait().unwrap();
        ROOMY.frame(|encoder| renderer.prepare(encoder, &front().view([64; 2]), [twins.gpu.draw(&material)])).unwrap();
    }
    assert_eq!(renderer.stats().compute.sort_dispatches, 14);
    assert_same(&ROOMY, &twins, &material);
}
