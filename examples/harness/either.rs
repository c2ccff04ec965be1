//! Playing one effect on the back end that the command line chooses.

use std::cell::RefCell;
use std::rc::Rc;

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
    // The device comes with the first frame. In a browser the frames outlive this call, so they own a share.
    let built = Rc::new(RefCell::new(None));
    let share = built.clone();
    show.on_gpu(on_gpu).stage(scenery.stage).run(move |moment| {
        let mut built = share.borrow_mut();
        let effect = match &mut *built {
            Some(effect) => effect,
            none => none.insert(if on_gpu { set_up_on_gpu::<S>(&moment) } else { S::effect::<Cpu>(&()) }?),
        };
        effect.step(moment.dt)?;
        moment.draw_among(&scenery, effect.draws())
    })?;

    let Some(effect) = &mut built.take() else { return Ok(()) };
    #[cfg(feature = "gpu")]
    effect.wait()?;
    let counters = effect.counters();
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
