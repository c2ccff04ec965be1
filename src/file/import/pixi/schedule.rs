//! When particles are born, and how long they live.

use super::json::Json;
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::number::{Uniform, number, tidy};
use crate::file::import::system::{System, pulses};
use crate::file::limits::CAPACITY;

/// The player leaves a wave that falls exactly at the end of a step for the next step. This delay does the same.
const DELAY: f32 = 1e-4;

/// Waves that are closer together than this, in seconds, are played as a rate.
const SHORTEST_INTERVAL: f32 = 0.004;

/// Returns how many particles a wave has.
pub fn translate(
    root: &Json<'_>,
    mut lifetime: Uniform,
    system: &mut System,
    context: &mut Context<'_>,
) -> Result<u32> {
    let positive = |key, default: f32| root.get(key).number_or(0.0).map(|it| if it > 0.0 { it } else { default });
    system.capacity = positive("maxParticles", 1000.0)?.ceil() as u32;
    CAPACITY.check(system.capacity as usize).map_err(|error| root.get("maxParticles").key().locate(error))?;
    let interval = positive("frequency", 1.0)?.max(1e-6);
    let wave = positive("particlesPerWave", 1.0)?.ceil();
    let chance = positive("spawnChance", 1.0)?.min(1.0);
    if chance < 1.0 {
        context.warn(&root.get("spawnChance").key(), "births come regularly, at the mean rate that this gives");
    }

    // A wave needs the next one to fall before the end too.
    let seconds = positive("emitterLifetime", f32::INFINITY)?;
    let waves = seconds.is_finite().then(|| (seconds / interval * (1.0 - 1e-6)).ceil() - 1.0);
    if waves.is_some_and(|waves| waves < 1.0) {
        context.warn(&root.get("emitterLifetime").key(), "it is not above `frequency`, so nothing is ever born");
        return Ok(wave as u32);
    }
    let births = wave * chance;
    let is_whole = (births.round() - births).abs() < 0.05 * births;
    let mut emitter = vec![("delay", DELAY.into())];
    if births >= 1.5 && is_whole && interval >= SHORTEST_INTERVAL {
        // The delay must not keep a whole wave alive for one more step.
        lifetime =
            lifetime.map(|seconds| if lifetime.is_constant() { (seconds - 2.0 * DELAY).max(0.0) } else { seconds });
        emitter.extend([pulses([(births.round() as u32, 0.0)]), ("duration", interval.into())]);
        emitter.push(waves.map_or(("endless", true.into()), |waves| ("loops", (waves as u32).into())));
    } else {
        let first = births.round();
        emitter.push(("rate", (births / interval).into()));
        emitter.push(if first > 0.0 { pulses([(first as u32, 0.0)]) } else { ("random_phase", true.into()) });
        // After a pulse, it ends half way to the birth that would be one too many.
        let margin = if first > 0.0 { 0.5 } else { 0.0 };
        let duration = waves.map(|waves| tidy((waves * births - first + margin) * interval / births).max(1e-6));
        emitter.extend(duration.map(|seconds| ("duration", number(seconds))));
    }
    system.emitters.push(emitter);
    system.add_birth("lifetime", lifetime);
    Ok(wave as u32)
}
