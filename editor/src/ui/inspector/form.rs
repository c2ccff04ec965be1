//! Which fields are shown, and whether each is a row, a card or a section.

use crate::edit::format::Node;
use crate::edit::parameter::Declared;
use crate::edit::path;
use crate::ui::action::Action;
use crate::ui::controls::control::is_leaf;
use crate::ui::theme::{DIM, ERROR};
use crate::workspace::workspace::Workspace;
use egui::{Button, Frame, Margin, RichText, Stroke, Ui, UiBuilder};
use motes::piece::{Data, Kind};

/// A record with more fields than this shows only its first few and those that are set, until the rest are asked for.
const FEW_FIELDS: usize = 6;
const FIRST_FIELDS: usize = 3;

pub struct Form<'a> {
    pub workspace: &'a Workspace,
    pub declared: &'a [Declared],
    pub actions: &'a mut Vec<Action>,
    /// The paths of the fields that are inside no other.
    pub top_fields: Vec<String>,
    pub revealed: Option<String>,
    /// The path of what the error is about.
    pub wrong: Option<String>,
    pub open_curve: Option<&'a str>,
}

impl<'a> Form<'a> {
    /// The rows first, and then the sections. `holder` is the path of the record.
    pub fn fields(&mut self, ui: &mut Ui, holder: &str, fields: Vec<Node<'a>>) {
        let id = egui::Id::unique(("shows all fields", holder));
        let mut shows_all = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let is_rare = |index: usize, node: &Node<'_>| {
            let is_structure = is_section(node) && (*node.data != Data::Null || self.top_fields.contains(&node.path));
            fields.len() > FEW_FIELDS
                && index >= FIRST_FIELDS
                && !node.is_given
                && !is_structure
                && node.field.default.is_some()
        };
        let (rare, usual): (Vec<_>, Vec<_>) =
            fields.iter().enumerate().partition(|(index, node)| is_rare(*index, node));
        shows_all |= rare.iter().any(|(_, node)| self.leads_to_revealed(node));
        let shown =
            if shows_all { fields.iter().collect() } else { Vec::from_iter(usual.into_iter().map(|(_, node)| node)) };

        shown.iter().filter(|node| !is_section(node)).for_each(|node| self.node(ui, node));
        if !rare.is_empty() {
            let names = Vec::from_iter(rare.iter().map(|(_, node)| node.field.name.replace('_', " "))).join(", ");
            let text = if shows_all { "Fewer".into() } else { format!("More: {names}") };
            let more = Button::new(RichText::new(text).small().color(DIM)).frame_when_inactive(false).truncate();
            let name = format!("{} of {}", if shows_all { "Less" } else { "More" }, path::label(holder));
            shows_all ^= ui.add(more).accessible_name(name).clicked();
            ui.data_mut(|data| data.insert_temp(id, shows_all));
        }
        shown.iter().filter(|node| is_section(node)).for_each(|node| self.node(ui, node));
    }

    pub(super) fn node(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let builder = UiBuilder::new().scope_id(egui::Id::unique(("field", &node.path)));
        let shown = ui.scope_builder(builder, |ui| match node.kind {
            kind if is_leaf(kind) || (*node.data == Data::Null && !is_section(node)) => self.row(ui, node),
            Kind::Record(_) | Kind::Choice(..) | Kind::Piece(_) if node.is_listed() => self.card(ui, node),
            Kind::Choice(..) | Kind::Piece(_) => self.choice(ui, node),
            _ => self.section(ui, node),
        });
        if self.revealed.as_ref() == Some(&node.path) {
            shown.response.scroll_to_me(None);
        }
        if self.wrong.as_ref() == Some(&node.path) {
            ui.painter().rect_stroke(shown.response.rect, 4, Stroke::new(1.0, ERROR), egui::StrokeKind::Inside);
            ui.label(
                RichText::new(self.workspace.error.as_ref().map_or("", |error| error.cause())).small().color(ERROR),
            );
        }
    }

    pub(super) fn leads_to_revealed(&self, node: &Node<'_>) -> bool {
        self.revealed.as_ref().is_some_and(|revealed| path::is_within(revealed, &node.path))
    }
}

fn is_section(node: &Node<'_>) -> bool {
    match node.kind {
        Kind::Record(_) => true,
        Kind::List(item) => *node.data != Data::Null || !is_leaf(item),
        _ => false,
    }
}

pub(super) fn indented(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin { left: 10, ..Margin::ZERO }).show(ui, add);
}
