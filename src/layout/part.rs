//! One named value that each particle has.

use super::Value;
use super::key::Key;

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
