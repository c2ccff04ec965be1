//! The names that effect files can use: stock ones, and those of the game.

pub(super) mod entry;
pub(super) mod family;
pub(super) mod registry;
mod stock;
