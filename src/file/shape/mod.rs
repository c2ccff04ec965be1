//! Checking that a file's data has the shapes that its descriptions allow, and giving it one spelling.

pub(super) mod checker;
mod names;
pub(super) mod switched_off;
mod values;
pub(super) mod whole;
