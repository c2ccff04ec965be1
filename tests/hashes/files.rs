//! Runs of effect files.

use crate::hash::Hash;
use motes::file::EffectFile;
use motes::prelude::*;
use std::path::Path;

type Seen = Parts![Pos, Vel, Life, Color, Size, Scale, Rotation, Frame, Id];

const FILES: [&str; 8] = [
    "examples/effects/fire.json",
    "examples/effects/fireworks.ron",
    "examples/effects/fountain.json",
    "examples/effects/galaxy.ron",
    "tests/file/fixtures/spray.pex",
    "tests/file/fixtures/spray.plist",
    "tests/file/fixtures/version_1.json",
    "tests/file/fixtures/version_1_defaults.json",
];

pub fn runs() -> Vec<(&'static str, Hash)> {
    FILES.map(|path| (path, play(path))).into()
}

fn play(path: &str) -> Hash {
    let file = EffectFile::load(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let mut effect = file.spawner().seed(1).at(vec3(0.5, 0.25, 0.0)).spawn().unwrap();
    let mut hash = Hash::new();
    for _ in 0..6 {
        (0..20).for_each(|_| effect.step(1.0 / 30.0).unwrap());
        for system in 0..effect.system_names().len() {
            hash.particles(effect.particles::<Seen>(system).unwrap());
            hash.events(&effect.events::<Seen>(system));
        }
        hash.totals(effect.counters(), effect.bounds(), effect.state());
    }
    hash
}
