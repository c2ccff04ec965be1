//! Emitters that give the births of the player's steps at any frame rate.

use super::steps::STEPS_PER_SECOND;
use crate::file::import::number::{number, numbers};
use crate::file::import::system::{Fields, pulses};
use crate::piece::Data;

/// Births in no more steps than this become pulses.
pub const MAX_PULSES: usize = 16;
/// The most stretches of constant rate in a curve.
const MAX_STRETCHES: usize = 30;

/// A wait of so many steps before an emitter starts.
#[derive(Clone, Copy)]
pub struct Delay(pub usize);

impl Delay {
    /// Just before its step begins, so that rounding cannot put a rate's births in a later step.
    fn seconds(self) -> f32 {
        ((self.0 as f32 / STEPS_PER_SECOND * 1e4 - 0.5).floor() / 1e4).max(0.0)
    }

    pub fn field(self) -> Option<(&'static str, Data)> {
        (self.0 > 0).then(|| ("delay", number(self.seconds())))
    }

    /// The time of a pulse. It is just after its step begins, so that rounding cannot put it in the step before.
    pub fn pulse_time(self, step: usize) -> f32 {
        let margin = if self.0 > 0 { 2.5 } else { 0.5 };
        if self.0 + step == 0 { 0.0 } else { (step as f32 / STEPS_PER_SECOND * 1e4 + margin).ceil() / 1e4 }
    }
}

/// An emitter with these births in its steps, unless there are none. `is_steady` says that one rate will do.
pub fn emitter(births: &[f32], delay: Delay, is_steady: bool) -> Option<Fields> {
    let busy = Vec::from_iter((0..births.len()).filter(|&step| births[step] > 1e-3));
    let (&start, &end) = busy.first().zip(busy.last())?;
    let mut fields = Vec::from_iter(delay.field());
    if busy.len() <= MAX_PULSES && busy.iter().all(|&step| births[step].fract() == 0.0) {
        fields.push(pulses(busy.iter().map(|&step| (births[step] as u32, delay.pulse_time(step)))));
        return Some(fields);
    }
    // The first step can have far more than the others.
    let mut births = births[start..=end].to_vec();
    let at_once = births[0].floor();
    births[0] -= at_once;
    fields.extend((at_once > 0.0).then(|| pulses([(at_once as u32, delay.pulse_time(start))])));

    let length = if is_steady { births.len() } else { births.len().div_ceil(MAX_STRETCHES).max(3) };
    let mut keys = vec![[start as f32, 0.0]];
    for stretch in births.chunks(length) {
        let [from, before] = keys[keys.len() - 1];
        if keys.len() > 1 && before == rate(stretch) {
            keys.pop();
        } else {
            keys.push([from, rate(stretch)]);
        }
        keys.push([from + stretch.len() as f32, rate(stretch)]);
    }
    keys.push([(end + 1) as f32, 0.0]);
    let keys = keys.into_iter().map(|[step, rate]| numbers([step / STEPS_PER_SECOND, rate]));
    fields.push(("rate_curve", Data::List(keys.collect())));
    Some(fields)
}

/// The mean rate of some steps. It is rounded up, so that the last birth is not lost.
pub fn rate(births: &[f32]) -> f32 {
    let rate = births.iter().sum::<f32>() / births.len() as f32 * STEPS_PER_SECOND;
    if rate > 0.0 { ((rate * 100.0).floor() + 1.0) / 100.0 } else { 0.0 }
}
