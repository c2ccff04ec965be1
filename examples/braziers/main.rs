//! A level with 200 braziers. They are plays of one file, `brazier.ron`, so together they take three draws.
//!
//! The game registers a part and an affector of its own for the file, sets the wind in each frame, and makes a sound
//! where a spark lands. It reloads the file when that is saved, and the fires burn on.

#[path = "../harness/mod.rs"]
mod harness;
mod sound;

use harness::{Moment, Result, Scenery, Show, lathe};
use motes::file::{EffectFile, Loader, Pool, Registry};
use motes::prelude::*;
use sound::Recording;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/braziers/brazier.ron");
const BRAZIERS: usize = 200;
const BOWL_HEIGHT: f32 = 1.0;

#[derive(Part)]
struct Heat(f32);

/// Hot particles rise, and cool as they do.
#[affector]
fn buoyancy<P: Has<Vel> + Has<Heat>, L: Lanes>(p: &mut Batch<P, L>, lift: f32, #[param(non_negative)] cooling: f32) {
    let (heat, dt) = (p.get::<Heat>(), p.dt());
    p.get_mut::<Vel>().y += heat * lift * dt;
    p.set::<Heat>(heat * (dt * -cooling).exp());
}

/// Ten rows, with an avenue down the middle.
fn place(index: usize) -> Vec3 {
    let across = (index % 10) as f32 - 4.5;
    vec3(3.4 * across + 0.6 * across.signum(), BOWL_HEIGHT, -3.6 * (index / 10) as f32)
}

/// Starts every brazier: on the device of a frame if one is given, and otherwise on the CPU.
fn light(file: &EffectFile, on_gpu: Option<&Moment<'_>>) -> Result<Pool> {
    let spawner = file.spawner().listen([EventKind::Collision], 8);
    let mut braziers = match on_gpu {
        None => spawner.pool(BRAZIERS)?,
        #[cfg(feature = "gpu")]
        Some(moment) => spawner.pool_on(&Gpu::new(moment.device, moment.queue)?, BRAZIERS)?,
        #[cfg(not(feature = "gpu"))]
        Some(_) => return Err("--gpu needs `--features gpu`".to_owned().into()),
    };
    for index in 0..BRAZIERS {
        let brazier = braziers.play(place(index))?;
        braziers.play_mut(brazier).set_parameter("fuel", 0.5 + (index as f32 * 0.618).fract())?;
    }
    Ok(braziers)
}

fn main() -> Result {
    let registry = Registry::new().part::<Heat>("heat").update::<Buoyancy>("buoyancy");
    let loader = Loader::new().registry(&registry);
    let scenery = courtyard()?;
    let camera = Camera::look_at([0.9, 3.0, 6.0], [0.0, 1.0, -6.0]);
    let switches = [("--wav", "write the sound to braziers.wav"), harness::ON_GPU];
    let (show, [records, on_gpu]) = Show::with_switches("braziers", camera, 2.0, switches)?;
    let mut recording = Recording::default();
    let saved_at = || std::fs::metadata(FILE).and_then(|file| file.modified()).ok();
    let mut last_save = saved_at();

    // The device comes with the first frame.
    let mut lit = None;
    show.on_gpu(on_gpu).stage(scenery.stage).run(|moment| {
        let braziers = match &mut lit {
            Some(braziers) => braziers,
            None => lit.insert(light(&loader.load(FILE)?, on_gpu.then_some(&moment))?),
        };
        if saved_at() != last_save {
            last_save = saved_at();
            match loader.load(FILE).and_then(|file| braziers.reload(&file)) {
                Ok(()) => println!("Reloaded {FILE}"),
                Err(error) => eprintln!("{error}"),
            }
        }
        // The artist may have removed the parameter or the system, and the game goes on without them.
        braziers.set_parameter("wind", vec3(0.8 + 0.7 * (moment.time * 0.9).sin(), 0.0, 0.2)).ok();
        braziers.step(moment.dt)?;
        if records && let Some(sparks) = braziers.system_names().iter().position(|name| name == "sparks") {
            for (_brazier, landing) in braziers.events::<Parts![Pos]>(sparks) {
                recording.tick(moment.time, landing.particle.get::<Pos>() - moment.camera.eye, landing.impact);
            }
        }
        moment.draw_among(&scenery, braziers.draws())
    })?;
    if records { recording.save("braziers.wav") } else { Ok(()) }
}

fn courtyard() -> Result<Scenery> {
    let outline = [(0.0, -0.08), (0.36, 0.0), (0.4, 0.0), (0.3, -0.2), (0.06, -0.3), (0.05, -0.9), (0.25, -1.0)];
    let stands = (0..BRAZIERS).map(|index| (place(index), Vec3::ONE, Quat::IDENTITY));
    let mut scenery = Scenery::new([0.004, 0.006, 0.016], [0.035, 0.02, 0.02], 45.0, 0.5)
        .light([0.25, 0.12, 0.05], [0.14, 0.08, 0.06])
        .ground([0.12, 0.11, 0.1])?
        .props(&lathe(12, &outline, |at| at)?, [0.2, 0.17, 0.15], stands)?;
    scenery.lamp(place(5) + Vec3::Y * 0.6, vec3(4.0, 1.7, 0.5));
    Ok(scenery)
}
