//! Pictures of curves and colours.

use crate::edit::curve::Curve;
use crate::edit::numbers::Numbers;
use crate::ui::theme::{ACCENT, AXES, TEXT, WELL};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Rgba, Shape, pos2, remap, vec2};
use motes::glam::{Vec3, Vec4};
use motes::piece::Kind;
use std::ops::RangeInclusive;

const CHECK: f32 = 5.0;

/// The components that are drawn as lines, with their colours. A gradient has only its alpha.
pub fn channels(numbers: Numbers<'_>) -> Vec<(usize, Color32)> {
    match numbers.width() {
        1 => vec![(0, ACCENT)],
        4 => vec![(3, TEXT)],
        width => AXES.into_iter().enumerate().take(width).collect(),
    }
}

/// The values of its lines, and zero.
pub fn extent(curve: &Curve, numbers: Numbers<'_>) -> RangeInclusive<f32> {
    let values = (0..curve.keys.len())
        .flat_map(|key| channels(numbers).into_iter().map(move |it| curve.floats(key, numbers)[it.0]));
    let top = if matches!(numbers.kind, Kind::Color) { 1.0 } else { 0.0 };
    let (min, max) = values.fold((0.0, top), |(min, max), value| (value.min(min), value.max(max)));
    min..=if max > min { max } else { min + 1.0 }
}

pub fn thumbnail(painter: &Painter, rect: Rect, curve: &Curve, numbers: Numbers<'_>) {
    if matches!(numbers.kind, Kind::Color) {
        return colors(painter, rect, |x| {
            numbers.to_light(curve.sample(remap(x, rect.x_range(), 0.0..=curve.end()), numbers))
        });
    }
    painter.rect_filled(rect, 2, WELL);
    let (inner, values) = (rect.shrink(3.0), extent(curve, numbers));
    for (channel, color) in channels(numbers) {
        let value = |x| curve.sample(remap(x, inner.x_range(), 0.0..=curve.end()), numbers)[channel];
        painter.line(trace(inner, |x| remap(value(x), values.clone(), inner.bottom()..=inner.top())), (1.2, color));
    }
}

/// The points of a line across a rectangle, from its y at each x.
pub fn trace(rect: Rect, y: impl Fn(f32) -> f32) -> Vec<Pos2> {
    (0..=rect.width() as usize).map(|step| rect.left() + step as f32).map(|x| pos2(x, y(x))).collect()
}

/// The linear colour at each x: opaque above, and with its alpha over a chequerboard below.
pub fn colors(painter: &Painter, rect: Rect, light: impl Fn(f32) -> Vec4) {
    let (opaque, clear) = rect.split_top_bottom_at_fraction(0.62);
    painter.rect_filled(clear, 0, Color32::from_gray(28));
    let mut mesh = Mesh::default();
    for (column, row) in
        (0..=(clear.width() / CHECK) as u32).flat_map(|x| (0..=(clear.height() / CHECK) as u32).map(move |y| (x, y)))
    {
        if (column + row) % 2 == 0 {
            let square = Rect::from_min_size(clear.min + vec2(column as f32, row as f32) * CHECK, vec2(CHECK, CHECK));
            mesh.add_colored_rect(square.intersect(clear), Color32::from_gray(70));
        }
    }
    for left in (0..rect.width() as usize).step_by(2).map(|step| rect.left() + step as f32) {
        let (light, across) = (light(left + 1.0), left..=(left + 2.0).min(rect.right()));
        mesh.add_colored_rect(Rect::from_x_y_ranges(across.clone(), opaque.y_range()), shown(light));
        mesh.add_colored_rect(
            Rect::from_x_y_ranges(across, clear.y_range()),
            shown(light).gamma_multiply(light.w.clamp(0.0, 1.0)),
        );
    }
    painter.add(Shape::mesh(mesh));
}

/// A colour that is brighter than white keeps its hue.
pub fn shown(light: Vec4) -> Color32 {
    let color = light.truncate().max(Vec3::ZERO);
    let [r, g, b] = (color / color.max_element().max(1.0)).to_array();
    Rgba::from_rgb(r, g, b).into()
}
