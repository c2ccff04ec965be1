//! How long an edit takes to show, for each preset: `cargo bench`.
//!
//! The playhead is at the end of the timeline, which is the worst place. The time runs from the edit until a tiny
//! picture of the result has been drawn, and counts the waits between frames at 60 Hz.

// The editor's logic is private, so it is compiled in here.
#![allow(dead_code, unused_imports)]
#[path = "../src/edit/mod.rs"]
mod edit;
#[path = "../src/error.rs"]
mod error;
#[path = "../src/export.rs"]
mod export;
#[path = "../src/platform/mod.rs"]
mod platform;
#[path = "../src/preview/mod.rs"]
mod preview;
#[path = "../src/project/mod.rs"]
mod project;
#[path = "../src/workspace/mod.rs"]
mod workspace;

use edit::edit::Edit;
use motes::render::Offscreen;
use project::presets::PRESETS;
use std::time::{Duration, Instant};
use workspace::command::Command;
use workspace::workspace::Workspace;

const EDITS: u32 = 9;
const FRAME: Duration = Duration::from_micros(16_667);
const TARGET: Duration = Duration::from_millis(100);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scratch = tempfile::tempdir()?;
    // Software Vulkan would take longer over a large picture than all the rest. Packing and uploads are the same at any size.
    let mut offscreen = Offscreen::new(16, 16)?;
    println!("{:12} {:>8} {:>8}", "preset", "work", "shown");
    for (index, preset) in PRESETS.iter().enumerate() {
        let recovery = platform::Recovery::in_folder(scratch.path().into());
        let mut workspace = Workspace::new(Default::default(), None, Box::new(|_, _| {}), recovery);
        workspace.run(Command::Preset(index));
        workspace.player.transport.is_playing = false;
        catch_up(&mut workspace);
        workspace.player.transport.seek(u32::MAX);

        let mut times = Vec::new();
        for round in 0..=EDITS {
            let start = Instant::now();
            workspace.edit(Edit::Set("systems[0].material.size".into(), (1.0 + round as f32 / 100.0).into()));
            let waited = catch_up(&mut workspace);
            let effect = workspace.player.effect().ok_or("the preset did not load")?;
            offscreen.render(&workspace.orbit.camera(), effect.draws())?;
            let work = start.elapsed();
            // The first round builds the pipelines.
            times.extend((round > 0).then_some((work + waited, work)));
        }
        times.sort();
        let (shown, work) = times[times.len() / 2];
        let verdict = if shown > TARGET { "  MISSED" } else { "" };
        println!("{:12} {:5} ms {:5} ms{verdict}", preset.name, work.as_millis(), shown.as_millis());
    }
    Ok(())
}

/// Returns how long the editor would have waited for its frames. An edit is first seen by the frame after its own.
fn catch_up(workspace: &mut Workspace) -> Duration {
    let mut waited = FRAME;
    loop {
        let start = Instant::now();
        workspace.update(0.0);
        if !workspace.is_busy() {
            return waited;
        }
        waited += FRAME.saturating_sub(start.elapsed());
    }
}
