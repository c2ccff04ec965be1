//! Playing one effect on the back end that the command line chooses.

use motes::prelude::*;

use super::{Moment, Result, Scenery, Show};

pub const ON_GPU: (&str, &str) = ("--gpu", "step the particles on the GPU (needs `--features gpu`)");

/// An effect that is set up in the same way for either back end.
pub trait SetUp {
    fn effect<On: Backend>(device: &On::Device) -> Result<Effect>;
}

/// Shows the effect among `scenery`, and then prints its counts. The arguments before that are those of [`Show::new`].
pub fn play<S: SetUp>(name: &'static str, camera: Camera, best_moment: f32, scenery: Scenery) -> Result {
    let (show, [on_gpu]) = Show::with_switches(name, camera, best_moment, [ON_GPU])?;
    // The device comes with the first frame.
    let mut built = None;
    show.on_gpu(on_gpu).stage(scenery.stage).run(|moment| {
        let effect = match &mut built {
            Some(effect) => effect,
            None => built.insert(if on_gpu { set_up_on_gpu::<S>(&moment) } else { S::effect::<Cpu>(&()) }?),
        };
        effect.step(moment.dt)?;
        moment.draw_among(&scenery, effect.draws())
    })?;

    #[cfg(feature = "gpu")]
    built.iter_mut().try_for_each(Effect::wait)?;
    let counters = built.map(|effect| effect.counters()).unwrap_or_default();
    println!("{} born, {} alive, {} dropped", counters.born, counters.alive, counters.dropped);
    Ok(())
}

#[cfg(feature = "gpu")]
fn set_up_on_gpu<S: SetUp>(moment: &Moment<'_>) -> Result<Effect> {
    S::effect::<Gpu>(&Gpu::new(moment.device, moment.queue)?)
}

#[cfg(not(feature = "gpu"))]
fn set_up_on_gpu<S: SetUp>(_: &Moment<'_>) -> Result<Effect> {
    Err("--gpu needs `--features gpu`".to_owned().into())
}
