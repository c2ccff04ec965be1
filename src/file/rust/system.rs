//! One system as Rust: its layout, its policies and its emitters.

use super::names::{Identifiers, comment, snake_case};
use super::value::{ValueWriter, color, nest, rotation, vector};
use crate::file::build::layout::PartList;
use crate::file::build::piece::PieceSpec;
use crate::file::build::spec::SystemSpec;
use crate::file::format::emitter::Emitter;
use crate::file::registry::entry::rust_name;
use crate::layout::table::{Entry, MAX_PARTS};
use crate::parts::Owner;
use glam::{Quat, Vec3, Vec4};

/// The most affectors in one tuple.
const TUPLE: usize = 16;

pub(super) fn part_type(part: &Entry) -> String {
    rust_name((part.type_name)())
}

/// Each policy that has any pieces, with its name.
pub(super) fn policies(system: &SystemSpec) -> impl Iterator<Item = (&'static str, &[PieceSpec])> {
    [("birth", &system.birth[..]), ("update", &system.update[..])].into_iter().filter(|(_, pieces)| !pieces.is_empty())
}

pub(super) fn uses_parameters(pieces: &[PieceSpec]) -> bool {
    pieces.iter().any(|piece| piece.source.parameters != 0)
}

/// Those of the file, and the one that an `EffectPool` needs if there is room for it.
fn parts(system: &SystemSpec) -> PartList {
    let mut parts = system.parts.clone();
    parts.add::<Owner>();
    if parts.0.len() <= MAX_PARTS { parts } else { system.parts.clone() }
}

pub(super) fn backend_bound<'a>(mut pieces: impl Iterator<Item = &'a PieceSpec>) -> &'static str {
    if pieces.all(|piece| piece.entry.runs_on_gpu) { "Backend" } else { "Backend + CpuOnly" }
}

/// The struct called `name`, with a function for each policy.
pub(super) fn particle(system: &SystemSpec, name: &str, writer: &mut ValueWriter<'_>) -> String {
    let mut code = comment(&system.described.description, "");
    code += &format!("#[derive(Particle)]\npub struct {name} {{\n");
    let mut fields = Identifiers::other_than(&[]);
    for part in &parts(system).0 {
        let part = part_type(part);
        code += &format!("    pub {}: {part},\n", fields.make(&snake_case(&part.replace("super::", "")), "part"));
    }
    let functions = Vec::from_iter(policies(system).map(|(policy, pieces)| function(policy, pieces, writer)));
    code + &format!("}}\n\n#[allow(clippy::all)]\nimpl {name} {{\n{}}}\n\n", functions.join("\n"))
}

fn function(policy: &str, pieces: &[PieceSpec], writer: &mut ValueWriter<'_>) -> String {
    let parameters = if uses_parameters(pieces) { "parameters: Parameters" } else { "" };
    let bound = backend_bound(pieces.iter());
    let mut affectors = Vec::from_iter(pieces.iter().map(|piece| writer.piece(piece)));
    if affectors.len() > TUPLE {
        affectors = affectors.chunks(TUPLE).map(|chunk| nest(chunk.to_vec(), TUPLE)).collect();
    }
    let lines = String::from_iter(affectors.iter().map(|affector| format!("            {affector},\n")));
    format!(
        "    pub fn {policy}<On: {bound}>({parameters}) -> impl Affector<Self, On> {{\n        (\n{lines}        )\n    }}\n"
    )
}

/// The expression that builds the system with the layout `name`. It is the system at `index` in the file.
pub(super) fn builder(system: &SystemSpec, name: &str, index: usize) -> String {
    let described = &system.described;
    let mut calls = vec![format!("System::<{name}, On>::builder({})", described.capacity)];
    calls.push(if index == 0 { "seed(seed)".into() } else { format!("seed(seed.wrapping_add({index} << 32))") });
    calls.extend(described.fixed_step.map(|seconds| format!("fixed_step({seconds:?})")));
    calls.extend(described.own_space.then(|| "own_space()".into()));
    for (policy, pieces) in policies(system) {
        calls.push(format!(
            "on_{policy}({name}::{policy}::<On>({}))",
            if uses_parameters(pieces) { "parameters" } else { "" }
        ));
    }
    calls.extend(described.rebirth.then(|| "on_death(Rebirth)".into()));
    calls.push("build_for(device)?".into());
    calls.join("\n            .")
}

pub(super) fn emitter(emitter: &Emitter) -> String {
    let mut schedules = Vec::from_iter(emitter.rate.map(|rate| match rate.ends() {
        (min, max) if min == max => format!("Rate({min:?})"),
        (min, max) => format!("RateRange({min:?}..{max:?})"),
    }));
    let keys = |keys: &Vec<[f32; 2]>| Vec::from_iter(keys.iter().map(|&key| <(f32, f32)>::from(key)));
    schedules.extend(emitter.rate_curve.as_ref().map(|curve| format!("RateCurve(vec!{:?})", keys(curve))));
    let pulses = Vec::from_iter(emitter.pulses.iter().map(|pulse| match pulse.time {
        0.0 => format!("Pulse::new({})", pulse.count),
        time => format!("Pulse::new({}).after({time:?})", pulse.count),
    }));
    schedules.extend(if pulses.len() > 1 { vec![format!("vec![{}]", pulses.join(", "))] } else { pulses });
    schedules.extend(emitter.per_distance.map(|births| format!("PerDistance({births:?})")));
    let schedule = if schedules.is_empty() { "Vec::<Pulse>::new()".into() } else { nest(schedules, 4) };

    let mut calls = vec![format!("Emitter::new({schedule})")];
    if (emitter.rotation, emitter.scale) != (Quat::IDENTITY, 1.0) {
        let (position, rotation, scale) = (vector(emitter.position), rotation(emitter.rotation), emitter.scale);
        calls.push(format!("at(Pose {{ position: {position}, rotation: {rotation}, scale: Vec3::splat({scale:?}) }})"));
    } else if emitter.position != Vec3::ZERO {
        calls.push(format!("at({})", vector(emitter.position)));
    }
    calls.extend((emitter.tint != Vec4::ONE).then(|| format!("tint({})", color(emitter.tint))));
    calls.extend((emitter.delay != 0.0).then(|| format!("delay({:?})", emitter.delay)));
    calls.extend(emitter.duration.map(|seconds| format!("duration({seconds:?})")));
    calls.extend(emitter.loops.map(|loops| format!("loops({loops})")));
    calls.extend(emitter.endless.then(|| "endless()".into()));
    calls.extend(emitter.random_phase.then(|| "random_phase()".into()));
    calls.join(".")
}
