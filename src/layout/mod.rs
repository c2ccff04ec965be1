//! Parts, the layouts made of them, and batches of particles held in lanes.

pub(crate) mod access;
pub(crate) mod batch;
pub(crate) mod column_set;
pub(crate) mod columns;
pub(crate) mod field;
pub(crate) mod key;
pub(crate) mod list;
mod list_particle;
pub(crate) mod part;
pub(crate) mod particle;
pub(crate) mod pose_action;
pub(crate) mod slots;
pub(crate) mod step_values;
pub(crate) mod table;
mod value;

pub use list::{Cons, Nil};
pub(crate) use part::{WideOf, own_part};
pub use value::{Interpolate, Value};
