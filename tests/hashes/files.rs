//! Runs of effect files.

use crate::hash::Hash;
use motes::__private::Isa;
use motes::file::EffectFile;
use motes::prelude::*;

type Seen = Parts![Pos, Vel, Life, Color, Size, Scale, Rotation, Frame, Id];

/// They are built in, because WebAssembly has no files.
macro_rules! included {
    ($($path:literal,)*) => {
        &[$(($path, include_bytes!(concat!("../../", $path)))),*]
    };
}

const FILES: &[(&str, &[u8])] = included![
    "examples/effects/fire.json",
    "examples/effects/fireworks.ron",
    "examples/effects/fountain.json",
    "examples/effects/galaxy.ron",
    "tests/file/fixtures/spray.pex",
    "tests/file/fixtures/spray.plist",
    "tests/file/fixtures/version_1.json",
    "tests/file/fixtures/version_1_defaults.json",
];

pub fn runs(isa: Isa) -> Vec<(&'static str, Hash)> {
    FILES.iter().map(|&(path, bytes)| (path, play(bytes, isa))).collect()
}

fn play(bytes: &[u8], isa: Isa) -> Hash {
    let file = EffectFile::from_bytes(bytes).unwrap();
    let mut effect = file.spawner().isa(isa).seed(1).at(vec3(0.5, 0.25, 0.0)).spawn().unwrap();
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
