//! A sword that leaves a glowing wake, which breaks into strands.
//!
//! The effect is `presets/slash.ron`, and it only gets the sword's pose. Its ribbon lies along each particle's axis, so it
//! is the surface that the blade has swept. It is smoothed, so a swing of a few frames is still round.

mod harness;

use harness::{Result, Scenery, lathe, play_preset};
use motes::prelude::*;

/// The seconds from one swing to the next, and those of a swing.
const PERIOD: f32 = 1.1;
const SWING: f32 = 0.36;

/// The sword's pose, and whether it is cutting. It cuts to and fro, each time on another slant.
fn sword(time: f32) -> (Pose, bool) {
    let (count, within) = ((time / PERIOD).floor(), time % PERIOD);
    let eased = |t: f32| t * t * (3.0 - 2.0 * t);
    let (cut, rest) = (eased((within / SWING).min(1.0)), eased(((within - SWING) / (PERIOD - SWING)).max(0.0)));
    let way = if count % 2.0 == 0.0 { 1.0 } else { -1.0 };
    let slant = Quat::from_rotation_z(way * 0.3 * (2.0 * rest - 1.0)) * Quat::from_rotation_x(1.85);
    let rotation = slant * Quat::from_rotation_z(way * 2.3 * (1.0 - 2.0 * cut));
    (Pose { position: Vec3::Y * 1.45 + rotation * Vec3::Y * 0.25, rotation, ..Pose::IDENTITY }, within < SWING)
}

fn main() -> Result {
    let mut scenery = Scenery::new([0.004, 0.006, 0.016], [0.03, 0.035, 0.06], 22.0, 0.6)
        .light([0.1, 0.12, 0.2], [0.03, 0.04, 0.07])
        .ground([0.2, 0.21, 0.2])?
        .firs(70, 7.0..26.0, 6.0, [0.05, 0.1, 0.07])?;

    // Each is a list of radii and heights, from the tip down.
    let blade = [(0.0, 1.66), (0.05, 1.5), (0.065, 0.32)];
    let hilt = [(0.0, 0.32), (0.2, 0.34), (0.22, 0.27), (0.03, 0.25), (0.03, 0.0), (0.06, -0.04), (0.0, -0.1)];
    let flattened = |at: Vec3| at.with_z(at.z.clamp(-0.025, 0.025));
    let steel = Material::opaque().mesh(&lathe(4, &blade, flattened)?).tint([5.0, 5.5, 5.5, 1.0]);
    let brass = Material::opaque().mesh(&lathe(4, &hilt, flattened)?).tint([5.0, 2.2, 0.3, 1.0]);
    let mut weapon = System::<Parts![Pos]>::builder(1).build()?;
    weapon.push(parts![Pos(Vec3::ZERO)])?;

    let camera = Camera::look_at([0.0, 2.7, 4.3], [0.0, 1.25, 0.0]);
    play_preset(("slash", camera, 2.0 * PERIOD + 0.28), scenery.stage, sword(0.0).0, move |wake, moment| {
        let (pose, is_cutting) = sword(moment.time);
        wake.set_parameter("swing", f32::from(is_cutting))?;
        wake.move_to(pose).and(wake.step(moment.dt))?;
        let glow = (1.0 - moment.time % PERIOD / (SWING + 0.3)).max(0.0);
        scenery.lamp(pose.position + pose.rotation * Vec3::Y, vec3(0.8, 1.6, 4.0) * glow);
        moment.draw_among(&scenery, wake.draws().chain([&steel, &brass].map(|metal| weapon.draw(metal).at(pose))))
    })
}
