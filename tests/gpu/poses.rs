//! Mirrored and nested poses, and moves between steps, on both back ends.

use crate::rig::{DT, ROOMY, TINY, both, twins};
use motes::prelude::*;

#[derive(Part, Debug)]
#[part(default = vec3(0.0, 0.6, 0.8), pose = normal)]
struct Facing(Vec3);

type Sprite = Parts![Pos, Vel, Life, Size, Scale, Rotation, Spin, Facing, PrevPos, Anchor, Id, Owner];
type Shard = Parts![Pos, Vel, Life, Scale, Orientation, AngularVel, Id, Owner];

fn pose(time: f32) -> Pose {
    let hand = if time % 0.4 < 0.2 { 1.0 } else { -1.0 };
    Pose {
        position: vec3(time * time, time, 0.0),
        rotation: Quat::from_rotation_z(time),
        scale: vec3(hand, 1.0 + time, 1.0),
    }
}

macro_rules! play {
    ($twins:ident) => {
        let emitter = Emitter::new(Rate(200.0)).random_phase().at(pose(0.7));
        both!($twins, |system| system.add_emitter(emitter.clone()).unwrap());
        both!($twins, |system| system.add_local_emitter(emitter.clone()).unwrap());
        for frame in 0..40 {
            both!($twins, |system| system.move_to(pose(frame as f32 * DT)).unwrap());
            both!($twins, |system| if frame % 10 == 7 { system.pause() } else { system.resume() });
            both!($twins, |system| system.set_velocity((frame > 30).then_some(Vec3::Z)).unwrap());
            $twins.run(1);
            $twins.agree(&format!("frame {frame}"));
        }
        assert!($twins.cpu.len() > 200);
    };
}

#[test]
#[ignore = "needs a graphics adapter"]
fn sprites_follow_a_pose_alike_between_fixed_steps() {
    for device in [&ROOMY, &TINY] {
        let mut twins = twins!(device, Sprite, 500,
            .on_birth((Sphere::new(1.0), Radial::new(1.0), set::<Spin>(-2.0..2.0), InheritVelocity(0.5)))
            .on_update((Advance, Spinning))
            .fixed_step(0.025));
        play!(twins);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn meshes_follow_a_pose_alike_in_world_space_and_in_an_own_space() {
    let birth = || (Sphere::new(1.0), Radial::new(1.0), RandomOrientation, set::<AngularVel>(-Vec3::ONE..Vec3::ONE));
    let mut twins = twins!(ROOMY, Shard, 500, .on_birth(birth()).on_update((Advance, Tumbling)));
    play!(twins);
    let mut twins = twins!(ROOMY, Shard, 500, .on_birth(birth()).on_update((Advance, Tumbling)).own_space());
    play!(twins);
}
