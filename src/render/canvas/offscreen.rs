//! Pictures without a window. Unlike the rest of the renderer, this submits and blocks.

use super::readable::ReadableTarget;
use crate::Error;
use crate::device::errors::{catch_device_errors, check_can_block, device_error};
use crate::render::{Camera, Canvas, Draw, Image, Stage};
use glam::UVec2;

/// Renders particles to an image, on a device of its own. Its methods wait for the device.
#[derive(Debug)]
pub struct Offscreen {
    /// The background, light and film, which may change at any time.
    pub stage: Stage,
    device: wgpu::Device,
    queue: wgpu::Queue,
    canvas: Canvas,
    output: ReadableTarget,
}

impl Offscreen {
    /// Opens the best adapter, with all of its limits, for pictures of this size. The `WGPU_BACKEND` and
    /// `WGPU_POWER_PREF` environment variables can choose another adapter.
    ///
    /// # Errors
    /// If there is no adapter, or the size is 0 or more than the adapter allows. It always fails in a browser.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        check_can_block("drawing offscreen")?;
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let (_, device, queue) = open_device(&instance, None)?;
        catch_device_errors(&device.clone(), || {
            let output = ReadableTarget::new(&device, UVec2::new(width, height))?;
            Ok(Self { stage: Stage::default(), canvas: Canvas::new(&device, &queue), output, device, queue })
        })
    }

    /// The device, for making your own textures, bind groups and GPU systems.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Draws a picture as [`Canvas::draw`] does, and reads it back as opaque sRGB.
    ///
    /// # Errors
    /// The same as [`Renderer::prepare`](crate::render::Renderer::prepare). It also fails if the device is lost.
    pub fn render<'a>(&mut self, camera: &Camera, draws: impl IntoIterator<Item = Draw<'a>>) -> Result<Image, Error> {
        self.canvas.stage = self.stage;
        catch_device_errors(&self.device.clone(), || {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            self.canvas.draw(&mut encoder, &self.output.view, camera, draws)?;
            self.output.start_reading(&mut encoder);
            self.queue.submit([encoder.finish()]);
            self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(device_error)?;
            self.output.take()
        })
    }
}

/// Opens the best adapter that can show `surface`, with all of its limits, and waits for it. `WGPU_POWER_PREF` in
/// the environment can choose another adapter.
///
/// # Errors
/// If there is no such adapter, or it cannot be opened. A browser cannot wait, so there it always fails.
pub fn open_device(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<(wgpu::Adapter, wgpu::Device, wgpu::Queue), Error> {
    check_can_block("waiting for a device")?;
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
        compatible_surface: surface,
        ..Default::default()
    };
    let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| Error::NoAdapter)?;
    let descriptor =
        wgpu::DeviceDescriptor { label: Some("motes"), required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(device_error)?;
    Ok((adapter, device, queue))
}
