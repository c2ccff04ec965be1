//! The recent positions of each particle, from which trails are drawn.

use super::join::join;
use crate::render::frustum::Frustum;
use crate::render::instances::cull::scaled_size;
use crate::render::instances::format::{Attribute, Format, as_out, to_attribute, to_floats};
use crate::render::instances::source::CpuSource;
use crate::render::material::style::Style;
use crate::{Error, check};
use glam::Vec3;
use std::collections::HashMap;

#[derive(Debug)]
pub(crate) struct History {
    pub seconds: f32,
    pub segments: usize,
    now: f64,
    /// In order of creation, which is the order of drawing.
    trails: Vec<Trail>,
    /// Finished trails, kept so that their memory can be reused.
    spare: Vec<Trail>,
    /// The row of each live particle that has no trail yet, by id.
    rows: HashMap<u32, usize>,
    packed: Vec<Attribute>,
}

#[derive(Debug, Default)]
struct Trail {
    /// The id and age of the particle that the trail follows, or `None` after that particle dies.
    head: Option<(u32, f32)>,
    /// When each point was recorded, oldest first.
    times: Vec<f64>,
    points: Vec<Attribute>,
}

impl History {
    pub const MAX_SEGMENTS: usize = 1024;

    pub fn new(seconds: f32) -> Self {
        Self { seconds, segments: 16, now: 0.0, trails: vec![], spare: vec![], rows: HashMap::new(), packed: vec![] }
    }

    pub fn check(&self) -> Result<(), Error> {
        check::positive("a trail's seconds", self.seconds)?;
        check::positive("a trail's segments", self.segments as f32)?;
        check::at_most("a trail's segments", self.segments, Self::MAX_SEGMENTS)
    }

    pub fn len(&self) -> usize {
        self.trails.len()
    }

    pub fn clear(&mut self) {
        self.spare.append(&mut self.trails);
    }

    pub fn shift_origin(&mut self, origin: Vec3, style: &Style) {
        for point in
            self.trails.iter_mut().flat_map(|trail| trail.points.chunks_exact_mut(style.format().attribute_count()))
        {
            point[Format::POSITION] = to_attribute(to_floats(point[Format::POSITION]) - origin.extend(0.0));
        }
    }

    /// Extends the trails to where the particles are drawn.
    pub fn record(&mut self, particles: &dyn CpuSource, style: &Style) {
        // An invalid setting is reported when the trails are drawn.
        if self.check().is_err() {
            return;
        }
        // If the clock went back by more than a rounding error, the system was restarted and its ids start again.
        let now = particles.time();
        if now < self.now - 1e-6 {
            self.clear();
        }
        self.now = now;
        let stride = style.format().attribute_count();
        let interval = f64::from(self.seconds) / self.segments as f64;
        self.packed.resize(particles.len() * stride, [0; 4]);
        particles.pack(style, 0, as_out(&mut self.packed));
        let ids = style.columns.id.map_or(&[][..], |at| particles.column(at));
        let ages = style.columns.age.map(|at| particles.column(at));
        let age = |row: usize| ages.map_or(0.0, |ages| f32::from_bits(ages[row]));
        let follow = |trail: &mut Trail, row: usize| {
            trail.head = Some((ids[row], age(row)));
            trail.extend(now, &self.packed[row * stride..][..stride], interval);
        };

        self.rows.clear();
        self.rows.extend(ids.iter().copied().zip(0..));
        for trail in &mut self.trails {
            // If the age has decreased, the particle was born again and starts a new trail.
            let is_same_particle =
                |&(id, last_age): &(u32, f32)| self.rows.get(&id).is_some_and(|&row| age(row) >= last_age);
            if let Some(row) = trail.head.take().filter(is_same_particle).and_then(|(id, _)| self.rows.remove(&id)) {
                follow(trail, row);
            }
            trail.drop_expired(now - f64::from(self.seconds), stride);
        }
        self.spare.extend(self.trails.extract_if(.., |trail| trail.times.is_empty()));
        for (row, _) in ids.iter().enumerate().filter(|(_, id)| self.rows.contains_key(id)) {
            let mut trail = self.spare.pop().unwrap_or_default();
            trail.times.clear();
            trail.points.clear();
            follow(&mut trail, row);
            self.trails.push(trail);
        }
    }

    /// Appends the visible trails to `points`, each from its head to its tail. Returns the number of segments.
    pub fn bands(&self, frustum: &Frustum, style: &Style, points: &mut Vec<Attribute>) -> usize {
        let stride = style.format().attribute_count();
        let mut segments = 0;
        for trail in self.trails.iter().filter(|trail| trail.times.len() > 1 && trail.is_in_view(frustum, style)) {
            let start = points.len();
            let last = trail.times.len() - 1;
            points.extend(trail.points.chunks_exact(stride).rev().flatten());
            let along = |point: usize| (self.now - trail.times[last - point]) as f32 / self.seconds;
            // The oldest point may have expired. It is moved along its segment, so that the tail shortens smoothly.
            if along(last) > 1.0 {
                let [before, end] = [last - 1, last].map(|point| start + point * stride + Format::POSITION);
                let fraction = (1.0 - along(last - 1)) / (along(last) - along(last - 1));
                let (from, to) = (to_floats(points[before]), to_floats(points[end]));
                if from.truncate().distance(to.truncate()) <= style.max_segment_length {
                    points[end] = to_attribute(from.lerp(to, fraction));
                }
            }
            segments += join(&mut points[start..], style, |point| along(point).min(1.0));
        }
        segments
    }
}

impl Trail {
    /// Moves the newest point to the particle.
    /// Once the newest point is `interval` seconds after the previous one, it is kept and a new point is added.
    fn extend(&mut self, now: f64, point: &[Attribute], interval: f64) {
        let still_following = match self.times[..] {
            [.., before, newest] => newest - before < interval || newest == now,
            [only] => only == now,
            [] => false,
        };
        if still_following {
            self.times.pop();
            self.points.truncate(self.points.len() - point.len());
        }
        self.times.push(now);
        self.points.extend(point);
    }

    /// Drops the points that no segment newer than `cutoff` needs.
    fn drop_expired(&mut self, cutoff: f64, stride: usize) {
        let expired = self.times.partition_point(|&time| time <= cutoff);
        let unneeded = if expired == self.times.len() { expired } else { expired.saturating_sub(1) };
        self.times.drain(..unneeded);
        self.points.drain(..unneeded * stride);
    }

    fn is_in_view(&self, frustum: &Frustum, style: &Style) -> bool {
        let format = style.format();
        let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        for point in self.points.chunks_exact(format.attribute_count()) {
            let center = to_floats(point[Format::POSITION]).truncate();
            let radius = style.bounding_radius(scaled_size(point, format), 0.0);
            (min, max) = (min.min(center - radius), max.max(center + radius));
        }
        frustum.intersects_box(min, max)
    }
}
