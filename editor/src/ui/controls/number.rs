//! Numbers, and rows of them.

use super::control::Control;
use crate::ui::theme::{AXES, ROW_HEIGHT};
use crate::ui::widgets::column;
use egui::{DragValue, Response, Ui};
use motes::glam::Vec4;
use motes::piece::{Data, Field, Kind, Limit, Unit};

pub const WIDEST: f32 = 92.0;
const SMALLEST_POSITIVE: f32 = 1e-6;

/// The lowest and the highest valid number, in the file's units.
pub fn ends(field: &Field) -> (f32, f32) {
    let (min, max) = field.limit.ends();
    if field.unit == Unit::Degrees { (min.to_degrees(), max.to_degrees()) } else { (min, max) }
}

/// How much one point of dragging changes a number. It grows with the number, so that it suits metres and pixels.
pub fn drag_speed(number: f64, kind: &Kind, field: &Field) -> f64 {
    let least = match (kind, field.unit) {
        (Kind::Count, _) => 0.1,
        (_, Unit::Degrees) => 0.5,
        _ if number == 0.0 || field.limit == Limit::Any || field.limit == Limit::Direction => 0.01,
        _ => 0.001,
    };
    (number.abs() * 0.008).max(least)
}

/// A number that is dragged or typed. A typed one counts when it is complete.
pub fn plain<'a>(number: &'a mut f64) -> DragValue<'a> {
    let drag = DragValue::new(number).update_while_editing(false).clamp_existing_to_range(false).clip_text(true);
    // A decimal comma is as good as a point.
    let parse = |text: &str| {
        text.trim()
            .trim_end_matches(['°', 's', ' '])
            .replace(',', ".")
            .replace('−', "-")
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite())
    };
    drag.custom_formatter(|number, _| written(number)).custom_parser(parse)
}

/// It reads back as the same `f32`, so that a click into a box and out again changes nothing.
fn written(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        size if size < 1e-4 => format!("{:e}", number as f32),
        size if size >= 1e8 => format!("{number:e}"),
        _ if number.fract() == 0.0 => number.to_string(),
        _ => (number as f32).to_string(),
    }
}

pub fn add_plain(ui: &mut Ui, drag: DragValue<'_>, name: &str) -> Response {
    column(ui, ui.available_width().min(WIDEST), |ui| ui.add_sized([ui.available_width(), ROW_HEIGHT], drag))
        .accessible_name(name)
}

impl Control<'_> {
    pub(super) fn number(&mut self, ui: &mut Ui, kind: &Kind, old: f64, name: &str) -> Option<Data> {
        let (new, response) = self.drag(ui, kind, old, name);
        self.context_menu(&response, kind, &Data::Number(old)).or(new)
    }

    /// A component keeps its named parameter if it has one.
    pub(super) fn vector(&mut self, ui: &mut Ui, kind: &Kind, data: &Data, floats: Vec4, name: &str) -> Option<Data> {
        let width = self.numbers(kind).width();
        let component = |index: usize| data.items().get(index).cloned().unwrap_or_else(|| floats[index].into());
        let components = Vec::from_iter((0..width).map(component));
        row(ui, &components, |ui, index| {
            let name = format!("{name} {}", ["x", "y", "z"][index]);
            let Data::Number(old) = components[index] else {
                return self.value(ui, &Kind::Number, &components[index], &name);
            };
            let (new, response) = self.drag(ui, kind, old, &name);
            let edge = response.rect.shrink2([0.0, 4.0].into());
            ui.painter().vline(edge.left() + 1.0, edge.y_range(), (2.0, AXES[index].gamma_multiply(0.8)));
            new
        })
    }

    pub(super) fn tuple(&mut self, ui: &mut Ui, kinds: &[Kind], items: &[Data], name: &str) -> Option<Data> {
        row(ui, items, |ui, index| self.value(ui, &kinds[index], &items[index], &format!("{name} {}", index + 1)))
    }

    /// The numbers that the field's limit allows.
    pub(super) fn limited(&self, kind: &Kind) -> std::ops::RangeInclusive<f64> {
        let (min, max) = ends(self.node.field);
        let is_count = matches!(kind, Kind::Count);
        let min = match self.node.field.limit {
            Limit::Positive if is_count => 1.0,
            Limit::Positive => SMALLEST_POSITIVE,
            _ if is_count => min.max(0.0),
            _ => min,
        };
        f64::from(min)..=if is_count { f64::from(max).min(u32::MAX.into()) } else { max.into() }
    }

    fn drag(&self, ui: &mut Ui, kind: &Kind, old: f64, name: &str) -> (Option<Data>, Response) {
        let field = self.node.field;
        let suffix = match (kind, field.unit) {
            (Kind::Rotation, _) | (_, Unit::Degrees) => "°",
            (_, Unit::Seconds) => " s",
            _ => "",
        };
        let speed = if matches!(kind, Kind::Rotation) { 0.5 } else { drag_speed(old, kind, field) };
        let is_count = matches!(kind, Kind::Count);
        let mut number = old;
        let drag = plain(&mut number)
            .range(self.limited(kind))
            .speed(speed)
            .suffix(suffix)
            .max_decimals_opt(is_count.then_some(0));
        let response = add_plain(ui, drag, name);
        let new = if is_count { Data::Number(number.round()) } else { (number as f32).into() };
        let is_changed = if is_count { number.round() != old } else { number as f32 != old as f32 };
        ((response.changed() && is_changed).then_some(new), response)
    }
}

/// Controls of equal widths, side by side. Returns all the values if one has changed.
fn row(ui: &mut Ui, items: &[Data], mut control: impl FnMut(&mut Ui, usize) -> Option<Data>) -> Option<Data> {
    let gap = 2.0;
    let width = ((ui.available_width() + gap) / items.len() as f32 - gap).min(WIDEST).floor();
    let mut changed = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = gap;
        for index in 0..items.len() {
            if let Some(new) = column(ui, width, |ui| control(ui, index)) {
                changed.get_or_insert_with(|| items.to_vec())[index] = new;
            }
        }
    });
    changed.map(Data::Tuple)
}
