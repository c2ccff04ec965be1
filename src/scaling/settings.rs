//! How an effect scales.

use crate::Error;
use crate::piece::{Argument, Limit};

/// How an effect scales with the game's views. It does nothing until a [`Scaler`](super::Scaler) is given the effect.
///
/// By default it sleeps after half a second out of view, at any distance, and keeps its full detail.
#[derive(Argument, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
pub struct Scaling {
    /// How far its particles can be seen from their emitter, at a scale of 1. An empty effect has no bounds to go by.
    #[param(non_negative)]
    pub radius: f32,
    /// What it does while it is out of view, too far away or over the budget.
    #[param(default)]
    pub when_culled: WhenCulled,
    /// It is culled farther than this from every view.
    #[param(non_negative)]
    pub max_distance: Option<f32>,
    /// Beyond this distance its births thin out: to a half at twice the distance, and so on.
    #[param(positive)]
    pub detail_distance: Option<f32>,
    /// The least fraction of its births that distance leaves.
    #[param(fraction, default = 0.1)]
    pub min_detail: f32,
    /// Whether it goes on out of view, so that only distance and the budget cull it.
    #[param(default)]
    pub plays_unseen: bool,
    /// How long it goes on after it has left the views or their range.
    #[param(non_negative, seconds, default = 0.5)]
    pub grace: f32,
    /// Multiplies its significance, which is its radius divided by its distance. The budget goes by that.
    #[param(positive, default = 1.0)]
    pub priority: f32,
    /// Whether it is never thinned or culled, as for an effect that drives gameplay. It still counts in the budget.
    #[param(default)]
    pub exempt: bool,
    /// How long it takes to reach its steady state. The default is its longest lifetime, with those of its children.
    #[param(non_negative, seconds)]
    pub catch_up: Option<f32>,
    /// How many particles it has at full detail. The default is worked out from its schedules and lifetimes.
    pub particles: Option<u32>,
}

/// What an effect does while it is culled. In each case its schedules go on, and nothing is born.
#[derive(Argument, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum WhenCulled {
    /// Its particles are removed. It wakes in its steady state.
    #[default]
    Sleep,
    /// Its particles live out their lives. If all have died by then, it wakes in its steady state.
    Drain,
    /// Its particles are removed, and it finishes.
    Clear,
}

impl Scaling {
    /// The default scaling, for particles that stay within this [`radius`](#structfield.radius).
    pub fn new(radius: f32) -> Self {
        Self {
            radius,
            when_culled: WhenCulled::Sleep,
            max_distance: None,
            detail_distance: None,
            min_detail: 0.1,
            plays_unseen: false,
            grace: 0.5,
            priority: 1.0,
            exempt: false,
            catch_up: None,
            particles: None,
        }
    }

    /// Sets [`when_culled`](#structfield.when_culled).
    pub fn when_culled(self, when_culled: WhenCulled) -> Self {
        Self { when_culled, ..self }
    }

    /// Sets [`max_distance`](#structfield.max_distance).
    pub fn max_distance(self, distance: f32) -> Self {
        Self { max_distance: Some(distance), ..self }
    }

    /// Sets [`detail_distance`](#structfield.detail_distance).
    pub fn detail_distance(self, distance: f32) -> Self {
        Self { detail_distance: Some(distance), ..self }
    }

    /// Sets [`min_detail`](#structfield.min_detail).
    pub fn min_detail(self, min_detail: f32) -> Self {
        Self { min_detail, ..self }
    }

    /// Turns on [`plays_unseen`](#structfield.plays_unseen).
    pub fn plays_unseen(self) -> Self {
        Self { plays_unseen: true, ..self }
    }

    /// Sets [`grace`](#structfield.grace), in seconds.
    pub fn grace(self, grace: f32) -> Self {
        Self { grace, ..self }
    }

    /// Sets [`priority`](#structfield.priority).
    pub fn priority(self, priority: f32) -> Self {
        Self { priority, ..self }
    }

    /// Turns on [`exempt`](#structfield.exempt).
    pub fn exempt(self) -> Self {
        Self { exempt: true, ..self }
    }

    /// Sets [`catch_up`](#structfield.catch_up), in seconds.
    pub fn catch_up(self, seconds: f32) -> Self {
        Self { catch_up: Some(seconds), ..self }
    }

    /// Sets [`particles`](#structfield.particles).
    pub fn particles(self, count: u32) -> Self {
        Self { particles: Some(count), ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.check("the scaling", Limit::Any)
    }
}
