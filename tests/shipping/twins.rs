//! A compiled effect and its file, played side by side.

use crate::own::floor;
use crate::registry::registry;
use motes::__private::Writer;
use motes::file::{Instance, Loader, ParameterValue};
use motes::layout::Value;
use motes::prelude::*;

pub const SEED: u64 = 7;
/// It is turned, stretched and mirrored.
pub const POSE: Pose =
    Pose { position: vec3(1.0, 0.5, -2.0), rotation: Quat::from_xyzw(0.0, 0.6, 0.0, 0.8), scale: vec3(-1.0, 1.5, 1.0) };

/// Unoptimised, a long policy needs more stack than a test has.
pub fn with_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap().join().unwrap();
}

pub trait Compiled {
    const PATH: &str;
    fn effect(&mut self) -> &mut Effect;
    fn compare(&self, file: &mut Instance);
}

pub struct Twins<C> {
    pub compiled: C,
    pub file: Instance,
}

impl<C: Compiled> Twins<C> {
    pub fn new(compiled: Result<C, motes::Error>, settings: &[(&str, ParameterValue)]) -> Self {
        let file = Loader::new().registry(&registry()).load(C::PATH).unwrap();
        let spawner = settings.iter().fold(file.spawner(), |spawner, &(name, value)| spawner.parameter(name, value));
        println!("{settings:?}");
        Self { compiled: compiled.unwrap(), file: spawner.at(POSE).seed(SEED).spawn().unwrap() }
    }

    pub fn run(&mut self, steps: u32) {
        for step in 0..steps {
            let pose = Pose { position: POSE.position + Vec3::X * 0.02 * step as f32, ..POSE };
            self.file.move_to(pose).and(self.file.step(0.05)).unwrap();
            let effect = self.compiled.effect();
            effect.move_to(pose).and(effect.step_with_rays(0.05, floor)).unwrap();

            assert_eq!(effect.counters(), self.file.counters());
            assert!(effect.draws().map(|draw| draw.count()).eq(self.file.draws().map(|draw| draw.count())));
            self.compiled.compare(&mut self.file);
        }
        // It describes the whole material, and also the columns of the layout, of which only `Owner` may differ.
        let describe = |draw: Draw<'_>| {
            let text = format!("{draw:?}");
            Vec::from_iter(text.split(", ").filter(|field| !field.starts_with("owner:"))).join(", ")
        };
        assert_eq!(
            Vec::from_iter(self.compiled.effect().draws().map(describe)),
            Vec::from_iter(self.file.draws().map(describe))
        );
        assert!(self.file.counters().born > 10, "it shows nothing");
    }
}

/// The bits of each part.
#[derive(Debug, Default, PartialEq)]
pub struct Bits(Vec<(&'static str, [u32; 4])>);

impl Writer for Bits {
    fn write<T: Part>(&mut self, part: &T) {
        // Only the compiled layout has it for certain.
        if T::NAME != Owner::NAME {
            self.0.push((T::NAME, part.value().to_words()));
        }
    }
}

pub fn bits(particle: impl Particle) -> Bits {
    let mut bits = Bits::default();
    particle.scatter(&mut bits);
    bits
}

pub fn compare<P: Particle>(compiled: &System<P>, file: &mut Instance, system: usize) {
    let expected = file.particles::<P>(system).unwrap();
    assert_eq!(compiled.len(), expected.len());
    assert!([0, 4].contains(&(P::BYTES - file.bytes_per_particle(system))));
    for (found, expected) in compiled.iter().zip(expected) {
        assert_eq!(bits(found), bits(expected), "in system {system}");
    }
}
