//! The parts that hold one ordinary value.

use crate::Part;
use glam::{Quat, Vec3, Vec4};

macro_rules! defaults {
    ($($part:ident)*) => {$(
        impl Default for $part {
            fn default() -> Self {
                Self(Self::default_value())
            }
        }
    )*};
}
pub(super) use defaults;

defaults!(Pos Vel Acc Mass Color Fade Size Scale Rotation Spin Orientation AngularVel Frame);
defaults!(Id Seed Owner PrevPos Anchor);

/// Where the particle is, in world units.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = point)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos(pub Vec3);

/// Velocity, in units per second.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = vector)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vel(pub Vec3);

/// The particle's own acceleration, in units per second squared.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = vector)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Acc(pub Vec3);

/// The particle's mass. Forces and wind move a heavier particle less. The default is 1.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(default = 1.0)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mass(pub f32);

/// Linear red, green and blue, which may be above 1, and straight alpha. The default is opaque white.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(default = Vec4::ONE)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Color(pub Vec4);

/// The alpha that the particle loses per second. The affector [`Fading`](crate::affect::Fading) subtracts it.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fade(pub f32);

/// The side length of the particle's quad, or the scale of its mesh. The default is 1.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(default = 1.0, pose = size)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size(pub f32);

/// A non-uniform size, which multiplies [`Size`] along each of the particle's own axes.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(default = Vec3::ONE, pose = scale)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scale(pub Vec3);

/// A quad's rotation in its own plane, in radians anticlockwise.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = angle)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rotation(pub f32);

/// How fast [`Rotation`] changes, in radians per second.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = spin)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spin(pub f32);

/// A mesh's rotation in 3D.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = orientation)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Orientation(pub Quat);

/// How fast [`Orientation`] changes. The direction is the axis in world space, and the length is in radians per second.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = axis)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AngularVel(pub Vec3);

/// The cell of a flipbook. The fractional part blends towards the next cell.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame(pub f32);

/// The particle's birth number in its system, which wraps at 2³². The system sets it, and a rebirth keeps it.
///
/// It gives a draw order that does not flicker, and random numbers that stay with the particle.
#[derive(Part, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Id(pub u32);

/// The key of the particle's random numbers, in place of its [`Id`]. The system sets it, and a rebirth keeps it.
///
/// With this part, an emitter that has its own [seed](crate::emit::Emitter::seed) gives the same particles whatever the
/// other emitters do. The child of a link gets one from its parent's, if that has this part too. For any other
/// particle, it is the birth number.
///
/// In a layout with this part, a birth policy can read [`Owner`].
#[derive(Part, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seed(pub u32);

/// The emitter that spawned the particle, or 0 for none. The system sets it.
///
/// With this part, each emitter can work in local space, and can pause, clear and finish independently of the others.
#[derive(Part, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Owner(pub u32);

/// Where the particle was before the last step. The system sets it.
///
/// With this part, drawing between fixed steps is exact. Without it, the previous position is estimated from [`Vel`].
/// That estimate is wrong just after a bounce, and for the particles of an emitter that is paused or has a time scale.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = point)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PrevPos(pub Vec3);

/// The emitter's position when the particle was born. The system sets it.
///
/// With this part, the centres of forces are relative to that position. For example, each emitter has its own vortex.
#[derive(Part, Clone, Copy, Debug, PartialEq)]
#[part(pose = point)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Anchor(pub Vec3);
