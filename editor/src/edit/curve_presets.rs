//! Curves and gradients to start from.

use super::curve::{Curve, Join, Key};
use super::numbers::Numbers;
use motes::glam::Vec4;
use motes::piece::Kind;

/// Places, each with a value.
type Keys<T> = &'static [(f32, T)];

/// The values are factors.
const SHAPES: [(&str, Join, Keys<f32>); 8] = [
    ("Constant", Join::Straight, &[(0.0, 1.0), (1.0, 1.0)]),
    ("Rise", Join::Straight, &[(0.0, 0.0), (1.0, 1.0)]),
    ("Fall", Join::Straight, &[(0.0, 1.0), (1.0, 0.0)]),
    ("Bell", Join::Smooth, &[(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)]),
    ("Pop", Join::Smooth, &[(0.0, 0.0), (0.12, 1.0), (1.0, 0.0)]),
    ("Swell", Join::Straight, &[(0.0, 0.25), (0.1, 0.55), (0.35, 0.82), (1.0, 1.0)]),
    ("Hold", Join::Smooth, &[(0.0, 0.0), (0.1, 1.0), (0.8, 1.0), (1.0, 0.0)]),
    ("Flicker", Join::Smooth, &[(0.0, 1.0), (0.2, 0.3), (0.35, 0.9), (0.5, 0.2), (0.7, 0.7), (1.0, 0.0)]),
];

/// The values are linear colours.
const GRADIENTS: [(&str, Keys<[f32; 4]>); 7] = [
    ("Fade out", &[(0.0, [1.0; 4]), (1.0, [1.0, 1.0, 1.0, 0.0])]),
    ("Fade in and out", &[(0.0, [1.0, 1.0, 1.0, 0.0]), (0.15, [1.0; 4]), (0.7, [1.0; 4]), (1.0, [1.0, 1.0, 1.0, 0.0])]),
    (
        "Fire",
        &[
            (0.0, [3.0, 1.6, 0.5, 0.0]),
            (0.1, [3.0, 1.1, 0.2, 0.4]),
            (0.5, [1.6, 0.25, 0.02, 0.3]),
            (1.0, [0.3, 0.02, 0.0, 0.0]),
        ],
    ),
    ("Sparks", &[(0.0, [12.0, 8.0, 3.0, 1.0]), (0.4, [7.0, 2.0, 0.3, 1.0]), (1.0, [2.0, 0.15, 0.0, 0.0])]),
    ("Smoke", &[(0.0, [0.1, 0.09, 0.08, 0.0]), (0.15, [0.1, 0.09, 0.08, 0.45]), (1.0, [0.06, 0.06, 0.07, 0.0])]),
    ("Frost", &[(0.0, [3.0, 5.0, 6.0, 0.0]), (0.15, [1.5, 3.5, 6.0, 1.0]), (1.0, [0.05, 0.3, 2.0, 0.0])]),
    (
        "Magic",
        &[
            (0.0, [0.5, 4.0, 3.0, 0.0]),
            (0.2, [0.6, 2.5, 5.0, 1.0]),
            (0.6, [2.5, 0.5, 5.0, 0.8]),
            (1.0, [3.0, 0.1, 1.0, 0.0]),
        ],
    ),
];

/// The shapes reach as far and as high as the curve does now.
pub fn presets(current: &Curve, numbers: Numbers<'_>) -> Vec<(&'static str, Curve)> {
    let key = |place: f32, floats| Key { place: place * current.end(), value: numbers.write(floats) };
    if matches!(numbers.kind, Kind::Color) {
        let stop = |&(place, light): &(f32, [f32; 4])| key(place, numbers.of_light(light.into()));
        let gradient =
            |(name, stops): (_, &[_])| (name, Curve { keys: stops.iter().map(stop).collect(), join: Join::Straight });
        return GRADIENTS.into_iter().map(gradient).collect();
    }
    let values = (0..current.keys.len()).map(|index| current.floats(index, numbers));
    let peak = values.max_by(|a, b| a.length().total_cmp(&b.length())).filter(|peak| peak.length() > 0.0);
    let point = |&(place, factor): &(f32, f32)| key(place, peak.unwrap_or(Vec4::ONE) * factor);
    let shape = |(name, join, points): (_, _, &[_])| (name, Curve { keys: points.iter().map(point).collect(), join });
    SHAPES.into_iter().map(shape).collect()
}
