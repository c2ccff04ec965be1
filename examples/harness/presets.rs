//! Playing the effect files in examples/presets. They are compiled in, so that a browser has them too.

use motes::file::{EffectFile, Instance, Loader};
use motes::prelude::*;
use motes::render::Stage;

use super::{Moment, ON_GPU, Result, Show};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../presets/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = files![
    "lightning.ron",
    "lit_smoke.ron",
    "pixel_art.ron",
    "portal.ron",
    "slash.ron",
    "textures/bolt.png",
    "textures/clouds.png",
    "textures/dungeon.png",
    "textures/haze.png",
    "textures/slash.png",
    "textures/smoke_first.png",
    "textures/smoke_motion.png",
    "textures/smoke_second.png",
    "textures/spiral.png",
    "textures/streaks.png",
    "textures/treasure.png",
    "textures/whirl.png",
];

/// The bytes of a file in examples/presets.
pub fn preset_file(name: &str) -> Result<&'static [u8]> {
    Ok(FILES.iter().find(|(known, _)| *known == name).ok_or(format!("there is no preset file {name}"))?.1)
}

/// Plays the preset with this `name` at `pose`, on the back end that the command line chooses.
///
/// `frame` must step and draw it. The tuple has the arguments of [`Show::new`].
pub fn play_preset(
    (name, camera, best_moment): (&'static str, Camera, f32),
    stage: Stage,
    pose: impl Into<Pose>,
    mut frame: impl FnMut(&mut Instance, Moment<'_>) -> Result + 'static,
) -> Result {
    let (path, pose) = (format!("{name}.ron"), pose.into());
    let file = Loader::new().read(&path, preset_file(&path)?, |texture| preset_file(texture).ok().map(Vec::from))?;
    let (show, [on_gpu]) = Show::with_switches(name, camera, best_moment, [ON_GPU])?;
    let mut spawned = None;
    show.on_gpu(on_gpu).stage(stage).run(move |moment| {
        let effect = match &mut spawned {
            Some(effect) => effect,
            none => none.insert(spawn(&file, pose, on_gpu.then_some(&moment))?),
        };
        frame(effect, moment)
    })
}

fn spawn(file: &EffectFile, pose: Pose, on_gpu: Option<&Moment<'_>>) -> Result<Instance> {
    let spawner = file.spawner().at(pose).seed(1);
    match on_gpu {
        None => Ok(spawner.spawn()?),
        #[cfg(feature = "gpu")]
        Some(moment) => Ok(spawner.spawn_on(&Gpu::new(moment.device, moment.queue)?)?),
        #[cfg(not(feature = "gpu"))]
        Some(_) => Err("--gpu needs `--features gpu`".to_owned().into()),
    }
}
