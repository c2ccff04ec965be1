//! One named value that each particle has.

use super::Value;
use super::key::Key;
use super::pose_action::PoseAction;

/// One named value that each particle has. Derive it on a struct that holds one [`Value`].
///
/// ```
/// use motes::prelude::*;
///
/// #[derive(Part)]
/// #[part(default = 20.0)] // without this, the default is zero
/// struct Heat(f32);
///
/// assert_eq!(Heat::default_value(), 20.0);
/// ```
///
/// A part that has a place, a direction or a length says how a [`Pose`](crate::emit::Pose) acts on it:
/// `#[part(pose = vector)]`. Without that, a pose leaves it unchanged.
///
/// | `pose =` | Holds | A pose | Like |
/// |---|---|---|---|
/// | `point` | `Vec3` | Scales, turns and moves it. `shift_origin` moves it too | `Pos` |
/// | `vector` | `Vec3` | Scales and turns it | `Vel` |
/// | `direction` | `Vec3` | Points it as it would a vector, and keeps its length | |
/// | `normal` | `Vec3` | Keeps it at right angles to its surface, and keeps its length | |
/// | `axis` | `Vec3` | Turns it. A mirror reverses the rotation about it | `AngularVel` |
/// | `orientation` | `Quat` | Turns it | `Orientation` |
/// | `angle` | `f32` | Adds its own angle about z. A mirror negates it first | `Rotation` |
/// | `spin` | `f32` | Negates it in a mirror | `Spin` |
/// | `size` | `f32` | Multiplies it by the median of its three scales | `Size` |
/// | `scale` | `Vec3` | Negates one side in a mirror | `Scale` |
///
/// Only the derive implements this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a part",
    label = "not a part",
    note = "wrap the value in a part of its own: `#[derive(Part)] struct Heat(f32);`"
)]
pub trait Part: Sized + Send + Sync + 'static {
    /// The type of its value.
    type Value: Value;
    /// Its name in messages and shaders.
    const NAME: &'static str;

    /// What a newborn holds before the birth policy runs.
    fn default_value() -> Self::Value;
    /// Wraps a value.
    fn from_value(value: Self::Value) -> Self;
    /// The value.
    fn value(&self) -> Self::Value;
    /// The value, for writing.
    fn value_mut(&mut self) -> &mut Self::Value;

    /// Its identity, for the trait solver and for constants.
    #[doc(hidden)]
    type Key: Key;
    #[doc(hidden)]
    const KEY: u64;
    /// The key of another part. This part copies that part's value at the end of birth.
    #[doc(hidden)]
    const RECORDS: Option<u64> = None;
    #[doc(hidden)]
    const POSE: PoseAction = PoseAction::None;
}

/// The value of the part `T` in lanes.
pub(crate) type WideOf<T, L> = <<T as Part>::Value as Value>::Wide<L>;

/// Implements `Part` for a stock type that is its own `Value`.
macro_rules! own_part {
    ($name:ident, $digits:ty, $key:literal, $default:expr) => {
        impl Default for $name {
            fn default() -> Self {
                $default
            }
        }

        #[crate::inline_lanes]
        impl crate::Part for $name {
            type Value = Self;
            type Key = $digits;
            const NAME: &'static str = stringify!($name);
            const KEY: u64 = $key;

            fn default_value() -> Self {
                $default
            }

            fn from_value(value: Self) -> Self {
                value
            }

            fn value(&self) -> Self {
                *self
            }

            fn value_mut(&mut self) -> &mut Self {
                self
            }
        }
    };
}
pub(crate) use own_part;
