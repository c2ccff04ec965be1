//! A host renderer small enough to reason about: 64 × 64 pixels that show x and y from -4 to 4, seen from z = 10.

use motes::Error;
use motes::glam::UVec2;
use motes::glam::camera::rh::{proj::directx, view::look_at_mat4};
use motes::prelude::*;
use motes::render::{Draw, Renderer, Target, View};
use motes::wgpu::{self, CompareFunction, TextureFormat, TextureUsages};

pub const SIDE: u32 = 64;
pub const PIXELS_A_UNIT: f32 = 8.0;
pub const RED: Vec4 = vec4(1.0, 0.0, 0.0, 1.0);
pub const GREEN: Vec4 = vec4(0.0, 1.0, 0.0, 1.0);
pub const BLUE: Vec4 = vec4(0.0, 0.0, 1.0, 1.0);

#[derive(Part, Clone, Copy)]
pub struct Heat(pub Vec2);

/// A layout with every part that drawing uses.
#[derive(Particle, Clone, Copy)]
pub struct Mote {
    pub pos: Pos,
    pub vel: Vel,
    pub color: Color,
    pub size: Size,
    pub scale: Scale,
    pub rotation: Rotation,
    pub orientation: Orientation,
    pub frame: Frame,
    pub life: Life,
    pub id: Id,
    pub owner: Owner,
    pub heat: Heat,
}

pub type Plain = Parts![Pos, Color, Size];

pub fn mote(pos: impl Into<Vec3>, size: f32, color: Vec4) -> Mote {
    Mote { pos: Pos(pos.into()), size: Size(size), color: Color(color), life: Life::new(1e6), ..Mote::from_defaults() }
}

pub fn plain(pos: impl Into<Vec3>, size: f32, color: Vec4) -> Plain {
    parts![Pos(pos.into()), Color(color), Size(size)]
}

pub fn system<P: Particle>(particles: impl IntoIterator<Item = P>) -> System<P> {
    let particles: Vec<P> = particles.into_iter().collect();
    let mut system = System::<P>::builder(particles.len() + 8).build().unwrap();
    for particle in particles {
        system.push(particle).unwrap();
    }
    system
}

/// A material whose quads are even from edge to edge.
pub fn square<P: Has<Pos>>(blend: Blend) -> Material<P> {
    Material::new(blend).texture(&texture(1, &[Vec4::ONE]))
}

/// Rows of texels, each blown up to 16 × 16 so that filtering blurs only their borders.
pub fn texture(columns: u32, texels: &[Vec4]) -> Texture {
    let size = UVec2::new(columns, texels.len() as u32 / columns);
    let texel = |uv: Vec2| texels[(uv * size.as_vec2()).as_uvec2().dot(UVec2::new(1, columns)) as usize];
    Texture::from_fn(16 * size.x, 16 * size.y, texel).unwrap()
}

/// One texel, as an image file would hold it.
pub fn bytes(rgba: [u8; 4]) -> Texture {
    Texture::from_rgba(1, 1, &rgba).unwrap()
}

/// Its red is u, and its green is v.
pub fn ramp() -> Texture {
    Texture::from_fn(64, 64, |uv| uv.extend(0.0).extend(1.0)).unwrap()
}

pub const MIRROR: Pose = Pose { scale: vec3(-1.0, 1.0, 1.0), ..Pose::IDENTITY };

pub fn view_from(eye: impl Into<Vec3>, target: impl Into<Vec3>) -> View {
    let projection = directx::orthographic(-4.0, 4.0, -4.0, 4.0, 0.0, 20.0);
    View::new(look_at_mat4(eye.into(), target.into(), Vec3::Y), projection, [SIDE; 2])
}

pub struct Rig {
    #[cfg_attr(wgpu31, expect(dead_code))]
    pub instance: wgpu::Instance,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub renderer: Renderer,
    pub target: Target,
    pub view: View,
    pub background: f64,
    /// What the depth attachment is cleared to.
    pub depth: f32,
}

impl Rig {
    pub fn new() -> Self {
        Self::with_limits(wgpu::Limits::default())
    }

    /// It has only the limits of WebGL2.
    pub fn webgl2() -> Self {
        Self::with_limits(wgpu::Limits::downlevel_webgl2_defaults())
    }

    pub fn with_limits(required_limits: wgpu::Limits) -> Self {
        Self::with_device(wgpu::DeviceDescriptor { required_limits, ..Default::default() })
    }

    pub fn with_device(descriptor: wgpu::DeviceDescriptor<'_>) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).expect("a graphics adapter");
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        let target =
            Target::new(TextureFormat::Rgba16Float).depth(TextureFormat::Depth32Float, CompareFunction::LessEqual);
        let (renderer, view) = (Renderer::new(&device, &queue, target), view_from([0.0, 0.0, 10.0], Vec3::ZERO));
        Self { instance, device, queue, renderer, target, view, background: 0.0, depth: 1.0 }
    }

    pub fn retarget(&mut self, target: Target) {
        (self.target, self.renderer) = (target, self.renderer.share(target));
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn draw<P: Has<Pos>>(&mut self, particles: impl IntoIterator<Item = P>, material: &Material<P>) -> Picture {
        self.render([system(particles).draw(material)])
    }

    pub fn render<'a>(&mut self, draws: impl IntoIterator<Item = Draw<'a>>) -> Picture {
        self.try_render(draws).unwrap()
    }

    /// The message with which `material` is refused.
    pub fn refusal<P: Has<Pos>>(&mut self, material: &Material<P>) -> String {
        self.try_render([system([P::from_defaults()]).draw(material)]).unwrap_err().to_string()
    }

    pub fn try_render<'a>(&mut self, draws: impl IntoIterator<Item = Draw<'a>>) -> Result<Picture, Error> {
        let mut encoder = self.encoder();
        let prepared = self.renderer.prepare(&mut encoder, &self.view, draws);
        let color = self.pass(&mut encoder, |pass| self.renderer.render(pass));
        self.queue.submit([encoder.finish()]);
        prepared.map(|()| self.read(&color))
    }

    pub fn attachment(&self, format: TextureFormat, sample_count: u32) -> wgpu::TextureView {
        // OpenGL draws nothing into a multisampled texture that can be bound, so only `wall` asks for that.
        let readable = TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
        self.texture(format, sample_count, if sample_count == 1 { readable } else { TextureUsages::empty() })
    }

    fn texture(&self, format: TextureFormat, sample_count: u32, usage: TextureUsages) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | usage,
            view_formats: &[],
            #[cfg(wgpu31)]
            texture_binding_view_dimension: None,
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// Records a pass into fresh attachments, and returns its colour.
    pub fn pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        record: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> wgpu::TextureView {
        let Target { color, depth, samples, .. } = self.target;
        let (view, depth) = (self.attachment(color, samples), depth.map(|format| self.attachment(format, samples)));
        let resolved = (samples > 1).then(|| self.attachment(color, 1));
        let grey = wgpu::Color { r: self.background, g: self.background, b: self.background, a: 1.0 };
        record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: resolved.as_ref(),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(grey), store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: depth.as_ref().map(|view| cleared(view, self.depth)),
            ..Default::default()
        }));
        resolved.unwrap_or(view)
    }

    /// The depth buffer of a scene that is one wall facing the camera.
    pub fn wall(&self, depth: f32, samples: u32) -> wgpu::TextureView {
        let view = self.texture(TextureFormat::Depth32Float, samples, TextureUsages::TEXTURE_BINDING);
        let mut encoder = self.encoder();
        let depth_stencil_attachment = Some(cleared(&view, depth));
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor { depth_stencil_attachment, ..Default::default() });
        self.queue.submit([encoder.finish()]);
        view
    }

    /// How many buffers, textures, bind groups and pipelines are alive.
    #[cfg(not(wgpu31))]
    pub fn objects(&self) -> [usize; 5] {
        let hub = self.instance.generate_report().unwrap().hub;
        [hub.buffers, hub.textures, hub.texture_views, hub.bind_groups, hub.render_pipelines]
            .map(|kind| kind.num_allocated)
    }

    #[cfg(wgpu31)]
    pub fn objects(&self) -> [usize; 5] {
        let hal = self.device.get_internal_counters().hal;
        [hal.buffers, hal.textures, hal.texture_views, hal.bind_groups, hal.render_pipelines]
            .map(|it| it.read() as usize)
    }

    /// The numbers as stored: half floats, or bytes over 255.
    pub fn read(&self, color: &wgpu::TextureView) -> Picture {
        let texture = color.texture();
        let texel = texture.format().block_copy_size(None).unwrap();
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let size = (SIDE * SIDE * texel).into();
        let buffer =
            &self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIDE * texel), ..Default::default() };
        let mut encoder = self.encoder();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., Result::unwrap);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        let channel = |bytes: &[u8]| match *bytes {
            [low, high] => half::f16::from_le_bytes([low, high]).to_f32(),
            _ => f32::from(bytes[0]) / 255.0,
        };
        let channels: Vec<f32> = bytes.chunks(texel as usize / 4).map(channel).collect();
        Picture(channels.chunks(4).map(Vec3::from_slice).collect())
    }
}

fn cleared(view: &wgpu::TextureView, depth: f32) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(depth), store: wgpu::StoreOp::Store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture(pub Vec<Vec3>);

impl Picture {
    /// The pixel whose top left corner is at this place.
    pub fn at(&self, x: f32, y: f32) -> Vec3 {
        let pixel = ((vec2(x, -y) + 4.0) * PIXELS_A_UNIT).as_uvec2();
        self.0[(pixel.y * SIDE + pixel.x) as usize]
    }

    /// The centres of the pixels that are not black.
    pub fn lit(&self) -> Vec<Vec2> {
        let center = |index: u32| {
            ((UVec2::new(index % SIDE, index / SIDE).as_vec2() + 0.5) / PIXELS_A_UNIT - 4.0) * vec2(1.0, -1.0)
        };
        (0..).zip(&self.0).filter(|(_, color)| **color != Vec3::ZERO).map(|(index, _)| center(index)).collect()
    }

    /// Left, bottom, right and top of what is lit.
    pub fn extent(&self) -> [f32; 4] {
        let lit = self.lit();
        let min = lit.iter().copied().fold(Vec2::MAX, Vec2::min) - 0.5 / PIXELS_A_UNIT;
        let max = lit.iter().copied().fold(Vec2::MIN, Vec2::max) + 0.5 / PIXELS_A_UNIT;
        [min.x, min.y, max.x, max.y]
    }

    /// How many pixels differ visibly from those of `other`.
    pub fn difference(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).filter(|(own, other)| !own.abs_diff_eq(**other, 0.02)).count()
    }

    /// Asserts the colour of the middle of the picture.
    #[track_caller]
    pub fn assert_middle(&self, expected: impl Into<Vec3>) {
        self.assert_at(0.0, 0.0, expected);
    }

    #[track_caller]
    pub fn assert_at(&self, x: f32, y: f32, expected: impl Into<Vec3>) {
        let (found, expected) = (self.at(x, y), expected.into());
        assert!(found.abs_diff_eq(expected, 1.01 / 255.0), "({x}, {y}) is {found}, not {expected}");
    }
}
