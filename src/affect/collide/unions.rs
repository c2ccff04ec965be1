//! Arrays, lists and tuples of solids.

use super::resting::Resting;
use super::{Segment, Solid};
use crate::lanes::{Float3, Mask};
use crate::{Error, Lanes, inline_lanes};
use glam::Vec3;

/// Implements `Solid` for a type that can be indexed as a slice of solids.
macro_rules! list_of_solids {
    ($list:ty, $($declared:tt)*) => {
        #[inline_lanes]
        impl<$($declared)*> Solid for $list {
            const HAS_QUICK_TEST: bool = S::HAS_QUICK_TEST;

            fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
                let mut inside = Mask::constant(point.x.0, false);
                for solid in &self[..] {
                    inside |= solid.contains(point);
                }
                inside
            }

            fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
                for solid in &self[..] {
                    solid.obstruct(segment);
                }
            }

            fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
                self.quick_test(segment, &mut Resting::never(segment))
            }

            fn quick_test<L: Lanes>(&self, segment: &mut Segment<L>, resting: &mut Resting<L>) -> Mask<L> {
                let mut is_near = Mask::constant(segment.radius.0, false);
                for solid in &self[..] {
                    is_near |= solid.quick_test(segment, resting);
                }
                is_near
            }

            fn has_quick_test(&self) -> bool {
                self.iter().any(S::has_quick_test)
            }

            fn is_convex(&self) -> bool {
                matches!(&self[..], [only] if only.is_convex())
            }

            fn half_extent(&self) -> Vec3 {
                self.iter().fold(Vec3::ZERO, |largest, solid| largest.max(solid.half_extent()))
            }

            fn validate(&self) -> Result<(), Error> {
                self.iter().try_for_each(S::validate)
            }

            fn translate(&mut self, by: Vec3) {
                self.iter_mut().for_each(|solid| solid.translate(by));
            }
        }
    };
}

list_of_solids!([S; N], S: Solid, const N: usize);
// On the GPU, tuning the length of a `Vec` builds a new shader. `Solids` does not.
list_of_solids!(Vec<S>, S: Solid);

macro_rules! impl_tuple {
    ($($solid:ident $index:tt),*) => {
        #[inline_lanes]
        impl<$($solid: Solid),*> Solid for ($($solid,)*) {
            const HAS_QUICK_TEST: bool = $($solid::HAS_QUICK_TEST)||*;

            fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
                $(self.$index.contains(point))|*
            }

            fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
                $(self.$index.obstruct(segment);)*
            }

            fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
                self.quick_test(segment, &mut Resting::never(segment))
            }

            fn quick_test<L: Lanes>(&self, segment: &mut Segment<L>, resting: &mut Resting<L>) -> Mask<L> {
                $(self.$index.quick_test(segment, resting))|*
            }

            fn has_quick_test(&self) -> bool {
                $(self.$index.has_quick_test())||*
            }

            fn half_extent(&self) -> Vec3 {
                Vec3::ZERO$(.max(self.$index.half_extent()))*
            }

            fn validate(&self) -> Result<(), Error> {
                $(self.$index.validate()?;)*
                Ok(())
            }

            fn translate(&mut self, by: Vec3) {
                $(self.$index.translate(by);)*
            }
        }
    };
}

impl_tuple!(A 0, B 1);
impl_tuple!(A 0, B 1, C 2);
impl_tuple!(A 0, B 1, C 2, D 3);
