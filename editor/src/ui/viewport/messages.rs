//! Errors, warnings and notices, over the bottom of the picture.

use crate::ui::action::Action;
use crate::ui::theme::{DIM, ERROR, PANEL, TEXT, WARNING};
use crate::workspace::workspace::Workspace;
use egui::{Align, Button, Color32, Frame, Layout, Popup, Rect, RichText, ScrollArea, Ui, UiBuilder};
use motes::file::FileError;

const NOTICE_SECONDS: f32 = 4.0;
const ERROR_SECONDS: f32 = 15.0;

pub fn show(ui: &mut Ui, rect: Rect, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    workspace.notice.take_if(|notice| notice.age > if notice.is_error { ERROR_SECONDS } else { NOTICE_SECONDS });
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink(8.0)).layout(Layout::bottom_up(Align::Min)));
    ui.spacing_mut().button_padding = egui::vec2(8.0, 5.0);
    if let Some(error) = &workspace.error {
        problem(ui, error, ERROR, actions);
    }
    warnings(ui, &workspace.warnings, "", actions);
    warnings(ui, &workspace.import_warnings, " from the import", &mut Vec::new());
    if let Some(notice) = &workspace.notice
        && ui.add(message(&notice.text, if notice.is_error { ERROR } else { TEXT })).clicked()
    {
        workspace.notice = None;
    }
    if workspace.conflict.is_some() {
        conflict(ui, workspace);
    }
    if workspace.shows_overdraw {
        ui.label(RichText::new("Layers at each pixel: red at 8, yellow at 32, white at 128").color(DIM));
    }
    if workspace.player.is_catching_up() {
        ui.put(
            Rect::from_center_size(rect.right_top() + egui::vec2(-18.0, 18.0), egui::vec2(16.0, 16.0)),
            egui::Spinner::new(),
        );
    }
}

fn message(text: &str, color: Color32) -> Button<'static> {
    Button::new(RichText::new(text).color(color)).fill(PANEL).wrap()
}

/// A click leads to its field.
fn problem(ui: &mut Ui, problem: &FileError, color: Color32, actions: &mut Vec<Action>) {
    let text = problem.field().map_or(problem.cause().into(), |field| format!("{field}: {}", problem.cause()));
    if ui.add(message(&text, color)).clicked() {
        actions.extend(problem.field().map(|field| Action::Reveal(field.into())));
    }
}

fn warnings(ui: &mut Ui, warnings: &[FileError], origin: &str, actions: &mut Vec<Action>) {
    match warnings {
        [] => {}
        [only] if origin.is_empty() => problem(ui, only, WARNING, actions),
        _ => {
            let count = format!("{} warning{}{origin}", warnings.len(), if warnings.len() == 1 { "" } else { "s" });
            Popup::menu(&ui.add(message(&count, WARNING))).width(460.0).show(|ui| {
                ScrollArea::vertical()
                    .max_height(300.0)
                    .show(ui, |ui| warnings.iter().for_each(|it| problem(ui, it, WARNING, actions)));
            });
        }
    }
}

fn conflict(ui: &mut Ui, workspace: &mut Workspace) {
    Frame::new().fill(PANEL).corner_radius(3).inner_margin(6).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Another program has changed the file.").color(WARNING));
            if ui.button("Load it").on_hover_text("Undo brings back what is here now.").clicked() {
                workspace.take_theirs();
            }
            if ui.button("Keep mine").on_hover_text("The next save replaces the file.").clicked() {
                workspace.keep_mine();
            }
        });
    });
}
