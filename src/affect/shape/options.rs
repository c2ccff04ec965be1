//! The options that shapes have in common.

/// Gives a shape `at` and `surface`, and `facing` if it has that field.
macro_rules! options {
    ($shape:ident, $place:ident $(, $facing:ident)?) => {
        impl $shape {
            #[doc = concat!("The same shape, with its `", stringify!($place), "` moved.")]
            pub fn at(self, $place: impl Into<glam::Vec3>) -> Self {
                Self { $place: $place.into(), ..self }
            }

            /// The same shape, with births only on its [`surface`](#structfield.surface).
            pub fn surface(self) -> Self {
                Self { surface: true, ..self }
            }

            $(
                /// The same shape, turned to face along `direction` instead of +y.
                pub fn $facing(self, direction: impl Into<glam::Vec3>) -> Self {
                    Self { $facing: direction.into(), ..self }
                }
            )?
        }
    };
}
pub(super) use options;
