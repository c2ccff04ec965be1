//! Drawing the effect into a texture that egui shows.

use crate::error::Result;
use crate::workspace::workspace::Workspace;
use eframe::egui_wgpu::RenderState;
use egui::TextureId;
use motes::glam::Vec3;
use motes::render::{Canvas, Film};
use motes::wgpu::{self, FilterMode, TextureUsages};

pub struct Picture {
    graphics: RenderState,
    canvas: Canvas,
    target: Option<(wgpu::TextureView, TextureId)>,
}

impl Picture {
    pub fn new(graphics: RenderState) -> Self {
        Self { canvas: Canvas::new(&graphics.device, &graphics.queue), graphics, target: None }
    }

    /// After an error, this is the last picture that could be drawn.
    pub fn texture(&self) -> Option<TextureId> {
        self.target.as_ref().map(|(_, id)| *id)
    }

    pub fn draw(&mut self, workspace: &mut Workspace, size: [u32; 2]) -> Result {
        let target = self.target_of(size);
        let Some((shown, effect)) = workspace.player.shown().zip(workspace.player.effect()) else {
            return self.clear(workspace, &target);
        };
        let stage = shown.source.file.stage();
        let names = effect.system_names().iter().enumerate();
        let visible = Vec::from_iter(names.filter(|(_, name)| workspace.is_visible(name)).map(|(index, _)| index));
        let mut draws = Vec::new();
        if shown.source.is_overdraw {
            self.canvas.stage = stage.background(Vec3::ZERO, Vec3::ZERO).film(Film::Plain);
        } else {
            self.canvas.stage = workspace.scenery.stage(stage);
            draws = workspace.scenery.draws(workspace.orbit, workspace.aspect, &self.canvas.stage)?;
        }
        draws.extend(visible.into_iter().flat_map(|system| effect.system_draws(system)));

        let mut encoder = self.graphics.device.create_command_encoder(&Default::default());
        // The steps of hidden systems must run too.
        let stepped = effect.encode(&mut encoder);
        let drawn = self.canvas.draw(&mut encoder, &target, &workspace.orbit.camera(), draws);
        self.graphics.queue.submit([encoder.finish()]);
        Ok(stepped.and(drawn)?)
    }

    fn clear(&mut self, workspace: &Workspace, target: &wgpu::TextureView) -> Result {
        let mut encoder = self.graphics.device.create_command_encoder(&Default::default());
        self.canvas.draw(&mut encoder, target, &workspace.orbit.camera(), [])?;
        self.graphics.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn target_of(&mut self, size: [u32; 2]) -> wgpu::TextureView {
        let device = &self.graphics.device;
        let [width, height] = size.map(|side| side.clamp(1, device.limits().max_texture_dimension_2d));
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        if let Some((_, old)) = self.target.take_if(|(view, _)| view.texture().size() != size) {
            self.graphics.renderer.write().free_texture(&old);
        }
        let create = || {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("motes viewport"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                // egui wants sRGB numbers in a plain format.
                format: wgpu::TextureFormat::Rgba8Unorm,
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            let view = texture.create_view(&Default::default());
            let id = self.graphics.renderer.write().register_native_texture(device, &view, FilterMode::Linear);
            (view, id)
        };
        self.target.get_or_insert_with(create).0.clone()
    }
}
