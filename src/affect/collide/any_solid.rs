//! A stock solid that is chosen at run time.

use super::resting::Resting;
use super::segment::Segment;
use super::{Capsule, DistanceField, HeightField, Moving, Plane, Solid};
use crate::affect::{Cuboid, Sphere};
use crate::grid::Grid;
use crate::lanes::{Float3, Mask};
use crate::piece::{Argument, Data, Description, Field, Kind, Limit, Piece, Reading, Unit};
use crate::{Error, Lanes, check, inline_lanes};
use glam::Vec3;

/// A stock solid that is chosen at run time, as those of an effect file are. Each converts to it, moving or not.
///
/// On the GPU, tuning it to another kind of solid builds a new shader. [`Solids`](super::Solids) does not.
#[derive(Clone, Debug, PartialEq)]
pub struct AnySolid {
    pub(super) shape: Shape,
    pub(super) velocity: Option<Vec3>,
}

macro_rules! shapes {
    ($($solid:ident $name:literal $since:literal $doc:literal $sample:expr,)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(super) enum Shape {
            $($solid($solid),)*
        }

        impl Shape {
            /// One of each kind.
            pub fn samples() -> Vec<Self> {
                vec![$(Self::$solid($sample)),*]
            }

            fn descriptions() -> Vec<Description> {
                vec![$(as_solid($solid::description(), $name, $doc).since($since)),*]
            }

            fn read(data: &Data, reading: &Reading<'_>) -> Self {
                match data.as_name() {
                    $(Some($name) => Self::$solid(Piece::read(data, reading)),)*
                    _ => Self::Plane(Plane::GROUND),
                }
            }
        }

        $(
            impl From<$solid> for AnySolid {
                fn from(solid: $solid) -> Self {
                    Self { shape: Shape::$solid(solid), velocity: None }
                }
            }
        )*
    };
}

shapes! {
    Plane "plane" 1 "Everything behind a plane. By default it is the ground, below y = 0." Plane::GROUND,
    Sphere "sphere" 1 "A ball." Sphere::new(1.0),
    Cuboid "box" 1 "A box." Cuboid::new(Vec3::ONE),
    Capsule "capsule" 2 "Everything within a radius of a line." Capsule::new(Vec3::ZERO, Vec3::Y, 1.0),
    HeightField "height_field" 2 "Everything below a grid of heights." HeightField::new(Grid::default()),
    DistanceField "distance_field" 2 "Where a grid of distances is negative." DistanceField::new(Grid::default()),
}

/// Evaluates `$body` with whichever solid a [`Shape`] holds. A field is long, so `$field_body` can call it out of line.
macro_rules! with_solid {
    ($shape:expr, |$solid:ident| $body:expr) => {
        with_solid!($shape, |$solid| $body, $body)
    };
    ($shape:expr, |$solid:ident| $body:expr, $field_body:expr) => {
        match $shape {
            Shape::Plane($solid) => $body,
            Shape::Sphere($solid) => $body,
            Shape::Cuboid($solid) => $body,
            Shape::Capsule($solid) => $body,
            Shape::HeightField($solid) => $field_body,
            Shape::DistanceField($solid) => $field_body,
        }
    };
}

impl<S: Into<AnySolid>> From<Moving<S>> for AnySolid {
    fn from(Moving { solid, velocity }: Moving<S>) -> Self {
        let Self { shape, velocity: own } = solid.into();
        Self { shape, velocity: Some(own.map_or(velocity, |own| own + velocity)) }
    }
}

#[inline_lanes]
impl Solid for Shape {
    const HAS_QUICK_TEST: bool = true;

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        with_solid!(self, |solid| solid.contains(point), contains_out_of_line(solid, point))
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        with_solid!(self, |solid| solid.obstruct(segment), obstruct_out_of_line(solid, segment));
    }

    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
        self.quick_test(segment, &mut Resting::never(segment))
    }

    fn quick_test<L: Lanes>(&self, segment: &mut Segment<L>, resting: &mut Resting<L>) -> Mask<L> {
        with_solid!(self, |solid| solid.quick_test(segment, resting))
    }

    fn half_extent(&self) -> Vec3 {
        with_solid!(self, |solid| solid.half_extent())
    }

    fn translate(&mut self, by: Vec3) {
        with_solid!(self, |solid| solid.translate(by));
    }

    fn has_quick_test(&self) -> bool {
        with_solid!(self, |solid| solid.has_quick_test())
    }

    fn is_convex(&self) -> bool {
        with_solid!(self, |solid| solid.is_convex())
    }

    fn validate(&self) -> Result<(), Error> {
        with_solid!(self, |solid| solid.validate())
    }
}

#[inline_lanes]
fn contains_out_of_line<L: Lanes>(solid: &impl Solid, point: Float3<L>) -> Mask<L> {
    point.x.0.out_of_line(|| solid.contains(point))
}

/// It passes a copy, so that the segment can stay in registers for the other solids.
#[inline_lanes]
fn obstruct_out_of_line<L: Lanes>(solid: &impl Solid, segment: &mut Segment<L>) {
    let mut copy = *segment;
    copy.radius.0.out_of_line(|| solid.obstruct(&mut copy));
    // This keeps it a constant for the optimiser.
    copy.alone = segment.alone;
    *segment = copy;
}

#[inline_lanes]
impl Solid for AnySolid {
    const HAS_QUICK_TEST: bool = true;

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        self.shape.contains(point)
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        segment.seen_by(self.velocity, |segment| self.shape.obstruct(segment));
    }

    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
        self.quick_test(segment, &mut Resting::never(segment))
    }

    fn quick_test<L: Lanes>(&self, segment: &mut Segment<L>, resting: &mut Resting<L>) -> Mask<L> {
        let is_near = segment.seen_by(self.velocity, |segment| self.shape.quick_test(segment, resting));
        // A field that moves holds no particle, and has not tested the path of one that stays in its place.
        is_near | resting.was_still() & (self.velocity.is_some() && self.shape.has_quick_test())
    }

    fn half_extent(&self) -> Vec3 {
        self.shape.half_extent()
    }

    fn translate(&mut self, by: Vec3) {
        self.shape.translate(by);
    }

    fn has_quick_test(&self) -> bool {
        self.shape.has_quick_test()
    }

    fn is_convex(&self) -> bool {
        self.shape.is_convex()
    }

    fn validate(&self) -> Result<(), Error> {
        check::finite(VELOCITY, self.velocity.unwrap_or_default())?;
        self.shape.validate()
    }
}

const VELOCITY: &str = "a solid's velocity";

impl Argument for AnySolid {
    fn kind() -> Kind {
        Kind::Choice("solid", Shape::descriptions())
    }

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        Self { shape: Shape::read(data, reading), velocity: Argument::read(data.argument("velocity"), reading) }
    }

    fn assign(&mut self, data: &Data, reading: &Reading<'_>) {
        with_solid!(&mut self.shape, |solid| solid.assign(data, reading));
        self.velocity.assign(data.argument("velocity"), reading);
    }

    fn check(&self, _: &'static str, _: Limit) -> Result<(), Error> {
        self.validate()
    }
}

/// A solid is always filled, so it has no `surface` option. It can have a velocity.
fn as_solid(mut shape: Description, name: &str, doc: &str) -> Description {
    let moves = "The velocity with which it has come to its place in this frame. It then sweeps and pushes particles.";
    let velocity = Field::new::<Option<Vec3>>("velocity", VELOCITY, moves, Limit::Any, Unit::Plain);
    shape.fields.retain(|field| field.name != "surface");
    shape.fields.push(velocity.with_method("moving").since(2));
    shape.name = name.into();
    shape.doc = doc.into();
    shape
}
