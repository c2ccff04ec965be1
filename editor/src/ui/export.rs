//! The settings of an export, and its progress.

use super::theme::DIM;
use super::widgets::column;
use crate::export::{Product, Settings};
use crate::workspace::workspace::Workspace;
use egui::{Align2, Context, DragValue, ProgressBar, RichText, Ui, Window};

pub fn settings(ui: &mut Ui, workspace: &mut Workspace) {
    let seconds = workspace.export_seconds();
    let settings = &mut workspace.export_settings;
    ui.horizontal(|ui| {
        for (product, label) in [(Product::Sheet, "Sprite sheet"), (Product::Gif, "GIF"), (Product::Rust, "Rust")] {
            ui.selectable_value(&mut settings.product, product, label);
        }
    });
    let about = match settings.product {
        Product::Sheet => "A PNG, and its frame data as JSON.",
        Product::Gif => "25 frames a second, on the viewport's background colour.",
        Product::Rust => "Typed systems that need no parser, with the textures beside them.",
    };
    ui.label(RichText::new(about).color(DIM));
    if settings.product != Product::Rust {
        picture_settings(ui, settings);
        let rate = settings.frame_count(seconds) as f32 / seconds;
        let source = format!(
            "It shows the {seconds:.2} s of the timeline's range at {rate:.1} frames a second, \
            through the viewport's camera."
        );
        ui.label(RichText::new(source).color(DIM));
    }
}

pub fn progress(context: &Context, workspace: &mut Workspace) {
    let Some(export) = &workspace.export else { return };
    let mut is_cancelled = false;
    let window = Window::new("Exporting").resizable(false).title_bar(false).anchor(Align2::CENTER_TOP, [0.0, 64.0]);
    window.show(context, |ui| {
        ui.horizontal(|ui| {
            ui.add(ProgressBar::new(export.progress()).desired_width(220.0).text("Exporting"));
            is_cancelled = ui.button("Cancel").clicked();
        });
    });
    workspace.export.take_if(|_| is_cancelled);
}

fn picture_settings(ui: &mut Ui, settings: &mut Settings) {
    let Settings { product, size: [width, height], frames, padding, seamless, straight_alpha } = settings;
    let mut rows = vec![("Frame width", width, 8..=2048), ("Frame height", height, 8..=2048)];
    if *product == Product::Sheet {
        rows.extend([("Frames", frames, 1..=1024), ("Padding", padding, 0..=64)]);
    }
    for (label, number, range) in rows {
        ui.horizontal(|ui| {
            column(ui, 100.0, |ui| ui.label(label));
            let drag = DragValue::new(number).range(range).update_while_editing(false);
            ui.add_sized([64.0, 20.0], drag).accessible_name(label);
        });
    }
    if *product == Product::Sheet {
        ui.horizontal(|ui| {
            column(ui, 100.0, |ui| ui.label("Alpha"));
            let exact = ui.selectable_value(straight_alpha, false, "Premultiplied");
            exact.on_hover_text("Exact, with a premultiplied blend. An image viewer may not show added light.");
            let usual = ui.selectable_value(straight_alpha, true, "Straight");
            usual.on_hover_text("For ordinary alpha blending. Added light is exact only over black.");
        });
    }
    let checkbox = ui.checkbox(seamless, "Seamless loop");
    checkbox.on_hover_text("Particles that outlive the range go on in its first frames.");
}
