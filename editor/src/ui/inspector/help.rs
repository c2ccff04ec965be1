//! Tooltips, from the descriptions.

use crate::edit::path::title;
use crate::ui::controls::number::ends;
use egui::{RichText, Ui};
use motes::piece::{Description, Field, Limit, Notation, Unit};

pub fn field(ui: &mut Ui, field: &Field) {
    explain(ui, field.name, &field.doc);
    limits(ui, field);
}

fn limits(ui: &mut Ui, field: &Field) {
    let unit = match field.unit {
        Unit::Seconds => Some("In seconds.".into()),
        Unit::Degrees => Some("In degrees.".into()),
        Unit::Position | Unit::Anchored => Some("A position.".into()),
        _ => None,
    };
    let range = match (field.limit, ends(field)) {
        (Limit::Positive, _) => Some("Above 0.".into()),
        (Limit::Direction, _) => Some("A direction, of any length but 0.".into()),
        (_, (min, max)) if max.is_finite() => Some(format!("From {min} to {max}.")),
        (_, (min, _)) => min.is_finite().then(|| format!("{min} or more.")),
    };
    let facts = Vec::from_iter(unit.into_iter().chain(range));
    if !facts.is_empty() {
        ui.weak(facts.join(" "));
    }
}

/// A piece with one value has no row for it, so that is described too.
pub fn piece(ui: &mut Ui, piece: &Description) {
    explain(ui, &piece.name, &piece.doc);
    piece.fields.iter().filter(|_| piece.notation == Notation::Wrapped).for_each(|only| limits(ui, only));
}

fn explain(ui: &mut Ui, name: &str, doc: &str) {
    ui.label(RichText::new(title(name)).strong());
    if !doc.is_empty() {
        ui.label(doc.replace('`', ""));
    }
}
