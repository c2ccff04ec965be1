//! Bind group 1: the textures of a material on one device.

use crate::Error;
use crate::device::bind;
use crate::device::errors::{Validation, validate_input};
use crate::render::Texture;
use crate::render::material::Atlas;
use crate::render::material::maps::Map;
use crate::render::material::style::Style;
use crate::render::material::texture::{TexelEncoding, Texels};
use glam::{UVec2, Vec4};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};
use wgpu::util::DeviceExt;
use wgpu::{AddressMode, BindGroup, BindGroupLayout, BindingResource, Sampler, TextureView};

/// Which bindings the group has. A material without a texture binds a white one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextureSet {
    /// One bit for each `Map`.
    maps: u8,
    has_atlas: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Sampling {
    is_nearest: bool,
    repeats: [bool; 2],
}

/// Textures and atlases go by their addresses, and 0 is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct GroupKey {
    maps: [usize; Map::COUNT],
    atlas: usize,
    encoding: TexelEncoding,
    sampling: Sampling,
}

/// A `Weak` stops an address from being reused, and shows when the last owner has been dropped.
#[derive(Debug)]
struct Group {
    textures: Vec<Weak<Texels>>,
    atlas: Option<Weak<Atlas>>,
    group: BindGroup,
    validation: Validation,
}

#[derive(Debug)]
pub(super) struct Textures {
    device: wgpu::Device,
    queue: wgpu::Queue,
    white: Texture,
    layouts: FxHashMap<TextureSet, BindGroupLayout>,
    samplers: FxHashMap<Sampling, Sampler>,
    views: FxHashMap<(usize, TexelEncoding), (Weak<Texels>, TextureView)>,
    groups: FxHashMap<GroupKey, Group>,
}

impl TextureSet {
    pub fn of(style: &Style) -> Self {
        let maps = style.maps().fold(1 << Map::Sprite as u8, |bits, (map, _)| bits | 1 << map as u8);
        Self { maps, has_atlas: style.options().atlas.is_some() }
    }
}

impl GroupKey {
    fn of(style: &Style) -> Self {
        let mut maps = [0; Map::COUNT];
        style.maps().for_each(|(map, texture)| maps[map as usize] = Arc::as_ptr(&texture.0).addr());
        Self {
            maps,
            atlas: style.options().atlas.as_ref().map_or(0, |atlas| Arc::as_ptr(atlas).addr()),
            encoding: style.texel_encoding(),
            sampling: Sampling { is_nearest: style.options().is_nearest, repeats: style.repeats() },
        }
    }
}

impl Textures {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            white: Texture(Arc::new(Texels::Linear(UVec2::ONE, vec![Vec4::ONE]))),
            layouts: FxHashMap::default(),
            samplers: FxHashMap::default(),
            views: FxHashMap::default(),
            groups: FxHashMap::default(),
        }
    }

    pub fn layout(&mut self, set: TextureSet) -> BindGroupLayout {
        let maps = (0..set.maps.count_ones()).flat_map(|_| [bind::texture(true, false), bind::SAMPLER]);
        let atlas = set.has_atlas.then(|| bind::uniform::<[Vec4; Atlas::MAX_CELLS]>(false));
        let make = || bind::layout(&self.device, "motes textures", &Vec::from_iter(maps.chain(atlas)));
        self.layouts.entry(set).or_insert_with(make).clone()
    }

    /// Also returns whether it is pending. `built` counts the groups that are made.
    pub fn group(&mut self, style: &Style, built: &mut usize) -> Result<(BindGroup, bool), Error> {
        let key = GroupKey::of(style);
        let Some(Group { group, validation, .. }) = self.groups.get(&key) else {
            let group = self.make_group(style, key.sampling)?;
            self.groups.insert(key, group);
            *built += 1;
            return self.group(style, built);
        };
        let is_borrowed = || style.maps().any(|(_, texture)| texture.is_borrowed());
        let loaded = validation.is_accepted().map(|is_accepted| (group.clone(), !is_accepted && is_borrowed()));
        if let Err(Error::Device { .. }) = loaded {
            // There may be memory for them in a later frame.
            self.groups.remove(&key);
            self.views.retain(|(address, _), _| !key.maps.contains(address));
        }
        loaded
    }

    /// Frees those that no material holds any longer.
    pub fn free_unused(&mut self) {
        self.views.retain(|_, (owner, _)| owner.strong_count() > 0);
        self.groups.retain(|_, Group { textures, atlas, .. }| {
            textures.iter().map(Weak::strong_count).chain(atlas.iter().map(Weak::strong_count)).all(|count| count > 0)
        });
    }

    fn make_group(&mut self, style: &Style, sampling: Sampling) -> Result<Group, Error> {
        let white = self.white.clone();
        let maps =
            Vec::from_iter(style.texture.is_none().then_some((Map::Sprite, &white)).into_iter().chain(style.maps()));
        let views = maps.iter().map(|&(map, texture)| self.view(texture, map.encoding(style)));
        let views = views.collect::<Result<Vec<_>, _>>()?;
        let (layout, sampler) = (self.layout(TextureSet::of(style)), self.sampler(sampling));
        let atlas = style.options().atlas.as_ref();
        let cells = atlas.map(|atlas| {
            let cells = atlas.uniform(maps[0].1.size().as_vec2());
            let (contents, usage) = (bytemuck::bytes_of(&cells), wgpu::BufferUsages::UNIFORM);
            self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("motes atlas"),
                contents,
                usage,
            })
        });

        let bound = maps.iter().zip(&views).flat_map(|((_, texture), view)| {
            let sampler = texture.own_sampler().filter(|_| sampling == Sampling::default()).unwrap_or(&sampler);
            [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
        });
        let resources = bound.chain(cells.iter().map(wgpu::Buffer::as_entire_binding));
        // Only a borrowed texture can be refused.
        let name = match Vec::from_iter(maps.iter().filter(|(_, texture)| texture.is_borrowed()))[..] {
            [(only, _)] => only.names().1,
            _ => "one of a material's textures",
        };
        let (group, validation) =
            validate_input(&self.device, name, || bind::group(&self.device, "motes textures", &layout, resources));
        let textures = maps.iter().map(|(_, texture)| Arc::downgrade(&texture.0)).collect();
        Ok(Group { textures, atlas: atlas.map(Arc::downgrade), group, validation })
    }

    fn view(&mut self, texture: &Texture, encoding: TexelEncoding) -> Result<TextureView, Error> {
        let (_, view) = match self.views.entry((Arc::as_ptr(&texture.0).addr(), encoding)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert((Arc::downgrade(&texture.0), texture.upload(&self.device, &self.queue, encoding)?))
            }
        };
        Ok(view.clone())
    }

    fn sampler(&mut self, sampling: Sampling) -> Sampler {
        let [u, v] =
            sampling.repeats.map(|repeats| if repeats { AddressMode::Repeat } else { AddressMode::ClampToEdge });
        let filters = match sampling.is_nearest {
            true => wgpu::SamplerDescriptor { label: Some("motes nearest"), lod_max_clamp: 0.0, ..Default::default() },
            false => bind::linear_filters(),
        };
        let descriptor = wgpu::SamplerDescriptor { address_mode_u: u, address_mode_v: v, ..filters };
        self.samplers.entry(sampling).or_insert_with(|| self.device.create_sampler(&descriptor)).clone()
    }
}
