//! The fields of the selected system or parameter, laid out from their descriptions.

mod card;
pub mod entry;
mod form;
mod help;
pub mod panel;
pub mod picker;
mod row;
mod section;
