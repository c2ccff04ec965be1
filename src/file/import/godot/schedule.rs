//! When particles are born, and how long they live.

use super::emitter::Emitter;
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::number::{Uniform, number, numbers};
use crate::file::import::system::{Fields, System, pulses};
use crate::file::limits::CAPACITY;
use crate::piece::Data;

/// Births that are spread over fewer seconds than this come at once.
const INSTANT: f32 = 1e-3;

/// `has_emitter` is false for a node that only another's particles spawn in.
pub fn translate(emitter: &Emitter, has_emitter: bool, system: &mut System, context: &mut Context<'_>) -> Result<()> {
    let Emitter { node, process, .. } = emitter;
    let slots = node.number("amount", 8.0)?.trunc();
    if slots < 1.0 {
        return Err(node.key_of("amount").invalid(format!("it is {slots}, but must be 1 or more")));
    }
    CAPACITY.check(slots as usize).map_err(|error| node.key_of("amount").locate(error))?;
    let cycle = emitter.lifetime / emitter.pace;
    let shortest = 1.0 - process.number("lifetime_randomness", 0.0)?.clamp(0.0, 1.0);
    system.add_birth("lifetime", Uniform::new(shortest, 1.0) * cycle);
    let steps_per_second = node.number("fixed_fps", 0.0)?;
    system.options.extend((steps_per_second > 0.0).then(|| ("fixed_step", steps_per_second.recip().into())));
    if node.number("randomness", 0.0)? > 0.0 {
        context.warn(&node.key_of("randomness"), "births are evenly spaced, with no jitter");
    }

    let count = (slots * node.number("amount_ratio", 1.0)?.clamp(0.0, 1.0)).round();
    let window = cycle * (1.0 - node.number("explosiveness", 0.0)?.clamp(0.0, 1.0));
    let is_one_shot = node.flag("one_shot")?;
    // A slot's next particle can be born in the step before rounding lets the last one die.
    let overlap = if is_one_shot || !has_emitter {
        0.0
    } else if window < cycle {
        slots
    } else {
        1.0
    };
    system.capacity = (slots + overlap) as u32;
    if has_emitter && count > 0.0 {
        system.emitters.push(births(count, window, cycle, is_one_shot));
    }
    Ok(())
}

/// The first of `count` is born at once, and the others evenly through `window`.
fn births(count: f32, window: f32, cycle: f32, is_one_shot: bool) -> Fields {
    let rate = count / window;
    let mut fields = if window < INSTANT || count == 1.0 {
        vec![pulses([(count as u32, 0.0)])]
    } else if is_one_shot {
        return vec![pulses([(1, 0.0)]), ("rate", rate.into()), ("duration", ((count - 0.5) / rate).into())];
    } else if window == cycle {
        return vec![pulses([(1, 0.0)]), ("rate", rate.into())];
    } else {
        // The small excess keeps rounding from losing the last birth.
        let end = (count - 1.0) / rate * 1.000_01 + 1e-6;
        let keys = [[0.0, rate], [end, rate], [end, 0.0]].map(numbers);
        vec![pulses([(1, 0.0)]), ("rate_curve", Data::List(keys.into()))]
    };
    if !is_one_shot {
        fields.extend([("duration", number(cycle)), ("endless", true.into())]);
    }
    fields
}
