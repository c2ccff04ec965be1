//! A label with its control.

use super::form::{Form, indented};
use super::help;
use super::picker::choice_button;
use crate::edit::edit::Edit;
use crate::edit::format::Node;
use crate::edit::{initial, path};
use crate::ui::action::Action;
use crate::ui::controls::control::Control;
use crate::ui::menu;
use crate::ui::theme::{DIM, ROW_HEIGHT, TEXT};
use crate::ui::widgets::{at_right, column, icon};
use egui::{Button, Label, Popup, RichText, Ui};
use motes::piece::{Data, Kind};

/// From the left of the panel to the controls.
const LABEL_WIDTH: f32 = 158.0;

impl<'a> Form<'a> {
    pub(super) fn row(&mut self, ui: &mut Ui, node: &Node<'a>) {
        ui.horizontal_top(|ui| {
            label(ui, node);
            self.control(ui, node, false);
        });
    }

    /// A field that holds one of several names, with the values of that name below it.
    pub(super) fn choice(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let format = &self.workspace.format;
        ui.horizontal(|ui| {
            label(ui, node);
            choice_button(ui, format, node, self.actions);
            if is_removable(node)
                && at_right(ui, |ui| icon(ui, "⟲", &format!("Reset {}", path::label(&node.path)))).clicked()
            {
                self.actions.push(Action::Edit(Edit::Remove(node.path.clone())));
            }
        });
        let fields = format.children(node);
        if !fields.is_empty() {
            indented(ui, |ui| self.fields(ui, &node.path, fields));
        }
    }

    /// The control of a value, and its menu. If it `is_whole_card`, that has the card's commands too.
    pub(super) fn control(&mut self, ui: &mut Ui, node: &Node<'a>, is_whole_card: bool) {
        let name = path::label(&node.path);
        let Self { workspace, declared, open_curve, .. } = *self;
        let mut control = Control { node, workspace, declared, actions: self.actions, open_curve };
        let width = ui.available_width() - ROW_HEIGHT - 2.0 * ui.spacing().item_spacing.x;
        let shown = ui.vertical(|ui| {
            ui.set_width(width);
            if *node.data != Data::Null || matches!(node.kind, Kind::Text | Kind::Grid(_)) {
                return control.value(ui, node.kind, node.data, &name);
            }
            let set = ui.add(Button::new(RichText::new("Set…").color(DIM)).frame_when_inactive(false));
            set.accessible_name(&name).clicked().then(|| initial::field(node.field))
        });
        let mut changed = shown.inner;
        if is_whole_card || is_removable(node) || control.has_options() {
            Popup::menu(&icon(ui, "…", &format!("Options of {name}"))).show(|ui| {
                changed = control.options(ui, node.kind, node.data).or(changed.take());
                if is_whole_card {
                    control.has_options().then(|| ui.separator());
                    menu::for_selection(ui, workspace, control.actions);
                } else if is_removable(node) && ui.button(if node.is_entry() { "Remove" } else { "Reset" }).clicked() {
                    control.actions.push(Action::Edit(Edit::Remove(node.path.clone())));
                }
            });
        }
        self.actions.extend(changed.map(|data| Action::Edit(Edit::Set(node.value_path.clone(), data))));
    }
}

/// Controls line up, however far their labels are indented.
pub(super) fn label_width(ui: &Ui) -> f32 {
    (LABEL_WIDTH - (ui.cursor().left() - ui.clip_rect().left())).max(60.0)
}

fn label(ui: &mut Ui, node: &Node<'_>) {
    let text = match path::split_entry(&node.path) {
        Some((_, index)) => (index + 1).to_string(),
        None => path::title(node.field.name),
    };
    column(ui, label_width(ui), |ui| {
        let label = Label::new(RichText::new(text).color(if node.is_given { TEXT } else { DIM })).truncate();
        ui.add(label.show_tooltip_when_elided(false)).on_hover_ui(|ui| help::field(ui, node.field));
    });
}

fn is_removable(node: &Node<'_>) -> bool {
    if node.is_entry() { node.is_listed() } else { node.is_given && node.field.default.is_some() }
}
