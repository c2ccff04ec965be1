//! Textures for particles.

use crate::device::bind::texture_descriptor;
use crate::device::limits::{check_buffer_size, check_texture_size};
use crate::parts::color8::{decode_srgb, encode_srgb};
use crate::{Error, check};
use glam::{UVec2, Vec2, Vec4};
use half::f16;
use std::fmt;
use std::sync::Arc;
use wgpu::util::DeviceExt;

/// A picture for a [`Material`](crate::render::Material). Clones share their texels.
///
/// A texture made from bytes or a function belongs to no device. Each renderer uploads it on first use, and frees it
/// after the last clone is dropped. Its mipmaps weight texels by alpha, so transparent texels leave no dark fringe.
///
/// As a map of data, such as normals, its bytes are not decoded as sRGB, and its mipmaps are plain averages.
#[derive(Clone)]
pub struct Texture(pub(crate) Arc<Texels>);

pub(crate) enum Texels {
    Srgb(UVec2, Vec<[u8; 4]>),
    Linear(UVec2, Vec<Vec4>),
    Borrowed(wgpu::TextureView, wgpu::Sampler),
}

/// How texels must be stored for a blend mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TexelEncoding {
    pub encoded: bool,
    pub premultiplied: bool,
    /// Whether its numbers are no colours, and are stored as they are given.
    pub is_data: bool,
}

impl TexelEncoding {
    pub const DATA: Self = Self { encoded: false, premultiplied: false, is_data: true };
}

impl Texture {
    /// The maximum width and height of a texture made from bytes or a function.
    pub const MAX_SIDE: u32 = 8192;

    /// Takes rows of sRGB bytes with straight alpha, top row first, as image files hold them.
    ///
    /// # Errors
    /// If a side is 0 or over [`MAX_SIDE`](Self::MAX_SIDE), or there are not four bytes for each texel.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, Error> {
        let size = checked_size(width, height)?;
        let value = bytes.len() as u64;
        let expected = 4 * u64::from(size.element_product());
        if value != expected {
            return Err(Error::WrongLength { name: "a texture's byte count", value, expected });
        }
        Ok(Self(Arc::new(Texels::Srgb(size, bytes.as_chunks().0.to_vec()))))
    }

    /// Decodes a PNG file with straight alpha, such as one from `include_bytes!`.
    ///
    /// # Errors
    /// If it is not a PNG, or a side is over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        let image = image::load_from_memory_with_format(bytes, image::ImageFormat::Png);
        let pixels =
            image.map_err(|error| Error::Malformed { name: "a PNG file", message: error.to_string() })?.into_rgba8();
        Self::from_rgba(pixels.width(), pixels.height(), &pixels)
    }

    /// Calls `color` at the centre of each texel. The coordinates go from (0, 0) at the top left to (1, 1) at the
    /// bottom right. `color` returns a linear colour with straight alpha.
    ///
    /// # Errors
    /// If a side is 0 or over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(Vec2) -> Vec4) -> Result<Self, Error> {
        let size = checked_size(width, height)?;
        let texels = positions(size).map(|at| color((at.as_vec2() + 0.5) / size.as_vec2())).collect();
        Ok(Self(Arc::new(Texels::Linear(size, texels))))
    }

    /// Uses your own filterable 2D texture and sampler unchanged. It works only on the device that made them.
    ///
    /// A material that scrolls, tiles or is `nearest` uses a sampler of its own.
    pub fn from_view(view: wgpu::TextureView, sampler: wgpu::Sampler) -> Self {
        Self(Arc::new(Texels::Borrowed(view, sampler)))
    }

    pub(crate) fn size(&self) -> UVec2 {
        match &*self.0 {
            Texels::Srgb(size, _) | Texels::Linear(size, _) => *size,
            Texels::Borrowed(view, _) => UVec2::new(view.texture().width(), view.texture().height()),
        }
    }

    pub(crate) fn is_borrowed(&self) -> bool {
        matches!(*self.0, Texels::Borrowed(..))
    }

    pub(crate) fn own_sampler(&self) -> Option<&wgpu::Sampler> {
        if let Texels::Borrowed(_, sampler) = &*self.0 { Some(sampler) } else { None }
    }

    pub(crate) fn upload(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoding: TexelEncoding,
    ) -> Result<wgpu::TextureView, Error> {
        let (size, texels): (_, &mut dyn Iterator<Item = Vec4>) = match &*self.0 {
            Texels::Borrowed(view, _) => return Ok(view.clone()),
            Texels::Srgb(size, texels) => {
                let stored = |byte: usize| Vec4::splat(byte as f32 / 255.0);
                let is_kept = encoding.encoded || encoding.is_data;
                let greys: [Vec4; 256] =
                    std::array::from_fn(|byte| if is_kept { stored(byte) } else { decode_srgb(stored(byte)) });
                let texel = move |bytes: &[u8; 4]| Vec4::from([0, 1, 2, 3].map(|it| greys[usize::from(bytes[it])][it]));
                (*size, &mut texels.iter().map(texel))
            }
            Texels::Linear(size, texels) => {
                (*size, &mut texels.iter().map(|&texel| if encoding.encoded { encode_srgb(texel) } else { texel }))
            }
        };
        check_texture_size("a texture", device, size)?;
        check_buffer_size(
            "a texture's upload",
            device,
            8 * u64::from(size.x.next_multiple_of(32)) * u64::from(size.y),
        )?;
        let mut level: Vec<Vec4> = texels.collect();
        if encoding.premultiplied {
            level.iter_mut().for_each(|texel| *texel *= Vec4::splat(texel.w).with_w(1.0));
        }
        // The engines that blend encoded numbers use no mipmaps.
        let mip_level_count = if encoding.encoded { 1 } else { size.max_element().ilog2() + 1 };
        let mut halves: Vec<u16> = Vec::new();
        for mip in 0..mip_level_count {
            halves.extend(level.iter().flat_map(Vec4::to_array).map(|channel| f16::from_f32(channel).to_bits()));
            level = next_mip_level(&level, (size >> mip).max(UVec2::ONE));
        }
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count,
            ..texture_descriptor(
                "motes texture",
                size,
                wgpu::TextureFormat::Rgba16Float,
                wgpu::TextureUsages::TEXTURE_BINDING,
            )
        };
        let texture =
            device.create_texture_with_data(queue, &descriptor, Default::default(), bytemuck::cast_slice(&halves));
        Ok(texture.create_view(&Default::default()))
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Texels::Srgb(size, _) | Texels::Linear(size, _) => write!(f, "Texture({} × {})", size.x, size.y),
            Texels::Borrowed(view, _) => f.debug_tuple("Texture").field(view).finish(),
        }
    }
}

fn checked_size(width: u32, height: u32) -> Result<UVec2, Error> {
    check::positive("a texture's shorter side", width.min(height) as f32)?;
    check::at_most("a texture's longer side", width.max(height) as usize, Texture::MAX_SIDE as usize)?;
    Ok(UVec2::new(width, height))
}

fn positions(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

/// The next mip level. Each texel is the average of the texels that it covers.
/// Along a side of odd length, some texels cover three instead of two.
fn next_mip_level(texels: &[Vec4], size: UVec2) -> Vec<Vec4> {
    let half = (size / 2).max(UVec2::ONE);
    let average = |at: UVec2| {
        let first = at * size / half;
        let footprint = (at + 1) * size / half - first;
        let sum: Vec4 =
            positions(footprint).map(|offset| texels[(first + offset).dot(UVec2::new(1, size.x)) as usize]).sum();
        sum / footprint.element_product() as f32
    };
    positions(half).map(average).collect()
}
