//! Giving the values of an effect's named parameters to its systems.

use crate::file::build::piece::parameters_in;
use crate::file::build::spec::EffectSpec;
use crate::file::error::Result;
use crate::file::parameter::{ParameterValue, find};
use crate::file::run::policies::FilePolicies;
use crate::piece::{Argument, Reading};
use crate::sim::simulation::Simulation;
use crate::{Error, check};
use glam::Vec4;

/// One bit for every parameter.
pub(super) const ALL: u64 = u64::MAX;

/// The index of a parameter, and a value as it is stored.
pub(super) type Change = (usize, Vec4);

/// Refuses a name that the file lacks, and a value that the parameter cannot take.
pub(super) fn checked(spec: &EffectSpec, name: &str, value: ParameterValue) -> Result<Change> {
    let index = find(&spec.parameters, name)?;
    spec.parameters[index].check(value)?;
    Ok((index, value.to_floats()))
}

pub(super) fn get(spec: &EffectSpec, values: &[Vec4], name: &str) -> Result<ParameterValue> {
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

/// The `given` values of `old` that `new` can take by name, type and range.
pub(super) fn carried(old: &EffectSpec, values: &[Vec4], given: u64, new: &EffectSpec) -> Vec<Change> {
    let parameters = old.parameters.iter().zip(values).enumerate().filter(|(index, _)| given >> index & 1 != 0);
    parameters
        .filter_map(|(_, (parameter, &value))| checked(new, &parameter.name, parameter.default.with_floats(value)).ok())
        .collect()
}

/// Sets values that have been [`carried`]. One that a piece refuses keeps its default.
pub(super) fn set_carried(mut values: Vec<Change>, mut set: impl FnMut(&mut [Change]) -> Result<(), Error>) {
    // They may be valid only together, as the two ends of a range are.
    if set(&mut values).is_err() {
        values.chunks_mut(1).for_each(|value| _ = set(value));
    }
}

/// Exchanges each of `changes` with the value at its index. Returns one bit for each of those.
pub(super) fn exchange(values: &mut [Vec4], changes: &mut [Change]) -> u64 {
    changes.iter_mut().fold(0, |bits, (index, value)| {
        std::mem::swap(&mut values[*index], value);
        bits | 1 << *index
    })
}
