//! The examples' harness, with a `Show` that hands its frames to the page.
#![allow(dead_code, reason = "the examples that are not on the page use the rest")]

#[path = "../../../examples/harness/either.rs"]
mod either;
#[path = "../../../examples/harness/failure.rs"]
mod failure;
#[path = "../../../examples/harness/moment.rs"]
mod moment;
#[path = "../../../examples/harness/orbit.rs"]
pub mod orbit;
#[path = "../../../examples/harness/presets.rs"]
mod presets;
#[path = "../../../examples/harness/scenery.rs"]
mod scenery;
#[path = "../../../examples/harness/textures.rs"]
mod textures;

pub use either::{ON_GPU, SetUp, play};
pub use failure::Result;
pub use moment::Moment;
pub use presets::{play_preset, preset_file};
pub use scenery::{Scenery, lathe, rock};
pub use textures::{noise, puffs};

use motes::render::{Camera, Stage};
use std::cell::Cell;

pub type Frames = Box<dyn FnMut(Moment<'_>) -> Result>;

thread_local! {
    // An example's `main` takes nothing and returns nothing, so these stand in for its command line and its window.
    static WANTS_GPU: Cell<bool> = const { Cell::new(false) };
    static STARTED: Cell<Option<(Show, Frames)>> = const { Cell::new(None) };
}

pub struct Show {
    pub stage: Stage,
    pub camera: Camera,
    pub best_moment: f32,
    /// Whether it has a switch for the back end.
    pub has_both_back_ends: bool,
    pub is_on_gpu: bool,
}

/// Runs an example's `main` as far as its first frame.
pub fn start(main: fn() -> Result, wants_gpu: bool) -> Result<(Show, Frames)> {
    WANTS_GPU.set(wants_gpu);
    main()?;
    Ok(STARTED.take().ok_or("the example has no frames")?)
}

impl Show {
    pub fn new(name: &'static str, camera: Camera, best_moment: f32) -> Result<Self> {
        Ok(Self::with_switches(name, camera, best_moment, [])?.0)
    }

    pub fn with_switches<const N: usize>(
        _name: &'static str,
        camera: Camera,
        best_moment: f32,
        switches: [(&str, &str); N],
    ) -> Result<(Self, [bool; N])> {
        let flags = switches.map(|(flag, _)| flag);
        let has_both_back_ends = flags.iter().any(|flag| ["--cpu", "--gpu"].contains(flag));
        let show = Self { stage: Stage::default(), camera, best_moment, has_both_back_ends, is_on_gpu: false };
        Ok((show, flags.map(|flag| flag == if WANTS_GPU.get() { "--gpu" } else { "--cpu" })))
    }

    pub fn stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    pub fn on_gpu(self, is_on_gpu: bool) -> Self {
        Self { is_on_gpu, ..self }
    }

    pub fn run(self, frames: impl FnMut(Moment<'_>) -> Result + 'static) -> Result {
        STARTED.set(Some((self, Box::new(frames))));
        Ok(())
    }
}
