//! The questions that stop everything else.

use super::export;
use super::widgets::at_right;
use crate::workspace::command::Command;
use crate::workspace::workspace::Workspace;
use egui::{Align2, Button, Color32, Context, Frame, Id, Key, Modal, Ui, vec2};

const EXPORT: &str = "Export";

pub fn show(context: &Context, workspace: &mut Workspace, shows_export: &mut bool) {
    if workspace.asking.is_some() {
        let answer = ask(context, "Choose a file", &["Cancel"], |ui| ui.label("The file dialog is open."));
        workspace.asking.take_if(|_| answer.is_some());
    } else if let Some((_, project)) = workspace.recovered.first() {
        let text = format!("The editor still has changes to {} that were never saved.", project.name);
        match ask(context, "Unsaved work was found", &["Restore", "Later", "Discard"], |ui| ui.label(text)) {
            Some("Restore") => workspace.restore(),
            Some("Discard") => workspace.discard_recovered(),
            Some(_) => workspace.recovered.clear(),
            None => {}
        }
    } else if workspace.leaving.is_some() {
        let text = format!("{} has changes that are not saved.", workspace.project.name);
        match ask(context, "Save the changes?", &["Save", "Cancel", "Don't save"], |ui| ui.label(text)) {
            Some("Save") => workspace.run(Command::Save),
            Some("Don't save") => workspace.leave_unsaved(),
            Some(_) => workspace.leaving = None,
            None => {}
        }
    } else if *shows_export {
        let answer = ask(context, EXPORT, &["Export", "Cancel"], |ui| export::settings(ui, workspace));
        *shows_export = answer.is_none();
        if answer == Some("Export") {
            workspace.ask_where_to_export();
        }
    }
    export::progress(context, workspace);
}

/// Returns the answer once one is chosen. Enter chooses the first, and Escape the second.
fn ask<T>(
    context: &Context,
    title: &str,
    answers: &[&'static str],
    body: impl FnOnce(&mut Ui) -> T,
) -> Option<&'static str> {
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let is_confirmed = !has_focus && context.input(|input| input.key_pressed(Key::Enter));
    let frame = Frame::popup(&context.global_style()).inner_margin(16);
    let mut modal = Modal::new(Id::unique(title)).frame(frame);
    if title == EXPORT {
        // The viewport shows what will be in the frame.
        let area = Modal::default_area(Id::unique(title)).anchor(Align2::RIGHT_CENTER, [-8.0, 0.0]);
        modal = modal.area(area).backdrop_color(Color32::from_black_alpha(40));
    }
    let shown = modal.show(context, |ui| {
        ui.set_width(336.0);
        ui.spacing_mut().item_spacing = vec2(6.0, 8.0);
        ui.heading(title);
        body(ui);
        ui.spacing_mut().button_padding = vec2(12.0, 4.0);
        let is_clicked = |ui: &mut Ui, answer| ui.add(Button::new(answer).selected(answer == answers[0])).clicked();
        ui.horizontal(|ui| at_right(ui, |ui| answers.iter().copied().filter(|&it| is_clicked(ui, it)).last())).inner
    });
    shown
        .inner
        .or(is_confirmed.then_some(answers[0]))
        .or(shown.should_close().then_some(*answers.get(1).unwrap_or(&answers[0])))
}
