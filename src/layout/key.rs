//! Type-level identities of parts.
//!
//! Stable Rust cannot say "these two types differ", so each part has a tree of hex digits that the trait solver
//! compares. This is why `Has<Part>` needs no index parameter.
#![allow(missing_docs, missing_debug_implementations)]

pub struct Yes;
pub struct No;

pub trait Key: 'static {}
pub trait Digit: Key {}
impl<A: Key, B: Key> Key for (A, B) {}

pub trait Same<Other> {
    type Answer;
}

/// Compares the second halves only if the first were the same. Most comparisons stop at one digit.
pub trait AndSame<A, B> {
    type Answer;
}

impl<A: Same<B>, B> AndSame<A, B> for Yes {
    type Answer = A::Answer;
}

impl<A, B> AndSame<A, B> for No {
    type Answer = No;
}

impl<A: Same<C, Answer: AndSame<B, D>>, B, C, D> Same<(C, D)> for (A, B) {
    type Answer = <A::Answer as AndSame<B, D>>::Answer;
}

impl<A, B, D: Digit> Same<D> for (A, B) {
    type Answer = No;
}

macro_rules! digits {
    () => {};
    ($digit:ident $($other:ident)*) => {
        pub struct $digit;
        impl Key for $digit {}
        impl Digit for $digit {}
        impl Same<$digit> for $digit { type Answer = Yes; }
        impl<A, B> Same<(A, B)> for $digit { type Answer = No; }
        $(
            impl Same<$other> for $digit { type Answer = No; }
            impl Same<$digit> for $other { type Answer = No; }
        )*
        digits!($($other)*);
    };
}

digits!(X0 X1 X2 X3 X4 X5 X6 X7 X8 X9 XA XB XC XD XE XF);
