//! Letting a named parameter stand for a value.

use super::control::Control;
use super::number::{add_plain, plain};
use crate::edit::edit::Edit;
use crate::edit::names::Named;
use crate::edit::parameter::{Binding, sort_for};
use crate::edit::{initial, path};
use crate::ui::action::Action;
use crate::ui::theme::{ACCENT, ROW_HEIGHT};
use egui::{Button, Popup, PopupCloseBehavior, Response, RichText, Ui};
use motes::piece::{Data, Kind};

impl Control<'_> {
    pub(super) fn binding(&mut self, ui: &mut Ui, kind: &Kind, old: Binding, name: &str) -> Option<Data> {
        let times = if old.times == 1.0 { String::new() } else { format!(" × {}", old.times as f32) };
        let plus = if old.plus == 0.0 { String::new() } else { format!(" {:+}", old.plus as f32) };
        let button = Button::new(RichText::new(format!("{}{times}{plus}", old.name)).color(ACCENT)).truncate();
        let button = ui.add_sized([ui.available_width(), ROW_HEIGHT], button).accessible_name(name);
        let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let mut new = old.clone();
            for (label, number) in [("Times", &mut new.times), ("Plus", &mut new.plus)] {
                if matches!(sort_for(kind), Some("number" | "vector")) {
                    ui.horizontal(|ui| {
                        add_plain(ui, plain(number).speed(0.01), label);
                        ui.label(label);
                    });
                }
            }
            let chosen = self.binding_options(ui, kind, &old.to_data()).inspect(|_| ui.close());
            chosen.or((new != old).then(|| new.to_data()))
        });
        menu?.inner
    }

    pub(super) fn context_menu(&mut self, response: &Response, kind: &Kind, data: &Data) -> Option<Data> {
        let has_menu = self.node.takes_parameters && sort_for(kind).is_some();
        has_menu.then(|| Popup::context_menu(response).show(|ui| self.binding_options(ui, kind, data)))??.inner
    }

    pub(super) fn binding_options(&mut self, ui: &mut Ui, kind: &Kind, data: &Data) -> Option<Data> {
        let sort = sort_for(kind).filter(|_| self.node.takes_parameters)?;
        let bound = Binding::read(data);
        let value = bound.as_ref().map_or(Some(data.clone()), |binding| binding.value(self.declared));
        let value = value.unwrap_or_else(|| initial::value(kind, self.node.field));
        let mut changed = None;
        for parameter in self.declared.iter().filter(|parameter| parameter.sort == sort) {
            let is_used = bound.as_ref().is_some_and(|binding| binding.name == parameter.name);
            if !is_used && ui.button(format!("Use “{}”", parameter.name)).clicked() {
                changed = Some(Binding::new(&parameter.name).to_data());
            }
        }
        if bound.is_some() {
            return ui.button("Use a fixed value").clicked().then_some(value).or(changed);
        }
        let is_turn_of_three = matches!(kind, Kind::Rotation) && value.as_number().is_none();
        if !is_turn_of_three && ui.button("Make it a parameter").on_hover_text("The game can then set it.").clicked() {
            changed = Some(self.declare(sort, value));
        }
        changed
    }

    /// Adds a parameter that is named after the field, and returns a use of it.
    fn declare(&mut self, sort: &str, default: Data) -> Data {
        let wanted = self.node.path.rsplit('.').next().and_then(|last| last.split('[').next()).unwrap_or(sort);
        let name = Named::Parameters.free_name(&self.workspace.format, self.workspace.project.document(), wanted);
        let declaration = Data::call(sort, [("name", name.as_str().into()), ("default", default)]);
        self.actions.push(Action::Edit(Edit::Insert(path::entry("parameters", self.declared.len()), declaration)));
        self.actions.push(Action::Select(self.workspace.selected.clone()));
        Binding::new(&name).to_data()
    }
}
