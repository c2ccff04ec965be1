//! The window and its surface. The examples share this file.

use super::Result;
use motes::Error;
use motes::render::{Camera, Canvas, Draw, Stage, open_device};
use motes::wgpu::{self, CurrentSurfaceTexture};
use std::sync::Arc;
use std::time::Duration;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// A hidden window has no vertical sync to wait for, so it waits this long instead.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);

pub struct Display {
    pub window: Arc<Window>,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    canvas: Canvas,
}

impl Display {
    pub fn open(events: &ActiveEventLoop, title: &str, size: (u32, u32)) -> Result<Self> {
        let (width, height) = size;
        let attributes = Window::default_attributes().with_inner_size(winit::dpi::LogicalSize::new(width, height));
        let window = Arc::new(events.create_window(attributes.with_title(title))?);
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(events.owned_display_handle()));
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(Arc::clone(&window)).map_err(|_| Error::NoAdapter)?;
        let (adapter, device, queue) = open_device(&instance, Some(&surface))?;
        let config = surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw to this window")?;
        let config = wgpu::SurfaceConfiguration { present_mode: wgpu::PresentMode::AutoVsync, ..config };
        Ok(Self {
            canvas: Canvas::new(&device, &queue),
            window,
            instance,
            surface,
            config,
            needs_configuring: true,
            device,
            queue,
        })
    }

    /// Its width and height in pixels, which are never zero.
    pub fn size(&self) -> (u32, u32) {
        let size = self.window.inner_size();
        (size.width.max(1), size.height.max(1))
    }

    pub fn show<'a>(&mut self, stage: Stage, camera: &Camera, draws: impl Iterator<Item = Draw<'a>>) -> Result {
        let Some(frame) = self.next_frame()? else { return Ok(()) };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.canvas.stage = stage;
        self.canvas.draw(&mut encoder, &frame.texture.create_view(&Default::default()), camera, draws)?;
        self.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.queue.present(frame);
        Ok(())
    }

    /// Returns `None` if this frame must be skipped.
    fn next_frame(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        if std::mem::take(&mut self.needs_configuring) || self.size() != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = self.size();
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => return Ok(Some(frame)),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.needs_configuring = true;
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Outdated => self.needs_configuring = true,
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(Arc::clone(&self.window))?;
                self.needs_configuring = true;
            }
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Occluded => std::thread::sleep(HIDDEN_FRAME),
            CurrentSurfaceTexture::Validation => return Err("the window cannot be drawn to".into()),
        }
        Ok(None)
    }
}
