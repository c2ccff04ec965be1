//! The named parameters of an entity's effect.

use bevy::prelude::*;
use motes::file::ParameterValue;

/// Values for the named parameters of the entity's effect file. The others keep their defaults.
///
/// A name or a value that the file refuses is logged as an error, and changes nothing.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_motes::EffectParameters;
///
/// let mut parameters = EffectParameters::default().with("fuel", 0.5).with("wind", Vec3::X);
/// parameters.set("fuel", 2.0);
/// parameters.set_color("flame", Color::WHITE);
/// assert_eq!([parameters.get("fuel"), parameters.get("flame")], [Some(2.0.into()), Some(Vec4::ONE.into())]);
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct EffectParameters(pub(crate) Vec<(String, ParameterValue)>);

impl EffectParameters {
    /// Like [`set`](Self::set), for a new component.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<ParameterValue>) -> Self {
        self.set(name, value);
        self
    }

    /// Sets an `f32`, a `Vec3`, a `Vec4` colour or a `bool`.
    pub fn set(&mut self, name: &str, value: impl Into<ParameterValue>) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = value.into(),
            None => self.0.push((name.into(), value.into())),
        }
    }

    /// Sets a colour parameter from any of Bevy's colours, as linear light.
    pub fn set_color(&mut self, name: &str, color: impl Into<LinearRgba>) {
        self.set(name, color.into().to_vec4());
    }

    /// The value that has been set, if any.
    pub fn get(&self, name: &str) -> Option<ParameterValue> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| *value)
    }
}
