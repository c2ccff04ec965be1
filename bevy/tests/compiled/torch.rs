// Written by motes from an effect file.

#[allow(unused_imports)]
use motes::{affect::*, parts::*, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameters {
    pub fuel: f32,
}

#[allow(clippy::all)]
impl Default for Parameters {
    fn default() -> Self {
        Self {
            fuel: 1.0,
        }
    }
}

#[derive(Particle)]
pub struct SmokeParticle {
    pub pos: Pos,
    pub life: Life,
    pub color: Color,
    pub size: Size,
    pub id: Id,
    pub vel: Vel,
    pub owner: Owner,
}

#[allow(clippy::all)]
impl SmokeParticle {
    pub fn birth<On: Backend>(parameters: Parameters) -> impl Affector<Self, On> {
        (
            Spray::new(Vec3::Y, f32::to_radians(20.0), 0.0..parameters.fuel),
        )
    }

    pub fn update<On: Backend>(parameters: Parameters) -> impl Affector<Self, On> {
        (
            Gravity(vec3(0.0, parameters.fuel, 0.0)),
            Advance,
        )
    }
}

#[allow(dead_code)]
#[derive(Debug)]
pub struct TorchKeys<On = Cpu> {
    pub smoke: SystemKey<SmokeParticle, On>,
    smoke_emitter: EmitterId,
}

impl<On> Copy for TorchKeys<On> {}

impl<On> Clone for TorchKeys<On> {
    fn clone(&self) -> Self {
        *self
    }
}

#[allow(clippy::all, dead_code, unused_variables)]
impl<On: Backend> TorchKeys<On> {
    pub fn set_parameters(&self, effect: &mut Effect, parameters: Parameters) -> Result<(), motes::Error> {
        effect[self.smoke].tune(|birth| *birth = SmokeParticle::birth::<On>(parameters))?;
        effect[self.smoke].tune(|update| *update = SmokeParticle::update::<On>(parameters))?;
        effect[self.smoke].emitter_mut(self.smoke_emitter).set_throttle(parameters.fuel)?;
        Ok(())
    }
}

#[allow(dead_code)]
#[derive(Debug)]
pub struct TorchEffect<On = Cpu> {
    pub effect: Effect,
    pub keys: TorchKeys<On>,
}

#[allow(clippy::all, dead_code, unused_variables)]
impl TorchEffect {
    pub const PREWARM: f32 = 1.0;

    pub fn new(pose: impl Into<Pose>, seed: u64, parameters: Parameters) -> Result<Self, motes::Error> {
        Self::new_for(&(), pose, seed, parameters)
    }
}

#[allow(clippy::all, dead_code, unused_variables)]
impl<On: Backend> TorchEffect<On> {
    pub fn new_for(device: &On::Device, pose: impl Into<Pose>, seed: u64, parameters: Parameters) -> Result<Self, motes::Error> {
        let mut effect = Effect::new();
        effect.teleport(pose)?;

        let mut smoke = System::<SmokeParticle, On>::builder(1000)
            .seed(seed)
            .on_birth(SmokeParticle::birth::<On>(parameters))
            .on_update(SmokeParticle::update::<On>(parameters))
            .build_for(device)?;
        let smoke_emitter = smoke.add_emitter(Emitter::new(Rate(60.0)))?;
        smoke.emitter_mut(smoke_emitter).set_throttle(parameters.fuel)?;
        let smoke = effect.add(smoke);

        effect.add_material(smoke, Material::new(Blend::Alpha));
        effect.prewarm(1.0)?;
        Ok(Self { effect, keys: TorchKeys { smoke, smoke_emitter } })
    }

    pub fn set_parameters(&mut self, parameters: Parameters) -> Result<(), motes::Error> {
        self.keys.set_parameters(&mut self.effect, parameters)
    }
}
