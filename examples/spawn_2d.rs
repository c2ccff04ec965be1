//! A 2D scene in pixels. Press Q, and a fire from `effects/fire.json` starts at the pointer.
//!
//! Each fire is an entity in a hecs world, and is despawned when it has burnt out. The file is read once; its
//! particles are drawn additively, each with its own rotation and size.

mod harness;

use harness::{Result, Show};
use motes::file::{EffectFile, Instance};
use motes::prelude::*;

/// The height of the scene, in pixels.
const HEIGHT: f32 = 720.0;

fn main() -> Result {
    let fire = EffectFile::from_bytes(include_bytes!("effects/fire.json"))?;
    let mut world = hecs::World::new();
    for place in [vec2(-320.0, -220.0), vec2(0.0, -60.0), vec2(320.0, -220.0)] {
        world.spawn((fire.spawn(place)?,));
    }

    println!("Press Q to start a fire at the pointer.");
    Show::new("spawn_2d", Camera::flat(Vec2::ZERO, HEIGHT), 2.0)?.run(|moment| {
        for _ in moment.typed.matches(['q', 'Q']) {
            world.spawn((fire.spawn(moment.pointer)?,));
        }

        let mut burnt_out = Vec::new();
        for (entity, effect) in world.query_mut::<(hecs::Entity, &mut Instance)>() {
            effect.step(moment.dt)?;
            if effect.just_finished() {
                burnt_out.push(entity);
            }
        }
        burnt_out.into_iter().try_for_each(|entity| world.despawn(entity))?;

        let effects = Vec::from_iter(world.query_mut::<&Instance>());
        moment.draw(effects.into_iter().flat_map(Instance::draws))
    })
}
