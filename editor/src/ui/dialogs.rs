//! The questions that stop everything else.

use super::theme::DIM;
use super::widgets::{at_right, column};
use crate::export::{Product, Settings};
use crate::workspace::command::Command;
use crate::workspace::workspace::Workspace;
use egui::{Context, DragValue, Id, Modal, ProgressBar, RichText, Ui};

pub fn show(context: &Context, workspace: &mut Workspace, shows_export: &mut bool) {
    if !workspace.recovered.is_empty() {
        if modal(context, "Unsaved work was found", |ui| recovery(ui, workspace)) {
            workspace.recovered.clear();
        }
    } else if workspace.leaving.is_some() {
        if modal(context, "Save the changes?", |ui| unsaved(ui, workspace)) {
            workspace.leaving = None;
        }
    } else if *shows_export && modal(context, "Export", |ui| export(ui, workspace)) {
        *shows_export = false;
    }
    if let Some(export) = &workspace.export {
        let mut is_cancelled = false;
        let window = egui::Window::new("Exporting").collapsible(false).resizable(false).title_bar(false);
        window.anchor(egui::Align2::CENTER_TOP, [0.0, 64.0]).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.add(ProgressBar::new(export.progress()).desired_width(220.0).text("Exporting"));
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        workspace.export.take_if(|_| is_cancelled);
    }
}

/// Returns whether it has been closed.
fn modal(context: &Context, title: &str, add: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(380.0);
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 8.0);
        ui.heading(title);
        add(ui);
    });
    shown.should_close()
}

/// The first is at the right. Returns the label of the one that is clicked.
fn buttons(ui: &mut Ui, labels: &[&'static str]) -> Option<&'static str> {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 4.0);
        let button = |ui: &mut Ui, label| ui.add(egui::Button::new(label).selected(label == labels[0])).clicked();
        at_right(ui, |ui| labels.iter().copied().filter(|label| button(ui, *label)).last())
    });
    row.inner
}

fn recovery(ui: &mut Ui, workspace: &mut Workspace) {
    ui.label(format!("The editor still has changes to {} that were never saved.", workspace.recovered[0].1.name));
    match buttons(ui, &["Restore", "Later", "Discard"]) {
        Some("Restore") => workspace.restore(),
        Some("Discard") => workspace.discard_recovered(),
        Some(_) => ui.close(),
        None => {}
    }
}

fn unsaved(ui: &mut Ui, workspace: &mut Workspace) {
    ui.label(format!("{} has changes that are not saved.", workspace.project.name));
    match buttons(ui, &["Save", "Cancel", "Don't save"]) {
        Some("Save") => workspace.run(Command::Save),
        Some("Cancel") => ui.close(),
        Some(_) => workspace.leave_unsaved(),
        None => {}
    }
}

fn export(ui: &mut Ui, workspace: &mut Workspace) {
    let seconds = workspace.export_seconds();
    let settings = &mut workspace.export_settings;
    ui.horizontal(|ui| {
        for (product, label) in [(Product::Sheet, "Sprite sheet"), (Product::Gif, "GIF"), (Product::Rust, "Rust")] {
            ui.selectable_value(&mut settings.product, product, label);
        }
    });
    let about = match settings.product {
        Product::Sheet => "A PNG with premultiplied alpha, and its frame data as JSON.",
        Product::Gif => "25 frames a second, on the viewport's background colour.",
        Product::Rust => "Typed systems that need no parser, with the textures beside them.",
    };
    ui.label(RichText::new(about).color(DIM));
    if settings.product != Product::Rust {
        picture_settings(ui, settings);
        let rate = settings.frame_count(seconds) as f32 / seconds;
        let source = format!(
            "It shows the {seconds:.2} s of the timeline's range at {rate:.1} frames a second, through the viewport's camera."
        );
        ui.label(RichText::new(source).color(DIM));
    }
    if let Some(label) = buttons(ui, &["Export", "Cancel"]) {
        if label == "Export" {
            workspace.ask_where_to_export();
        }
        ui.close();
    }
}

fn picture_settings(ui: &mut Ui, settings: &mut Settings) {
    let Settings { product, size: [width, height], frames, padding, is_seamless } = settings;
    let mut rows = vec![("Frame width", width, 8..=2048), ("Frame height", height, 8..=2048)];
    if *product == Product::Sheet {
        rows.extend([("Frames", frames, 1..=1024), ("Padding", padding, 0..=64)]);
    }
    for (label, number, range) in rows {
        ui.horizontal(|ui| {
            column(ui, 100.0, |ui| ui.label(label));
            ui.add_sized([64.0, 20.0], DragValue::new(number).range(range).update_while_editing(false))
                .accessible_name(label);
        });
    }
    ui.checkbox(is_seamless, "Seamless loop")
        .on_hover_text("Particles that outlive the range go on in its first frames.");
}
