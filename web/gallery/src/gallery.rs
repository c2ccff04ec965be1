//! What the page's script calls.

use crate::EXAMPLES;
use crate::display::Display;
use crate::harness::{self, Frames, Moment, Show, orbit};
use motes::glam::vec2;
use motes::render::{Camera, Canvas, Draw};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct Gallery {
    display: Display,
    canvas: Canvas,
    playing: Option<(Show, Frames)>,
    time: f32,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Started {
    pub summary: String,
    pub has_both_back_ends: bool,
    pub is_on_gpu: bool,
    /// When its picture in the README is taken.
    pub best_moment: f32,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct FrameStats {
    pub live: usize,
    pub step_milliseconds: f64,
    /// The draws that the browser is still compiling.
    pub pending_draws: usize,
}

#[wasm_bindgen]
impl Gallery {
    pub async fn open(element: HtmlCanvasElement) -> Result<Gallery, JsError> {
        let display = Display::open(element).await?;
        Ok(Self { canvas: Canvas::new(&display.device, &display.queue), display, playing: None, time: 0.0 })
    }

    pub fn names() -> Vec<String> {
        EXAMPLES.iter().map(|example| example.name.into()).collect()
    }

    pub fn is_webgpu(&self) -> bool {
        self.display.is_webgpu
    }

    /// WebGL2 has no compute shaders, so there every example runs on the CPU.
    pub fn play(&mut self, name: &str, wants_gpu: bool) -> Result<Started, JsError> {
        let example =
            EXAMPLES.iter().find(|example| example.name == name).ok_or_else(|| JsError::new("no such effect"))?;
        self.playing = None;
        self.time = 0.0;
        let (show, _) =
            self.playing.insert(harness::start(example.main, wants_gpu && self.is_webgpu()).map_err(to_js)?);
        self.canvas.stage = show.stage;
        let Show { has_both_back_ends, is_on_gpu, best_moment, .. } = *show;
        Ok(Started { summary: example.summary.into(), has_both_back_ends, is_on_gpu, best_moment })
    }

    /// Steps by `dt` seconds, and draws unless it is only `skipping` ahead.
    pub fn frame(&mut self, dt: f32, skipping: bool) -> Result<FrameStats, JsError> {
        let Self { display, canvas, playing: Some((show, frames)), time } = self else {
            return Ok(FrameStats::default());
        };
        *time += dt;
        let (device, queue) = (&display.device.clone(), &display.queue.clone());
        let size = [display.config.width, display.config.height].into();
        let (mut stats, started) = (FrameStats::default(), now());
        let sink = &mut |camera: &Camera, draws: Vec<Draw<'_>>, live| {
            stats = FrameStats { live, step_milliseconds: now() - started, pending_draws: 0 };
            if !skipping {
                let shown = display.show(|encoder, output| canvas.draw(encoder, output, camera, draws));
                shown.map_err(|_| "the canvas was lost")??;
                stats.pending_draws = canvas.stats().pending_draws;
            }
            Ok(())
        };
        let camera = show.camera;
        frames(Moment { dt, time: *time, camera, size, pointer: camera.target, typed: "", device, queue, sink })
            .map_err(to_js)?;
        Ok(stats)
    }

    /// Turns the camera about its target by these radians, and moves it closer by `zoom`.
    pub fn orbit(&mut self, yaw: f32, pitch: f32, zoom: f32) {
        if let Some((show, _)) = &mut self.playing {
            orbit::orbit(&mut show.camera, vec2(yaw, pitch));
            orbit::zoom(&mut show.camera, zoom);
        }
    }
}

fn now() -> f64 {
    web_sys::window().and_then(|window| window.performance()).map_or(0.0, |performance| performance.now())
}

fn to_js(failure: impl std::fmt::Debug) -> JsError {
    JsError::new(&format!("{failure:?}"))
}
