//! A track for each emitter, on which its delay, its duration and its pulses are dragged.

use super::ruler::{Axis, LABEL_WIDTH};
use crate::edit::edit::Edit;
use crate::edit::numbers::snapped;
use crate::edit::{path, spelling};
use crate::preview::tracks::{Births, Schedule, Track, tracks};
use crate::preview::transport;
use crate::ui::action::Action;
use crate::ui::theme::{self, ACCENT, DIM, TEXT, TRACK, WELL};
use crate::workspace::workspace::Workspace;
use egui::{Align2, CursorIcon, Painter, Rect, Response, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2};

const HEIGHT: f32 = 19.0;
/// Shorter loops than this many points are not drawn one by one.
const NARROWEST_LOOP: f32 = 3.0;

pub fn show(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    let tracks = tracks(&workspace.format, workspace.project.document());
    let prewarm = spelling::number_field(workspace.project.document().data(), "prewarm").unwrap_or(0.0) as f32;
    let transport = &mut workspace.player.transport;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for track in &tracks {
            let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
            let axis = Axis::new(row, transport);
            let rect = Rect::from_x_y_ranges(axis.span, row.y_range());
            axis.scrub(
                &ui.interact(rect, ui.scope_id().with(&track.path), Sense::drag()).accessible_name("Track"),
                transport,
            );
            label(ui, row.with_max_x(row.left() + LABEL_WIDTH - 6.0), track, &workspace.selected, actions);

            let mut painter = ui.painter_at(rect.expand2(vec2(6.0, 0.0)));
            painter.rect_filled(rect, 2, WELL);
            painter.set_opacity(if track.is_off { 0.3 } else { 1.0 });
            match &track.births {
                Births::Scheduled(schedule) => Lane { ui, painter, rect, axis, prewarm, track, actions }.show(schedule),
                Births::FedBy(parents) => {
                    let text =
                        if parents.is_empty() { "no emitter".into() } else { format!("fed by {}", parents.join(", ")) };
                    painter.text(rect.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, text, theme::small(), DIM);
                }
            }
            ui.painter().vline(axis.x(transport::seconds(transport.step())), row.y_range().expand(1.0), (1.0, TEXT));
        }
    });
}

fn label(ui: &Ui, rect: Rect, track: &Track, selected: &str, actions: &mut Vec<Action>) {
    let color = if path::item(&track.path) == path::item(selected) { ACCENT } else { DIM };
    ui.painter_at(rect).text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        &track.label,
        egui::FontId::proportional(12.0),
        color,
    );
    if ui
        .interact(rect, ui.scope_id().with((&track.path, "label")), Sense::click())
        .accessible_name(format!("Track of {}", track.label))
        .clicked()
    {
        actions.push(Action::Select(track.path.clone()));
    }
}

/// The part of a track that is on the time axis.
struct Lane<'a> {
    ui: &'a Ui,
    painter: Painter,
    rect: Rect,
    axis: Axis,
    /// How far the effect's own time is ahead of the timeline's.
    prewarm: f32,
    track: &'a Track,
    actions: &'a mut Vec<Action>,
}

impl Lane<'_> {
    fn show(mut self, schedule: &Schedule) {
        let start = schedule.delay - self.prewarm;
        let length = schedule.duration.unwrap_or(f32::INFINITY);
        let is_dense = self.axis.x(length) - self.axis.x(0.0) < NARROWEST_LOOP;
        let first = ((-start / length).floor() as u32).min(schedule.loops.saturating_sub(1));
        let loops = (first..schedule.loops).map(|index| if index == 0 { start } else { start + index as f32 * length });
        let starts =
            Vec::from_iter(loops.take_while(|&start| start < self.axis.seconds).take(if is_dense { 1 } else { 2000 }));
        for (index, &start) in starts.iter().enumerate() {
            let end = start + if is_dense { length * schedule.loops as f32 } else { length };
            self.paint_loop(schedule, start, end, if index == 0 { 1.0 } else { 0.6 });
        }

        let Some(&start) = starts.first() else { return };
        let has_bar = schedule.is_steady || schedule.duration.is_some() || !schedule.rate_curve.is_empty();
        if has_bar {
            let bar = self.grip(self.span(start, start + length), "delay", CursorIcon::Grab);
            self.drag(&bar, path::field(&schedule.path, "delay"), schedule.delay, 0.0);
        }
        if let Some(duration) = schedule.duration {
            let edge = self.grip(self.around(start + duration), "duration", CursorIcon::ResizeHorizontal);
            self.drag(&edge, path::field(&schedule.path, "duration"), duration, 0.01);
        }
        for (index, pulse) in schedule.pulses.iter().enumerate() {
            let grip = self.grip(
                self.around(start + pulse.time),
                &format!("pulse {}", index + 1),
                CursorIcon::ResizeHorizontal,
            );
            let grip = grip.on_hover_text(format!("{} at {} s", pulse.count, pulse.time));
            self.drag(&grip, path::field(&pulse.path, "time"), pulse.time, 0.0);
        }
    }

    fn paint_loop(&self, schedule: &Schedule, start: f32, end: f32, strength: f32) {
        let bar = self.span(start, end).shrink2(vec2(0.5, 3.0));
        if schedule.is_steady || schedule.duration.is_some() {
            self.painter.rect_filled(
                bar,
                3,
                TRACK.gamma_multiply(strength * if schedule.is_steady { 1.0 } else { 0.3 }),
            );
        }
        let peak = schedule.rate_curve.iter().map(|[_, rate]| *rate).fold(f32::MIN_POSITIVE, f32::max);
        let held = schedule
            .rate_curve
            .last()
            .filter(|[_, rate]| *rate > 0.0)
            .map(|&[_, rate]| [self.axis.seconds - start, rate]);
        let keys = schedule.rate_curve.iter().copied().chain(held);
        let line = keys.map(|[time, rate]| pos2(self.axis.x(start + time), bar.bottom() - bar.height() * rate / peak));
        self.painter.with_clip_rect(bar.expand(1.0)).line(line.collect(), (1.5, TRACK.lerp_to_gamma(TEXT, 0.5)));
        for pulse in schedule.pulses.iter().filter(|pulse| start + pulse.time < end) {
            let center = pos2(self.axis.x((start + pulse.time).max(0.0)), bar.center().y);
            // One that came during the prewarm is shown faintly at the start.
            let strength = if start + pulse.time < 0.0 { 0.3 } else { strength };
            let corners =
                [vec2(0.0, -6.0), vec2(5.0, 0.0), vec2(0.0, 6.0), vec2(-5.0, 0.0)].map(|corner| center + corner);
            self.painter.add(Shape::convex_polygon(corners.into(), ACCENT.gamma_multiply(strength), Stroke::NONE));
        }
    }

    fn span(&self, start: f32, end: f32) -> Rect {
        let [left, right] = [start, end].map(|time| self.axis.x(time.clamp(0.0, self.axis.seconds)));
        Rect::from_x_y_ranges(left..=right, self.rect.y_range())
    }

    fn around(&self, time: f32) -> Rect {
        Rect::from_center_size(pos2(self.axis.x(time), self.rect.center().y), vec2(10.0, HEIGHT))
    }

    fn grip(&mut self, rect: Rect, name: &str, cursor: CursorIcon) -> Response {
        let rect = rect.intersect(self.rect.expand2(vec2(6.0, 0.0)));
        let grip = self.ui.interact(rect, self.ui.scope_id().with((&self.track.path, name)), Sense::click_and_drag());
        if grip.clicked() || grip.drag_started() {
            self.actions.push(Action::Select(self.track.path.clone()));
        }
        grip.accessible_name(format!("{} {name}", self.track.label)).on_hover_cursor(cursor)
    }

    fn drag(&mut self, grip: &Response, field: String, seconds: f32, least: f32) {
        if grip.drag_started() {
            self.ui.data_mut(|data| data.insert_temp(grip.id, seconds));
        }
        let Some((points, before)) = grip.total_drag_delta().zip(self.ui.data(|data| data.get_temp::<f32>(grip.id)))
        else {
            return;
        };
        let per_point = self.axis.seconds / self.axis.span.span();
        let new = snapped(before + points.x * per_point, 4.0 * per_point).max(least);
        self.actions.extend((new != seconds).then(|| Action::Edit(Edit::Set(field, new.into()))));
    }
}
