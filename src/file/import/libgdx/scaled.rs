//! libGDX's scaled value: a curve between two random ends.

use super::text::Values;
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::curve::Keys;
use crate::file::import::key::Key;
use crate::file::import::number::Uniform;
use crate::file::import::system::System;
use crate::piece::Data;

#[derive(Clone)]
pub struct Scaled {
    pub key: Key,
    pub is_active: bool,
    pub low: Uniform,
    pub high: Uniform,
    /// Whether `high` is measured from `low`.
    pub is_relative: bool,
    /// 0 is the low end, and 1 is the high end.
    pub scaling: Keys<f32>,
}

impl Scaled {
    pub fn inactive(key: Key) -> Self {
        let (low, high) = (Uniform::ZERO, Uniform::ZERO);
        Self { key, is_active: false, low, high, is_relative: false, scaling: Keys::constant(1.0) }
    }

    pub fn read(values: &Values<'_>) -> Result<Self> {
        let key = values.key.clone();
        if !values.is_active()? {
            return Ok(Self::inactive(key));
        }
        let (low, high, is_relative) = (values.range("low")?, values.range("high")?, values.flag("relative")?);
        let (scaling, timeline) = (values.list("scaling")?, values.list("timeline")?);
        let keys = Keys::new(timeline.iter().copied().zip(scaling.iter().copied()));
        let unequal = || values.key_of("timelineCount").invalid("it must be the same as `scalingCount`, and above 0");
        let scaling = keys.filter(|_| scaling.len() == timeline.len()).ok_or_else(unequal)?;
        Ok(Self { key, is_active: true, low, high, is_relative, scaling })
    }

    pub fn has_curve(&self) -> bool {
        self.scaling.all().len() > 1
    }

    pub fn changes(&self) -> bool {
        let is_flat = self.scaling.all().iter().all(|key| key.1 == self.scaling.linear(0.0));
        let ends_meet =
            if self.is_relative { self.high.is_zero() } else { self.low == self.high && self.low.is_constant() };
        !is_flat && !ends_meet
    }

    pub fn times(&self, factor: f32) -> Self {
        Self { low: self.low * factor, high: self.high * factor, ..self.clone() }
    }

    /// What the two ends are multiplied by.
    pub fn weights(&self, place: f32) -> [f32; 2] {
        let weight = self.scaling.linear(place);
        [if self.is_relative { 1.0 } else { 1.0 - weight }, weight]
    }

    /// The two independent draws whose sum is the value.
    pub fn terms(&self, place: f32) -> [Uniform; 2] {
        let [low, high] = self.weights(place);
        [self.low * low, self.high * high]
    }

    pub fn at(&self, place: f32) -> Uniform {
        let [low, high] = self.terms(place);
        low + high
    }

    /// The value, if one draw at birth gives it for life.
    pub fn as_uniform(&self) -> Option<Uniform> {
        (!self.changes() && self.terms(0.0).iter().any(|term| term.is_constant())).then(|| self.at(0.0))
    }

    /// Adds the pieces that give a part this value over each particle's life.
    pub fn animate(&self, part: &str, system: &mut System, context: &mut Context<'_>) {
        if let Some(value) = self.as_uniform() {
            return system.add_birth(part, value);
        }
        let curve: Data = context.curve(&self.key, self.scaling.places(), |place| self.scaling.linear(place));
        // A pose adds to a rotation, and a factor would scale what it has added.
        if self.low.is_zero() && part != "rotation" {
            system.add_birth(part, self.high);
            return system.add_update(&format!("{part}_factor_over_life"), curve);
        }
        system.add_birth(part, self.low);
        system.add_birth(&format!("{}end_{part}", if self.is_relative { "relative_" } else { "" }), self.high);
        system.add_update(&format!("ease_{part}_to_end"), curve);
    }
}
