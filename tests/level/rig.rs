//! Running one test on both back ends.

use motes::affect::Solids;
use motes::file::{EffectFile, Instance, Pool};
use motes::prelude::*;
use motes::scaling::Viewpoint;
use std::sync::LazyLock;

pub type Body = Parts![Id, Pos, Vel, Life];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum On {
    Cpu,
    Gpu,
}

pub fn open_gpu() -> Gpu {
    let offscreen = Offscreen::new(1, 1).unwrap();
    Gpu::new(offscreen.device(), offscreen.queue()).unwrap()
}

pub static GPU: LazyLock<Gpu> = LazyLock::new(open_gpu);

/// Makes two tests of each function that takes an [`On`].
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod on_cpu {
            $(#[test] fn $test() { super::$test($crate::rig::On::Cpu) })*
        }
        mod on_gpu {
            $(#[test] #[ignore = "needs a graphics adapter"] fn $test() { super::$test($crate::rig::On::Gpu) })*
        }
    };
}
pub(crate) use on_both;

pub fn load(text: &str) -> EffectFile {
    EffectFile::from_bytes(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// An effect with these fields at the top, and one system with those.
pub fn file(top: &str, system: &str) -> EffectFile {
    load(&format!("(version: 2, {top} systems: [({system})])"))
}

impl On {
    pub fn spawn(self, file: &EffectFile) -> Instance {
        let spawner = file.spawner().seed(1);
        if self == Self::Cpu { spawner.spawn() } else { spawner.spawn_on(&GPU) }.unwrap()
    }

    pub fn pool(self, file: &EffectFile, plays: usize) -> Pool {
        let spawner = file.spawner().seed(1);
        if self == Self::Cpu { spawner.pool(plays) } else { spawner.pool_on(&GPU, plays) }.unwrap()
    }

    /// `count` particles that never die, among `solids`. `system` has their other fields.
    pub fn among(self, solids: &Solids, count: u32, birth: &str, system: &str) -> Instance {
        let emitters = format!("capacity: {count}, emitters: [(pulses: [(count: {count})])]");
        let mut effect = self.spawn(&file("", &format!("{emitters}, birth: [lifetime(1e6), {birth}], {system}")));
        effect.set_world(solids).unwrap();
        effect
    }
}

pub fn run(effect: &mut Instance, steps: u32, dt: f32) -> Vec<Body> {
    (0..steps).for_each(|_| effect.step(dt).unwrap());
    let mut bodies = effect.particles::<Body>(0).unwrap();
    bodies.sort_by_key(|body| body.get::<Id>());
    bodies
}

/// A camera at `eye` that looks along -z.
pub fn looking_north(eye: impl Into<Vec3>) -> Viewpoint {
    let eye = eye.into();
    (&Camera::look_at(eye, eye - Vec3::Z).view([100, 100])).into()
}

#[track_caller]
pub fn assert_all(bodies: &[Body], count: usize, test: impl Fn(Vec3, Vec3) -> bool) {
    assert_eq!(bodies.len(), count);
    let odd = Vec::from_iter(bodies.iter().filter(|body| !test(body.get::<Pos>(), body.get::<Vel>())));
    assert!(odd.is_empty(), "{} fail, such as {:?}", odd.len(), odd[0]);
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(found.abs_diff_eq(expected, tolerance), "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_about(found: usize, expected: usize, tolerance: usize) {
    assert!(found.abs_diff(expected) <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_says(error: impl ToString, words: &str) {
    assert!(error.to_string().contains(words), "{:?} does not say {words:?}", error.to_string());
}

pub fn vf(kind: &str, counts: [u16; 3], floats: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let counts = counts.into_iter().flat_map(u16::to_le_bytes);
    kind.bytes().chain(counts).chain(floats.into_iter().flat_map(f32::to_le_bytes)).collect()
}
