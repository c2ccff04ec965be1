//! Giving the values of an effect's named parameters to its systems.

use crate::file::build::piece::parameters_in;
use crate::file::build::spec::EffectSpec;
use crate::file::error::Result;
use crate::file::parameter::{Setting, find};
use crate::file::run::policies::FilePolicies;
use crate::piece::{Argument, Reading};
use crate::sim::simulation::Simulation;
use crate::{Error, check};
use glam::Vec4;

/// One bit for every parameter.
pub(super) const ALL: u64 = u64::MAX;

/// The index of a parameter, and `value` as it is stored, if the parameter can take it.
pub(super) fn checked(spec: &EffectSpec, name: &str, value: Setting) -> Result<(usize, Vec4)> {
    let index = find(&spec.parameters, name)?;
    spec.parameters[index].check(value)?;
    Ok((index, value.to_floats()))
}

pub(super) fn get(spec: &EffectSpec, values: &[Vec4], name: &str) -> Result<Setting> {
    find(&spec.parameters, name).map(|index| spec.parameters[index].default.with_floats(values[index]))
}

pub(super) fn with_policies<R>(simulation: &mut Simulation, f: impl FnOnce(&mut FilePolicies) -> R) -> R {
    simulation.pool.policies_mut().with_affector(0, f).expect("the systems of a file have its policies")
}

/// Calls `set` with the index and the throttle of each emitter of a system that `changed` may affect.
pub(super) fn each_throttle(
    spec: &EffectSpec,
    system: usize,
    changed: u64,
    values: &Reading<'_>,
    mut set: impl FnMut(usize, f32),
) -> Result<(), Error> {
    for (index, emitter) in spec.systems[system].described.emitters.iter().enumerate() {
        let data = emitter.throttle.as_ref().map(|throttle| &throttle.0);
        if changed == ALL || data.is_some_and(|data| parameters_in(data, &spec.parameter_names) & changed != 0) {
            let throttle = data.map_or(1.0, |data| f32::read(data, values));
            check::non_negative("the throttle", throttle)?;
            set(index, throttle);
        }
    }
    Ok(())
}

/// The values of `old` that `new` can take, by name and type, with the index that each has in `new`.
pub(super) fn carried<'a>(
    old: &'a EffectSpec,
    values: &'a [Vec4],
    given: u64,
    new: &'a EffectSpec,
) -> impl Iterator<Item = (usize, Vec4)> + 'a {
    let parameters = old.parameters.iter().zip(values).enumerate().filter(move |(index, _)| given >> index & 1 != 0);
    parameters
        .filter_map(|(_, (parameter, &value))| checked(new, &parameter.name, parameter.default.with_floats(value)).ok())
}
