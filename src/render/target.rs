//! The attachments of the caller's render pass.

use wgpu::{CompareFunction, TextureFormat};

/// The formats of the render pass that particles are drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// The format of the colour attachment.
    pub color: TextureFormat,
    /// The format of the depth attachment, if there is one.
    pub depth: Option<TextureFormat>,
    /// The depth test. `Greater` and `GreaterEqual` mean reverse Z.
    ///
    /// For an orthographic projection with reverse Z, set it even if there is no depth attachment. The renderer uses it
    /// to find which direction is near and which is far.
    pub depth_compare: CompareFunction,
    /// The number of samples in each pixel.
    pub samples: u32,
    /// Whether the shader must encode its output as sRGB.
    ///
    /// [`Target::new`] sets this for plain 8-bit and 10-bit formats, which are shown as they are stored.
    /// Set it to `false` if your attachment holds linear colour.
    pub encode_srgb: bool,
}

impl Target {
    /// A pass with one colour attachment, no depth and no multisampling.
    pub fn new(color: TextureFormat) -> Self {
        use TextureFormat::{Bgra8Unorm, Rgb10a2Unorm, Rgba8Unorm};
        let encode_srgb = matches!(color, Rgba8Unorm | Bgra8Unorm | Rgb10a2Unorm);
        Self { color, depth: None, depth_compare: CompareFunction::LessEqual, samples: 1, encode_srgb }
    }

    /// Adds a depth attachment and its test.
    #[must_use]
    pub fn depth(self, format: TextureFormat, compare: CompareFunction) -> Self {
        Self { depth: Some(format), depth_compare: compare, ..self }
    }

    /// Sets the number of samples in each pixel.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }
}

pub(crate) fn is_reverse_z(depth_compare: CompareFunction) -> bool {
    matches!(depth_compare, CompareFunction::Greater | CompareFunction::GreaterEqual)
}
