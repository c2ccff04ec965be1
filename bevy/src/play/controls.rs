//! One set of controls for the four types that can hold an entity's effect.

use crate::Playback;
use bevy::prelude::*;
use motes::emit::Pose;
use motes::file::{self, Instance, ParameterValue};
use motes::{Effect, Error, PlayMut};

pub(super) enum Controls<'a> {
    FilePlay(file::PlayMut<'a>),
    Play(PlayMut<'a>),
    Instance(&'a mut Instance),
    Effect(&'a mut Effect),
}

/// Calls a method that all four have.
macro_rules! call {
    ($controls:expr, $method:ident($($argument:expr),*)) => {
        match $controls {
            Controls::FilePlay(play) => play.$method($($argument),*),
            Controls::Play(play) => play.$method($($argument),*),
            Controls::Instance(instance) => instance.$method($($argument),*),
            Controls::Effect(effect) => effect.$method($($argument),*),
        }
    };
}

impl Controls<'_> {
    pub fn set_pose(&mut self, pose: Pose, is_jump: bool) -> Result<(), Error> {
        if is_jump { call!(self, teleport(pose)) } else { call!(self, move_to(pose)) }
    }

    /// It sets only what has changed, so that it leaves alone what the game has set on a `ComposedEffect` directly.
    pub fn change_playback(&mut self, old: &Playback, new: &Playback) -> Result<(), Error> {
        let toggles = new.active != old.active;
        if toggles {
            if new.active { call!(self, activate()) } else { call!(self, deactivate()) }
        }
        // Both of those end a pause.
        if toggles || new.paused != old.paused {
            if new.paused { call!(self, pause()) } else { call!(self, resume()) }
        }
        let results = [
            (new.time_scale != old.time_scale).then(|| call!(self, set_time_scale(new.time_scale))),
            (new.throttle != old.throttle).then(|| call!(self, set_throttle(new.throttle))),
            (new.tint != old.tint).then(|| call!(self, set_tint(new.tint.to_vec4()))),
        ];
        results.into_iter().flatten().collect()
    }

    /// An effect that is not in a pool is hidden by leaving out its draws.
    pub fn set_visible(&mut self, is_visible: bool) {
        match self {
            Self::FilePlay(play) => play.set_visible(is_visible),
            Self::Play(play) => play.set_visible(is_visible),
            Self::Instance(_) | Self::Effect(_) => {}
        }
    }

    pub fn set_parameter(&mut self, name: &str, value: ParameterValue) -> Result<(), String> {
        let result = match self {
            Self::FilePlay(play) => play.set_parameter(name, value),
            Self::Instance(instance) => instance.set_parameter(name, value),
            Self::Play(_) | Self::Effect(_) => {
                return Err(format!(
                    "`{name}` is set, but only files have named parameters; a compiled effect has `set_parameters`"
                ));
            }
        };
        result.map_err(|error| error.to_string())
    }

    /// Stops its births, and makes sure that its time runs, because nobody can start that again.
    pub fn drain(&mut self, playback: &Playback) {
        call!(self, deactivate());
        if playback.time_scale == 0.0 {
            call!(self, set_time_scale(1.0)).expect("1 is a valid scale");
        }
    }
}
