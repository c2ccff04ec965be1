//! Choosing the control for a kind of value.

use crate::edit::curve::Curve;
use crate::edit::format::Node;
use crate::edit::initial;
use crate::edit::numbers::Numbers;
use crate::edit::parameter::{Binding, Declared, sort_for};
use crate::ui::action::Action;
use crate::ui::curves::paint;
use crate::ui::theme::{ACCENT, ERROR, ROW_HEIGHT};
use crate::workspace::workspace::Workspace;
use egui::{Button, Checkbox, RichText, Stroke, StrokeKind, Ui};
use motes::piece::{Data, Kind};

/// What the controls of one field share.
pub struct Control<'a> {
    pub node: &'a Node<'a>,
    pub workspace: &'a Workspace,
    pub declared: &'a [Declared],
    pub actions: &'a mut Vec<Action>,
    /// The field that the curve editor has.
    pub open_curve: Option<&'a str>,
}

/// Whether one control edits all of it.
pub fn is_leaf(kind: &Kind) -> bool {
    match kind {
        Kind::Tuple(kinds) => kinds.len() <= 4 && kinds.iter().all(|kind| matches!(kind, Kind::Number | Kind::Count)),
        Kind::List(_) | Kind::Record(_) | Kind::Choice(..) | Kind::Piece(_) => false,
        _ => true,
    }
}

impl<'a> Control<'a> {
    /// `name` is what a screen reader calls it.
    pub fn value(&mut self, ui: &mut Ui, kind: &Kind, data: &Data, name: &str) -> Option<Data> {
        if let Some(binding) = Binding::read(data) {
            return self.binding(ui, kind, binding, name);
        }
        let floats = self.numbers(kind).read(data);
        match (kind, data, floats) {
            (Kind::Flag, &Data::Flag(mut flag), _) => {
                ui.add(Checkbox::without_text(&mut flag)).accessible_name(name).changed().then_some(flag.into())
            }
            (Kind::Number | Kind::Count, &Data::Number(number), _) => self.number(ui, kind, number, name),
            (Kind::Color, _, Some(color)) => self.color(ui, color, name),
            (Kind::Vector | Kind::FlatVector | Kind::Rotation, _, Some(floats)) => {
                self.vector(ui, kind, data, floats, name)
            }
            (Kind::Tuple(kinds), ..) if data.items().len() == kinds.len() => self.tuple(ui, kinds, data.items(), name),
            (Kind::Text | Kind::Grid(_), Data::Text(_) | Data::Name(_) | Data::Null, _) => self.text(ui, data, name),
            (Kind::Spread(kind), ..) => self.varied(ui, kind, data, name),
            (Kind::Curve(inner), ..) => match Curve::read(data, self.numbers(inner)) {
                Some(curve) => self.curve(ui, inner, &curve, name),
                None => self.malformed(ui, kind, name),
            },
            _ => self.malformed(ui, kind, name),
        }
    }

    /// Whether [`options`](Self::options) has anything for the field.
    pub fn has_options(&self) -> bool {
        let can_bind = self.node.takes_parameters && sort_for(self.node.kind).is_some();
        *self.node.data != Data::Null && (can_bind || matches!(self.node.kind, Kind::Spread(_)))
    }

    /// The entries of a menu that change how a value is given.
    pub fn options(&mut self, ui: &mut Ui, kind: &Kind, data: &Data) -> Option<Data> {
        match kind {
            _ if *data == Data::Null => None,
            Kind::Spread(kind) => self.varied_options(ui, kind, data),
            _ => self.binding_options(ui, kind, data),
        }
    }

    pub fn numbers<'k>(&self, kind: &'k Kind) -> Numbers<'k>
    where
        'a: 'k,
    {
        Numbers { declared: self.declared, kind, unit: self.node.field.unit, is_encoded: self.node.is_encoded }
    }

    /// A small picture, which opens the curve editor.
    fn curve(&mut self, ui: &mut Ui, kind: &Kind, curve: &Curve, name: &str) -> Option<Data> {
        let button = ui.add_sized([ui.available_width(), ROW_HEIGHT], Button::new("")).accessible_name(name);
        paint::thumbnail(&ui.painter_at(button.rect), button.rect, curve, self.numbers(kind));
        let is_open = self.open_curve == Some(&self.node.value_path);
        if is_open {
            ui.painter().rect_stroke(button.rect, 2, Stroke::new(1.0, ACCENT), StrokeKind::Outside);
        }
        if button.clicked() {
            self.actions.push(Action::EditCurve((!is_open).then(|| self.node.value_path.clone())));
        }
        None
    }

    fn malformed(&self, ui: &mut Ui, kind: &Kind, name: &str) -> Option<Data> {
        let replace = ui.add(Button::new(RichText::new("Replace").color(ERROR)).truncate());
        let replace = replace.accessible_name(format!("Replace {name}"));
        let replace = replace.on_hover_text("The file has something here that this control cannot show.");
        replace.clicked().then(|| initial::value(kind, self.node.field))
    }
}
