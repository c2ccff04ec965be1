//! Parts, the layouts made of them, and batches of particles held in lanes.

pub(crate) mod access;
pub(crate) mod batch;
pub(crate) mod column_map;
pub(crate) mod column_set;
pub(crate) mod columns;
mod dynamic;
mod dynamic_slots;
pub(crate) mod field;
pub(crate) mod key;
mod layout;
pub(crate) mod list;
mod list_particle;
pub(crate) mod part;
pub(crate) mod particle;
pub(crate) mod pose_action;
pub(crate) mod prefetch;
pub(crate) mod slots;
pub(crate) mod step_slots;
pub(crate) mod step_values;
pub(crate) mod table;
mod value;

pub use dynamic::Dynamic;
#[cfg(feature = "gpu")]
pub(crate) use layout::ErasedLayout;
pub(crate) use layout::Layout;
pub use list::{Cons, Nil};
pub(crate) use part::{WideOf, own_part};
pub use value::{Interpolate, Value};
