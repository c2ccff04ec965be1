//! The options that shapes have in common.

/// Gives a shape `at` and `surface`, and `facing` if it has that field.
macro_rules! options {
    ($shape:ident $(, $facing:ident)?) => {
        impl $shape {
            /// The same shape, moved to `center`.
            pub fn at(self, center: glam::Vec3) -> Self {
                Self { center, ..self }
            }

            /// The same shape, with births only on its [`surface`](#structfield.surface).
            pub fn surface(self) -> Self {
                Self { surface: true, ..self }
            }

            $(
                /// The same shape, turned to face along `direction` instead of +y.
                pub fn $facing(self, direction: glam::Vec3) -> Self {
                    Self { $facing: direction, ..self }
                }
            )?
        }
    };
}
pub(super) use options;
