//! What the viewer does with each event.

use super::display::Display;
use super::scene::Scene;
use crate::Result;
use motes::glam::{Vec2, vec2};
use motes::render::Camera;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, NamedKey};
use winit::window::WindowId;

/// Limits `dt`, so that the effect does not jump after a stall.
const LONGEST_STEP: Duration = Duration::from_millis(100);
const WATCH_INTERVAL: Duration = Duration::from_millis(200);

pub struct App {
    pub outcome: Result,
    scene: Scene,
    display: Option<Display>,
    pointer: Vec2,
    zoom: f32,
    yaw: f32,
    last_step: Instant,
    last_watch: Instant,
}

impl App {
    pub fn new(scene: Scene) -> Self {
        let now = Instant::now();
        Self {
            outcome: Ok(()),
            scene,
            display: None,
            pointer: Vec2::ZERO,
            zoom: 1.0,
            yaw: 0.0,
            last_step: now,
            last_watch: now,
        }
    }

    fn size(&self) -> (u32, u32) {
        self.display.as_ref().map_or((1, 1), Display::size)
    }

    fn camera(&self) -> Camera {
        let (width, height) = self.size();
        self.scene.framing.camera(width as f32 / height as f32, self.zoom, self.yaw)
    }

    fn redraw(&mut self) -> Result {
        let camera = self.camera();
        let now = Instant::now();
        let Some(display) = &mut self.display else { return Ok(()) };
        if now - self.last_watch > WATCH_INTERVAL {
            self.last_watch = now;
            self.scene.watch()?;
            display.window.set_title(&self.scene.title());
        }
        self.scene.step((now - std::mem::replace(&mut self.last_step, now)).min(LONGEST_STEP).as_secs_f32())?;
        display.window.request_redraw();
        display.show(self.scene.stage(), &camera, self.scene.draws())
    }

    fn spawn(&mut self) -> Result {
        self.scene.spawn(self.camera().point_at(self.pointer, self.size()))
    }

    fn press(&mut self, events: &ActiveEventLoop, key: &KeyEvent) -> Result {
        match &key.logical_key {
            Key::Named(NamedKey::ArrowLeft) => self.yaw -= 0.1,
            Key::Named(NamedKey::ArrowRight) => self.yaw += 0.1,
            _ if key.repeat => {}
            Key::Named(NamedKey::Escape) => events.exit(),
            Key::Named(NamedKey::Space) => self.scene.paused = !self.scene.paused,
            Key::Character(letter) => match letter.as_str() {
                "q" | "Q" => self.spawn()?,
                "r" | "R" => self.scene.restart(),
                "d" | "D" => self.scene.deactivate(),
                "f" | "F" => {
                    self.zoom = 1.0;
                    self.scene.fit_camera()?;
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result {
        match event {
            WindowEvent::RedrawRequested => self.redraw()?,
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::CursorMoved { position, .. } => self.pointer = vec2(position.x as f32, position.y as f32),
            WindowEvent::MouseInput { button: MouseButton::Left, state: ElementState::Pressed, .. } => self.spawn()?,
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => self.press(events, &event)?,
            WindowEvent::MouseWheel { delta, .. } => {
                let lines = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 50.0,
                };
                self.zoom = (self.zoom * 1.1f32.powf(lines)).clamp(0.01, 100.0);
            }
            _ => {}
        }
        Ok(())
    }

    fn stop_if_failed(&mut self, events: &ActiveEventLoop, outcome: Result) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = Display::open(events, "motes", (960, 720))
            .map(|display| self.display.insert(display).window.request_redraw());
        self.stop_if_failed(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let handled = self.handle(events, event);
        self.stop_if_failed(events, handled);
    }

    /// The surface must be dropped before the connection to the display is closed.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
