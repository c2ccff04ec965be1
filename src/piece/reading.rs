//! Turning the numbers of a file into those of Rust.

use super::data::Data;
use super::limit::Unit;
use crate::parts::Color8;
use crate::portable;
use glam::{Quat, Vec3, Vec4};
use std::any::Any;

/// What reading a value depends on: its unit, the colour space, and the file's named parameters and grids.
///
/// The data has been checked against its description, so reading cannot fail. It allocates nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading<'a> {
    /// Whether colours are kept as sRGB numbers.
    pub(crate) is_encoded: bool,
    pub(crate) unit: Unit,
    /// What [`Unit::Part`] stands for.
    pub(crate) part_unit: Unit,
    pub(crate) parameter_names: &'a [String],
    pub(crate) parameter_values: &'a [Vec4],
    pub(crate) grids: &'a [NamedGrid],
}

/// The name that a file gives for a grid, and that `Grid`.
pub(crate) type NamedGrid = (String, Box<dyn Any + Send + Sync>);

impl Reading<'_> {
    /// The same, for a value in another unit.
    #[doc(hidden)]
    pub fn in_unit(&self, unit: Unit) -> Self {
        Self { unit: if unit == Unit::Part { self.part_unit } else { unit }, ..*self }
    }

    /// The value of the named parameter that `data` refers to, if it is such a reference.
    pub(crate) fn parameter(&self, data: &Data) -> Option<Vec4> {
        let name = parameter_name(data)?;
        let value = self.parameter_values[self.parameter_names.iter().position(|known| known == name)?];
        let number = |field| data.field(field).and_then(Data::as_number).map(|number| number as f32);
        let value = number("times").map_or(value, |factor| value * factor);
        Some(number("plus").map_or(value, |offset| value + offset))
    }

    /// A number as the file has it, whatever its unit.
    pub(crate) fn plain_number(&self, data: &Data) -> f32 {
        self.parameter(data).map_or(data.as_number().unwrap_or(0.0) as f32, |value| value.x)
    }

    pub(crate) fn number(&self, data: &Data) -> f32 {
        self.convert(self.plain_number(data))
    }

    pub(crate) fn vector(&self, data: &Data) -> Vec3 {
        let z = if self.unit == Unit::Scale { 1.0 } else { 0.0 };
        self.components(data, Vec4::Z * z).truncate().map(|component| self.convert(component))
    }

    pub(crate) fn color(&self, data: &Data) -> Vec4 {
        match data.as_hex_color() {
            Some(bytes) if self.is_encoded => Vec4::from(bytes.map(f32::from)) / 255.0,
            Some(bytes) => Color8(bytes).to_linear(),
            None => self.components(data, Vec4::W),
        }
    }

    pub(crate) fn turn(&self, data: &Data) -> Quat {
        let radians = |data| self.plain_number(data).to_radians();
        portable::rotation_from_angles(match data.items() {
            [x, y, z] => Vec3::new(radians(x), radians(y), radians(z)),
            _ => Vec3::new(0.0, 0.0, radians(data)),
        })
    }

    /// The components that are not given are those of `rest`.
    fn components(&self, data: &Data, rest: Vec4) -> Vec4 {
        let component = |index: usize| data.items().get(index).map_or(rest[index], |item| self.plain_number(item));
        self.parameter(data).unwrap_or_else(|| Vec4::from_array(std::array::from_fn(component)))
    }

    fn convert(&self, number: f32) -> f32 {
        if self.unit == Unit::Degrees { number.to_radians() } else { number }
    }
}

/// The name in `param("wind")` or `param(name: "wind", times: 2)`.
pub(crate) fn parameter_name(data: &Data) -> Option<&str> {
    data.argument("name").as_text().filter(|_| data.as_name() == Some("param"))
}
