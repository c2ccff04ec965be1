//! The trails of a system that holds the plays of a pool.

use super::history::History;
use super::point_store::PointStore;
use super::sample::COLOR_WORD;
use crate::emit::group::Groups;
use crate::render::instances::tint::{factor, tint_words};
use crate::render::material::style::Style;
use glam::Vec4;
use std::ops::Range;

impl History {
    /// An empty history with the same settings, and room for the trails of `plays` plays.
    pub fn for_plays(&self, plays: usize) -> Self {
        let mut history = Self::new(self.seconds);
        history.segments = self.segments;
        history.limit = self.limit.map(|limit| limit.saturating_mul(plays));
        history
    }

    pub fn clear_owners(&mut self, owners: Range<u32>) {
        self.on_gpu.0.iter_mut().for_each(|trails| trails.clear(Some(owners.clone())));
        self.remove(|trail, _| owners.contains(&trail.owner));
    }

    /// Lets the trails of the groups that have finished fade with their last tint, whatever their next play does.
    pub fn disown(&mut self, groups: &Groups, has_finished: &dyn Fn(usize) -> bool, style: &Style) {
        if let Some(trails) = &mut self.on_gpu.0 {
            (0..groups.list.len())
                .filter(|&group| has_finished(group))
                .for_each(|group| trails.disown(groups.owners(group)));
        }
        // The trail of a living particle is never in a finished group.
        for trail in self.trails.iter_mut().filter(|trail| trail.head.is_none()) {
            if groups.of_owner(trail.owner).is_some_and(has_finished) {
                let owner = std::mem::take(&mut trail.owner);
                let factor = factor(groups.tints(), owner, style);
                if factor != Vec4::ONE {
                    self.points.unshare(trail);
                    let tint =
                        |store: &mut PointStore, id| tint_words(&mut store.point_mut(id)[COLOR_WORD..], factor, style);
                    trail.change_each(&mut self.points.store, tint);
                }
            }
        }
    }

    /// Moves the trails of these owners to `to`, where the first of them is `first_owner`.
    pub fn hand_over(&mut self, owners: Range<u32>, to: &mut Self, first_owner: u32) {
        self.note_ages();
        let delay = to.now - self.now;
        self.remove(|trail, points| {
            let is_moved = owners.contains(&trail.owner);
            if is_moved {
                points.unshare(trail);
                to.points.store.stride = points.store.stride;
                let mut copy = trail.copied(&points.store, &mut to.points.store);
                copy.owner = copy.owner - owners.start + first_owner;
                copy.delay(&mut to.points.store, delay);
                to.trails.push(copy);
            }
            is_moved
        });
        to.index_trails();
    }
}
