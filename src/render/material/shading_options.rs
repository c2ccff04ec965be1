//! The options of a material that change the colour of its fragments.

use super::material::Material;
use crate::Has;
use crate::affect::Curve;
use crate::parts::{Frame, Pos};
use crate::render::{Erosion, Lighting, Texture};
use glam::{Vec2, Vec4};

impl<P: Has<Pos>> Material<P> {
    /// Lights it by the view's [`Light`](crate::render::Light). A mesh keeps its own normals, and takes only the wrap.
    pub fn lighting(self, lighting: Lighting) -> Self {
        self.with(|style| style.lit = true).with_options(|options| options.lighting = Some(lighting))
    }

    /// Adds light of its own, which neither the view's light nor the particle's colour changes.
    ///
    /// That is `mask × gradient(mask)`, times the gradient's alpha. The mask is the emission channel of six-way maps,
    /// times any [`emission_map`](Self::emission_map). Without those it is 1. A gradient of one colour is a plain glow.
    pub fn emission(self, gradient: impl Into<Curve<Vec4>>) -> Self {
        self.with_options(|options| options.emission = Some(gradient.into()))
    }

    /// Multiplies its [`emission`](Self::emission), or white, by the colours of `map`.
    pub fn emission_map(self, map: &Texture) -> Self {
        self.with_options(|options| options.emission_map = Some(map.clone()))
    }

    /// Applies the view's [`Fog`](crate::render::Fog). Additive and multiplying particles fade away in it.
    pub fn fogged(self) -> Self {
        self.with_options(|options| options.is_fogged = true)
    }

    /// Fades it out near the camera. It is gone up to the depth `hidden`, and whole from the depth `whole`.
    ///
    /// A quad that is gone covers no pixels, so it costs no fill. An opaque material ignores it.
    pub fn fade_near(self, hidden: f32, whole: f32) -> Self {
        self.with_options(|options| options.near_fade = Some(Vec2::new(hidden, whole)))
    }

    /// Lets the particle's alpha erode it instead of fading it. The tint of the material or the effect still fades it.
    /// That of an emitter or of a pool's play is part of the particle's colour, and so erodes it.
    ///
    /// A trail erodes towards its tail. An opaque material shows only the edge, so use a cutout for a solid one.
    pub fn erosion(self, erosion: Erosion) -> Self {
        self.with_options(|options| options.erosion = Some(erosion))
    }

    /// Slides each cell into the next as it [fades](Self::blend_frames), so that few frames make a smooth motion.
    ///
    /// The red and green of `map` are the motion to the right and upwards, with 128 for none.
    /// `strength` is the fraction of a cell that 255 moves in one frame. Negate its y if green points down.
    pub fn motion_vectors(self, map: &Texture, strength: impl Into<Vec2>) -> Self
    where
        P: Has<Frame>,
    {
        self.blend_frames().with_options(|options| options.motion_vectors = Some((map.clone(), strength.into())))
    }

    /// Shows the view's [`scene_color`](crate::render::View::scene_color) through it, bent as by hot air.
    ///
    /// The red and green of `map` say where each pixel is taken from, to the right and upwards, with 128 for its own
    /// place. `strength` is the fraction of the particle's width that 255 reaches. Its alpha scales that, and its colour
    /// tints what is seen. It needs [`Blend::Alpha`](crate::render::Blend::Alpha), and without a scene colour it is not drawn.
    pub fn distortion(self, map: &Texture, strength: f32) -> Self {
        self.with_options(|options| options.distortion = Some((map.clone(), strength)))
    }

    /// Slides its textures by so many of their widths and heights in each second of its system, and repeats them.
    ///
    /// They move to the right and downwards, and on a band from the head to the tail. The soft dot stays still.
    pub fn scroll(self, speed: impl Into<Vec2>) -> Self {
        self.with_options(|options| options.scroll = speed.into())
    }
}
