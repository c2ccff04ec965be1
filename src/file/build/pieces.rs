//! The affectors that a file can name, and the two layouts that it runs on.
//!
//! Every piece is compiled for each layout that can take it, so there are only two. Unused columns still cost
//! time at birth and death, so an effect uses [`Plain`] if that is enough: see `benches/file.rs`.
//! Its update is [`Fused`](super::fused::Fused).

use super::solids::Solids;
use crate::affect::affector::Runner;
use crate::affect::animate::clamp_color::{ClampColor, ClampColors};
use crate::affect::birth::face_velocity::FaceVelocity;
use crate::affect::birth::min_size::MinSize;
use crate::affect::birth::wide_fan::WideFan;
use crate::affect::force::spiral::Spiral;
use crate::affect::force::varied_swirl::VariedSwirl;
use crate::affect::kernel::Kernel;
use crate::affect::*;
use crate::parts::*;
use crate::{Affector, Batch, Error, Lanes, Parts};
use glam::Vec3;

/// It needs `Id`. Without it, a flat burst would be drawn in storage order, which changes with each death.
/// Only a pose sets its `Rotation` and `Scale`.
pub(crate) type Plain = Parts![Pos, Vel, Life, Color, Size, Start<Size>, Rotation, Scale, Id];

#[rustfmt::skip]
pub(crate) type Full = Parts![
    Pos, Vel, Life, Color, Size, Start<Size>, End<Size>, Start<Color>, End<Color>,
    Rotation, Start<Rotation>, End<Rotation>, Spin, Frame, Scale, Mass, Anchor, Id, Owner, PrevPos,
];

/// An enum of affectors that is itself an affector of `$layout`.
macro_rules! choice {
    ($name:ident for $layout:ty { $($variant:ident($piece:ty),)* }) => {
        #[derive(Clone)]
        #[allow(clippy::large_enum_variant, reason = "a chain has few pieces, and reads them once a tile")]
        pub(crate) enum $name {
            $($variant($piece),)*
        }

        $(impl From<$piece> for $name {
            fn from(piece: $piece) -> Self {
                Self::$variant(piece)
            }
        })*

        impl<On> Affector<$layout, On> for $name {
            fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<$layout, L>) {
                match self {
                    $(Self::$variant(piece) => piece.apply(p),)*
                }
            }

            fn check(&self) -> Result<(), Error> {
                match self {
                    $(Self::$variant(piece) => Affector::<$layout, On>::check(piece),)*
                }
            }

            fn shift_origin(&mut self, origin: Vec3) {
                match self {
                    $(Self::$variant(piece) => Affector::<$layout, On>::shift_origin(piece, origin),)*
                }
            }

            #[inline(always)]
            fn fuse_after<'a, K: Kernel<$layout, On>, R: Runner<$layout, On>>(
                &'a self,
                pending: K,
                runner: &mut R,
            ) -> impl Kernel<$layout, On> + use<'a, On, K, R> {
                runner.run_kernel(pending);
                match self {
                    $(Self::$variant(piece) => runner.run_unfused(piece),)*
                }
            }
        }
    };
}

/// Declares one enum for each layout, and the conversion from the full enum to the plain enum.
macro_rules! pieces {
    ($plain:ident { $($shared:ident($shared_piece:ty),)* } $full:ident { $($own:tt)* }) => {
        choice!($plain for Plain { $($shared($shared_piece),)* });
        choice!($full for Full { $($shared($shared_piece),)* $($own)* });

        impl $full {
            pub(crate) fn plain(&self) -> Option<$plain> {
                match self {
                    $(Self::$shared(piece) => Some(Clone::clone(piece).into()),)*
                    _ => None,
                }
            }
        }
    };
}

pieces! {
    PlainBirth {
        Point(Point),
        Cuboid(Cuboid),
        Sphere(Sphere),
        Disc(Disc),
        Velocity(Set<Vel>),
        Spray(Spray),
        Fan(WideFan),
        Radial(Radial),
        InheritVelocity(InheritVelocity),
        Lifetime(Lifetime),
        Color(Set<Color>),
        Size(Set<Size>),
    }
    BirthPiece {
        Line(Line),
        Hemisphere(Hemisphere),
        Cylinder(Cylinder),
        Cone(Cone),
        Mesh(MeshSurface),
        AlongNormal(AlongNormal),
        EndColor(Set<End<Color>>),
        EndSize(Set<End<Size>>),
        Scale(Set<Scale>),
        Rotation(Set<Rotation>),
        EndRotation(Set<End<Rotation>>),
        Spin(Set<Spin>),
        Frame(Set<Frame>),
        Mass(Set<Mass>),
        FaceVelocity(FaceVelocity),
        MinSize(MinSize),
        ClampColors(ClampColors),
    }
}

choice! {
    UpdatePiece for Full {
        Gravity(Gravity),
        Wind(Wind),
        Drag(Drag),
        Advance(Advance),
        ColorOverLife(OverLife<Color>),
        SizeOverLife(OverLife<Size>),
        SizeFactorOverLife(ScaleOverLife<Size>),
        Force(Force),
        Attractor(Attractor),
        Swirl(Swirl),
        VariedSwirl(VariedSwirl),
        Vortex(Vortex),
        CurlNoise(CurlNoise),
        SpeedLimit(SpeedLimit),
        Orbit(Orbit),
        Approach(Approach),
        Spiral(Spiral),
        Collide(Collide<Solids>),
        Kill(Kill<Solids>),
        Wrap(Wrap),
        ColorFactorOverLife(ScaleOverLife<Color>),
        ColorOverSpeed(OverSpeed<Color>),
        ColorToEnd(StartToEnd<Color>),
        ClampColor(ClampColor),
        SizeFactorOverSpeed(ScaleOverSpeed<Size>),
        SizeToEnd(StartToEnd<Size>),
        Spinning(Spinning),
        RotationToEnd(StartToEnd<Rotation>),
        Flipbook(Flipbook),
        FrameOverLife(OverLife<Frame>),
    }
}
