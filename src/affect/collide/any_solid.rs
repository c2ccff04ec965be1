//! A stock solid that is chosen at run time.

use super::segment::Segment;
use super::{Plane, Solid};
use crate::affect::{Cuboid, Sphere};
use crate::lanes::{Float3, Mask};
use crate::piece::{Argument, Data, Description, Kind, Limit, Piece, Reading};
use crate::{Error, Lanes, inline_lanes};
use glam::Vec3;

macro_rules! any_solid {
    ($($solid:ident $name:literal $doc:literal,)*) => {
        /// A stock solid that is chosen at run time, as those of an effect file are.
        ///
        /// On the GPU, tuning it to another kind of solid builds a new shader.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum AnySolid {
            $(#[doc = $doc] $solid($solid),)*
        }

        #[inline_lanes]
        impl Solid for AnySolid {
            fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
                match self { $(Self::$solid(solid) => solid.contains(point),)* }
            }

            fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
                match self { $(Self::$solid(solid) => solid.obstruct(segment),)* }
            }

            fn half_extent(&self) -> Vec3 {
                match self { $(Self::$solid(solid) => solid.half_extent(),)* }
            }

            fn translate(&mut self, by: Vec3) {
                match self { $(Self::$solid(solid) => solid.translate(by),)* }
            }

            fn is_convex(&self) -> bool {
                match self { $(Self::$solid(solid) => solid.is_convex(),)* }
            }

            fn validate(&self) -> Result<(), Error> {
                match self { $(Self::$solid(solid) => solid.validate(),)* }
            }
        }

        impl Argument for AnySolid {
            fn kind() -> Kind {
                Kind::Choice("solid", vec![$(as_solid($solid::description(), $name, $doc)),*])
            }

            fn read(data: &Data, reading: &Reading<'_>) -> Self {
                match data.as_name() {
                    $(Some($name) => Self::$solid(Piece::read(data, reading)),)*
                    _ => Self::Plane(Plane::GROUND),
                }
            }

            fn check(&self, _: &'static str, _: Limit) -> Result<(), Error> {
                self.validate()
            }
        }
    };
}

any_solid! {
    Plane "plane" "Everything behind a plane. By default it is the ground, below y = 0.",
    Sphere "sphere" "A ball.",
    Cuboid "box" "A box.",
}

/// A solid is always filled, so it has no `surface` option.
fn as_solid(mut shape: Description, name: &str, doc: &str) -> Description {
    shape.fields.retain(|field| field.name != "surface");
    shape.name = name.into();
    shape.doc = doc.into();
    shape
}
