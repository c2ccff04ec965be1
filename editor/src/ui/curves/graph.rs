//! The graph of a curve, on which its keys are selected and dragged.

use super::paint;
use crate::edit::curve::Curve;
use crate::edit::numbers::{Numbers, snapped};
use crate::ui::theme::{self, ACCENT, DIM, LINE, WELL};
use crate::ui::widgets::ticks;
use egui::emath::RectTransform;
use egui::{
    Align2, Color32, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use motes::glam::Vec4;
use motes::piece::Kind;

const GRADIENT_HEIGHT: f32 = 44.0;
/// Room for the numbers of the axes.
const MARGIN: Vec2 = vec2(38.0, 16.0);
const KEY_RADIUS: f32 = 5.0;

#[derive(Default)]
pub struct Graph {
    pub selected: Vec<usize>,
    /// Whether keys can be dragged past the end, as times and speeds can.
    pub is_endless: bool,
    /// The places and the values that are shown.
    view: Option<Rect>,
    /// The curve as it was when a key was grabbed.
    grabbed: Option<Curve>,
}

impl Graph {
    pub fn fit(&mut self) {
        self.view = None;
    }

    /// With a `lifetime`, places are given in seconds too.
    pub fn show(&mut self, ui: &mut Ui, curve: &mut Curve, numbers: Numbers<'_>, lifetime: Option<f32>) {
        let is_gradient = matches!(numbers.kind, Kind::Color);
        let (whole, background) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let background = background.accessible_name("graph");
        let top = whole.top() + if is_gradient { GRADIENT_HEIGHT + 8.0 } else { 0.0 };
        let plot = Rect::from_min_max(pos2(whole.left() + MARGIN.x, top), whole.max - vec2(6.0, MARGIN.y));
        if plot.width() < 1.0 || plot.height() < 1.0 {
            return;
        }
        let view = self.view.get_or_insert_with(|| {
            let keys = Rect::from_x_y_ranges(0.0..=curve.end(), paint::extent(curve, numbers));
            keys.expand2(keys.size() * vec2(0.025, 0.12))
        });
        // Values grow upwards.
        let screen = Rect::from_min_max(plot.left_bottom(), plot.right_top());
        navigate(ui, &background, view, screen);
        let to_screen = RectTransform::from_to(*view, screen);

        let painter = ui.painter_at(whole);
        axes(&painter, plot, to_screen, lifetime);
        let sample = |curve: &Curve, x| curve.sample((to_screen.inverse() * pos2(x, 0.0)).x, numbers);
        let strip = Rect::from_x_y_ranges(plot.x_range(), whole.top()..=whole.top() + GRADIENT_HEIGHT);
        if is_gradient {
            paint::colors(&painter, strip, |x| numbers.to_light(sample(curve, x)));
        }
        for (channel, color) in paint::channels(numbers) {
            let line = paint::trace(plot, |x| (to_screen * pos2(0.0, sample(curve, x)[channel])).y);
            painter.with_clip_rect(plot).line(line, (1.6, color));
        }

        let mut markers = Vec::new();
        for key in 0..curve.keys.len() {
            let floats = curve.floats(key, numbers);
            let at = |channel: usize| to_screen * pos2(curve.keys[key].place, floats[channel]);
            let fill = |line| if is_gradient { paint::shown(numbers.to_light(floats)) } else { line };
            markers.extend(
                paint::channels(numbers)
                    .into_iter()
                    .map(|(channel, line)| (key, Some(channel), at(channel), fill(line))),
            );
            markers.extend(is_gradient.then(|| (key, None, pos2(at(0).x, strip.bottom()), fill(ACCENT))));
        }
        markers.retain(|&(_, channel, at, _)| {
            plot.x_range().contains(at.x) && (channel.is_none() || plot.contains(at)) || self.grabbed.is_some()
        });
        for &(key, channel, at, fill) in &markers {
            let marker = ui.interact(
                Rect::from_center_size(at, Vec2::splat(16.0)),
                ui.scope_id().with((key, channel)),
                Sense::click_and_drag(),
            );
            let marker =
                marker.accessible_name(format!("{} {}", if channel.is_some() { "key" } else { "stop" }, key + 1));
            self.drag(ui, &marker, (key, channel), curve, numbers, to_screen.inverse().scale());
            let is_selected = self.selected.contains(&key);
            let ring = Stroke::new(
                if is_selected { 2.0 } else { 1.0 },
                if is_selected || marker.hovered() { Color32::WHITE } else { WELL },
            );
            painter.circle(at, KEY_RADIUS + f32::from(is_gradient), fill, ring);
        }
        self.grabbed.take_if(|_| !ui.input(|input| input.pointer.any_down()));

        if let Some(area) = selection_box(ui, &background) {
            painter.rect(area, 0, ACCENT.gamma_multiply(0.08), (1.0, ACCENT.gamma_multiply(0.5)), StrokeKind::Inside);
            self.selected = markers.iter().filter(|marker| area.contains(marker.2)).map(|marker| marker.0).collect();
            self.selected.dedup();
        } else if let Some(pointer) = background.interact_pointer_pos().filter(|_| background.double_clicked()) {
            let at = to_screen.inverse() * pointer;
            let place = snapped(at.x, view_precision(to_screen).x).max(0.0);
            let mut floats = curve.sample(place, numbers);
            if numbers.width() == 1 {
                floats.x = snapped(at.y, view_precision(to_screen).y);
            }
            self.selected = Vec::from_iter(curve.insert(place, numbers.write(floats)));
        } else if background.clicked() {
            self.selected.clear();
        }
    }

    /// A stop of a gradient has no channel, and moves only along. `scale` is the size of a point on the graph.
    fn drag(
        &mut self,
        ui: &Ui,
        marker: &Response,
        (key, channel): (usize, Option<usize>),
        curve: &mut Curve,
        numbers: Numbers<'_>,
        scale: Vec2,
    ) {
        let is_adding = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        match (self.selected.iter().position(|&it| it == key), is_adding) {
            (Some(index), true) if marker.clicked() => drop(self.selected.remove(index)),
            (None, true) if marker.clicked() || marker.drag_started() => self.selected.push(key),
            (found, false) if marker.clicked() || (marker.drag_started() && found.is_none()) => {
                self.selected = vec![key]
            }
            _ => {}
        }
        if marker.drag_started_by(PointerButton::Primary) {
            self.grabbed = Some(curve.clone());
        }
        let Some((start, points)) = self.grabbed.as_ref().zip(marker.total_drag_delta()) else { return };
        *curve = start.clone();
        curve.shift(
            &self.selected,
            snapped(points.x * scale.x, 2.0 * scale.x.abs()),
            if self.is_endless { f32::INFINITY } else { start.end() },
        );
        let Some(channel) = channel else { return };
        let rise = Vec4::AXES[channel] * snapped(points.y * scale.y, 2.0 * scale.y.abs());
        let is_alpha = matches!(numbers.kind, Kind::Color);
        curve.map_values(&self.selected, numbers, |old| {
            let new = old + rise;
            if is_alpha { new.with_w(new.w.clamp(0.0, old.w.max(1.0))) } else { new }
        });
    }
}

fn view_precision(to_screen: RectTransform) -> Vec2 {
    2.0 * to_screen.inverse().scale().abs()
}

fn selection_box(ui: &Ui, background: &Response) -> Option<Rect> {
    let start =
        ui.input(|input| input.pointer.press_origin()).filter(|_| background.dragged_by(PointerButton::Primary))?;
    Some(Rect::from_two_pos(start, background.interact_pointer_pos()?))
}

/// The wheel zooms about the pointer: with Shift only along, and with Alt only up and down.
fn navigate(ui: &Ui, background: &Response, view: &mut Rect, screen: Rect) {
    let to_graph = RectTransform::from_to(screen, *view);
    if background.dragged_by(PointerButton::Secondary) || background.dragged_by(PointerButton::Middle) {
        *view = view.translate(-background.drag_delta() * to_graph.scale());
    }
    let Some(pointer) = ui.pointer_hover_pos().filter(|_| background.contains_pointer()) else { return };
    let (wheel, pinch, is_upright) =
        ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta(), input.modifiers.alt));
    let turns = vec2(if is_upright { 0.0 } else { wheel.x + wheel.y }, wheel.y);
    let factor = vec2((-0.004 * turns.x).exp(), (-0.004 * turns.y).exp()) / pinch;
    let about = to_graph * pointer;
    let zoomed = Rect::from_min_size(about + (view.min - about) * factor, view.size() * factor);
    if zoomed.size().min_elem() > 1e-4 && zoomed.size().max_elem() < 1e9 {
        *view = zoomed;
    }
}

fn axes(painter: &Painter, plot: Rect, to_screen: RectTransform, lifetime: Option<f32>) {
    painter.rect_filled(plot, 3, WELL);
    let (view, scale) = (*to_screen.from(), to_screen.inverse().scale().abs());
    let line = |value: f32| (1.0, if value == 0.0 { DIM.gamma_multiply(0.5) } else { LINE.gamma_multiply(0.7) });
    let write = |at: Pos2, align, text: String| painter.text(at, align, text, theme::small(), DIM);
    for (place, text) in ticks(view.min.x, view.max.x, scale.x * if lifetime.is_some() { 90.0 } else { 50.0 }) {
        let x = (to_screen * pos2(place, 0.0)).x;
        painter.vline(x, plot.y_range(), line(place));
        let seconds = lifetime.map(|lifetime| format!("  ({:.2} s)", place * lifetime)).unwrap_or_default();
        let align = if x + 30.0 > plot.right() { Align2::RIGHT_TOP } else { Align2::CENTER_TOP };
        write(pos2(x, plot.bottom() + 2.0), align, text + &seconds);
    }
    for (value, text) in ticks(view.min.y, view.max.y, scale.y * 26.0) {
        let y = (to_screen * pos2(0.0, value)).y;
        painter.hline(plot.x_range(), y, line(value));
        write(pos2(plot.left() - 4.0, y), Align2::RIGHT_CENTER, text);
    }
}
