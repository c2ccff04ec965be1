//! Sub-emitters, within one back end and between the two.

use crate::rig::{DT, Device, PAGED, ROOMY, TINY, alike, both, twins};
use motes::parts::Seed;
use motes::prelude::*;
use motes::{Error, Inherit};

/// A `Seed` gives a child the same random numbers, whatever the order of its parents' rows.
pub type Spark = Parts![Pos, Vel, Life, Color, Size, Rotation, Owner, Seed];

#[derive(Clone, Copy, Debug, Default)]
pub struct Variant {
    pub fixed_step: Option<f32>,
    pub own_space: bool,
}

pub fn sparks<On: Backend>(device: &On::Device, capacity: usize, variant: Variant) -> System<Spark, On> {
    let birth = (Sphere::new(0.2), Spray::new(Vec3::Y, 1.0, 1.0..2.0), InheritVelocity(0.5), Lifetime::new(0.1..0.4));
    let mut builder = System::builder(capacity).on_birth(birth).on_update((Gravity::EARTH, Advance)).seed(3);
    if let Some(seconds) = variant.fixed_step {
        builder = builder.fixed_step(seconds);
    }
    if variant.own_space { builder.own_space() } else { builder }.build_for(device).unwrap()
}

/// Rockets whose deaths make stars, whose deaths make glitter.
pub struct Fireworks<A, B> {
    pub effect: Effect,
    pub rockets: SystemKey<Spark, A>,
    pub stars: SystemKey<Spark, B>,
    pub glitter: SystemKey<Spark, B>,
}

pub fn fireworks<A: Backend, B: Backend>(
    parent: &A::Device,
    child: &B::Device,
    variants: [Variant; 3],
) -> Fireworks<A, B> {
    let mut effect = Effect::new();
    let rockets = effect.add(sparks(parent, 50, variants[0]));
    let stars = effect.add(sparks(child, 600, variants[1]));
    let glitter = effect.add(sparks(child, 1200, variants[2]));
    let emitter = Emitter::new(Rate(31.0)).duration(0.6).tint(vec4(1.0, 0.5, 0.25, 1.0)).seed(9);
    effect[rockets].add_emitter(emitter).unwrap();
    effect.link(rockets, EventKind::Death, stars, 20).unwrap();
    effect
        .link_with(stars, glitter, motes::Offspring::new(EventKind::Death, 3).inherit(Inherit::ALL.without::<Size>()))
        .unwrap();
    Fireworks { effect, rockets, stars, glitter }
}

/// Returns how many particles each has.
#[track_caller]
pub fn assert_same_sparks(found: impl IntoIterator<Item = Spark>, expected: &System<Spark>, what: &str) -> usize {
    let by_seed = |mut sparks: Vec<Spark>| {
        sparks.sort_by_key(Spark::get::<Seed>);
        sparks
    };
    let (found, expected) = (by_seed(found.into_iter().collect()), by_seed(expected.iter().collect()));
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(&expected) {
        assert!(alike(found, expected), "{what}:\n GPU {found:?}\n CPU {expected:?}");
    }
    found.len()
}

fn assert_like_cpu<A: Backend>(mut found: Fireworks<A, Gpu>, variants: [Variant; 3], dt: f32) {
    let (mut expected, what) = (fireworks::<Cpu, Cpu>(&(), &(), variants), format!("{variants:?} at {dt}"));
    let mirrored = Pose { position: Vec3::X, rotation: Quat::from_rotation_z(0.6), scale: vec3(-2.0, 1.0, 1.5) };
    let mut most = 0;
    for frame in 0..(1.2 / dt) as usize {
        for effect in [&mut found.effect, &mut expected.effect] {
            match frame {
                0 => effect.teleport(mirrored).unwrap(),
                9 => effect.shift_origin(Vec3::Z).unwrap(),
                11 => effect.pause(),
                13 => effect.resume(),
                _ => {}
            }
            effect.step(dt).unwrap();
        }
        if frame % 4 == 3 {
            // The last child comes first, and brings its parents' steps with it.
            let glitter = found.effect[found.glitter].read_back().unwrap();
            most = most.max(assert_same_sparks(glitter, &expected.effect[expected.glitter], &what));
            assert_same_sparks(found.effect[found.stars].read_back().unwrap(), &expected.effect[expected.stars], &what);
            found.effect.wait().unwrap();
            assert_eq!(found.effect.counters(), expected.effect.counters(), "{what}");
        }
    }
    assert!(most > 200, "{what}: {most}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn two_levels_of_links_make_the_cpus_particles_in_the_same_step() {
    let plain = Variant::default();
    let (own, fixed) = (Variant { own_space: true, ..plain }, |seconds| Variant { fixed_step: Some(seconds), ..plain });
    let cases = [
        ([plain; 3], DT),
        ([plain; 3], 0.05),
        ([own; 3], DT),
        ([own, plain, own], DT),
        ([plain, fixed(0.045), fixed(0.007)], DT),
        ([fixed(0.011), plain, fixed(0.031)], 0.05),
    ];
    for (variants, dt) in cases {
        assert_like_cpu(fireworks::<Gpu, Gpu>(&ROOMY.gpu, &ROOMY.gpu, variants), variants, dt);
    }
    assert_like_cpu(fireworks::<Gpu, Gpu>(&PAGED.gpu, &PAGED.gpu, [plain; 3]), [plain; 3], DT);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_parent_on_the_cpu_feeds_a_child_on_the_gpu() {
    let variants = [Variant::default(); 3];
    assert_like_cpu(fireworks::<Cpu, Gpu>(&(), &ROOMY.gpu, variants), variants, DT);
}

/// Plays it to its end, with the device two frames behind. Returns its counters, and how often it finished.
fn play_out(device: &Device, effect: &mut Effect) -> (motes::Counters, usize) {
    let mut finishes = 0;
    for frame in 0..120 {
        effect.step(DT).unwrap();
        finishes += usize::from(effect.just_finished());
        assert!(!effect.just_finished() || frame > 60, "it finished in frame {frame}");
        if frame % 2 == 0 {
            device.frame(|encoder| effect.encode(encoder)).unwrap();
        }
    }
    (effect.counters(), finishes)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_effect_finishes_once_with_all_its_births_on_any_mix_of_back_ends() {
    let (device, variants) = (Device::new(Default::default()), [Variant::default(); 3]);
    let expected = play_out(&device, &mut fireworks::<Cpu, Cpu>(&(), &(), variants).effect);
    assert_eq!((expected.0.born, expected.1), (18 * (1 + 20 + 60), 1));
    assert_eq!(play_out(&device, &mut fireworks::<Gpu, Gpu>(&device.gpu, &device.gpu, variants).effect), expected);
    assert_eq!(play_out(&device, &mut fireworks::<Gpu, Cpu>(&device.gpu, &(), variants).effect), expected);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_long_prewarm_and_a_restart_repeat_the_same_rows() {
    let Fireworks { mut effect, rockets, glitter, .. } =
        fireworks::<Gpu, Gpu>(&ROOMY.gpu, &ROOMY.gpu, Default::default());
    let mut expected = fireworks::<Cpu, Cpu>(&(), &(), Default::default());
    let endless = Emitter::new(Rate(20.0)).seed(4);
    effect[rockets].add_emitter(endless.clone()).unwrap();
    expected.effect[expected.rockets].add_emitter(endless).unwrap();
    expected.effect.prewarm(10.0).unwrap();
    let mut play = || {
        effect.restart();
        effect.prewarm(10.0).unwrap();
        effect[glitter].read_back().unwrap()
    };
    let first = play();
    assert!(first == play());
    assert!(assert_same_sparks(first, &expected.effect[expected.glitter], "a prewarm") > 100);
}

fn saturated<On: Backend>(device: &On::Device, count: u32) -> Effect {
    let mut effect = Effect::new();
    let parent = effect.add(System::<Parts![Pos, Life], On>::builder(6000).build_for(device).unwrap());
    let child = effect.add(System::<Parts![Pos, Id], On>::builder(100).build_for(device).unwrap());
    effect.link(parent, EventKind::Death, child, count).unwrap();
    effect[child].add_emitter(Emitter::new(Pulse::new(30))).unwrap();
    effect.burst_each(Burst::new(6000)).unwrap();
    (0..3).for_each(|_| effect.step(0.5).unwrap());
    effect
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_full_child_and_too_many_events_are_counted_as_on_the_cpu() {
    for count in [0, 1, 7, u32::MAX] {
        let (mut found, expected) = (saturated::<Gpu>(&ROOMY.gpu, count), saturated::<Cpu>(&(), count).counters());
        found.wait().unwrap();
        assert_eq!((found.counters(), expected.events_lost), (expected, 6000 - 4096), "{count}");
    }
    // This device has room for fewer events.
    let mut small = saturated::<Gpu>(&TINY.gpu, 1);
    small.wait().unwrap();
    let counters = small.counters();
    assert_eq!(counters.alive as u64 - 30 + counters.dropped + counters.events_lost, 6000, "{counters:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_link_between_two_devices_is_refused() {
    let mut effect = Effect::new();
    let [parent, child] = [&ROOMY, &PAGED].map(|device| effect.add(sparks::<Gpu>(&device.gpu, 1, Variant::default())));
    assert!(matches!(effect.link(parent, EventKind::Death, child, 1), Err(Error::Unsupported { .. })));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_burst_starts_from_the_given_parts_and_builds_no_pipeline() {
    let device = Device::new(Default::default());
    let mut twins = twins!(device, Parts![Pos, Size, Color, Id], 50, .on_birth(Sphere::new(1.0)));
    let pipelines = device.gpu.pipelines();
    for size in [2.0, 3.0] {
        both!(twins, |system| system.burst(Burst::new(2)).unwrap());
        both!(twins, |system| system.burst_with(Burst::new(3).scale(2.0), &parts![Size(size)]).unwrap());
    }
    twins.run(1);
    let sizes = Vec::from_iter(twins.agree("given parts").iter().map(|it| it.get::<Size>()));
    assert_eq!(sizes, [1.0, 1.0, 4.0, 4.0, 4.0, 1.0, 1.0, 6.0, 6.0, 6.0]);
    assert_eq!(device.gpu.pipelines(), pipelines);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_late_child_is_born_after_its_effect_is_cleared() {
    let Fireworks { mut effect, stars, .. } = fireworks::<Gpu, Cpu>(&ROOMY.gpu, &(), Default::default());
    (0..30).for_each(|_| effect.step(DT).unwrap());
    effect.clear();
    effect.wait().and(effect.step(DT)).unwrap();
    assert!(effect[stars].is_empty() && effect.counters().events_lost > 0);
}
