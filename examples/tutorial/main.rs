//! The pictures of `docs/tutorial.md`: a spray of dots that becomes the sparks and the smoke of a grinder.
//!
//! It writes `tutorial_1.png` to `tutorial_4.png` into the folder that is its argument, or else into this one.

mod steps;

use motes::prelude::*;
use std::path::PathBuf;

fn main() -> Result<(), motes::Error> {
    let folder = PathBuf::from(std::env::args().nth(1).unwrap_or_default());
    let mut offscreen = Offscreen::new(720, 320)?;
    let effects = [steps::spray()?, steps::bouncing()?, steps::glowing()?, steps::smoking::<Cpu>(&())?];
    for (effect, number) in effects.into_iter().zip(1..) {
        steps::picture(effect, &mut offscreen)?.save(folder.join(format!("tutorial_{number}.png")))?;
    }
    Ok(())
}
