//! Room for a lane value of any type that a part can hold.
#![allow(missing_docs, missing_debug_implementations)]

use super::{Float, Float2, Float3, Float4, FloatQuat, Lanes, Uint};

/// A [`Life`](crate::parts::Life) for each particle.
#[derive(Clone, Copy)]
pub struct WideLife<L: Lanes> {
    /// The seconds since birth.
    pub age: Float<L>,
    /// The age at which it dies.
    pub lifetime: Float<L>,
}

/// A [`Color8`](crate::parts::Color8) for each particle, with red in the lowest byte.
#[derive(Clone, Copy)]
pub struct WideColor8<L: Lanes>(pub Uint<L>);

/// The value that `get_mut` lends out, in a layout whose parts are not held in registers.
#[derive(Clone, Copy)]
pub enum Borrowed<L: Lanes> {
    Nothing,
    Uint(Uint<L>),
    Float(Float<L>),
    Float2(Float2<L>),
    Float3(Float3<L>),
    Float4(Float4<L>),
    FloatQuat(FloatQuat<L>),
    WideLife(WideLife<L>),
    WideColor8(WideColor8<L>),
}

/// Implements `Value::lend` and `Value::lent` for the value whose lane type is `$wide`.
macro_rules! lend {
    ($wide:ident) => {
        #[inline(always)]
        fn lend<L: Lanes>(place: &mut $crate::lanes::borrowed::Borrowed<L>, value: $wide<L>) -> &mut $wide<L> {
            *place = $crate::lanes::borrowed::Borrowed::$wide(value);
            let $crate::lanes::borrowed::Borrowed::$wide(value) = place else { unreachable!() };
            value
        }

        #[inline(always)]
        fn lent<L: Lanes>(place: &$crate::lanes::borrowed::Borrowed<L>) -> Option<$wide<L>> {
            if let $crate::lanes::borrowed::Borrowed::$wide(value) = *place { Some(value) } else { None }
        }
    };
}
pub(crate) use lend;
