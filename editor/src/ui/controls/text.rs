//! Texts, and the names of files, systems and what the game has registered.

use super::control::Control;
use crate::edit::edit::Edit;
use crate::edit::names::Named;
use crate::platform::Request;
use crate::project::assets::{file_name, is_grid, is_image};
use crate::project::presets::IMAGES;
use crate::ui::action::Action;
use crate::ui::theme::{DIM, ROW_HEIGHT, TEXT};
use egui::text::CCursorRange;
use egui::{Align2, Button, Key, Popup, RichText, TextEdit, Ui};
use motes::piece::{Data, Kind, Referent};

/// What is in a text box that has the focus.
#[derive(Clone, Default)]
struct Draft {
    /// The text that it started from.
    original: String,
    typed: String,
    pass: u64,
}

/// A text box that gives its text when the user has finished. Escape leaves the old one.
pub fn committed(ui: &mut Ui, old: &str, name: &str) -> Option<String> {
    let id = ui.scope_id().with(("typed", name));
    let pass = ui.ctx().cumulative_pass_nr();
    // Another system or another file may have come to the same path.
    let draft =
        ui.data_mut(|data| data.remove_temp::<Draft>(id)).filter(|it| it.original == old && it.pass + 1 == pass);
    let mut typed = draft.map_or(old.into(), |draft| draft.typed);
    let text_box = TextEdit::singleline(&mut typed).id(id).desired_width(ui.available_width());
    let mut output = text_box.align(Align2::LEFT_CENTER).show(ui);
    let response = (*output.response).clone().accessible_name(name);
    if response.gained_focus() {
        output.state.cursor.set_char_range(Some(CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), id);
    }
    // egui keeps the focus through a drag elsewhere, which can change the selection.
    if ui.input(|input| input.pointer.any_pressed()) && !response.contains_pointer() {
        response.surrender_focus();
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, Draft { original: old.into(), typed, pass }));
        return None;
    }
    (typed != old && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(typed)
}

impl Control<'_> {
    pub(super) fn text(&mut self, ui: &mut Ui, data: &Data, name: &str) -> Option<Data> {
        let current = data.as_word();
        let is_file = matches!(self.node.kind, Kind::Grid(_)) || self.node.field.refers_to == Some(Referent::Image);
        let Some(names) = self.known_names() else {
            let typed = committed(ui, current.unwrap_or_default(), name)?;
            if typed.is_empty() && self.node.field.default.is_some() {
                self.actions.push(Action::Edit(Edit::Remove(self.node.path.clone())));
                return None;
            }
            return Some(Data::Text(typed));
        };
        let shown = RichText::new(current.map_or("None", file_name)).color(if current.is_some() { TEXT } else { DIM });
        let button = Button::new(shown).right_text("⏷").truncate();
        let button = ui.add_sized([ui.available_width(), ROW_HEIGHT], button).accessible_name(name);
        let menu = Popup::menu(&button).show(|ui| {
            if is_file && ui.button("Choose a file…").clicked() {
                self.actions.push(Action::Ask(Request::Asset(self.node.value_path.clone())));
            } else if !is_file && names.is_empty() {
                ui.weak("The game has registered none.");
            }
            let clicked =
                names.into_iter().filter(|known| ui.selectable_label(current == Some(known), known).clicked());
            clicked.last().map(Data::Text)
        });
        menu?.inner
    }

    /// What it can name. It is `None` for free text.
    fn known_names(&self) -> Option<Vec<String>> {
        let (format, project) = (&self.workspace.format, &self.workspace.project);
        let files = |fits: fn(&std::path::Path) -> bool| {
            let mut names = project.asset_names(format);
            names.extend(project.held().keys().cloned().chain(IMAGES.iter().map(|(name, _)| name.to_string())));
            names.into_iter().filter(|name| fits(name.as_ref())).collect()
        };
        Some(match self.node.field.refers_to {
            None if matches!(self.node.kind, Kind::Grid(_)) => files(is_grid),
            None => return None,
            Some(Referent::Image) => files(is_image),
            Some(Referent::System) => Named::Systems.names(format, project.document()),
            Some(registered) => format.registry.names(registered).into_iter().map(String::from).collect(),
        })
    }
}
