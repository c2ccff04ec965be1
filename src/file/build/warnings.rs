//! Settings that are valid, but probably a mistake.

use super::spec::EffectSpec;
use crate::file::error::FileError;
use crate::file::shape::whole::Checked;

/// The update that a birth piece needs, to have any effect after birth.
fn needed_update(birth: &str) -> Option<String> {
    match birth {
        "velocity" | "spray" | "square_spray" | "fan" | "radial" | "along_normal" => Some("advance".into()),
        "speed" | "heading" => Some("steer".into()),
        "acceleration" => Some("accelerate".into()),
        "angular_velocity" => Some("tumble".into()),
        "spin" | "fade" => Some(birth.into()),
        _ => birth.trim_start_matches("relative_").strip_prefix("end_").map(|part| format!("{part}_to_end")),
    }
}

pub fn warnings(checked: &Checked, spec: &EffectSpec) -> Vec<FileError> {
    let mut warnings = Vec::new();
    let [stated, needed] = [&checked.for_reading, &checked.for_saving].map(|it| it.argument("version").as_number());
    if let Some(needed) = needed.filter(|_| stated < needed) {
        let cause = format!(
            "the file has names from version {needed}; write {needed} here, so that an older motes says why it cannot read them"
        );
        warnings.push(FileError::invalid(cause).within("version"));
    }
    for (index, system) in spec.systems.iter().enumerate() {
        let mut warn = |field: &str, cause: &str| {
            warnings.push(FileError::invalid(cause).within(format_args!("systems[{index}].{field}")));
        };
        if system.described.capacity == 0 {
            warn("capacity", "it is 0, so nothing is ever born");
        }
        for (emitter_index, emitter) in system.described.emitters.iter().enumerate() {
            let is_late = |time| emitter.duration.is_some_and(|end| time >= end);
            for pulse in (0..emitter.pulses.len()).filter(|&pulse| is_late(emitter.pulses[pulse].time)) {
                let field = format!("emitters[{emitter_index}].pulses[{pulse}]");
                warn(&field, "this never comes, since its `time` is not before the end of the `duration`");
            }
        }
        // A piece of the game's may use any part.
        let has_own_piece = system.update.iter().any(|piece| piece.entry.is_own);
        let names = || system.update.iter().map(|piece| piece.entry.description.name.trim_start_matches("ease_"));
        let has_update = |name: &String| has_own_piece || names().any(|it| it == name);
        for (birth_index, birth) in system.birth.iter().enumerate().filter(|(_, birth)| !birth.entry.is_own) {
            if let Some(name) = needed_update(&birth.entry.description.name).filter(|name| !has_update(name)) {
                let cause = format!("this changes nothing over time, since `update` has no `{name}`");
                warn(&format!("birth[{birth_index}]"), &cause);
            }
        }
    }
    for index in (0..spec.parameters.len()).filter(|index| spec.used_parameters() >> index & 1 == 0) {
        warnings.push(FileError::invalid("nothing uses this parameter").within(format_args!("parameters[{index}]")));
    }
    warnings
}
