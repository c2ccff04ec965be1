//! A record or a list, which can be closed.

use super::form::{Form, indented};
use super::picker::add_button;
use super::{entry, help};
use crate::edit::edit::Edit;
use crate::edit::format::Node;
use crate::edit::{initial, path};
use crate::ui::action::Action;
use crate::ui::controls::control::is_leaf;
use crate::ui::theme::{ACCENT, DIM, ROW_HEIGHT, TEXT};
use crate::ui::widgets::{at_right, icon};
use egui::collapsing_header::CollapsingState;
use egui::{Button, Color32, Rect, RichText, Ui, vec2};
use motes::piece::{Data, Kind};

/// A longer list starts closed.
const LONG_LIST: usize = 24;

impl<'a> Form<'a> {
    pub(super) fn section(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let is_short = node.data.items().len() <= LONG_LIST;
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with("open"), is_short);
        if self.leads_to_revealed(node) {
            state.set_open(true);
        }
        let is_top = self.top_fields.contains(&node.path);
        if is_top {
            ui.separator();
        }
        let children = self.workspace.format.children(node);
        ui.horizontal(|ui| {
            let is_shown = !children.is_empty() && !node.is_off;
            self.heading(ui, node, &mut state, is_shown, if is_top { ACCENT } else { TEXT });
            at_right(ui, |ui| self.buttons(ui, node));
        });
        if state.is_open() && !node.is_off && !children.is_empty() {
            match node.kind {
                Kind::Record(_) if is_top => self.fields(ui, &node.path, children),
                Kind::Record(_) => indented(ui, |ui| self.fields(ui, &node.path, children)),
                _ => children.iter().for_each(|child| self.entry(ui, child)),
            }
        }
        state.store(ui.ctx());
    }

    /// A mesh has thousands of rows, so those that are out of sight only take their room.
    fn entry(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let row = Rect::from_min_size(ui.cursor().min, vec2(1.0, ROW_HEIGHT));
        if is_leaf(node.kind) && !ui.is_rect_visible(row) && !self.leads_to_revealed(node) {
            ui.allocate_space(row.size());
        } else {
            self.node(ui, node);
        }
    }

    fn heading(&mut self, ui: &mut Ui, node: &Node<'a>, state: &mut CollapsingState, has_body: bool, color: Color32) {
        let arrow = RichText::new(if state.is_open() && has_body { "⏷" } else { "⏵" }).color(DIM).size(10.0);
        let title = RichText::new(title(node)).color(if has_body { color } else { DIM });
        let name = format!("{} section {}", if state.is_open() { "Close" } else { "Open" }, path::label(&node.path));
        let heading = ui.add(Button::new((arrow, title)).frame(false)).accessible_name(name);
        if heading.clicked() {
            state.toggle(ui);
        }
        entry::context_menu(&heading.on_hover_ui(|ui| help::field(ui, node.field)), self.workspace, node, self.actions);
    }

    fn buttons(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let name = path::label(&node.path);
        let is_list = matches!(node.kind, Kind::List(_));
        if is_list {
            add_button(ui, &self.workspace.format, node, self.actions);
        } else if *node.data == Data::Null && icon(ui, "➕", &format!("Add {name}")).clicked() {
            self.actions.push(Action::Edit(Edit::Set(node.path.clone(), initial::field(node.field))));
            self.actions.push(Action::Reveal(node.path.clone()));
        }
        // The entries of an ordinary list have their own.
        let is_optional = node.field.default.as_ref().is_some_and(|default| *default == Data::Null || !is_list);
        if node.is_given && (is_optional || node.is_off) {
            let remove = icon(ui, "🗑", &format!("Remove {name}"));
            self.actions.extend(remove.clicked().then(|| Action::Edit(Edit::Remove(node.path.clone()))));
            entry::switch(ui, node, &title(node), self.actions);
        }
    }
}

/// The one value of a piece has no name of its own.
fn title(node: &Node<'_>) -> String {
    match (node.field.name, node.kind) {
        ("value", Kind::Record(_)) => "Settings".into(),
        ("value", _) => "List".into(),
        (name, _) => path::title(name),
    }
}
