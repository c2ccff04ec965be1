//! A set of solids that can change while a system runs.

use super::any_solid::Shape;
use super::resting::Resting;
use super::{AnySolid, Segment, Solid};
use crate::lanes::repeat::{unwrap_floats, wrap_floats};
use crate::lanes::{Float, Float3, Mask};
use crate::piece::{Argument, Data, Kind, Reading};
use crate::{Error, Lanes, inline_lanes};
use glam::Vec3;
use std::mem::discriminant;
use std::sync::LazyLock;

/// Any number of stock solids, of any kinds. The GPU has one shader for all such sets, so a change builds no pipeline.
///
/// Each particle is tested against each solid, so hold only those near the effect.
/// [`Effect::set_world`](crate::Effect::set_world) gives a set to every collider that holds one.
///
/// ```
/// use motes::affect::{Capsule, Solid, Solids};
/// use motes::prelude::*;
///
/// let collider = Collide::new(Solids::default()).fatal();
/// let mut rain = System::<Parts![Pos, Vel]>::builder(10).on_update((Advance, collider)).build()?;
/// rain.push(parts![Pos(Vec3::Y * 3.0), Vel(Vec3::Y * -9.0)])?;
/// rain.tune(|collider: &mut Collide<Solids>| {
///     collider.solid.push(Plane::GROUND);
///     collider.solid.push(Capsule::new(Vec3::ZERO, Vec3::Y * 1.5, 0.3).moving(Vec3::X * 0.5));
/// })?;
/// rain.step(0.2)?;
/// assert!(rain.is_empty());
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solids(pub Vec<AnySolid>);

static SAMPLES: LazyLock<Vec<Shape>> = LazyLock::new(Shape::samples);

impl Solids {
    /// Adds a solid.
    pub fn push(&mut self, solid: impl Into<AnySolid>) {
        self.0.push(solid.into());
    }

    /// For each kind of solid, a sample of it and the members of that kind.
    fn by_kind(&self) -> impl Iterator<Item = (&Shape, Vec<&AnySolid>)> {
        let alike = |sample| self.0.iter().filter(move |solid| discriminant(&solid.shape) == discriminant(sample));
        SAMPLES.iter().map(move |sample| (sample, alike(sample).collect()))
    }
}

impl<S: Into<AnySolid>> FromIterator<S> for Solids {
    fn from_iter<I: IntoIterator<Item = S>>(solids: I) -> Self {
        Self(solids.into_iter().map(S::into).collect())
    }
}

impl<S: Into<AnySolid>> Extend<S> for Solids {
    fn extend<I: IntoIterator<Item = S>>(&mut self, solids: I) {
        self.0.extend(solids.into_iter().map(S::into));
    }
}

#[inline_lanes]
impl Solid for Solids {
    const HAS_QUICK_TEST: bool = true;

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        if const { L::BRANCHES } {
            return Solid::contains(&self.0, point);
        }
        let (lanes, zero) = (point.x.0, point.x.literal(0.0));
        let mut inside = unwrap_floats(lanes, [zero]);
        for (sample, solids) in self.by_kind() {
            inside = lanes.loop_over(solids.len(), inside, |index, inside| {
                let [inside] = wrap_floats(lanes, inside);
                let shape = index.map_or(sample, |index| &solids[index].shape);
                let inside: Float<L> = shape.contains(point).select(zero.literal(1.0), inside);
                [inside.1]
            });
        }
        wrap_floats(lanes, inside)[0].gt(zero)
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        if const { L::BRANCHES } {
            self.0.obstruct(segment);
        } else {
            for (sample, solids) in self.by_kind() {
                segment.test_in_loop(solids.len(), |index, segment| {
                    let solid = index.map(|index| solids[index]);
                    let velocity = solid.and_then(|solid| solid.velocity).unwrap_or_default();
                    segment.seen_by(Some(velocity), |segment| solid.map_or(sample, |it| &it.shape).obstruct(segment));
                });
            }
        }
    }

    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
        self.quick_test(segment, &mut Resting::never(segment))
    }

    fn quick_test<L: Lanes>(&self, segment: &mut Segment<L>, resting: &mut Resting<L>) -> Mask<L> {
        self.0.quick_test(segment, resting)
    }

    fn has_quick_test(&self) -> bool {
        self.0.has_quick_test()
    }

    fn half_extent(&self) -> Vec3 {
        self.0.half_extent()
    }

    fn translate(&mut self, by: Vec3) {
        self.0.translate(by);
    }

    fn validate(&self) -> Result<(), Error> {
        self.0.validate()
    }
}

/// A file writes nothing for it, because the game gives it.
impl Argument for Solids {
    fn kind() -> Kind {
        Kind::Tuple(Vec::new())
    }

    fn read(_: &Data, _: &Reading<'_>) -> Self {
        Self::default()
    }

    fn assign(&mut self, _: &Data, _: &Reading<'_>) {}
}
