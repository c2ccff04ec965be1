//! Any number of solids, as one.

use crate::affect::collide::segment::Segment;
use crate::affect::{Cuboid, Plane, Solid, Sphere};
use crate::file::document::solid as document;
use crate::file::error::Result;
use crate::file::limits::ENTRIES;
use crate::lanes::{Float3, Mask};
use crate::{Error, Lanes, Sealed, inline_lanes};
use glam::Vec3;

pub(crate) type Solids = (Many<Plane>, Many<Sphere>, Many<Cuboid>);

pub(crate) fn build(list: &[document::Solid]) -> Result<Solids> {
    ENTRIES.check(list.len())?;
    let mut solids = Solids::default();
    for solid in list {
        match *solid {
            document::Solid::Plane { point, normal } => solids.0.0.push(Plane::new(point.get(), normal.get())),
            document::Solid::Sphere { radius, center } => solids.1.0.push(Sphere::new(radius).at(center.get())),
            document::Solid::Box { size, center, rotation } => {
                solids.2.0.push(Cuboid::new(size.get()).at(center.get()).rotated(rotation.get()));
            }
        }
    }
    Ok(solids)
}

/// A list of solids. There is no public impl for `Vec`, because tuning its length would change a shader.
#[derive(Clone)]
pub struct Many<S>(pub Vec<S>);

impl<S> Default for Many<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S> Sealed for Many<S> {}

#[inline_lanes]
impl<S: Solid> Solid for Many<S> {
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        let mut inside = Mask::constant(point.x.0, false);
        for solid in &self.0 {
            inside |= solid.contains(point);
        }
        inside
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        for solid in &self.0 {
            solid.obstruct(segment);
        }
    }

    fn half_extent(&self) -> Vec3 {
        self.0.iter().fold(Vec3::ZERO, |largest, solid| largest.max(solid.half_extent()))
    }

    fn validate(&self) -> Result<(), Error> {
        self.0.iter().try_for_each(S::validate)
    }

    fn translate(&mut self, by: Vec3) {
        self.0.iter_mut().for_each(|solid| solid.translate(by));
    }
}
