//! Numbers, vectors and colours as floats.

use super::parameter::{Binding, Declared};
use egui::ecolor::{gamma_from_linear, linear_from_gamma};
use motes::glam::{Vec3, Vec4};
use motes::piece::{Data, Kind, Unit};

/// Reads and writes the values of one field. A named parameter counts as its default.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    pub declared: &'a [Declared],
    pub kind: &'a Kind,
    pub unit: Unit,
    /// Whether colours are sRGB numbers.
    pub is_encoded: bool,
}

impl Numbers<'_> {
    /// A number is in x, and a turn about z is in z.
    pub fn read(&self, data: &Data) -> Option<Vec4> {
        let data = &self.resolved(data)?;
        let mut floats = match self.kind {
            Kind::Color => Vec4::W,
            _ if self.unit == Unit::Scale => Vec4::Z,
            _ => Vec4::ZERO,
        };
        match (self.kind, data, data.items().len()) {
            (Kind::Number | Kind::Count, &Data::Number(number), _) => floats.x = number as f32,
            (Kind::Rotation, &Data::Number(number), _) => floats.z = number as f32,
            (Kind::Color, Data::Text(_), _) => floats = self.of_bytes(data.as_hex_color()?),
            (Kind::FlatVector | Kind::Vector, _, 2 | 3) | (Kind::Rotation, _, 3) | (Kind::Color, _, 3 | 4) => {
                for (index, item) in data.items().iter().enumerate() {
                    floats[index] = self.resolved(item)?.as_number()? as f32;
                }
            }
            _ => return None,
        }
        Some(floats)
    }

    pub fn write(&self, floats: Vec4) -> Data {
        let [x, y, z, w] = floats.to_array().map(rounded);
        match self.kind {
            Kind::Color if self.fits_hex(floats) => self.write_hex(floats),
            Kind::Color => [x, y, z, w].into(),
            Kind::FlatVector => [x, y].into(),
            Kind::Vector | Kind::Rotation => [x, y, z].into(),
            _ => x.into(),
        }
    }

    /// How many of the floats have a meaning.
    pub fn width(&self) -> usize {
        match self.kind {
            Kind::Color => 4,
            Kind::Vector | Kind::Rotation => 3,
            Kind::FlatVector => 2,
            _ => 1,
        }
    }

    /// The linear light of a colour that has been read.
    pub fn to_light(self, color: Vec4) -> Vec4 {
        if self.is_encoded { with_channels(color, linear_from_gamma) } else { color }
    }

    pub fn of_light(self, light: Vec4) -> Vec4 {
        if self.is_encoded { with_channels(light, gamma_from_linear) } else { light }
    }

    fn resolved(&self, data: &Data) -> Option<Data> {
        Binding::read(data).map_or(Some(data.clone()), |binding| binding.value(self.declared))
    }

    fn of_bytes(self, bytes: [u8; 4]) -> Vec4 {
        let encoded = Vec4::from(bytes.map(f32::from)) / 255.0;
        if self.is_encoded { encoded } else { with_channels(encoded, linear_from_gamma) }
    }

    /// Whether rounding to bytes leaves its red, green and blue as they are.
    fn fits_hex(&self, color: Vec4) -> bool {
        let kept = self.read(&self.write_hex(color)).unwrap_or_default();
        (kept - color).truncate().abs().cmple(color.truncate() * 1e-3).all() && (0.0..=1.0).contains(&color.w)
    }

    /// It clamps what is brighter than white.
    pub fn write_hex(&self, color: Vec4) -> Data {
        let encoded = if self.is_encoded { color } else { with_channels(color, gamma_from_linear) };
        let [r, g, b, a] = (encoded * 255.0).round().to_array().map(|channel| channel as u8);
        let alpha = if a == 255 { String::new() } else { format!("{a:02x}") };
        Data::Text(format!("#{r:02x}{g:02x}{b:02x}{alpha}"))
    }
}

fn with_channels(color: Vec4, convert: fn(f32) -> f32) -> Vec4 {
    Vec3::from(color.truncate().to_array().map(convert)).extend(color.w)
}

/// To five significant digits, so that arithmetic leaves no long tails in the file.
pub fn rounded(number: f32) -> f32 {
    format!("{number:.4e}").parse::<f32>().unwrap_or(number) + 0.0
}

/// To the largest power of ten that is at most `precision`. A dragged value is no finer than the pointer.
pub fn snapped(number: f32, precision: f32) -> f32 {
    let step = 10f64.powf(f64::from(precision).log10().floor());
    ((f64::from(number) / step).round() * step) as f32 + 0.0
}
