//! Parts, the layouts made of them, and batches of particles held in lanes.

pub(crate) mod batch;
pub(crate) mod column_set;
pub(crate) mod columns;
pub(crate) mod field;
pub(crate) mod key;
pub(crate) mod list;
pub(crate) mod part;
pub(crate) mod particle;
pub(crate) mod slots;
pub(crate) mod table;
mod value;

pub use list::{Cons, Nil};
pub(crate) use part::own_part;
pub(crate) use value::WideOf;
pub use value::{Interpolate, Value};
