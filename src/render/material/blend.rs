//! How a particle's colour is combined with what is behind it.

use crate::render::Order;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

/// How a particle's colour is combined with what is behind it. The colour is its texel multiplied by its tint.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Blend {
    /// Covers the background in proportion to alpha: smoke, snow, dust.
    Alpha,
    /// Adds its light, scaled by alpha: fire, sparks, glows.
    Additive,
    /// Like `Alpha`, for a texture whose linear colour is already multiplied by its alpha. Texels with more colour
    /// than alpha glow.
    Premultiplied,
    /// Darkens the background in proportion to alpha: shadows, scorch marks.
    Multiply,
    /// Is solid where alpha is at least this threshold, and invisible elsewhere. It writes depth: leaves, confetti.
    Cutout(f32),
    /// Is solid and writes depth.
    Opaque,
    /// Passes the colour, with straight alpha, to your own blend state. Texels are filtered without premultiplying, so
    /// a transparent texel keeps its colour.
    ///
    /// A `Constant` factor needs `set_blend_constant` on your pass.
    /// A [`Canvas`](crate::render::Canvas) sets it to white.
    Custom(BlendState),
    /// Multiplies and blends sRGB-encoded numbers without decoding them, as most 2D engines do.
    ///
    /// The particle's colour is treated as encoded too. The result is exact on a plain target such as `Rgba8Unorm`
    /// or [`Film::Plain`](crate::render::Film::Plain). Other targets blend in linear light, where overlaps are dimmer.
    Encoded {
        /// The blend factors.
        state: BlendState,
        /// Whether the texel's colour is multiplied by the texel's alpha first.
        premultiply_texel: bool,
        /// Whether the tint's colour is multiplied by the tint's alpha first.
        premultiply_tint: bool,
    },
}

impl Blend {
    pub(crate) fn state(self) -> Option<BlendState> {
        use BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
        let add = |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
        match self {
            Self::Alpha | Self::Premultiplied => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Self::Additive => Some(BlendState { color: add(One, One), alpha: add(Zero, One) }),
            Self::Multiply => Some(BlendState { color: add(Dst, OneMinusSrcAlpha), alpha: add(Zero, One) }),
            Self::Cutout(_) | Self::Opaque => None,
            Self::Custom(state) | Self::Encoded { state, .. } => Some(state),
        }
    }

    pub(crate) fn is_solid(self) -> bool {
        self.state().is_none()
    }

    /// Whether the order of drawing changes only the rounding.
    pub(crate) fn is_commutative(self) -> bool {
        matches!(self, Self::Additive | Self::Multiply)
    }

    /// Whether the shader multiplies colour by alpha, so that a lower alpha always fades the particle.
    pub(crate) fn multiplies_by_alpha(self) -> bool {
        matches!(self, Self::Alpha | Self::Additive | Self::Multiply)
    }

    pub(crate) fn default_order(self) -> Order {
        match self {
            Self::Alpha | Self::Premultiplied | Self::Custom(_) => Order::Depth,
            Self::Encoded { .. } => Order::OldestFirst,
            Self::Additive | Self::Multiply | Self::Cutout(_) | Self::Opaque => Order::Unsorted,
        }
    }
}
