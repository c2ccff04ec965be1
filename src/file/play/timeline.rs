//! What a replay must repeat of the life cycle of an effect.

/// When the game last activated and deactivated an effect, in seconds of its own time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timeline {
    activated: f64,
    deactivated: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Activate,
    Deactivate,
    Simulate(f64),
}

impl Timeline {
    pub fn activate(&mut self, now: f64, was_playing: bool) {
        if !was_playing {
            *self = Self { activated: now, deactivated: None };
        }
    }

    pub fn deactivate(&mut self, now: f64) {
        self.deactivated.get_or_insert(now);
    }

    /// What brings a new effect to the time `now`.
    pub fn actions(self, now: f64) -> Vec<Action> {
        let mut actions = Vec::new();
        if self.activated > 0.0 {
            actions.extend([Action::Deactivate, Action::Simulate(self.activated), Action::Activate]);
        }
        actions.push(Action::Simulate(self.deactivated.unwrap_or(now) - self.activated));
        if let Some(deactivated) = self.deactivated {
            actions.extend([Action::Deactivate, Action::Simulate(now - deactivated)]);
        }
        actions
    }
}
