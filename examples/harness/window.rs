//! The event loop and the orbiting camera.

use std::time::{Duration, Instant};

use motes::glam::Vec2;
use motes::render::{Camera, Draw};
use winit::application::ApplicationHandler;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::WindowId;

use super::display::Display;
use super::failure::Failure;
use super::orbit::{orbit, zoom};
use super::{Moment, Result, Show};

/// After a stall, the effect slows down and does not leap.
const LONGEST_STEP: f32 = 0.1;
const TITLE_INTERVAL: Duration = Duration::from_millis(250);

pub fn run(events: EventLoop<()>, show: Show, frame: &mut dyn FnMut(Moment<'_>) -> Result) -> Result {
    let now = Instant::now();
    let (display, cursor, outcome) = (None, Vec2::ZERO, Ok(()));
    let mut app = App {
        show,
        frame,
        display,
        time: 0.0,
        stepped: now,
        titled: now,
        paused: false,
        dragging: false,
        cursor,
        typed: String::new(),
        outcome,
    };
    events.run_app(&mut app)?;
    app.outcome
}

struct App<'a> {
    show: Show,
    frame: &'a mut dyn FnMut(Moment<'_>) -> Result,
    display: Option<Display>,
    time: f32,
    stepped: Instant,
    titled: Instant,
    paused: bool,
    dragging: bool,
    cursor: Vec2,
    typed: String,
    outcome: Result,
}

impl App<'_> {
    fn redraw(&mut self, events: &ActiveEventLoop) -> Result {
        let Some(display) = &mut self.display else { return Ok(()) };
        display.window.request_redraw();
        let (device, queue, size) = (&display.device.clone(), &display.queue.clone(), display.size());

        let started = Instant::now();
        let elapsed = (started - std::mem::replace(&mut self.stepped, started)).as_secs_f32();
        let dt = if self.paused { 0.0 } else { elapsed.min(LONGEST_STEP) };
        self.time += dt;
        let sink = &mut |camera: &Camera, draws: Vec<Draw<'_>>, live| {
            if self.titled.elapsed() > TITLE_INTERVAL {
                self.titled = started;
                display.window.set_title(&format!("{}: {}", self.show.name, self.show.status(live, started.elapsed())));
            }
            display.show(self.show.stage, camera, draws.into_iter())
        };
        let (camera, typed) = (self.show.camera, &std::mem::take(&mut self.typed));
        let pointer = camera.point_at(self.cursor, size);
        (self.frame)(Moment { dt, time: self.time, camera, size: size.into(), pointer, typed, device, queue, sink })?;
        if self.show.options.seconds.is_some_and(|seconds| self.time >= seconds) {
            events.exit();
        }
        Ok(())
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: Failure) {
        self.outcome = Err(error);
        events.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Display::open(events, self.show.name, (1280, 720)) {
            Ok(display) => self.display.insert(display).window.request_redraw(),
            Err(error) => self.fail(events, error),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => self.redraw(events).unwrap_or_else(|error| self.fail(events, error)),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => match event.logical_key {
                Key::Named(NamedKey::Escape) => events.exit(),
                Key::Named(NamedKey::Space) => self.paused = !self.paused,
                Key::Character(letter) if !event.repeat => self.typed += &letter,
                _ => {}
            },
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => self.dragging = state.is_pressed(),
            WindowEvent::CursorMoved { position, .. } => {
                let cursor = Vec2::new(position.x as f32, position.y as f32);
                if self.dragging {
                    orbit(&mut self.show.camera, (cursor - self.cursor) * 0.005);
                }
                self.cursor = cursor;
            }
            WindowEvent::MouseWheel { delta, .. } => match delta {
                MouseScrollDelta::LineDelta(_, lines) => zoom(&mut self.show.camera, lines * 0.1),
                MouseScrollDelta::PixelDelta(pixels) => zoom(&mut self.show.camera, pixels.y as f32 * 0.002),
            },
            _ => {}
        }
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
