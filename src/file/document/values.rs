//! The ways to write numbers, vectors, colours, ranges and curves.

use crate::affect::{Curve, Spread};
use crate::layout::Interpolate;
use crate::parts::Color8;
use glam::{EulerRot, Quat, Vec3, Vec4};

described! {
    /// A number, or `[min, max]` for a uniform random one.
    #[derive(Copy)]
    #[serde(untagged, expecting = "expected a number, or a range such as [1, 2]")]
    pub enum Amount {
        Constant(f32),
        Range(f32, f32),
    }

    /// `[x, y, z]`, or `[x, y]` with a z of 0.
    #[derive(Copy)]
    #[serde(untagged, expecting = "expected a vector: [x, y] or [x, y, z]")]
    pub enum Vector {
        Flat(f32, f32),
        Full(f32, f32, f32),
    }

    /// Degrees about z, or `[x, y, z]`: degrees about each of those fixed axes in turn.
    #[derive(Copy)]
    #[serde(untagged, expecting = "expected degrees about z, or [x, y, z] degrees about each axis")]
    pub enum Turn {
        Flat(f32),
        Full(f32, f32, f32),
    }

    /// `"#rrggbb"` or `"#rrggbbaa"` in sRGB, or linear `[r, g, b]` or `[r, g, b, a]`, which may exceed 1.
    #[derive(Copy)]
    #[serde(untagged, expecting = "expected a colour: \"#rrggbb\", \"#rrggbbaa\", [r, g, b] or [r, g, b, a]")]
    pub enum Color {
        Hex(Hex),
        Opaque(f32, f32, f32),
        Translucent(f32, f32, f32, f32),
    }

    #[derive(Copy)]
    #[serde(try_from = "String", into = "String")]
    #[cfg_attr(feature = "cli", schemars(extend("pattern" = "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$")))]
    pub struct Hex([u8; 4]);

    /// One value; `min` and `max`, to sample each component separately; or `from` and `to`, for a point between.
    #[derive(Copy)]
    #[serde(untagged, expecting = "expected a vector ([x, y, z]) or a colour (\"#rrggbb\" or [r, g, b, a]), \
        or two of them as `min` and `max` or as `from` and `to`")]
    #[cfg_attr(feature = "cli", schemars(rename = "Varied{V}"))]
    pub enum Varied<V> {
        Constant(V),
        Range { min: V, max: V },
        Line { from: V, to: V },
    }

    /// Up to 16 values, spaced evenly from 0 to 1, or up to 16 `[place, value]` keys in order.
    #[serde(untagged, expecting = "expected a curve: a list of values, or a list of [place, value] keys, \
        where a colour is \"#rrggbb\" or [r, g, b, a]")]
    #[cfg_attr(feature = "cli", schemars(rename = "Curve_of_{V}"))]
    pub enum Keys<V> {
        Even(Vec<V>),
        Placed(Vec<(f32, V)>),
    }
}

impl Amount {
    pub fn ends(self) -> (f32, f32) {
        match self {
            Self::Constant(value) => (value, value),
            Self::Range(min, max) => (min, max),
        }
    }

    pub fn spread(self) -> Spread<f32> {
        self.map(|value| value)
    }

    pub fn radians(self) -> Spread<f32> {
        self.map(f32::to_radians)
    }

    fn map(self, f: impl Fn(f32) -> f32) -> Spread<f32> {
        match self {
            Self::Constant(value) => Spread::Constant(f(value)),
            Self::Range(min, max) => Spread::Range(f(min), f(max)),
        }
    }
}

impl Default for Amount {
    fn default() -> Self {
        Self::Constant(0.0)
    }
}

impl Vector {
    pub fn get(self) -> Vec3 {
        self.or_z(0.0)
    }

    pub fn or_z(self, z: f32) -> Vec3 {
        match self {
            Self::Flat(x, y) => Vec3::new(x, y, z),
            Self::Full(x, y, z) => Vec3::new(x, y, z),
        }
    }
}

impl Default for Vector {
    fn default() -> Self {
        Self::Flat(0.0, 0.0)
    }
}

impl Turn {
    pub fn get(self) -> Quat {
        match self {
            Self::Flat(z) => Quat::from_rotation_z(z.to_radians()),
            Self::Full(x, y, z) => Quat::from_euler(EulerRot::XYZEx, x.to_radians(), y.to_radians(), z.to_radians()),
        }
    }
}

impl Default for Turn {
    fn default() -> Self {
        Self::Flat(0.0)
    }
}

/// The colour space of a system's colours. Its blend mode decides this.
#[derive(Clone, Copy, PartialEq)]
pub enum ColorSpace {
    Linear,
    Encoded,
}

impl ColorSpace {
    pub fn read(self, color: Color) -> Vec4 {
        match color {
            Color::Hex(Hex(bytes)) if self == Self::Encoded => Vec4::from(bytes.map(f32::from)) / 255.0,
            Color::Hex(Hex(bytes)) => Color8(bytes).to_linear(),
            Color::Opaque(red, green, blue) => Vec4::new(red, green, blue, 1.0),
            Color::Translucent(red, green, blue, alpha) => Vec4::new(red, green, blue, alpha),
        }
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self((rgb << 8 | 0xff).to_be_bytes())),
            Some((8, Ok(rgba))) => Ok(Self(rgba.to_be_bytes())),
            _ => Err("expected # and six or eight hex digits"),
        }
    }
}

impl From<Hex> for String {
    fn from(Hex(bytes): Hex) -> Self {
        let rgba = u32::from_be_bytes(bytes);
        if bytes[3] == 0xff { format!("#{:06x}", rgba >> 8) } else { format!("#{rgba:08x}") }
    }
}

impl<V: Copy> Varied<V> {
    pub fn spread<W>(self, f: impl Fn(V) -> W) -> Spread<W> {
        match self {
            Self::Constant(value) => Spread::Constant(f(value)),
            Self::Range { min, max } => Spread::Range(f(min), f(max)),
            Self::Line { from, to } => Spread::Line(f(from), f(to)),
        }
    }
}

impl<V: Copy> Keys<V> {
    pub fn curve<W: Interpolate>(&self, f: impl Fn(V) -> W) -> Curve<W> {
        match self {
            Self::Even(values) => Curve::even(&Vec::from_iter(values.iter().copied().map(f))),
            Self::Placed(keys) => Curve::new(keys.iter().map(|&(place, value)| (place, f(value)))),
        }
    }
}

/// Reads a count, which many programs write as `500.0`.
pub fn whole<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let number: f64 = serde::Deserialize::deserialize(deserializer)?;
    if f64::from(number as u32) != number {
        return Err(serde::de::Error::custom(format!("{number} is not a whole number from 0 to {}", u32::MAX)));
    }
    Ok(number as u32)
}

pub fn whole_or_none<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(transparent)]
    struct Whole(#[serde(deserialize_with = "whole")] u32);

    let count: Option<Whole> = serde::Deserialize::deserialize(deserializer)?;
    Ok(count.map(|count| count.0))
}

// Serde takes defaults as functions.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn one() -> f32 {
    1.0
}

pub fn yes() -> bool {
    true
}

pub fn up() -> Vector {
    Vector::Flat(0.0, 1.0)
}

pub fn forward() -> Vector {
    Vector::Full(0.0, 0.0, 1.0)
}
