//! Shared by the affectors that are generic over a part.

/// Implements `Clone`, `Debug` and `PartialEq`. The derives would require those traits of the part, which is not
/// stored.
macro_rules! plain_data {
    ($name:ident { $($field:tt),* }) => {
        impl<T: $crate::Part> Clone for $name<T> {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }
        }

        impl<T: $crate::Part> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&*
            }
        }

        impl<T: $crate::Part> std::fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_tuple(&format!("{}<{}>", stringify!($name), T::NAME))$(.field(&self.$field))*.finish()
            }
        }
    };
}
pub(super) use plain_data;
