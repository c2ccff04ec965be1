//! From the text of a file to an effect.

use super::emitter::Emitter;
use super::schedule::{MAX_PHASES, phases};
use super::{look, motion, shape, text};
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::system::{System, effect, unique_name};
use crate::file::limits::SYSTEMS;
use crate::piece::Data;

pub fn translate(text: &str, context: &mut Context<'_>) -> Result<Data> {
    let y = context.y_sign(false);
    let emitters = text::read(text)?;
    let max_phases = (SYSTEMS.max / emitters.len().max(1)).min(MAX_PHASES);
    let mut systems: Vec<System> = Vec::new();
    for emitter in emitters {
        let emitter = Emitter::read(emitter, context)?;
        let mut drawn = System { capacity: emitter.max_count, ..System::default() };
        look::translate(&emitter, &mut drawn, context)?;
        for phase in phases(&emitter, max_phases, context) {
            let name = unique_name(emitter.name, systems.iter().filter_map(|system| system.name.as_deref()));
            let (birth, update) = (Vec::new(), Vec::new());
            let mut system = System { name: Some(name), emitters: phase.emitters, birth, update, ..drawn.clone() };
            system.add_birth("lifetime", phase.lifetime);
            let has_normal = shape::translate(&emitter, phase.progress, y, &mut system);
            motion::translate(&emitter, has_normal, y, &mut system, context);
            system.birth.extend_from_slice(&drawn.birth);
            system.update.extend_from_slice(&drawn.update);
            if emitter.is_attached {
                system.set_on_emitters("local", true.into());
            }
            systems.push(system);
        }
    }
    Ok(effect(systems, Vec::new()))
}
