//! The menu bar, and the menu of an entry.

use super::action::Action;
use super::shortcuts::{self, EXPORT};
use super::theme::DIM;
use super::widgets::at_right;
use crate::edit::path::title;
use crate::platform::HAS_DISK;
use crate::project::presets::PRESETS;
use crate::workspace::command::Command::{self, *};
use crate::workspace::workspace::Workspace;
use egui::{Button, MenuBar, RichText, Ui};

pub fn show(ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.menu_button("File", |ui| {
            items(ui, workspace, actions, &[New, Open]);
            ui.separator();
            items(ui, workspace, actions, if HAS_DISK { &[Save, SaveAs] } else { &[Save, CopyLink] });
            if ui.add(Button::new("Export…").shortcut_text(ui.ctx().format_shortcut(&EXPORT))).clicked() {
                actions.push(Action::ShowExport);
            }
            if HAS_DISK {
                ui.separator();
                items(ui, workspace, actions, &[Quit]);
            }
        });
        ui.menu_button("Edit", |ui| {
            items(ui, workspace, actions, &[Undo, Redo]);
            ui.separator();
            for_selection(ui, workspace, actions);
        });
        ui.menu_button("Presets", |ui| {
            for (index, preset) in PRESETS.iter().enumerate() {
                actions.extend(ui.button(title(preset.name)).clicked().then_some(Action::Run(Preset(index))));
            }
        });
        at_right(ui, |ui| {
            let project = &workspace.project;
            let state = if project.is_unsaved() { "  •  unsaved" } else { "" };
            let name = ui.label(RichText::new(format!("{}{state}", project.name)).color(DIM));
            project.path.as_ref().map(|path| name.on_hover_text(path.display().to_string()));
        });
    });
}

pub fn for_selection(ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>) {
    items(ui, workspace, actions, &[Cut, Copy, Paste, Duplicate, Delete]);
    ui.separator();
    items(ui, workspace, actions, &[Switch, MoveUp, MoveDown]);
}

fn items(ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>, commands: &[Command]) {
    ui.set_min_width(190.0);
    for &command in commands {
        let (label, keys) = shortcuts::describe(command);
        let button = Button::new(label).shortcut_text(ui.ctx().format_shortcut(&keys));
        if ui.add_enabled(workspace.can_run(command), button).accessible_name(label).clicked() {
            actions.push(Action::Run(command));
        }
    }
}
