//! Ions in a magnetic field, with a part and an affector that are declared here.
//!
//! The field bends each ion by its `Charge`, so the two kinds curl apart. The same code runs on the CPU on the left,
//! and as a compute shader on the right. The game tunes the field in every frame.

use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy_motes::motes::{Backend, Cpu, Gpu, SystemKey};
use bevy_motes::{ComposedEffect, MotesPlugin, ParticleGpu};

/// Both preludes have a `System`, a `Has` and a `Color`, so the particles have a module of their own.
mod ions {
    use bevy_motes::motes::{Error, prelude::*};

    /// From -1 to 1.
    #[derive(Part)]
    pub struct Charge(f32);

    pub type Ion = Parts![Pos, Vel, Life, Color, Charge];

    /// The Lorentz force. It also colours each ion by its charge.
    #[affector]
    pub fn magnet<P: Has<Vel> + Has<Charge> + Has<Color>, L: Lanes>(p: &mut Batch<P, L>, field: Vec3) {
        let (velocity, charge) = (p.get::<Vel>(), p.get::<Charge>());
        p.set::<Vel>(velocity + velocity.cross(field) * (charge * p.dt()));
        let cold = p.splat(vec4(0.05, 0.4, 1.6, 0.12));
        p.set::<Color>(cold.lerp(vec4(1.6, 0.3, 0.05, 0.12), charge * 0.5 + 0.5));
    }

    pub fn effect<On: Backend>(device: &On::Device) -> Result<(Effect, SystemKey<Ion, On>), Error> {
        let mut system = System::<Ion, On>::builder(40_000)
            .on_birth((Spray::new(Vec3::Y, 0.03, 2.4..2.5), set::<Charge>(-1.0..1.0), Lifetime::new(1.0..2.0)))
            .on_update((magnet(Vec3::ZERO), Advance))
            .build_for(device)?;
        system.add_emitter(Emitter::new(Rate(20_000.0)))?;

        let mut effect = Effect::new();
        let key = effect.add_drawn(system, Material::additive().stretched(0.04).size(0.02));
        Ok((effect, key))
    }
}

/// The key of the entity's one system.
#[derive(Component)]
struct Key<On: Backend>(SystemKey<ions::Ion, On>);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MotesPlugin::default()))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(Update, (sweep_field::<Cpu>, sweep_field::<Gpu>))
        .run()
}

fn set_up(mut commands: Commands, gpu: Res<ParticleGpu>) -> Result {
    commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 0.0, 7.0), Bloom::NATURAL));
    let (effect, key) = ions::effect::<Cpu>(&())?;
    commands.spawn((ComposedEffect(effect), Key(key), Transform::from_xyz(-2.5, -1.6, 0.0)));
    let (effect, key) = ions::effect::<Gpu>(&gpu)?;
    commands.spawn((ComposedEffect(effect), Key(key), Transform::from_xyz(2.5, -1.6, 0.0)));
    Ok(())
}

fn sweep_field<On: Backend>(entity: Single<(&mut ComposedEffect, &Key<On>)>, time: Res<Time>) -> Result {
    let (mut effect, Key(key)) = entity.into_inner();
    let field = Vec3::Z * (4.0 + 1.5 * time.elapsed_secs().sin());
    Ok(effect[*key].tune(|magnet: &mut ions::Magnet| magnet.field = field)?)
}
