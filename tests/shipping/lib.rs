//! Effect files that a build script has written as Rust. They must give the particles of their files, bit for bit.
#![allow(dead_code, unused_imports, reason = "only the tests play the effects")]

mod own;
#[cfg(test)]
mod registry;
#[cfg(test)]
mod twins;

use own::*;

macro_rules! effect {
    ($module:ident::$effect:ident [$($key:ident),*], $path:literal, $($sort:tt)*) => {
        mod $module {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));

            #[cfg(test)]
            impl crate::twins::Compiled for $effect {
                const PATH: &str = $path;

                fn effect(&mut self) -> &mut Effect {
                    &mut self.effect
                }

                fn compare(&self, file: &mut motes::file::Instance) {
                    let mut index = 0..;
                    $(crate::twins::compare(&self.effect[self.keys.$key], file, index.next().unwrap());)*
                }
            }

            test!($effect, $($sort)*);
        }
    };
}

macro_rules! test {
    ($effect:ident, by_hand) => {};
    ($effect:ident, plain) => {
        #[test]
        fn gives_the_same_particles() {
            use crate::twins::*;
            with_large_stack(|| Twins::new($effect::new(POSE, SEED), &[]).run(60));
        }
    };
    ($effect:ident, flags($($flag:ident),*)) => {
        #[test]
        fn each_piece_gives_the_same_particles() {
            use crate::twins::*;
            $(with_large_stack(|| {
                let parameters = Parameters { $flag: true, ..Parameters::default() };
                Twins::new($effect::new(POSE, SEED, parameters), &[(stringify!($flag), true.into())]).run(20);
            });)*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/effects.rs"));

#[test]
fn parameters_and_the_games_own_names_work_as_in_the_file() {
    twins::with_large_stack(play_the_game);
}

#[cfg(test)]
fn play_the_game() {
    use game_ron::{GameRonEffect, Parameters};
    use motes::affect::Solids;
    use motes::prelude::*;
    use twins::{POSE, SEED, Twins};

    let mut parameters = Parameters { power: 2.0, ..Parameters::default() };
    let compiled = GameRonEffect::new(POSE, SEED, parameters, &Model::cube(), &Solids::default(), floor);
    let mut twins = Twins::new(compiled, &[("power", 2.0.into())]);
    twins.run(20);

    // New parameters must not take the world away.
    let wall = Solids::from_iter([Plane::new(Vec3::X * 2.0, Vec3::NEG_X)]);
    twins.compiled.effect.set_world(&wall).and(twins.file.set_world(&wall)).unwrap();
    (parameters.power, parameters.value_type, parameters.main_colour) = (0.5, Vec3::Z, Vec4::W);
    twins.compiled.set_parameters(parameters).unwrap();
    twins.file.set_parameter("power", 0.5).and(twins.file.set_parameter("type", Vec3::Z)).unwrap();
    twins.file.set_parameter("main colour", Vec4::W).unwrap();
    twins.run(20);

    twins.compiled.set_parameters(Parameters { value_2nd: false, ..parameters }).unwrap();
    twins.file.set_parameter("2nd", false).unwrap();
    twins.run(20);
    assert!(!twins.compiled.effect[twins.compiled.keys.effect_2].is_empty(), "nothing hit the floor");
}

#[test]
fn a_pool_of_it_follows_new_parameters_as_that_of_the_file_does() {
    twins::with_large_stack(pool_the_torch);
}

#[cfg(test)]
fn pool_the_torch() {
    use motes::EffectPool;
    use motes::prelude::*;
    use torch_ron::{Parameters, SmokeParticle, TorchRonEffect};
    use twins::{Compiled, POSE, SEED, bits};

    let mut torch = TorchRonEffect::new(Vec3::ZERO, SEED, Parameters::default()).unwrap();
    let mut compiled = EffectPool::new(&torch.effect, 3).unwrap();
    let file = motes::file::EffectFile::load(TorchRonEffect::PATH).unwrap();
    let mut file = file.spawner().seed(SEED).pool(3).unwrap();
    for (pose, fuel) in [(POSE, 2.0), (Vec3::X.into(), 0.25), (Vec3::Z.into(), 3.0)] {
        compiled.play(pose).and(file.play(pose)).unwrap();
        torch.set_parameters(Parameters { fuel }).and_then(|()| compiled.tune_like(&torch.effect)).unwrap();
        file.set_parameter("fuel", fuel).unwrap();
        (0..7).for_each(|_| compiled.step(0.05).and(file.step(0.05)).unwrap());

        let expected = file.particles::<SmokeParticle>(0).unwrap();
        assert!(expected.len() > 20);
        assert!(compiled[torch.keys.smoke].iter().map(bits).eq(expected.into_iter().map(|(_, it)| bits(it))));
    }
    assert!(compiled.tune_like(&Effect::new()).is_err());
}
