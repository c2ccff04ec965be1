//! Speed, heading, drift and rotation.

use super::emitter::Emitter;
use crate::file::import::context::Context;
use crate::file::import::number::{Uniform, number, numbers};
use crate::file::import::system::System;
use crate::piece::Data;

/// `has_normal` says whether the shape has given each newborn a direction.
pub fn translate(emitter: &Emitter<'_>, has_normal: bool, y: f32, system: &mut System, context: &mut Context<'_>) {
    let (angle, rotation) = (emitter.angle.times(y), emitter.rotation.times(y));
    let moves = emitter.velocity.is_active;
    let is_aligned = emitter.is_aligned
        && match (moves, angle.has_curve()) {
            (true, true) => rotation.has_curve(),
            (true, false) => true,
            (false, has_curve) => !has_curve && rotation.is_active && !rotation.has_curve(),
        };
    let keeps_facing = is_aligned && angle.changes();
    if rotation.is_active && !keeps_facing {
        rotation.animate("rotation", system, context);
    }
    if !moves && !is_aligned {
        return;
    }

    // Where the direction must outlast a speed of 0, the launch has a speed of 1, which `steer` then multiplies.
    let fixed_speed =
        emitter.velocity.as_uniform().filter(|speed| !angle.changes() && (!is_aligned || speed.min > 0.0));
    let speed = fixed_speed.unwrap_or(Uniform::ONE);
    match angle.terms(0.0) {
        _ if angle.changes() => {
            system.add_birth("velocity", [1.0, 0.0]);
            angle.animate("heading", system, context);
        }
        _ if has_normal && !angle.has_curve() => system.add_birth("along_normal", speed),
        [low, high] if low.is_constant() || high.is_constant() => system.add_fan(low + high, speed),
        [low, high] => {
            system.add_fan(low, speed);
            system.add_birth("deflect", high);
        }
    }
    if is_aligned && !keeps_facing {
        system.birth.push(Data::name("align_rotation"));
    }
    if fixed_speed.is_none() {
        emitter.velocity.animate("speed", system, context);
        system.update.push(Data::name("steer"));
    }
    system.update.push(Data::name("advance"));
    if keeps_facing {
        if !rotation.as_uniform().is_some_and(Uniform::is_constant) {
            context.warn(&rotation.key, "an aligned sprite on a curved path keeps only the mean of this");
        }
        system.add_update("follow_velocity", number(-rotation.at(0.5).mean()));
    }
    if moves {
        drift(emitter, y, system, context);
    }
}

/// Each end of each axis is drawn separately, and so is a drift of its own.
fn drift(emitter: &Emitter<'_>, y: f32, system: &mut System, context: &mut Context<'_>) {
    for (axis, (scaled, along)) in (0u32..).zip(emitter.drift.iter().zip([[1.0, 0.0], [0.0, y]])) {
        for (end, speed) in [scaled.low, scaled.high].into_iter().enumerate().filter(|(_, speed)| !speed.is_zero()) {
            let curve = context.curve(&scaled.key, scaled.scaling.places(), |place| scaled.weights(place)[end]);
            let mut fields = vec![("along", numbers(along)), ("speed", speed.into()), ("curve", curve)];
            fields.extend((!speed.is_constant()).then(|| ("seed", (2 * axis + end as u32).into())));
            system.update.push(Data::call("drift", fields));
        }
    }
}
