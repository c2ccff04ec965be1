//! Packing the particles for each camera, while the render thread draws the frame before.

use super::cameras::Cameras;
use super::frame::{Frame, Item, ViewFrame};
use super::stats::ParticleStats;
use crate::log::ErrorLog;
use crate::play::{Followed, Pools};
use crate::{ComposedEffect, DrawnAt};
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use motes::emit::Pose;
use motes::render::{Draw, Packer};
use motes::wgpu::{self, CompareFunction};
use std::ops::Range;

/// Bevy's cameras all have reverse Z.
pub(super) const DEPTH_COMPARE: CompareFunction = CompareFunction::GreaterEqual;

#[derive(Resource, Default)]
pub(super) struct Packers(EntityHashMap<Packer>);

#[derive(SystemParam)]
pub(super) struct Effects<'w, 's> {
    pools: Res<'w, Pools>,
    composed: Query<'w, 's, (Followed, &'static ComposedEffect)>,
    copies: Query<'w, 's, &'static DrawnAt>,
}

/// The ids of items, which are reused in every frame and view.
#[derive(SystemParam)]
pub(super) struct ItemIds<'w, 's> {
    commands: Commands<'w, 's>,
    ids: Local<'s, Vec<Entity>>,
}

/// The draws of one camera, with the opaque ones first and those that distort last.
#[derive(Default)]
struct DrawList<'a> {
    opaque: Vec<Draw<'a>>,
    transparent: Vec<Draw<'a>>,
    distortions: Vec<Draw<'a>>,
    /// The transparent draws of each effect, and the point that they are sorted by.
    groups: Vec<(Range<usize>, Vec3)>,
}

pub(super) fn drop_packers(mut packers: ResMut<Packers>) {
    packers.0.clear();
}

pub(super) fn pack(
    cameras: Cameras,
    effects: Effects,
    #[cfg(feature = "pbr")] lights: super::lights::Lights,
    device: Res<RenderDevice>,
    (mut packers, mut frame, mut stats): (ResMut<Packers>, ResMut<Frame>, ResMut<ParticleStats>),
    mut ids: ItemIds,
    mut log: Local<ErrorLog>,
) {
    *frame = Frame::default();
    packers.0.retain(|camera, _| cameras.contains(*camera));
    if effects.pools.iter().next().is_none() && effects.composed.is_empty() {
        return;
    }
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("motes") });
    for (entity, view, layers) in cameras.active() {
        let list = effects.seen_by(layers, &mut log);
        let draws = list.opaque.iter().chain(&list.transparent).chain(&list.distortions).copied();
        let packer = packers.0.entry(entity).or_insert_with(|| Packer::new(device.wgpu_device(), DEPTH_COMPARE));
        if let Some(packed) = log.ok("Particles were not drawn", packer.pack(&mut encoder, &view, draws)) {
            stats.draw_calls += packed.stats().draw_calls;
            stats.dispatches += packed.stats().compute.dispatches();
            #[cfg(feature = "pbr")]
            let (light, fog) = (lights.light(entity, layers), lights.fog(entity));
            #[cfg(not(feature = "pbr"))]
            let (light, fog) = default();
            let distortions = list.opaque.len() + list.transparent.len()..packed.draws().len();
            frame.views.insert(entity, ViewFrame { packed, items: list.items(&mut ids), distortions, light, fog });
        }
    }
    // A GPU system that no camera sees must still be stepped, or its events would wait.
    let pools = effects.pools.iter().map(|pool| pool.player.encode(&mut encoder));
    pools.for_each(|encoded| _ = log.ok("An effect was not stepped", encoded));
    for (entity, effect) in &effects.composed {
        log.ok(entity.name(), effect.encode(&mut encoder));
    }
    frame.commands = Some(encoder.finish());
}

impl Effects<'_, '_> {
    fn seen_by(&self, layers: &RenderLayers, log: &mut ErrorLog) -> DrawList<'_> {
        let (mut list, mut draws) = (DrawList::default(), Vec::new());
        for pool in self.pools.iter().filter(|pool| pool.is_visible() && pool.key.layers.intersects(layers)) {
            pool.player.add_draws(&mut draws);
            list.add_copies(&draws, pool.position, pool.key.alone.and_then(|it| self.copies.get(it).ok()), log);
            draws.clear();
        }
        for (entity, effect) in &self.composed {
            if entity.is_visible() && entity.layers().intersects(layers) {
                draws.extend(effect.draws());
                list.add_copies(&draws, entity.transform.translation(), self.copies.get(entity.entity).ok(), log);
                draws.clear();
            }
        }
        list
    }
}

impl<'a> DrawList<'a> {
    /// Adds one effect where it is, or else at each of its `copies`.
    fn add_copies(&mut self, draws: &[Draw<'a>], position: Vec3, copies: Option<&DrawnAt>, log: &mut ErrorLog) {
        let Some(DrawnAt(copies)) = copies else { return self.add(draws.iter().copied(), position, log) };
        for &Transform { translation: position, rotation, scale } in copies {
            self.add(draws.iter().map(|draw| draw.at(Pose { position, rotation, scale })), position, log);
        }
    }

    /// Adds the draws of one effect. They stay in their order, and are sorted by `position` if they have no bounds.
    fn add(&mut self, draws: impl Iterator<Item = Draw<'a>>, position: Vec3, log: &mut ErrorLog) {
        let first = self.transparent.len();
        for draw in draws.filter(|draw| log.ok("A material was not drawn", draw.check()).is_some()) {
            match (draw.is_opaque(), draw.distorts()) {
                (true, _) => self.opaque.push(draw),
                (_, true) => self.distortions.push(draw),
                _ => self.transparent.push(draw),
            }
        }
        let corners = self.transparent[first..].iter().filter_map(Draw::bounds).map(|it| (it.min, it.max));
        let bounds = corners.reduce(|(min, max), other| (min.min(other.0), max.max(other.1)));
        if self.transparent.len() > first {
            self.groups.push((first..self.transparent.len(), bounds.map_or(position, |(min, max)| min.midpoint(max))));
        }
    }

    fn items(&self, ids: &mut ItemIds) -> Vec<Item> {
        let start = self.opaque.len();
        let opaque = (start > 0).then_some((0..start, None));
        let groups = self.groups.iter().map(|(draws, center)| (start + draws.start..start + draws.end, Some(*center)));
        let item = |(index, (draws, center))| Item { id: ids.get(index), draws, center };
        opaque.into_iter().chain(groups).enumerate().map(item).collect()
    }
}

impl ItemIds<'_, '_> {
    fn get(&mut self, index: usize) -> Entity {
        while self.ids.len() <= index {
            let mut entity = self.commands.spawn_empty();
            self.ids.push(entity.id());
            entity.despawn();
        }
        self.ids[index]
    }
}
