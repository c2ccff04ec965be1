//! Ribbons and trails, against pictures of the CPU's.

use crate::pictures::{assert_same, difference, front, pictures};
use crate::rig::{DT, PAGED, ROOMY, Twins, both, twins};
use motes::prelude::*;

type Point = Parts![Pos, Vel, Life, Color, Id, Owner];

const BLACK: [u8; 4 * 64 * 64] = [0; _];

#[test]
#[ignore = "needs a graphics adapter"]
fn ribbons_join_the_particles_of_each_emitter_as_on_the_cpu() {
    let along = "fn shade(f: Fragment) -> vec4f { return vec4f(f.uv, f.color.b, 1.0); }";
    // The second is sorted by radix.
    for rate in [200.0, 6000.0] {
        let mut twins = twins!(ROOMY, Point, 20_000,
            .on_birth((Lifetime::new(0.6), set::<Vel>(Vec3::Y)))
            .on_update((Advance, over_life::<Color>([Vec4::ONE, Vec4::W]))));
        let ids = [0, 1, 2].map(|_| both!(twins, |system| system.add_emitter(Emitter::new(Rate(rate))).unwrap()));
        for frame in 0..60 {
            for (index, (on_cpu, on_gpu)) in ids.into_iter().enumerate() {
                let jump = if index == 1 && frame >= 40 { 1.5 } else { 0.0 };
                let place = vec3(
                    frame as f32 * 0.1 - 4.0 + jump,
                    (frame as f32 * 0.2).sin() * 0.5 + 2.0 * index as f32 - 2.5,
                    0.0,
                );
                for mut emitter in [twins.cpu.emitter_mut(on_cpu), twins.gpu.emitter_mut(on_gpu)] {
                    if frame == 40 { emitter.teleport(place) } else { emitter.move_to(place) }.unwrap();
                }
            }
            twins.run(1);
        }
        assert_same(&ROOMY, &twins, &Material::opaque().ribbon().size(0.5).shader(along));
    }
}

struct Traced {
    twins: Twins<Point>,
    trails: [Trails<Point>; 2],
    /// The percentage of the lit channels that may differ.
    tolerance: usize,
}

impl Traced {
    fn new(twins: Twins<Point>) -> Self {
        let mut traced = Self {
            twins,
            tolerance: 1,
            trails: [(); 2].map(|()| Trails::new(0.5, Material::additive().size(1.0)).segments(30)),
        };
        traced.run(1, 0.0);
        traced
    }

    fn run(&mut self, frames: usize, dt: f32) {
        for _ in 0..frames {
            both!(self.twins, |system| system.step(dt).unwrap());
            self.trails[0].record(&self.twins.cpu);
            self.trails[1].record(&self.twins.gpu);
        }
    }

    /// Returns how much is lit.
    #[track_caller]
    fn assert_alike(&self, device: &crate::rig::Device, what: &str) -> usize {
        let [[expected], [found]] =
            self.trails.each_ref().map(|trails| pictures(device, [front()], trails.draw()).unwrap());
        let far_apart = found.iter().zip(&expected).filter(|(a, b)| a.abs_diff(**b) > 24).count();
        let lit = difference(&expected, &BLACK);
        assert!(far_apart <= lit * self.tolerance / 100, "{what}: {far_apart} of {lit} channels differ");
        lit
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_follow_births_bounces_wraps_and_deaths_as_on_the_cpu() {
    let birth =
        (Line::new(Vec3::X * -3.0, Vec3::X * 3.0), Spray::new(-Vec3::Y, 0.7, 9.0..12.0), Lifetime::new(0.3..0.6));
    let ground = Collide::new(Plane::new(Vec3::Y * -2.0, Vec3::Y)).bounce(1.0);
    let update = (Advance, ground, over_life::<Color>([vec4(1.0, 0.2, 0.0, 1.0), vec4(0.0, 0.2, 1.0, 1.0)]));
    macro_rules! comets {
        ($device:expr, $($calls:tt)*) => {
            Traced::new(twins!($device, Point, 12, .on_birth(birth.clone()) $($calls)*))
        };
    }
    let wrapping = (Advance, Wrap::new(vec3(7.0, 5.0, 100.0)));
    let cases = [
        ("60 Hz", &*ROOMY, DT, comets!(ROOMY, .on_update(update.clone()))),
        ("20 Hz", &PAGED, 0.05, comets!(PAGED, .on_update(update.clone()))),
        ("a fixed step", &ROOMY, DT, comets!(ROOMY, .on_update(update.clone()).fixed_step(0.03))),
        ("an own space", &ROOMY, DT, comets!(ROOMY, .on_update(update.clone()).own_space())),
        ("rebirth", &ROOMY, DT, comets!(ROOMY, .on_update(update.clone()).on_death(Rebirth))),
        ("wrapping", &ROOMY, DT, comets!(ROOMY, .on_update(wrapping))),
    ];
    for (name, device, dt, mut traced) in cases {
        // When frames are no longer than segments, the two keep different samples, so the mitres at bounces differ.
        traced.tolerance = if dt == DT && name != "wrapping" { 9 } else { 1 };
        let mirrored = Pose { scale: vec3(-1.0, 1.0, 1.0), ..Vec3::Y.into() };
        both!(traced.twins, |system| system.teleport(mirrored).unwrap());
        both!(traced.twins, |system| system.add_emitter(Emitter::new(Rate(9.0))).unwrap());
        for _ in 0..4 {
            traced.run((0.3 / dt) as usize, dt);
            assert!(traced.assert_alike(device, name) > 200, "{name}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_pause_shift_clear_and_fade_with_their_system() {
    let mut traced = Traced::new(twins!(ROOMY, Point, 9,
        .on_birth((Spray::new(Vec3::Y, 3.0, 5.0..6.0), Lifetime::new(0.6)))
        .on_update(Advance)));
    let ids = both!(traced.twins, |system| system.add_emitter(Emitter::new(Pulse::new(9))).unwrap());
    traced.run(20, DT);
    let lit = traced.assert_alike(&ROOMY, "playing");
    assert_eq!((lit > 500, traced.trails[1].draw().count()), (true, 9));

    traced.twins.cpu.emitter_mut(ids.0).pause();
    traced.twins.gpu.emitter_mut(ids.1).pause();
    traced.run(60, DT);
    assert!(traced.assert_alike(&ROOMY, "paused").abs_diff(lit) < 20);
    traced.twins.cpu.emitter_mut(ids.0).resume();
    traced.twins.gpu.emitter_mut(ids.1).resume();

    both!(traced.twins, |system| system.shift_origin(Vec3::X).unwrap());
    traced.trails.iter_mut().for_each(|trails| trails.shift_origin(Vec3::X));
    traced.run(25, DT);
    assert!(traced.twins.cpu.is_empty() && traced.assert_alike(&ROOMY, "after their particles") > 200);
    traced.run(30, DT);
    assert_eq!((traced.assert_alike(&ROOMY, "faded"), traced.trails[1].draw().count()), (0, 0));

    for what in ["restarted", "restarted again"] {
        both!(traced.twins, |system| system.restart());
        traced.run(if what == "restarted" { 20 } else { 8 }, DT);
        assert!(traced.assert_alike(&ROOMY, what) > 100);
    }
    traced.trails.iter_mut().for_each(Trails::clear);
    assert_eq!((traced.assert_alike(&ROOMY, "cleared"), traced.trails[1].points_dropped()), (0, 0));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn trails_past_their_limit_are_counted() {
    let mut system = System::<Parts![Pos, Id], Gpu>::builder(50).build_on(&ROOMY.gpu).unwrap();
    let mut trails = Trails::new(1.0, Material::additive()).limit(20);
    system.burst(Burst::new(50)).unwrap();
    system.step(DT).unwrap();
    trails.record(&system);
    system.wait().unwrap();
    assert_eq!((trails.draw().count(), trails.points_dropped()), (20, 30));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lasting_burst_leaves_slots_for_the_trails_of_later_ids() {
    let mut system = System::<Parts![Pos, Life, Id], Gpu>::builder(256).build_on(&ROOMY.gpu).unwrap();
    let mut trails = Trails::new(0.01, Material::additive());
    system.burst_with(Burst::new(200), &parts![Life::new(99.0)]).unwrap();
    // These go twice round the 1,024 slots.
    for _ in 0..40 {
        system.burst_with(Burst::new(50), &parts![Life::new(0.15)]).unwrap();
        (0..2).for_each(|_| system.step(0.1).map(|()| trails.record(&system)).unwrap());
    }
    system.wait().unwrap();
    assert_eq!((system.counters().born, trails.points_dropped()), (2200, 0));
}
