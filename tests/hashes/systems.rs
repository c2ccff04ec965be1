//! Runs of systems that are composed in Rust.

use crate::hash::Hash;
use motes::__private::Isa;
use motes::affect::{DistanceField, HeightField};
use motes::glam::Mat4;
use motes::grid::Grid;
use motes::prelude::*;

const DT: f32 = 1.0 / 60.0;

type Droplet = Parts![Pos, Vel, Life, Color8];
type Spark = Parts![Pos, PrevPos, Anchor, Vel, Life, Color, Size, Orientation, Id, Owner];

pub fn runs(isa: Isa) -> Vec<(&'static str, Hash)> {
    vec![
        ("fountain", fountain(isa, 30_000, DT, false)),
        ("full fountain", fountain(isa, 9_000, DT, false)),
        ("fountain with long steps", fountain(isa, 9_000, 3.0, false)),
        ("fountain with rebirth", fountain(isa, 9_000, DT, true)),
        ("fountain with rebirth and long steps", fountain(isa, 9_000, 17.3, true)),
        ("moving emitters", moving_emitters(isa, None, false)),
        ("moving emitters with a fixed step", moving_emitters(isa, Some(0.007), false)),
        ("moving emitters with rebirth", moving_emitters(isa, None, true)),
        ("linked systems", linked_systems(isa)),
        ("turning effect", turning_effect(isa, false)),
        ("turning effect in an own space", turning_effect(isa, true)),
        ("debris on fields", debris_on_fields(isa)),
    ]
}

/// It fills several blocks, and has no `Id`, so its random numbers depend on the rows.
fn fountain(isa: Isa, capacity: usize, dt: f32, rebirth: bool) -> Hash {
    let gradient = over_life::<Color8>([Color8([255, 200, 9, 255]), Color8([3, 20, 250, 0])]);
    let builder = System::<Droplet>::builder(capacity)
        .isa(isa)
        .seed(1)
        .on_birth((Spray::new(Vec3::Y, 0.3, 8.0..10.0), Lifetime::new(0.5..1.5)))
        .on_update((Gravity::EARTH, Advance, gradient));
    let mut system = if rebirth { builder.on_death(Rebirth).build() } else { builder.build() }.unwrap();
    system.add_emitter(Emitter::new(Rate(20_000.0))).unwrap();
    let mut hash = Hash::new();
    for _ in 0..4 {
        (0..25).for_each(|_| system.step(dt).unwrap());
        add_system(&mut hash, &system);
    }
    hash
}

fn sparks(isa: Isa, fixed_step: Option<f32>, rebirth: bool) -> System<Spark> {
    fn shrink(spark: &mut Spark, tick: &mut Tick) {
        *spark.get_mut::<Size>() -= tick.dt() * 0.1;
    }
    let birth = (Sphere::new(0.3), Radial::new(1.0..4.0), InheritVelocity(0.3), Lifetime::new(0.0..1.0));
    let update = (Gravity::EARTH, Advance, Collide::new(Plane::GROUND).friction(0.2), each(shrink));
    let mut builder = System::builder(2000)
        .isa(isa)
        .seed(2)
        .listen([EventKind::Birth, EventKind::Death, EventKind::Collision], 4000)
        .on_birth(birth)
        .on_update(update)
        .on_death(Switch { on: rebirth, affector: Rebirth });
    if let Some(seconds) = fixed_step {
        builder = builder.fixed_step(seconds);
    }
    builder.build().unwrap()
}

/// A world emitter and a local one, which move, turn, grow, pause and drain.
fn moving_emitters(isa: Isa, fixed_step: Option<f32>, rebirth: bool) -> Hash {
    let mut system = sparks(isa, fixed_step, rebirth);
    let schedule = (Rate(300.0), PerDistance(20.0), Pulse::new(30).after(0.1));
    let world = system.add_emitter(Emitter::new(schedule).duration(0.4).endless().tint([1.0, 0.5, 0.2, 1.0])).unwrap();
    let local = system.add_local_emitter(Emitter::new(RateRange(100.0..500.0))).unwrap();
    let mut hash = Hash::new();
    for frame in 0..150 {
        let time = frame as f32 * DT;
        let rotation = Quat::from_xyzw(0.2 * time, 0.1, time, 1.0);
        let pose = Pose { position: vec3(3.0 * time, 1.0, time * time), rotation, scale: Vec3::splat(1.0 + time) };
        system.emitter_mut(world).move_to(pose).unwrap();
        system.emitter_mut(local).move_to(pose).unwrap();
        match frame {
            40 => system.emitter_mut(local).pause(),
            50 => system.emitter_mut(local).resume(),
            60 => system.burst(Burst::new(100).at(Vec3::Y).scale(2.0)).unwrap(),
            70 => system.shift_origin(vec3(1.0, 0.0, 2.0)).unwrap(),
            90 => system.emitter_mut(local).clear(),
            110 => system.emitter_mut(world).deactivate(),
            _ => {}
        }
        system.step(DT).unwrap();
        add_system(&mut hash, &system);
    }
    hash
}

fn linked_systems(isa: Isa) -> Hash {
    let mut effect = Effect::new();
    let parent = effect.add(sparks(isa, None, false));
    let child = effect.add(sparks(isa, None, false));
    effect.link(parent, EventKind::Death, child, 3).unwrap();
    effect.link(parent, EventKind::Collision, child, 1).unwrap();
    effect[parent].add_emitter(Emitter::new(Rate(200.0))).unwrap();
    effect.teleport((vec3(1.0, 0.5, 0.0), Quat::from_xyzw(0.0, 0.6, 0.0, 0.8))).unwrap();
    effect.prewarm(0.5).unwrap();
    let mut hash = Hash::new();
    for _ in 0..60 {
        effect.step(DT).unwrap();
        add_system(&mut hash, &effect[parent]);
        add_system(&mut hash, &effect[child]);
    }
    hash
}

/// Turning emitters, one of them local, in an effect that turns too. Its pose is a matrix that is mirrored half way.
fn turning_effect(isa: Isa, own_space: bool) -> Hash {
    type Chip = Parts![Pos, Vel, Life, Color8, Size, Rotation, Orientation, AngularVel, Id, Owner];
    let crate_box = Cuboid::new([3.0, 1.0, 3.0]).rotated(Quat::from_xyzw(0.1, 0.5, 0.5, 0.7));
    let spin = (RandomOrientation, set_gaussian::<AngularVel>(Vec3::ZERO, Vec3::ONE));
    let builder = System::<Chip>::builder(1000)
        .isa(isa)
        .seed(3)
        .fixed_step(0.011)
        .listen([EventKind::Collision], 1000)
        .on_birth((Cuboid::new([1.0, 0.2, 0.5]), Spray::new(Vec3::X, 0.7, 1.0..3.0), spin))
        .on_update((CurlNoise::new(2.0, 0.7), Drag(0.4), Tumbling, Advance, Collide::new(crate_box)));
    let mut system = if own_space { builder.own_space() } else { builder }.build().unwrap();
    let emitter = || Emitter::new(Rate(200.0)).tint([0.31, 0.62, 0.07, 1.0]);
    let emitters = [system.add_emitter(emitter()).unwrap(), system.add_local_emitter(emitter()).unwrap()];
    let mut hash = Hash::new();
    for frame in 0..90 {
        let time = frame as f32 * DT;
        let rotation = Quat::from_xyzw(time, 0.3, 1.0 - time, 0.6);
        let pose = Pose { position: vec3(time, 1.0, -0.3), rotation, scale: vec3(1.0, -0.7, 1.0 + time) };
        emitters.into_iter().for_each(|id| system.emitter_mut(id).move_to(pose).unwrap());
        // These are the cosine and the sine of an angle that grows, found without the platform's trigonometry.
        let (cos, sin) = ((1.0 - time * time) / (1.0 + time * time), 2.0 * time / (1.0 + time * time));
        let x_axis = vec4(cos, sin * 0.6, sin * 0.8, 0.0) * if frame < 45 { 1.3 } else { -1.3 };
        let y_axis = vec4(-sin, cos * 0.6, cos * 0.8, 0.0);
        system.move_to(Mat4::from_cols(x_axis, y_axis, vec4(0.0, -0.4, 0.3, 0.0), vec4(0.0, time, 0.0, 1.0))).unwrap();
        system.step(DT).unwrap();
        add_system(&mut hash, &system);
    }
    hash
}

/// It bounces, slides and comes to rest, in a bowl and on a rock.
fn debris_on_fields(isa: Isa) -> Hash {
    let bowl = HeightField::from_fn([32; 2], Vec2::splat(-4.0)..Vec2::splat(4.0), |at| 0.1 * at.length_squared());
    let rock = Grid::from_fn([16; 3], Vec3::splat(-2.0)..Vec3::splat(2.0), |at| at.length() - 1.3);
    let solids = (bowl.unwrap(), DistanceField::new(rock.unwrap()));
    let mut system = System::<Parts![Pos, Vel, Life]>::builder(1000)
        .isa(isa)
        .seed(4)
        .listen([EventKind::Collision], 1000)
        .on_birth((Cuboid::new([5.0, 0.0, 5.0]), Lifetime::new(1.0..2.0)))
        .on_update((Gravity::EARTH, Advance, Collide::new(solids).bounce(0.2).friction(0.5)))
        .build()
        .unwrap();
    system.add_emitter(Emitter::new(Rate(500.0)).at(Vec3::Y * 1.5)).unwrap();
    let mut hash = Hash::new();
    for _ in 0..90 {
        system.step(DT).unwrap();
        add_system(&mut hash, &system);
    }
    hash
}

fn add_system<P: Particle>(hash: &mut Hash, system: &System<P>) {
    hash.particles(system.iter());
    hash.events(system.events());
    hash.totals(system.counters(), system.bounds(), system.state());
}
