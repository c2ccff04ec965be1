//! `motes view`.

mod app;
mod display;
mod scene;

use crate::{Reading, Result};
use std::path::PathBuf;

pub const KEYS: &str = "Keys:
  Q or click   spawn a copy at the pointer
  Space        pause or resume
  R            restart, and remove the copies
  D            deactivate: stop births, and let the living drain
  F            frame the effect again
  Wheel        zoom
  Left, Right  turn round an effect that has depth
  Escape       quit";

pub fn run(path: PathBuf, reading: Reading) -> Result {
    let scene = scene::Scene::open(path, reading)?;
    let events = winit::event_loop::EventLoop::new();
    let events = events.map_err(|_| "there is no display to open a window on; `motes render` needs none")?;
    crate::say(KEYS)?;
    let mut app = app::App::new(scene);
    events.run_app(&mut app)?;
    app.outcome
}
