//! The working memory for matching trails to their particles. It is kept from frame to frame.

use crate::render::instances::format::{Attribute, as_out};
use crate::render::instances::sort::grow_to;
use crate::render::instances::source::CpuSource;
use crate::render::material::style::Style;
use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Matching {
    /// The instance of each row.
    pub packed: Vec<Attribute>,
    /// For each row, whether its trail has been extended.
    pub is_followed: Vec<bool>,
    /// Indexed by the low bits of an id: whether that particle may have a waypoint.
    has_waypoint: Vec<bool>,
    /// The index of the trail of each particle that has not been followed yet, by id.
    pub unfollowed: HashMap<u32, usize>,
    /// The trails that the first pass left unfinished.
    pub unfinished: Vec<usize>,
}

impl Matching {
    pub fn begin(&mut self, particles: &dyn CpuSource, style: &Style, serial: u64) {
        // The tint of an owner is applied when the trails are drawn, so that it also changes their old points.
        let packed = grow_to(&mut self.packed, particles.len() * style.format().attribute_count());
        particles.pack_with(style, &[], 0, as_out(packed));
        self.is_followed.clear();
        self.is_followed.resize(particles.len(), false);
        self.has_waypoint.clear();
        self.has_waypoint.resize((2 * particles.len()).next_power_of_two(), false);
        let mask = self.has_waypoint.len() - 1;
        particles.each_waypoint_id(serial, &mut |id| self.has_waypoint[id as usize & mask] = true);
        self.unfollowed.clear();
        self.unfinished.clear();
    }

    #[inline]
    pub fn may_have_waypoint(&self, id: u32) -> bool {
        self.has_waypoint[id as usize & (self.has_waypoint.len() - 1)]
    }
}
