//! Small widgets that several panels share.

use super::theme::{DIM, ROW_HEIGHT};
use egui::{Align, Button, Layout, Response, RichText, Ui, vec2};

/// A quiet button with one symbol. `name` is its tooltip, and what a screen reader says.
pub fn icon(ui: &mut Ui, symbol: &str, name: &str) -> Response {
    let button = Button::new(RichText::new(symbol).color(DIM)).frame_when_inactive(false);
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 0.0);
    let response = ui.add_sized([ROW_HEIGHT; 2], button);
    ui.spacing_mut().button_padding.x = padding;
    response.accessible_name(name).on_hover_text(name)
}

/// Fills the rest of a row from its right end.
pub fn at_right<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), add).inner
}

/// A row of a fixed width, whatever is in it.
pub fn column<T>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> T) -> T {
    let add = |ui: &mut Ui| {
        ui.set_width(width);
        add(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), Layout::left_to_right(Align::Center), add).inner
}

/// Round numbers from `min` to `max` that are at least `spacing` apart, each with its text.
pub fn ticks(min: f32, max: f32, spacing: f32) -> impl Iterator<Item = (f32, String)> {
    let power = 10f32.powf(spacing.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= spacing).unwrap_or(10.0 * power);
    let decimals = (-step.log10()).ceil().max(0.0) as usize;
    let values =
        ((min / step).ceil() as i64..=(max / step).floor() as i64).take(200).map(move |index| index as f32 * step);
    values.map(move |value| (value, format!("{value:.decimals$}")))
}

/// With commas between the thousands.
pub fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}
