//! The viewport's panel, and moving its camera.

use super::picture::Picture;
use super::{gizmos, messages, toolbar};
use crate::preview::camera::Orbit;
use crate::ui::action::Action;
use crate::ui::theme::ACCENT;
use crate::workspace::workspace::Workspace;
use egui::{Color32, Frame, Panel, PointerButton, Rect, Response, Sense, StrokeKind, Ui, pos2};
use motes::glam::Vec2;

/// Bloom costs by the pixel, and soft particles gain little from more than this many to a point.
const MAX_PIXELS_PER_POINT: f32 = 1.5;

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    picture: &mut Picture,
    is_exporting: bool,
    actions: &mut Vec<Action>,
) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(4);
    Panel::top("viewport tools").frame(frame).show(ui, |ui| toolbar::show(ui, workspace, actions));
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    if !rect.is_positive() {
        return;
    }
    workspace.aspect = rect.aspect_ratio();
    steer(ui, &response.accessible_name("Viewport"), &mut workspace.orbit);

    let pixels = (rect.size() * ui.pixels_per_point().min(MAX_PIXELS_PER_POINT)).round();
    let drawn = picture.draw(workspace, [pixels.x as u32, pixels.y as u32]);
    workspace.report(drawn);
    if let Some(texture) = picture.texture() {
        ui.painter().image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
    if is_exporting {
        outline_frame(ui, rect, workspace.export_settings.size);
    } else {
        gizmos::show(ui, rect, workspace, actions);
    }
    messages::show(ui, rect, workspace, actions);
}

/// A drag orbits, or pans with another button, with Shift, or in 2D. The wheel zooms.
fn steer(ui: &Ui, response: &Response, orbit: &mut Orbit) {
    let by = Vec2::from(<[f32; 2]>::from(response.drag_delta())) / response.rect.height();
    let is_turning =
        response.dragged_by(PointerButton::Primary) && !orbit.is_flat && !ui.input(|input| input.modifiers.shift);
    if is_turning {
        orbit.turn(by)
    } else {
        orbit.pan(by)
    }
    if response.contains_pointer() {
        orbit.zoom(ui.input(|input| input.zoom_delta() * (0.003 * input.smooth_scroll_delta.y).exp()));
    }
}

/// An exported frame shows the viewport's whole height.
fn outline_frame(ui: &Ui, rect: Rect, [width, height]: [u32; 2]) {
    let frame = Rect::from_center_size(rect.center(), egui::vec2(width as f32 / height as f32, 1.0) * rect.height());
    ui.painter_at(rect).rect_stroke(frame, 0, (1.0, ACCENT), StrokeKind::Inside);
}
