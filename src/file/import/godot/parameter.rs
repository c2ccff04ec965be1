//! A range that each particle draws from once, times a curve over its life.

use super::curves::Curve;
use super::project::Project;
use super::properties::Properties;
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::number::Uniform;
use crate::file::import::system::Fields;

pub struct Parameter {
    pub range: Uniform,
    pub curve: Option<Curve>,
}

/// Godot sets the minimum and then the maximum, and each drags the other along.
pub fn range(owner: &Properties, name: &str, default: f32) -> Result<Uniform> {
    let min = owner.number(&format!("{name}_min"), default)?;
    let max = owner.number(&format!("{name}_max"), default.max(min))?;
    Ok(Uniform { min: min.min(max), max })
}

impl Parameter {
    /// Its default is 0, and its range is multiplied by `unit`.
    pub fn read(owner: &Properties, name: &str, unit: f32, project: &mut Project<'_, '_>) -> Result<Self> {
        Ok(Self { range: range(owner, name, 0.0)? * unit, curve: Curve::of(owner, &format!("{name}_curve"), project)? })
    }

    pub fn is_zero(&self) -> bool {
        self.range.is_zero()
    }

    /// The fields of a piece: the range as `name`, and any curve.
    pub fn fields(&self, name: &'static str, context: &mut Context<'_>) -> Fields {
        self.fields_above(name, f32::MIN, context)
    }

    /// The same, with no value below `floor`.
    pub fn fields_above(&self, name: &'static str, floor: f32, context: &mut Context<'_>) -> Fields {
        let curve = self.curve.as_ref().map(|it| context.curve(&it.key, it.places(), |spent| it.at(spent).max(floor)));
        [(name, self.range.map(|end| end.max(floor)).into())].into_iter().chain(curve.map(|it| ("curve", it))).collect()
    }
}
