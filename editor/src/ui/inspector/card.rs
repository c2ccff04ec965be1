//! A piece, an emitter or another entry that has fields.

use super::form::Form;
use super::row::label_width;
use super::{entry, help};
use crate::edit::format::Node;
use crate::ui::action::Action;
use crate::ui::controls::control::is_leaf;
use crate::ui::menu;
use crate::ui::theme::{ACCENT, CARD, DIM, PANEL, ROW_HEIGHT};
use crate::ui::widgets::{column, icon};
use egui::{Color32, Frame, Label, Margin, Popup, RichText, Sense, Ui, UiBuilder};
use motes::piece::Notation;

impl<'a> Form<'a> {
    pub(super) fn card(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let format = &self.workspace.format;
        let title = entry::title(node);
        let mut fields = format.children(node);
        let is_wrapped = format.chosen(node).is_some_and(|(description, _)| description.notation == Notation::Wrapped);
        let only = fields.pop_if(|only| is_wrapped && is_leaf(only.kind));

        let is_selected = self.workspace.selected == node.path;
        let is_inside_another = node.path.matches('[').count() > 2;
        let frame = Frame::new()
            .fill(if is_inside_another { PANEL } else { CARD })
            .stroke((1.0, if is_selected { ACCENT.gamma_multiply(0.7) } else { Color32::TRANSPARENT }))
            .corner_radius(4)
            .inner_margin(Margin::symmetric(4, 3));
        let card = ui.scope_builder(UiBuilder::new().sense(Sense::click_and_drag()), |ui| {
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_top(|ui| self.card_header(ui, node, &title, only.as_ref()));
                if !node.is_off {
                    self.fields(ui, &node.path, fields);
                }
            });
        });

        // Touching any of its controls selects it, which shows its handles. A card inside it has been drawn already.
        let is_inner_selected = self.actions.iter().any(|action| matches!(action, Action::Select(_)));
        if ui.input(|input| input.pointer.any_pressed()) && card.response.contains_pointer() && !is_inner_selected {
            self.actions.push(Action::Select(node.path.clone()));
        }
        entry::interact(ui, &card.response, &title, self.workspace, node, self.actions);
    }

    /// A piece with `only` one value has it beside its title.
    fn card_header(&mut self, ui: &mut Ui, node: &Node<'a>, title: &str, only: Option<&Node<'a>>) {
        let room = ui.available_width() - ROW_HEIGHT - 2.0 * ui.spacing().item_spacing.x;
        column(ui, if only.is_some() { label_width(ui) } else { room }, |ui| {
            entry::switch(ui, node, title, self.actions);
            let label = Label::new(RichText::new(title).color(if node.is_off { DIM } else { Color32::WHITE }));
            let label = ui.add(label.truncate().show_tooltip_when_elided(false));
            if let Some((description, _)) = self.workspace.format.chosen(node) {
                label.on_hover_ui(|ui| help::piece(ui, description));
            }
        });
        match only {
            Some(only) => self.control(ui, only, true),
            None => {
                let button = icon(ui, "…", &format!("Options of {title}"));
                Popup::menu(&button).show(|ui| menu::for_selection(ui, self.workspace, self.actions));
            }
        }
    }
}
