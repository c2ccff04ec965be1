//! When particles are born, and how long they live.
//!
//! Both engines also spawn particles whose random lifetime is zero or less, but never show them.
//! Those particles are left out here, and the rate is lowered to match.

use super::settings::{Player, Settings};
use crate::file::error::{FileError, Result};
use crate::file::import::number::tidy;
use crate::file::import::system::{Fields, System, pulses};
use crate::file::limits::CAPACITY;
use crate::piece::Data;

/// The frame rate that is assumed for the engines, where it matters.
const TICKS_PER_SECOND: f32 = 60.0;
const TICK: f32 = 1.0 / TICKS_PER_SECOND;

/// In this many ticks, an empty pool that is refilled gets to within half a percent of full.
const FILLING_TICKS: usize = 8;

/// If the particles that are never shown take more than this fraction of the pool, they hold back later births.
const MAX_WASTED: f32 = 0.05;

pub fn translate(settings: &mut Settings, system: &mut System) -> Result<()> {
    let capacity = settings.number("maxParticles")?.trunc();
    let life = settings.varied("particleLifespan")?;
    for (key, value) in [("maxParticles", capacity), ("particleLifespan", life.mean)] {
        if value < 0.0 {
            return Err(settings.at_key(key, FileError::invalid(format!("it is {value}, but must be zero or more"))));
        }
    }
    CAPACITY.check(capacity as usize).map_err(|error| settings.at_key("maxParticles", error))?;
    system.capacity = capacity as u32;

    let duration = match (settings.player, settings.optional("duration")?) {
        (Player::Cocos, Some(-1.0)) | (Player::Starling, None | Some(..0.0)) => None,
        (_, seconds) => Some(seconds.unwrap_or(0.0).max(0.0)),
    };
    // The engines spawn through the whole tick that passes the duration. The small term allows for rounding.
    let ticks = duration.map(|seconds| (seconds * TICKS_PER_SECOND + 1e-4).floor() + 1.0);
    let (shortest, longest) = (life.min().max(0.0), life.max());
    system
        .birth
        .push(Data::wrapped("lifetime", if life.variance == 0.0 { life.amount() } else { [shortest, longest].into() }));
    if longest == 0.0 {
        settings.warn("particleLifespan", "it and its variance are 0, so nothing is ever seen");
    } else if life.mean < 1e-4 {
        system.emitters = refills(capacity, f32::INFINITY, 0.5, longest, ticks);
    } else {
        let per_life = if settings.player == Player::Starling && capacity > 1.0 { capacity - 1.0 } else { capacity };
        let shown = if life.min() < 0.0 { longest / (2.0 * life.variance) } else { 1.0 };
        let per_tick = per_life / life.mean * TICK;
        if settings.player == Player::Cocos && per_tick * (1.0 - shown) > MAX_WASTED * capacity {
            system.emitters = refills(capacity, per_tick, shown, longest, ticks);
            return Ok(());
        }
        let mut emitter = vec![("rate", (per_life / life.mean * shown).into())];
        // Starling spawns its first particle at once, and cocos after one interval.
        emitter.extend((settings.player == Player::Starling).then(|| pulses([(1, 0.0)])));
        emitter.extend(ticks.map(|ticks| ("duration", (ticks / TICKS_PER_SECOND).into())));
        system.emitters.push(emitter);
    }
    Ok(())
}

/// The births that are expected if the room in the pool limits them, as emitters that work at any frame rate.
///
/// In each tick cocos spawns up to `per_tick`. All of them need room, but only the fraction `shown` is ever seen.
fn refills(capacity: f32, per_tick: f32, shown: f32, longest_life: f32, ticks: Option<f32>) -> Vec<Fields> {
    let survival = |ticks: usize| (1.0 - ticks as f32 * TICK / longest_life).max(0.0);
    // The birth rate becomes steady within a few lifetimes.
    let modelled = FILLING_TICKS + ((3.0 * longest_life / TICK) as usize).clamp(2, 1800);
    let mut births: Vec<f32> = Vec::new();
    while births.len() < modelled {
        let alive: f32 = births.iter().rev().zip(1..).map(|(born, age)| born * survival(age)).sum();
        births.push((capacity - alive).clamp(0.0, per_tick) * shown);
    }

    let filling = (0..FILLING_TICKS).take_while(|&tick| ticks.is_none_or(|ticks| (tick as f32) < ticks));
    let mut emitters = vec![vec![pulses(filling.map(|tick| (births[tick].round() as u32, tick as f32 * TICK)))]];

    let left = ticks.map(|ticks| (ticks - FILLING_TICKS as f32) * TICK);
    if left.is_none_or(|seconds| seconds > 0.0) {
        let later = &births[FILLING_TICKS..];
        // The keys are close together while the pool is filling, and then evenly spaced.
        let even = (1..=24).map(|key| key * (later.len() - 1) / 24);
        let mut keys = Vec::from_iter([0, 1, 2, 4].into_iter().filter(|&tick| tick < later.len()).chain(even));
        keys.sort_unstable();
        keys.dedup();
        let curve = keys
            .into_iter()
            .map(|tick| Data::from([tidy(tick as f32 * TICK), (later[tick] / TICK * 100.0).round() / 100.0]));
        let delay = tidy(FILLING_TICKS as f32 * TICK);
        let duration = left.map(Data::from).unwrap_or_default();
        emitters.push(vec![
            ("rate_curve", Data::List(curve.collect())),
            ("delay", delay.into()),
            ("duration", duration),
        ]);
    }
    emitters
}
