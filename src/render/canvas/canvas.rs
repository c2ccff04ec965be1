//! A whole picture of particles, for programs that have no renderer of their own.

use super::post::{Post, begin_pass};
use crate::device::bind::texture_descriptor;
use crate::device::errors::catch_device_errors;
use crate::render::{Camera, Draw, Film, RenderStats, Renderer, Stage, Target};
use crate::{Error, check};
use glam::UVec2;
use wgpu::{BindGroup, CommandEncoder, LoadOp, TextureFormat, TextureUsages, TextureView};

const HDR: TextureFormat = TextureFormat::Rgba16Float;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);
const FAR: LoadOp<f32> = LoadOp::Clear(1.0);

/// Draws a finished picture of particles: background, depth buffer, soft particles, distortion, bloom and tone mapping.
///
/// A game with its own scene uses a [`Renderer`] instead.
#[derive(Debug)]
pub struct Canvas {
    /// The background, light and film, which may change at any time.
    pub stage: Stage,
    device: wgpu::Device,
    renderer: Renderer,
    /// Draws the depth that soft particles fade against. It exists only while it is needed.
    prepass: Option<Renderer>,
    post: Post,
    layers: Option<Layers>,
    /// Whether it shows how much of the background is left at each pixel, in place of the picture.
    is_matte: bool,
}

/// The textures for one size and film.
#[derive(Debug)]
struct Layers {
    size: UVec2,
    picture: TextureView,
    depth: TextureView,
    scene_depth: TextureView,
    /// The copy of the picture that distortions read. It is made for the first of them.
    scene_color: Option<TextureView>,
    /// Reads the picture and the first level of the glow.
    picture_and_glow: BindGroup,
    /// Reads the picture alone.
    picture_only: BindGroup,
    /// Copies of the picture, each half the size of the one before, with the bind group that reads each.
    glow: Vec<(TextureView, BindGroup)>,
}

impl Canvas {
    /// A canvas with the default [`Stage`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let renderer = Renderer::new(device, queue, target(HDR));
        Self {
            stage: Stage::default(),
            device: device.clone(),
            prepass: None,
            renderer,
            post: Post::new(device),
            layers: None,
            is_matte: false,
        }
    }

    /// A canvas whose pixels are the linear fraction of the background that shows through the particles.
    ///
    /// That holds for any blend mode. The background is so bright that the particles' own light does not count.
    pub(crate) fn matte(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let background = glam::Vec3::splat(16384.0);
        let stage = Stage::default().background(background, background).film(Film::hdr(1.0, 0.0));
        Self { stage, is_matte: true, ..Self::new(device, queue) }
    }

    /// Records a picture of `draws` that fills `output`.
    ///
    /// `output` must be a view of a whole texture with one sample, and must have the same format as that texture.
    ///
    /// Solid draws go first, then the others in the order given. One that distorts bends all that comes before it,
    /// except the distortions just before.
    ///
    /// # Errors
    /// The same as [`Renderer::prepare`].
    pub fn draw<'a>(
        &mut self,
        encoder: &mut CommandEncoder,
        output: &TextureView,
        camera: &Camera,
        draws: impl IntoIterator<Item = Draw<'a>>,
    ) -> Result<(), Error> {
        catch_device_errors(&self.device.clone(), || {
            self.draw_list(encoder, output, camera, draws.into_iter().collect())
        })
    }

    /// What the latest [`draw`](Self::draw) did. Solid draws count twice if soft ones fade against them.
    pub fn stats(&self) -> RenderStats {
        self.renderer.stats().plus(self.prepass.as_ref().map(Renderer::stats).unwrap_or_default())
    }

    fn draw_list(
        &mut self,
        encoder: &mut CommandEncoder,
        output: &TextureView,
        camera: &Camera,
        mut draws: Vec<Draw<'_>>,
    ) -> Result<(), Error> {
        let Stage { background: [top, bottom], light, fog, film } = self.stage;
        let (format, exposure, bloom) = match film {
            Film::Hdr { exposure, bloom } => (HDR, exposure, bloom),
            Film::Plain => (TextureFormat::Rgba8Unorm, 1.0, 0.0),
        };
        check::non_negative("the exposure", exposure)?;
        check::fraction("the bloom", bloom)?;
        self.post.set(encoder, [top.extend(exposure), bottom.extend(bloom)])?;

        let size = UVec2::new(output.texture().width(), output.texture().height());
        self.layers.take_if(|layers| layers.size != size || layers.picture.texture().format() != format);
        let layers = self.layers.get_or_insert_with(|| {
            self.renderer = self.renderer.share(target(format));
            self.prepass = None;
            Layers::new(&self.device, &self.post, size, format)
        });

        draws.sort_by_key(|draw| !draw.style.blend.is_solid());
        let solid = draws.partition_point(|draw| draw.style.blend.is_solid());

        let mut view = camera.view(size);
        view.light = light;
        view.fog = fog;
        if draws.iter().any(Draw::distorts) {
            let make = || layer(&self.device, size, format, TextureUsages::COPY_DST);
            view.scene_color = Some(layers.scene_color.get_or_insert_with(make).clone());
        }
        // On some platforms a pass cannot read its own depth. So the solid draws are also drawn into a second buffer.
        if solid > 0 && draws[solid..].iter().any(|draw| draw.style.is_soft() || draw.distorts()) {
            let prepass = self.prepass.get_or_insert_with(|| self.renderer.share(target(format)));
            prepass.prepare(encoder, &view, draws[..solid].iter().copied())?;
            prepass.render(&mut begin_pass(encoder, &layers.picture, CLEAR, Some((&layers.scene_depth, FAR))));
            view.scene_depth = Some(layers.scene_depth.clone());
        } else {
            self.prepass = None;
        }
        self.renderer.prepare(encoder, &view, draws.iter().copied())?;
        self.post.run(encoder, "background", &layers.glow[0].1, &layers.picture, CLEAR)?;
        layers.draw_particles(encoder, &self.renderer, &draws);

        if bloom > 0.0 {
            let mut larger = &layers.picture_only;
            for (level, inputs) in &layers.glow {
                self.post.run(encoder, "downsample", larger, level, CLEAR)?;
                larger = inputs;
            }
            for pair in layers.glow.windows(2).rev() {
                self.post.run(encoder, "upsample", &pair[1].1, &pair[0].0, LoadOp::Load)?;
            }
        }
        let finish = match film {
            _ if self.is_matte => "transmittance",
            Film::Plain => "copy_plain",
            Film::Hdr { .. } => "tone_map",
        };
        self.post.run(encoder, finish, &layers.picture_and_glow, output, CLEAR)
    }
}

impl Layers {
    fn new(device: &wgpu::Device, post: &Post, size: UVec2, format: TextureFormat) -> Self {
        let layer = |size, format| layer(device, size, format, TextureUsages::RENDER_ATTACHMENT);
        // Halving stops at about eight rows, so the glow covers the same fraction of the picture at any resolution.
        let levels = (1..=size.y.ilog2().saturating_sub(3).max(1)).map(|level| layer(size >> level, HDR));
        let glow: Vec<_> = levels.map(|level| (level.clone(), post.inputs(&level, &level))).collect();
        let picture = self::layer(device, size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let picture_and_glow = post.inputs(&picture, &glow[0].0);
        let picture_only = post.inputs(&picture, &picture);
        Self {
            size,
            picture,
            depth: layer(size, DEPTH),
            scene_depth: layer(size, DEPTH),
            scene_color: None,
            picture_and_glow,
            picture_only,
            glow,
        }
    }

    /// The picture is copied, and a new pass begins, before each run of draws that distort.
    fn draw_particles(&self, encoder: &mut CommandEncoder, renderer: &Renderer, draws: &[Draw<'_>]) {
        let mut first = 0;
        for run in draws.chunk_by(|before, draw| before.distorts() || !draw.distorts()) {
            if let Some(copy) = self.scene_color.as_ref().filter(|_| run[0].distorts()) {
                let (from, to) = (self.picture.texture(), copy.texture());
                encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
            }
            let depth = (&self.depth, if first == 0 { FAR } else { LoadOp::Load });
            let pass = &mut begin_pass(encoder, &self.picture, LoadOp::Load, Some(depth));
            (first..first + run.len()).for_each(|index| renderer.render_one(index, pass));
            first += run.len();
        }
    }
}

fn layer(device: &wgpu::Device, size: UVec2, format: TextureFormat, usage: TextureUsages) -> TextureView {
    let descriptor =
        texture_descriptor("motes canvas", size.max(UVec2::ONE), format, usage | TextureUsages::TEXTURE_BINDING);
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn target(color: TextureFormat) -> Target {
    Target::new(color).depth(DEPTH, wgpu::CompareFunction::LessEqual)
}
