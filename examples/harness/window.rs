//! The window, its surface and the orbiting camera.

use std::sync::Arc;
use std::time::{Duration, Instant};

use motes::glam::{Quat, Vec2, Vec3};
use motes::render::{Camera, Canvas, Draw, Lens, open_device};
use motes::wgpu::{self, CurrentSurfaceTexture};
use winit::application::ApplicationHandler;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use super::failure::Failure;
use super::show::status;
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

struct Display {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    canvas: Canvas,
}

impl Display {
    fn open(events: &ActiveEventLoop, title: &str) -> Result<Self> {
        let size = winit::dpi::LogicalSize::new(1280, 720);
        let window =
            Arc::new(events.create_window(Window::default_attributes().with_title(title).with_inner_size(size))?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).map_err(|_| motes::Error::NoAdapter)?;
        let (adapter, device, queue) = open_device(&instance, Some(&surface))?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw to this window")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { canvas: Canvas::new(&device, &queue), window, surface, config, device, queue })
    }

    /// The texture to draw into, unless the window cannot be seen just now.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let (width, height) = self.window.inner_size().into();
        if width == 0 || height == 0 {
            return Ok(None);
        }
        if (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => Ok(Some(texture)),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Ok(None),
            CurrentSurfaceTexture::Outdated => {
                self.surface.configure(&self.device, &self.config);
                Ok(None)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err("the window's surface was lost".into())
            }
        }
    }
}

impl App<'_> {
    fn redraw(&mut self, events: &ActiveEventLoop) -> Result {
        let Some(display) = &mut self.display else { return Ok(()) };
        display.window.request_redraw();
        let Some(texture) = display.acquire()? else { return Ok(()) };
        let Display { window, device, queue, canvas, .. } = display;

        let started = Instant::now();
        let elapsed = (started - std::mem::replace(&mut self.stepped, started)).as_secs_f32();
        let dt = if self.paused { 0.0 } else { elapsed.min(LONGEST_STEP) };
        self.time += dt;
        let sink = &mut |camera: &Camera, draws: Vec<Draw<'_>>, live| {
            if self.titled.elapsed() > TITLE_INTERVAL {
                self.titled = started;
                window.set_title(&format!("{}: {}", self.show.name, status(live, started.elapsed())));
            }
            let mut encoder = device.create_command_encoder(&Default::default());
            let output = texture.texture.create_view(&Default::default());
            canvas.stage = self.show.stage;
            canvas.draw(&mut encoder, &output, camera, draws)?;
            queue.submit([encoder.finish()]);
            Ok(())
        };
        let (camera, typed) = (self.show.camera, &std::mem::take(&mut self.typed));
        let pointer = camera.point_at(self.cursor, (texture.texture.width(), texture.texture.height()));
        (self.frame)(Moment { dt, time: self.time, camera, pointer, typed, device, queue, sink })?;
        window.pre_present_notify();
        queue.present(texture);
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
        match Display::open(events, self.show.name) {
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

fn orbit(camera: &mut Camera, turn: Vec2) {
    let arm = camera.eye - camera.target;
    let yaw = arm.x.atan2(arm.z) - turn.x;
    let pitch = ((arm.y / arm.length()).asin() + turn.y).clamp(-1.5, 1.5);
    camera.eye = camera.target + Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch) * Vec3::Z * arm.length();
}

fn zoom(camera: &mut Camera, amount: f32) {
    match &mut camera.lens {
        Lens::Orthographic(height) => *height *= (-amount).exp(),
        _ => camera.eye = camera.target + ((camera.eye - camera.target) * (-amount).exp()).clamp_length(0.1, 1e4),
    }
}
