//! One piece of a file, checked and ready to be put in a policy.

use crate::file::error::{FileError, Result};
use crate::file::parameter::{Parameter, ParameterValue};
use crate::file::registry::entry::PieceEntry;
use crate::file::registry::registry::Registry;
use crate::file::run::erased::ErasedAffector;
use crate::file::run::stage::{Source, Stage};
use crate::layout::column_map::ColumnMap;
use crate::piece::reading::parameter_name;
use crate::piece::{Argument, Data, Policy, Reading};
use glam::{Vec3, Vec4};
use std::sync::Arc;

pub struct PieceSpec {
    pub entry: PieceEntry,
    pub source: Arc<Source>,
    affector: Box<dyn ErasedAffector>,
}

/// What the pieces of one system are read with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub parameters: &'a [Parameter],
    pub has_encoded_parameters: bool,
    /// It has the defaults of the parameters.
    pub reading: Reading<'a>,
}

impl PieceSpec {
    pub fn new(data: &Data, policy: Policy, context: Context<'_>) -> Result<Self> {
        let find = |data: &Data| {
            let name = data.as_name().unwrap_or_default();
            context.registry.find(policy, name).expect("the names have been checked")
        };
        let (switch, piece) = match find(data).build {
            Some(_) => (None, data),
            None => (Some(data.argument("on").clone()), data.argument("piece")),
        };
        let entry = find(piece).clone();
        let build = entry.build.ok_or_else(|| FileError::invalid("a `switch` cannot hold another"))?;
        let source = Source {
            data: piece.clone(),
            switch,
            is_encoded: context.reading.is_encoded,
            part_unit: entry.part_unit,
            parameters: parameters_in(data, context.reading.parameter_names),
        };
        check_color_space(source.parameters, context)?;
        let affector = build(piece, &source.reading(&context.reading));
        let mut spec = Self { entry, source: Arc::new(source), affector };
        check_over_ranges(spec.source.parameters, context, |values| spec.read(values))?;
        Ok(spec)
    }

    /// Reads it with these values of the parameters, and checks it.
    fn read(&mut self, values: &Reading<'_>) -> Result<()> {
        let Self { entry: PieceEntry { description, .. }, source, affector } = self;
        let reading = source.reading(values);
        let on = source.switch.as_ref().is_none_or(|on| bool::read(on, &reading));
        let mut fields = description.fields.iter();
        let checked = fields.try_for_each(|field| field.check(source.data.argument(field.name), &reading));
        let checked = checked.and_then(|()| affector.assign(0, on, &source.data, &reading, Vec3::ZERO));
        // The errors of a generic piece do not name its part.
        let prefix = description.part.as_ref().map(|_| format!("in `{}`, ", description.name));
        checked.map_err(|error| FileError::from(error).after(prefix.unwrap_or_default()))
    }

    pub fn stage(&self, map: &'static ColumnMap) -> Stage {
        let map = if self.entry.aliases.is_empty() { map } else { map.with_aliases(&self.entry.aliases) };
        Stage::new(self.source.clone(), self.affector.clone_box(), map)
    }
}

/// A colour parameter has one value, so it cannot be linear in one system and sRGB in another.
fn check_color_space(used: u64, context: Context<'_>) -> Result<()> {
    let is_used_color =
        |&(index, it): &(usize, &Parameter)| used >> index & 1 != 0 && matches!(it.default, ParameterValue::Color(_));
    match context.parameters.iter().enumerate().find(is_used_color) {
        Some((_, Parameter { name, .. })) if context.has_encoded_parameters && !context.reading.is_encoded => {
            Err(FileError::invalid(format!(
                "`{name}` holds sRGB numbers, because the effect has an `encoded` blend, but this system's colours are linear"
            )))
        }
        _ => Ok(()),
    }
}

/// One bit for each of the parameters with these `names` that `data` refers to.
pub fn parameters_in(data: &Data, names: &[String]) -> u64 {
    let own = parameter_name(data).and_then(|name| names.iter().position(|known| known == name));
    data.children().fold(own.map_or(0, |index| 1 << index), |bits, value| bits | parameters_in(value, names))
}

/// Calls `check` with the defaults, with each `used` parameter at each end of its range, and with the defaults again.
pub fn check_over_ranges(
    used: u64,
    context: Context<'_>,
    mut check: impl FnMut(&Reading<'_>) -> Result<()>,
) -> Result<()> {
    check(&context.reading)?;
    for (index, parameter) in context.parameters.iter().enumerate().filter(|(index, _)| used >> index & 1 != 0) {
        let ends = [*parameter.range.start(), *parameter.range.end()];
        for end in ends.into_iter().filter(|end| end.is_finite()) {
            let mut values = context.reading.parameter_values.to_vec();
            values[index] = Vec4::splat(end);
            let each = if matches!(parameter.default, ParameterValue::Vector(_)) { "each component of " } else { "" };
            let when = format!("when {each}`{}` is {end}, ", parameter.name);
            check(&Reading { parameter_values: &values, ..context.reading }).map_err(|error| error.after(when))?;
        }
    }
    if used == 0 { Ok(()) } else { check(&context.reading) }
}
