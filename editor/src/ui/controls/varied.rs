//! One value, or two between which each particle gets a random one.

use super::control::Control;
use super::number::{WIDEST, drag_speed};
use crate::edit::numbers::{rounded, snapped};
use crate::ui::theme::{DIM, ROW_HEIGHT};
use crate::ui::widgets::column;
use egui::{Button, CursorIcon, RichText, Sense, Ui};
use motes::piece::{Data, Kind};

const LINK_WIDTH: f32 = 16.0;

/// The names of the ends of a range of vectors or colours, and what the menu calls it.
const PAIRS: [([&str; 2], &str); 2] =
    [(["from", "to"], "Random, between two"), (["min", "max"], "Random, each component by itself")];

impl Control<'_> {
    pub(super) fn varied(&mut self, ui: &mut Ui, kind: &Kind, data: &Data, name: &str) -> Option<Data> {
        let Some((names, ends)) = range(kind, data) else { return self.value(ui, kind, data, name) };
        let mut new = ends.map(Data::clone);
        let mut end = |control: &mut Self, ui: &mut Ui, index: usize| {
            let changed = control.value(ui, kind, ends[index], &format!("{name} {}", names[index]));
            changed.map(|data| new[index] = data).is_some()
        };
        if !is_scalar(kind) {
            let is_changed = end(self, ui, 0) | end(self, ui, 1);
            return is_changed.then(|| Data::record(names.into_iter().zip(new)));
        }
        let width = ((ui.available_width() - LINK_WIDTH) / 2.0).min(WIDEST).floor();
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let is_low_changed = column(ui, width, |ui| end(self, ui, 0));
            let moved = self.link(ui, kind, ends, name);
            (is_low_changed, moved, column(ui, width, |ui| end(self, ui, 1)))
        });
        let (is_low_changed, moved, is_high_changed) = row.inner;
        // An end that passes the other takes it along.
        if new[0].as_number().zip(new[1].as_number()).is_some_and(|(low, high)| low > high) {
            new = [(); 2].map(|()| new[usize::from(is_high_changed)].clone());
        }
        moved.or((is_low_changed || is_high_changed).then(|| Data::Tuple(new.into())))
    }

    pub(super) fn varied_options(&mut self, ui: &mut Ui, kind: &Kind, data: &Data) -> Option<Data> {
        let current = range(kind, data);
        let ends = current.map_or([data; 2], |(_, ends)| ends).map(Data::clone);
        let mut changed = ui.radio(current.is_none(), "Constant").clicked().then(|| ends[0].clone());
        if is_scalar(kind) && ui.radio(current.is_some(), "Random, in a range").clicked() {
            changed = Some(Data::Tuple(ends.to_vec()));
        }
        for (names, label) in PAIRS.into_iter().filter(|_| !is_scalar(kind)) {
            if ui.radio(current.is_some_and(|(own, _)| own == names), label).clicked() {
                changed = Some(Data::record(names.into_iter().zip(ends.clone())));
            }
        }
        if current.is_none() { self.binding_options(ui, kind, data).or(changed) } else { changed }
    }

    /// The dash between the ends, which drags them together.
    fn link(&self, ui: &mut Ui, kind: &Kind, ends: [&Data; 2], name: &str) -> Option<Data> {
        let dash = Button::new(RichText::new("–").color(DIM)).frame(false).sense(Sense::drag());
        let dash = ui.add_sized([LINK_WIDTH, ROW_HEIGHT], dash).accessible_name(format!("{name} both"));
        let dash = dash.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text("Drag to move both ends");
        if dash.drag_started() {
            ui.data_mut(|data| data.insert_temp(dash.id, ends[0].as_number().zip(ends[1].as_number())));
        }
        let points = dash.total_drag_delta()?.x;
        let (low, high) = ui.data(|data| data.get_temp::<Option<(f64, f64)>>(dash.id))??;
        let speed = drag_speed(low.abs().max(high.abs()), kind, self.node.field);
        let precision = if matches!(kind, Kind::Count) { 1.0 } else { speed as f32 };
        let limits = self.limited(kind);
        let shift =
            f64::from(snapped(points * speed as f32, precision)).max(limits.start() - low).min(limits.end() - high);
        Some([low, high].map(|end| rounded((end + shift) as f32)).into())
    }
}

fn is_scalar(kind: &Kind) -> bool {
    matches!(kind, Kind::Number | Kind::Count)
}

/// The names and the values of its ends, unless it is a constant.
fn range<'a>(kind: &Kind, data: &'a Data) -> Option<([&'static str; 2], [&'a Data; 2])> {
    match data.items() {
        [low, high] if is_scalar(kind) => Some((["min", "max"], [low, high])),
        _ => PAIRS.into_iter().find_map(|([a, b], _)| Some(([a, b], [data.field(a)?, data.field(b)?]))),
    }
}
