//! Descriptions of affectors, from which effect files, their schema and an editor's controls all follow.

mod data;

pub use data::Data;
