//! A host that clears its frame to blue and then lets the renderer draw, in one pass.

use crate::display::Display;
use motes::prelude::*;
use motes::render::{Canvas, Film, Renderer, Target};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

type Square = Parts![Pos, Color, Size];

#[wasm_bindgen]
pub struct Host {
    display: Display,
    renderer: Renderer,
    material: Material<Square>,
}

/// The picture is 8 units across.
fn camera() -> Camera {
    Camera::flat(Vec2::ZERO, 8.0)
}

fn square(position: Vec3, color: Vec3) -> Result<System<Square>, motes::Error> {
    let mut system = System::builder(1).build()?;
    system.push(parts![Pos(position), Color(color.extend(1.0)), Size(4.0)]).map(|()| system)
}

#[wasm_bindgen]
impl Host {
    pub async fn open(element: HtmlCanvasElement) -> Result<Host, JsError> {
        let display = Display::open(element).await?;
        let renderer = Renderer::new(&display.device, &display.queue, Target::new(display.config.format));
        Ok(Self { display, renderer, material: Material::opaque() })
    }

    pub fn is_webgpu(&self) -> bool {
        self.display.is_webgpu
    }

    pub fn use_shader(&mut self, wgsl: &str) {
        self.material = Material::opaque().shader(wgsl);
    }

    /// Borrows a texture of integers, which cannot be filtered.
    pub fn use_bad_texture(&mut self) {
        let device = &self.display.device;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let texture =
            Texture::from_view(texture.create_view(&Default::default()), device.create_sampler(&Default::default()));
        self.material = Material::opaque().texture(&texture);
    }

    /// Draws a red square in the middle. Returns `drawn`, `pending` or the error of `prepare`.
    pub fn frame(&mut self) -> Result<String, JsError> {
        let (Self { display, renderer, material }, system) = (self, square(Vec3::ZERO, Vec3::X)?);
        display.show(|encoder, view| {
            let size = [view.texture().width(), view.texture().height()];
            let prepared = renderer.prepare(encoder, &camera().view(size), [system.draw(material)]);
            let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLUE), store: wgpu::StoreOp::Store };
            let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
            let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() };
            renderer.render(&mut encoder.begin_render_pass(&pass));
            match prepared {
                Ok(()) if renderer.stats().pending_draws > 0 => "pending".into(),
                Ok(()) => "drawn".into(),
                Err(error) => error.to_string(),
            }
        })
    }

    /// Draws a soft red square in the middle. A black wall is a quarter of its softness behind its left half.
    pub fn soft_frame(&mut self) -> Result<(), JsError> {
        let mut canvas = Canvas::new(&self.display.device, &self.display.queue);
        canvas.stage = canvas.stage.background([0.0; 3], [0.0; 3]);
        canvas.stage.film = Film::Plain;
        let (wall, puff) = (square(vec3(-2.0, 0.0, -0.5), Vec3::ZERO)?, square(Vec3::ZERO, Vec3::X)?);
        let (opaque, soft) =
            (Material::opaque(), Material::alpha().texture(&Texture::from_fn(1, 1, |_| Vec4::ONE)?).soft(2.0));
        Ok(self
            .display
            .show(|encoder, view| canvas.draw(encoder, view, &camera(), [wall.draw(&opaque), puff.draw(&soft)]))??)
    }

    /// See [`platform::report`](crate::platform::report).
    pub fn platform_report(&self) -> Result<Vec<String>, JsError> {
        crate::platform::report(&self.display.device, &self.display.queue)
    }

    /// Steps a GPU system whose part defaults to the largest float, and draws it as the red square.
    pub fn gpu_frame(&mut self) -> Result<(), JsError> {
        #[derive(Part)]
        #[part(default = f32::MAX)]
        struct Range(f32);

        let gpu = Gpu::new(&self.display.device, &self.display.queue)?;
        let birth = (set::<Color>(vec4(1.0, 0.0, 0.0, 1.0)), set::<Size>(4.0));
        let mut system = System::<Parts![Pos, Color, Size, Range], Gpu>::builder(1).on_birth(birth).build_on(&gpu)?;
        system.burst(Burst::new(1)).and(system.step(0.1))?;
        let mut canvas = Canvas::new(&self.display.device, &self.display.queue);
        canvas.stage.film = Film::Plain;
        Ok(self
            .display
            .show(|encoder, view| canvas.draw(encoder, view, &camera(), [system.draw(&Material::opaque())]))??)
    }
}
