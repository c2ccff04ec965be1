//! A page's canvas, drawn with WebGPU, or with WebGL2 where there is none. The browser tests share this file.

use wasm_bindgen::JsError;
use web_sys::HtmlCanvasElement;

pub struct Display {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub is_webgpu: bool,
    pub config: wgpu::SurfaceConfiguration,
    element: HtmlCanvasElement,
    surface: wgpu::Surface<'static>,
}

impl Display {
    pub async fn open(element: HtmlCanvasElement) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        // A browser can have WebGPU's API and no adapter. This finds out before the canvas is bound to either.
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(element.clone()))?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        let config =
            surface.get_default_config(&adapter, 0, 0).ok_or_else(|| JsError::new("the canvas has no format"))?;
        let is_webgpu = adapter.get_info().backend == wgpu::Backend::BrowserWebGpu;
        Ok(Self { device, queue, is_webgpu, config, element, surface })
    }

    /// Shows what `draw` records for the canvas's texture.
    pub fn show<T>(
        &mut self,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView) -> T,
    ) -> Result<T, JsError> {
        let longest = self.device.limits().max_texture_dimension_2d;
        let size = (self.element.width().clamp(1, longest), self.element.height().clamp(1, longest));
        if size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.device, &self.config);
        }
        let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            return Err(JsError::new("the canvas was lost"));
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let drawn = draw(&mut encoder, &frame.texture.create_view(&Default::default()));
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        Ok(drawn)
    }
}
