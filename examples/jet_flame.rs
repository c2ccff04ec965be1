//! A rocket circles at 90 units a second, with the camera flying alongside.
//!
//! It covers a third of its own length in each frame, yet the flame has no gaps: each particle is born at
//! its own place and moment within the step, and inherits the nozzle's velocity. The shock diamonds are ripples in two
//! curves, and the vapour from the fins is one ribbon an emitter.

mod harness;

use harness::{Show, lathe, puffs};
use motes::prelude::*;
use motes::render::{Light, Stage};

type Hull = Parts![Pos, Orientation, Owner];
type Gas = Parts![Pos, Vel, Life, Color, Size, Rotation, Frame];
type Vapour = Parts![Pos, Life, Color, Size, Id, Owner];

const SPEED: f32 = 90.0;
const RADIUS: f32 = 400.0;

/// The nozzle's pose. The rocket points along its own +y.
fn flight(time: f32) -> (Vec3, Quat) {
    let heading = Quat::from_rotation_y(time * SPEED / RADIUS);
    (
        heading * Vec3::Z * RADIUS,
        heading * Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2) * Quat::from_rotation_y(time * 2.0),
    )
}

fn exhaust(
    rate: f32,
    spread: f32,
    life: std::ops::Range<f32>,
    size: Curve<f32>,
    color: Curve<Vec4>,
) -> harness::Result<System<Gas>> {
    let mut system = System::<Gas>::builder((rate * life.end) as usize + 1)
        .on_birth((
            Disc::new(spread * 3.0),
            Spray::new(Vec3::NEG_Y, spread, 39.5..40.5),
            InheritVelocity(1.0),
            Lifetime::new(life),
            set::<Rotation>(0.0..6.3),
            set::<Frame>(0.0..16.0),
        ))
        .on_update((Advance, over_life::<Size>(size), over_life::<Color>(color)))
        .seed(1)
        .build()?;
    system.add_emitter(Emitter::new(Rate(rate)))?;
    Ok(system)
}

fn main() -> harness::Result {
    let (shock, gap) = (vec4(0.9, 0.85, 1.1, 0.22), vec4(0.1, 0.25, 1.0, 0.08));
    let diamonds = Curve::from([0.55, 0.14, 0.5, 0.12, 0.42, 0.1, 0.34, 0.08, 0.25, 0.05]);
    let core = exhaust(
        5000.0,
        0.002,
        0.1..0.1,
        diamonds,
        [shock, gap, shock, gap, shock, gap, shock, gap, shock, Vec4::ZERO].into(),
    )?;
    let burning = [
        vec4(0.05, 0.2, 1.0, 0.08),
        vec4(0.5, 0.2, 0.6, 0.06),
        vec4(1.6, 0.45, 0.06, 0.13),
        vec4(1.4, 0.25, 0.02, 0.12),
        vec4(0.6, 0.04, 0.0, 0.0),
    ];
    let plume = exhaust(9000.0, 0.04, 0.08..0.18, [0.5, 0.7, 0.8, 0.4].into(), burning.into())?;

    let mut hull = System::<Hull>::builder(1).build()?;
    hull.add_local_emitter(Emitter::new(Pulse::new(1)))?;

    let mut vapour = System::<Vapour>::builder(1000)
        .on_birth(Lifetime::new(0.2))
        .on_update((
            over_life::<Size>([0.02, 0.4]),
            over_life::<Color>([vec4(0.6, 0.7, 0.9, 0.3), vec4(0.4, 0.5, 0.7, 0.0)]),
        ))
        .build()?;
    for tip in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        vapour.add_emitter(Emitter::new(Rate(400.0)).at(tip * 1.05 + Vec3::Y * 0.3))?;
    }

    let mut rocket = Effect::new();
    rocket.teleport(flight(0.0))?;
    let (hull, core, plume, vapour) = (rocket.add(hull), rocket.add(core), rocket.add(plume), rocket.add(vapour));

    let outline = [
        (0.0, 4.6),
        (0.17, 4.25),
        (0.31, 3.7),
        (0.38, 3.0),
        (0.38, 0.7),
        (0.3, 0.35),
        (0.2, 0.3),
        (0.3, 0.0),
        (0.0, 0.1),
    ];
    let body = Material::opaque().mesh(&lathe(32, &outline, |at| at)?).tint([0.75, 0.78, 0.82, 1.0]);
    // Pinching every other corner of an eight-sided cone leaves four fins.
    let pinch = |at: Vec3| if (at.x * at.z).abs() > 1e-3 { at * vec3(0.05, 1.0, 0.05) } else { at };
    let fins = Material::opaque()
        .mesh(&lathe(8, &[(0.3, 1.9), (1.05, 0.8), (1.05, 0.2), (0.2, 0.6)], pinch)?)
        .tint([0.8, 0.06, 0.04, 1.0]);
    let (glow, band) = (Material::additive(), Material::alpha().ribbon());
    let flame = Material::additive().texture(&puffs()?).flipbook(4, 4);

    let light = Light::new([0.2, 1.0, 0.4], [0.9; 3], [0.05, 0.07, 0.13]);
    let stage = Stage::default().background([0.002, 0.005, 0.02], [0.02, 0.045, 0.12]).light(light);
    Show::new("jet_flame", Camera::look_at([1.0, 2.6, 8.6], [-0.6, 0.0, 0.0]), 1.0)?.stage(stage).run(
        move |mut moment| {
            let (place, turn) = flight(moment.time);
            rocket.move_to((place, turn))?;
            rocket.step(moment.dt)?;
            let follow = |offset| place + Quat::from_rotation_arc(Vec3::Z, place / RADIUS) * offset;
            (moment.camera.eye, moment.camera.target) = (follow(moment.camera.eye), follow(moment.camera.target));
            let craft = [rocket[hull].draw(&body), rocket[hull].draw(&fins)];
            moment.draw(craft.into_iter().chain([
                rocket[vapour].draw(&band),
                rocket[plume].draw(&flame),
                rocket[core].draw(&glow),
            ]))
        },
    )
}
