//! The materials of one frame. The draws that share a material, or clones of one, prepare it once.
//!
//! The row of `benches/frame.rs` with a thousand systems shows the gain.

use super::cache::MaterialResources;
use super::uniforms::SceneUse;
use crate::Error;
use crate::render::{Draw, View};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// What the draws of one material need to be recorded.
#[derive(Debug)]
pub(crate) struct PreparedMaterial {
    pub resources: MaterialResources,
    pub scene: SceneUse,
    pub vertices: u32,
    /// The bytes of an instance.
    pub stride: u64,
    /// Whether it also reads the instance after each.
    pub is_band: bool,
    /// The offset of the uniform of those draws that add nothing of their own to it.
    pub shared_style_offset: Option<u32>,
}

/// All that a pipeline depends on, for one target and one view.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Key {
    /// A style is borrowed for the whole frame, so no other can have its address.
    style: usize,
    has_own_space: bool,
}

#[derive(Debug, Default)]
pub(crate) struct FrameMaterials {
    pub list: Vec<PreparedMaterial>,
    indices: FxHashMap<Key, usize>,
}

impl FrameMaterials {
    pub fn clear(&mut self) {
        self.list.clear();
        self.indices.clear();
    }

    /// The index in `list` of the material of `draw`. It calls `load` if that is new in this frame.
    pub fn find_or_add(
        &mut self,
        Draw { style, space, .. }: Draw<'_>,
        view: &View,
        load: impl FnOnce() -> Result<MaterialResources, Error>,
    ) -> Result<usize, Error> {
        let entry = match self.indices.entry(Key { style: Arc::as_ptr(style).addr(), has_own_space: space.is_some() }) {
            Entry::Occupied(entry) => return Ok(*entry.get()),
            Entry::Vacant(entry) => entry,
        };
        self.list.push(PreparedMaterial {
            resources: load()?,
            scene: SceneUse::of(style, view),
            vertices: style.vertices(),
            stride: style.stride() as u64,
            is_band: style.is_band(),
            shared_style_offset: None,
        });
        Ok(*entry.insert(self.list.len() - 1))
    }
}
