//! A frame's draws, owned, with their instances on the device.

use super::draw::{PackedSource, Source};
use super::material::style::Style;
use super::{Draw, RenderStats};
use crate::sim::space::OwnSpace;
use glam::Vec4;
use std::sync::Arc;

/// The draws of one view in one frame, from a [`Packer`](super::Packer).
///
/// It borrows no system, so it can go to a render thread. Any [`Renderer`](super::Renderer) on the same device can draw
/// it, whatever its target. It shows that frame until the packer's next encoder is submitted. Do not draw it after that.
#[derive(Debug, Default)]
pub struct Packed {
    draws: Vec<OwnedDraw>,
    stats: RenderStats,
}

#[derive(Debug)]
struct OwnedDraw {
    source: PackedSource,
    style: Arc<Style>,
    space: Option<OwnSpace>,
    tint: Vec4,
}

impl Packed {
    pub(super) fn new<'a>(draws: impl Iterator<Item = (Draw<'a>, PackedSource)>, stats: RenderStats) -> Self {
        let own = |(draw, source): (Draw<'_>, PackedSource)| OwnedDraw {
            source,
            style: draw.style.clone(),
            space: draw.space,
            tint: draw.tint,
        };
        Self { draws: draws.map(own).collect(), stats }
    }

    /// The draws that were packed, in their order, to give to a renderer.
    pub fn draws(&self) -> impl ExactSizeIterator<Item = Draw<'_>> {
        self.draws.iter().map(|OwnedDraw { source, style, space, tint }| Draw {
            source: Source::Packed(source),
            style,
            space: *space,
            tint: *tint,
            is_copy: false,
        })
    }

    /// What packing did. A renderer that draws it then counts only its draw calls and its own resources.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }
}
