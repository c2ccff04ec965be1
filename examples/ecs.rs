//! Will-o'-the-wisps that wander, trail sparks and go out, as entities in a hecs world.
//!
//! An emitter is a component: its `EmitterId`. All the wisps feed one system, so they are one pass and one draw call.
//! When a wisp's emitter has finished, its entity is despawned.

mod harness;

use harness::Show;
use hecs::{Entity, World};
use motes::prelude::*;

struct Transform {
    position: Vec3,
}

struct Wander {
    phase: f32,
}

fn main() -> harness::Result {
    let mut sparks = System::<Parts![Pos, Vel, Life, Color, Start<Color>, Owner]>::builder(60_000)
        .on_birth((Spray::new(Vec3::Y, std::f32::consts::PI, 0.0..0.25), Lifetime::new(0.4..1.4)))
        .on_update((Advance, scale_over_life::<Color>([Vec4::ONE, vec4(0.3, 0.3, 0.3, 0.0)])))
        .build()?;
    let material = Material::additive().size(0.05);
    let (mut world, mut spawned) = (World::new(), 0.0);

    Show::new("ecs", Camera::look_at([0.0, 1.0, 7.0], Vec3::ZERO), 4.0)?.run(|moment| {
        while spawned < moment.time * 4.0 {
            spawned += 1.0;
            let tint = (vec3(0.0, 2.1, 4.2) + spawned).map(|angle| 0.55 + 0.5 * angle.sin()).extend(1.0);
            let emitter = sparks.add_emitter(Emitter::new(Rate(2500.0)).duration(3.0).tint(tint))?;
            sparks.emitter_mut(emitter).remove_when_finished();
            world.spawn((Transform { position: Vec3::ZERO }, Wander { phase: spawned * 2.4 }, emitter));
        }

        for (transform, wander) in world.query_mut::<(&mut Transform, &Wander)>() {
            let angles = vec3(1.0, 1.7, 1.3) * (moment.time + wander.phase);
            transform.position = angles.map(f32::sin) * vec3(4.0, 1.8, 1.5);
        }
        for (transform, &emitter) in world.query_mut::<(&Transform, &EmitterId)>() {
            sparks.emitter_mut(emitter).move_to(transform.position)?;
        }
        sparks.step(moment.dt)?;

        let emitters = world.query_mut::<(Entity, &EmitterId)>().into_iter();
        let ended: Vec<_> =
            emitters.filter(|(_, id)| sparks.finished_emitters().contains(id)).map(|(e, _)| e).collect();
        ended.into_iter().try_for_each(|entity| world.despawn(entity))?;
        moment.draw([sparks.draw(&material)])
    })
}
