//! The value of another part at a particle's birth, and at its death.

use crate::Part;
use crate::layout::key::{X0, X1};
use crate::layout::pose_action::PoseAction;

macro_rules! companion {
    ($(#[$doc:meta])* $name:ident, $digit:ident, $salt:literal, $records:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
        )]
        pub struct $name<T: Part>(pub T::Value);

        impl<T: Part> Default for $name<T> {
            fn default() -> Self {
                Self(T::default_value())
            }
        }

        #[crate::inline_lanes]
        impl<T: Part> Part for $name<T> {
            type Value = T::Value;
            type Key = ($digit, T::Key);
            const NAME: &'static str = stringify!($name);
            const KEY: u64 = T::KEY.rotate_left(7) ^ $salt;
            const RECORDS: Option<u64> = $records;
            const POSE: PoseAction = T::POSE;

            fn default_value() -> T::Value {
                T::default_value()
            }

            fn from_value(value: T::Value) -> Self {
                Self(value)
            }

            fn value(&self) -> T::Value {
                self.0
            }

            fn value_mut(&mut self) -> &mut T::Value {
                &mut self.0
            }
        }
    };
}

companion! {
    /// The value that the part `T` had at birth, after the emitter's transform and tint. The system sets it.
    Start, X0, 0x9e37_79b9_7f4a_7c15, Some(T::KEY)
}

companion! {
    /// The value that the part `T` should reach at death. Set it in the birth policy.
    End, X1, 0xc2b2_ae3d_27d4_eb4f, None
}
