//! The named parameters of an entity's effect.

use bevy::prelude::*;
use motes::file::Setting;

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
/// assert_eq!(parameters.get("fuel"), Some(2.0.into()));
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct EffectParameters(pub(crate) Vec<(String, Setting)>);

impl EffectParameters {
    /// Like [`set`](Self::set), for a new component.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Setting>) -> Self {
        self.set(name, value);
        self
    }

    /// Sets an `f32`, a `Vec3`, a `Vec4` colour or a `bool`.
    pub fn set(&mut self, name: &str, value: impl Into<Setting>) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = value.into(),
            None => self.0.push((name.into(), value.into())),
        }
    }

    /// The value that has been set, if any.
    pub fn get(&self, name: &str) -> Option<Setting> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| *value)
    }
}
