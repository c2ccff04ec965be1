//! Fitting the camera and the timeline to the effect.

use super::workspace::Workspace;
use crate::error::Result;
use crate::preview::budget::Budget;
use crate::preview::camera::Orbit;
use crate::preview::survey::{Findings, Survey};
use crate::preview::transport::{self, USUAL_LENGTH};

/// How long an effect is given to finish, when only its length is wanted.
const LONGEST_SECONDS: f32 = 30.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// It keeps its direction.
    Camera,
    Length,
    Everything,
}

impl Workspace {
    pub fn fit(&mut self, fit: Fit) {
        self.fit = Some(fit);
        self.survey = None;
    }

    pub(super) fn is_fitting(&self) -> bool {
        self.fit.is_some() && self.player.source().is_some()
    }

    pub(super) fn work_on_survey(&mut self, budget: Budget) -> Result {
        let Some((fit, source)) = self.fit.zip(self.player.source()) else { return Ok(()) };
        // Both are taken, so that an error ends the survey.
        self.fit = None;
        let limit = if fit == Fit::Length { transport::steps(LONGEST_SECONDS) } else { self.player.transport.length() };
        let mut survey =
            self.survey.take().map_or_else(|| Survey::new(source.clone(), self.player.setup, limit), Ok)?;
        match survey.work(budget)? {
            Some(findings) => self.apply(fit, findings),
            None => {
                self.fit = Some(fit);
                self.survey = Some(survey);
            }
        }
        Ok(())
    }

    fn apply(&mut self, fit: Fit, Findings { framing, length }: Findings) {
        if fit != Fit::Camera {
            self.player.transport.set_length(length.unwrap_or(USUAL_LENGTH));
        }
        if fit == Fit::Length {
            return;
        }
        let fitting = Orbit::fitting(framing, self.aspect);
        let turned = if fit == Fit::Camera { self.orbit } else { fitting };
        self.orbit = Orbit { target: fitting.target, distance: fitting.distance, ..turned };
        if !self.scenery.is_ground_chosen {
            // A ground would hide too much of an effect that reaches well below it.
            self.scenery.has_ground = framing.center.y > 0.3 * framing.size.y;
        }
    }
}
