//! Drawing and dragging the handles of the selection.

use crate::edit::edit::Edit;
use crate::edit::path;
use crate::preview::gizmo::{Handle, Role};
use crate::preview::handles;
use crate::preview::transport;
use crate::ui::action::Action;
use crate::ui::theme::{ACCENT, AXES, WELL};
use crate::workspace::workspace::Workspace;
use egui::{Color32, CursorIcon, Painter, Pos2, Rect, Sense, Ui, Vec2, pos2};
use motes::glam::{Mat4, Vec3, vec3};

/// Between a gizmo's coordinates and the screen.
struct Projection {
    to_clip: Mat4,
    rect: Rect,
}

pub fn show(ui: &Ui, rect: Rect, workspace: &Workspace, actions: &mut Vec<Action>) {
    let (format, document, player) = (&workspace.format, workspace.project.document(), &workspace.player);
    let pose = player.setup.motion.pose(transport::seconds(player.transport.step()));
    let reach = workspace.orbit.height() / 4.0;
    let view = workspace.orbit.camera().view([rect.width().max(1.0) as u32, rect.height().max(1.0) as u32]);
    let painter = ui.painter_at(rect);
    for (space, gizmo) in handles::gizmos(format, document, &workspace.selected, pose, reach) {
        let projection = Projection { to_clip: view.projection * view.view * Mat4::from(space), rect };
        for pair in gizmo.lines.iter().flat_map(|line| line.windows(2)) {
            if let Some(ends) = projection.point(pair[0]).zip(projection.point(pair[1])) {
                painter.line_segment(ends.into(), (1.0, Color32::from_rgba_unmultiplied(170, 210, 255, 150)));
            }
        }
        for handle in &gizmo.handles {
            let moved = show_handle(ui, &painter, &projection, handle, reach);
            actions.extend(moved.map(|at| Action::Edit(Edit::Set(handle.path.clone(), (handle.value)(at)))));
        }
    }
}

/// Returns where it has been dragged to.
fn show_handle(ui: &Ui, painter: &Painter, projection: &Projection, handle: &Handle, reach: f32) -> Option<Vec3> {
    let at = projection.point(handle.at)?;
    let step = 0.4 * reach;
    let along = |from: Vec3, axis: Vec3| Some(projection.point(from + axis * step)? - projection.point(from)?);
    let backwards = handle.axis.and_then(|axis| along(handle.at, -axis));
    // An axis that points at the camera cannot be dragged along.
    if backwards.is_some_and(|line| line.length() < 14.0) {
        return None;
    }
    let (color, suffix) = match handle.role {
        Role::Axis(index) | Role::Side(index) => (AXES[index], [" x", " y", " z"][index]),
        Role::Point => (Color32::WHITE, ""),
        Role::Tip | Role::Length => (ACCENT, ""),
    };
    let name = path::label(&handle.path) + suffix;
    let area = Rect::from_center_size(at, Vec2::splat(16.0)).intersect(projection.rect);
    let grip = ui.interact(area, ui.scope_id().with((&handle.path, suffix)), Sense::drag());
    let grip = grip.accessible_name(format!("Handle of {name}")).on_hover_text(name).on_hover_cursor(CursorIcon::Grab);
    let radius = if grip.hovered() || grip.dragged() { 6.0 } else { 4.5 };
    let is_square = matches!(handle.role, Role::Length | Role::Side(_));
    let outline = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
    painter.rect(outline, if is_square { 1.0 } else { radius }, color, (1.0, WELL), egui::StrokeKind::Outside);
    if let Some(line) = backwards.filter(|_| matches!(handle.role, Role::Axis(_))) {
        painter.line_segment([at, at + line], (1.5, color));
    }

    if grip.drag_started() {
        ui.data_mut(|data| data.insert_temp(grip.id, handle.at));
    }
    let points = grip.total_drag_delta().filter(|points| *points != Vec2::ZERO)?;
    let start: Vec3 = ui.data(|data| data.get_temp(grip.id))?;
    let moved = match handle.axis {
        Some(axis) => along(start, axis).map(|line| start + axis * step * points.dot(line) / line.length_sq())?,
        None => projection.moved(start, points),
    };
    moved.is_finite().then_some(moved)
}

impl Projection {
    /// It is `None` behind the camera.
    fn point(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.to_clip * point.extend(1.0);
        let half = self.rect.size() / 2.0;
        let at = pos2(clip.x / clip.w * half.x, -clip.y / clip.w * half.y) + self.rect.center().to_vec2();
        (clip.w > 0.0 && at.is_finite()).then_some(at)
    }

    /// The point at the same depth that is seen so many points away.
    fn moved(&self, point: Vec3, by: Vec2) -> Vec3 {
        let shift = 2.0 * by / self.rect.size();
        let depth = (self.to_clip * point.extend(1.0)).w;
        point + self.to_clip.inverse().transform_vector3(vec3(shift.x, -shift.y, 0.0) * depth)
    }
}
