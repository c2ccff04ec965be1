//! What a widget asks for. It is done after the frame's widgets, which all see the same document.

use crate::edit::edit::Edit;
use crate::platform::Request;
use crate::workspace::command::Command;

pub enum Action {
    Edit(Edit),
    Run(Command),
    Paste(String),
    Select(String),
    /// Selects the entry that holds this field, and scrolls to the field.
    Reveal(String),
    /// Opens the curve editor on this field, or closes it.
    EditCurve(Option<String>),
    Ask(Request),
    ShowExport,
    /// Shows a parameter at a value, or at its default again.
    Try(String, Option<f32>),
    Hide(String),
    Solo(String),
}
