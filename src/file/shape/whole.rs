//! Checking the shape of a whole effect.

use super::checker::{Checker, OnGrid};
use super::switched_off::Switches;
use crate::file::error::{FileError, FileErrorKind, Result, Within};
use crate::file::format::effect::{Effect, VERSION};
use crate::file::format::parameter::Declaration;
use crate::file::limits::ENTRIES;
use crate::file::parameter::Parameter;
use crate::file::registry::registry::Registry;
use crate::file::text::syntax::Syntax;
use crate::piece::{Argument, Data, Kind, Reading};

/// An effect whose every value has a shape that its description allows.
pub(in crate::file) struct Checked {
    /// With every default filled in.
    pub for_reading: Data,
    /// With only what the file gives, and the first version that has all its names.
    pub for_saving: Data,
    pub parameters: Vec<Parameter>,
    /// Whether the colours of the parameters are sRGB numbers.
    pub has_encoded_parameters: bool,
}

pub(in crate::file) fn check_effect(
    data: &Data,
    syntax: Syntax,
    registry: &Registry,
    on_grid: OnGrid<'_>,
) -> Result<Checked> {
    let active = Switches::of(data).map(|switches| switches.active());
    let data = active.as_ref().unwrap_or(data);
    let mut checker = Checker {
        registry,
        parameters: &[],
        syntax,
        is_for_reading: true,
        takes_parameters: false,
        on_grid,
        version: 1,
    };
    // The version comes first, because the rest of a newer file may mean anything.
    check_version(&mut checker, data.argument("version")).within("version")?;
    let parameters = parameters(&mut checker, data).within("parameters")?;
    let kind = Effect::kind();
    let mut checker = Checker { parameters: &parameters, ..checker };
    let for_reading = checker.value(data, &kind)?;

    let mut checker = Checker { is_for_reading: false, version: if active.is_some() { 2 } else { 1 }, ..checker };
    let given = checker.value(data, &kind)?;
    let rest = given.fields().iter().filter(|(key, _)| key != "$schema" && key != "version").cloned();
    let for_saving = Data::Record([("version".into(), checker.version.into())].into_iter().chain(rest).collect());
    Ok(Checked { for_reading, for_saving, parameters, has_encoded_parameters: has_encoded_system(data) })
}

fn check_version(checker: &mut Checker<'_>, version: &Data) -> Result<()> {
    if *version == Data::Null {
        return Err(FileError::syntax(format!("it is missing; this format is version {VERSION}")));
    }
    match u32::read(&checker.value(version, &Kind::Count)?, &Reading::default()) {
        1..=VERSION => Ok(()),
        0 => Err(FileError::invalid("versions start at 1")),
        newer => Err(FileError::new(
            FileErrorKind::NewerVersion,
            format!("the file is in format version {newer}, and this motes reads up to {VERSION}; update motes"),
        )),
    }
}

fn parameters(checker: &mut Checker<'_>, effect: &Data) -> Result<Vec<Parameter>> {
    let Some(data) = effect.field("parameters").filter(|data| **data != Data::Null) else { return Ok(Vec::new()) };
    ENTRIES.check(data.items().len())?;
    let data = checker.value(data, &Vec::<Declaration>::kind())?;
    let is_encoded = has_encoded_system(effect);
    let mut parameters: Vec<Parameter> = Vec::new();
    for declaration in Vec::read(&data, &Reading { is_encoded, ..Reading::default() }) {
        let place = format!("[{}]", parameters.len());
        let parameter = Parameter::new(declaration).within(&place)?;
        if parameters.iter().any(|earlier| earlier.name == parameter.name) {
            return Err(FileError::invalid(format!("two parameters are called `{}`", parameter.name)).within(place));
        }
        parameters.push(parameter);
    }
    Ok(parameters)
}

fn has_encoded_system(effect: &Data) -> bool {
    effect.argument("systems").items().iter().any(|system| is_encoded(system.argument("material")))
}

/// Whether a material blends sRGB numbers, in any spelling. Its colours are then read as those.
pub(in crate::file) fn is_encoded(material: &Data) -> bool {
    let blend = material.argument("blend");
    blend.as_name() == Some("encoded") || blend.field("encoded").is_some()
}
