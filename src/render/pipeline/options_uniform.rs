//! The options and the curves of a material, as its shaders read them.

use crate::affect::Curve;
use crate::layout::Value;
use crate::render::Draw;
use crate::render::material::cells::MipLimits;
use crate::render::material::lighting::Source;
use crate::render::material::maps::Map;
use crate::render::material::style::{Form, Style};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

/// `motes_Options` in common.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OptionsUniform {
    pivot: Vec2,
    scroll: Vec2,
    cell_scale: Vec2,
    near_fade: Vec2,
    slice: Vec2,
    motion_strength: Vec2,
    roundness: f32,
    wrap: f32,
    green_sign: f32,
    distortion: f32,
    erosion_softness: f32,
    edge_width: f32,
    tiles_per_unit: f32,
    snap: f32,
    segments: u32,
    seed: u32,
    lightning_amplitude: f32,
    lightning_rate: f32,
    edge_color: Vec4,
    start_bend: Vec3,
    lightning_roughness: f32,
    end_bend: Vec4,
    six_way_channels: [u32; 8],
    mip_limits: [MipLimits; Map::COUNT],
}

/// `motes_Curve` in common.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CurveUniform {
    values: [[u32; 4]; 16],
    places: [f32; 16],
    count: u32,
    join: [u32; 3],
}

impl OptionsUniform {
    /// It draws the particles whose depths are within `slice`.
    pub fn new(draw: Draw<'_>, slice: Vec2) -> Self {
        let (style, options, origin) = (draw.style, draw.style.options(), draw.origin());
        let scrolled = |speed: f32| (f64::from(speed) * origin.time).fract() as f32;
        let mut uniform = Self {
            pivot: options.pivot.unwrap_or_default(),
            scroll: options.scroll.map(scrolled),
            near_fade: options.near_fade.unwrap_or_default(),
            slice,
            motion_strength: options.motion_vectors.as_ref().map_or(Vec2::ZERO, |&(_, strength)| strength),
            distortion: options.distortion.as_ref().map_or(0.0, |&(_, strength)| strength),
            tiles_per_unit: options.tile_length().map_or(1.0, f32::recip),
            snap: options.snap.unwrap_or(1) as f32,
            segments: style.segments(),
            seed: origin.seed,
            ..Self::zeroed()
        };
        style.maps().for_each(|(map, texture)| uniform.mip_limits[map as usize] = MipLimits::new(texture, style));
        if let Some((atlas, texture)) = options.atlas.as_ref().zip(style.texture.as_ref()) {
            uniform.cell_scale = texture.size().as_vec2() / atlas.longest_side as f32;
        }
        if let Some(lighting) = &options.lighting {
            uniform.roundness = match (&lighting.source, &style.form) {
                (_, Form::Point | Form::Line(_)) => 0.0,
                (&Source::Rounded(roundness), _) => roundness,
                _ => 0.0,
            };
            uniform.wrap = lighting.wrap;
            uniform.green_sign = if lighting.flips_green { -1.0 } else { 1.0 };
            uniform.six_way_channels = lighting.channel_indices();
        }
        if let Some(erosion) = &options.erosion {
            uniform.erosion_softness = erosion.softness;
            uniform.edge_width = erosion.edge_width;
            uniform.edge_color = erosion.edge_color;
        }
        if let Form::Beam(beam) = &style.form {
            uniform.start_bend = beam.bend[0];
            uniform.end_bend = beam.bend[1].extend(0.0);
            uniform.lightning_amplitude = beam.amplitude;
            uniform.lightning_rate = beam.rate;
            uniform.lightning_roughness = beam.roughness;
        }
        uniform
    }
}

impl CurveUniform {
    /// The emission, and a beam's width and colour, up to the last that `style` has.
    pub fn all_of(style: &Style) -> impl Iterator<Item = Self> {
        let emission = style.options().emission.as_ref().map(Self::new);
        let beam = if let Form::Beam(beam) = &style.form { Some(beam) } else { None };
        let of_beam = beam.into_iter().flat_map(|beam| [Self::new(&beam.width), Self::new(&beam.color)]);
        emission.or(beam.map(|_| Self::zeroed())).into_iter().chain(of_beam)
    }

    fn new<V: Value>(curve: &Curve<V>) -> Self {
        let mut uniform = Self { count: curve.keys().len() as u32, join: [curve.join as u32; 3], ..Self::zeroed() };
        for (index, (place, value)) in curve.keys().enumerate() {
            uniform.places[index] = place;
            uniform.values[index] = value.to_words();
        }
        uniform
    }
}
