//! One fountain, in the terms of each library.

use bevy::prelude::*;
use bevy_motes::motes::file::EffectFile;

pub const LIFETIME: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub enum Contender {
    Nothing,
    Hanabi,
    MotesOnGpu,
    MotesOnCpu,
}

impl Contender {
    pub const ALL: [Self; 4] = [Self::Nothing, Self::Hanabi, Self::MotesOnGpu, Self::MotesOnCpu];

    /// Spawns the instances in a grid, all in view.
    pub fn spawn(self, world: &mut World, instances: usize, particles: u32) -> Vec<Entity> {
        let places = (0..instances)
            .map(|index| Transform::from_xyz((index % 45) as f32 - 22.0, (index / 45) as f32 - 22.0, 0.0));
        match self {
            Self::Nothing => Vec::new(),
            Self::Hanabi => {
                let effect = bevy_hanabi::ParticleEffect::new(world.add_asset(in_hanabi(particles)));
                world.spawn_batch(places.map(|place| (effect.clone(), place))).collect()
            }
            Self::MotesOnGpu => {
                let effect = bevy_motes::ParticleEffect(world.add_asset(in_motes(particles)));
                world.spawn_batch(places.map(|place| (effect.clone(), place, bevy_motes::SimulateOnGpu))).collect()
            }
            Self::MotesOnCpu => {
                let effect = bevy_motes::ParticleEffect(world.add_asset(in_motes(particles)));
                world.spawn_batch(places.map(|place| (effect.clone(), place))).collect()
            }
        }
    }
}

/// Both get this much more room than they need, so that neither is ever full.
fn capacity(particles: u32) -> u32 {
    particles + particles / 4
}

fn in_motes(particles: u32) -> EffectFile {
    let (capacity, rate) = (capacity(particles), particles as f32 / LIFETIME);
    let text = format!(
        "(version: 2, systems: [(
            capacity: {capacity},
            emitters: [(rate: {rate})],
            birth: [sphere(radius: 0.1), spray(angle: 180, speed: (1, 2)), lifetime({LIFETIME}), size(0.02)],
            update: [gravity((0, -3, 0)), advance, color_over_life([(1, 0.5, 0.1, 1), (1, 0, 0, 0)])],
            material: (blend: additive),
        )])"
    );
    EffectFile::from_bytes(text.as_bytes()).expect("the file is valid")
}

fn in_hanabi(particles: u32) -> bevy_hanabi::EffectAsset {
    use bevy_hanabi::*;
    let writer = ExprWriter::new();
    let center = writer.lit(Vec3::ZERO).expr();
    let position =
        SetPositionSphereModifier { center, radius: writer.lit(0.1).expr(), dimension: ShapeDimension::Volume };
    let velocity = SetVelocitySphereModifier { center, speed: writer.lit(1.0).uniform(writer.lit(2.0)).expr() };
    let values = [(Attribute::AGE, 0.0), (Attribute::LIFETIME, LIFETIME), (Attribute::SIZE, 0.02)];
    let [age, lifetime, size] = values.map(|(part, value)| SetAttributeModifier::new(part, writer.lit(value).expr()));
    let gravity = AccelModifier::new(writer.lit(Vec3::Y * -3.0).expr());
    let colors = bevy_hanabi::Gradient::linear(vec4(1.0, 0.5, 0.1, 1.0), vec4(1.0, 0.0, 0.0, 0.0));
    EffectAsset::new(capacity(particles), SpawnerSettings::rate((particles as f32 / LIFETIME).into()), writer.finish())
        .with_alpha_mode(bevy_hanabi::AlphaMode::Add)
        .init(position)
        .init(velocity)
        .init(age)
        .init(lifetime)
        .init(size)
        .update(gravity)
        .render(OrientModifier::new(OrientMode::ParallelCameraDepthPlane))
        .render(ColorOverLifetimeModifier::new(colors))
}
