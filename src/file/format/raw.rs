//! Values that stay as data when a file is read, because they are read again whenever a named parameter changes.

use crate::piece::{Argument, Data, Kind, Policy, Reading};

macro_rules! raw {
    ($($(#[$doc:meta])* $name:ident: $kind:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(pub Data);

        impl Argument for $name {
            fn kind() -> Kind {
                $kind
            }

            fn read(data: &Data, _: &Reading<'_>) -> Self {
                Self(data.clone())
            }
        }
    )*};
}

raw! {
    BirthPiece: Kind::Piece(Policy::Birth);
    UpdatePiece: Kind::Piece(Policy::Update);
    /// The only field outside a piece that can be a named parameter.
    Throttle: Kind::Number;
}
