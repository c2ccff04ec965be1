//! The launch, the movement and the sprite's angle, which all start from a particle's one angle.

use super::emitter::{Emitter, Movement, Multiplied};
use super::list::{Ease, List};
use crate::file::import::context::Context;
use crate::file::import::number::{Uniform, number, numbers};
use crate::file::import::system::System;
use crate::piece::Data;
use glam::Vec2;
use std::f32::consts::TAU;

pub struct Motion<'a> {
    pub emitter: &'a Emitter,
    pub ease: &'a Ease,
    pub lifetime: Uniform,
    /// Whether the shape has given each newborn a direction.
    pub has_normal: bool,
    pub y: f32,
}

impl Motion<'_> {
    pub fn translate(&self, system: &mut System, context: &mut Context<'_>) {
        match self.emitter.movement {
            None => self.launch(Uniform::ZERO, system),
            Some(Movement::Speed(ref speed, wave)) => {
                self.follow_speed(speed, wave.is_some(), system, context);
                if let Some(wave) = wave {
                    let sides =
                        [("amplitude", number(wave.amplitude * self.y)), ("wavelength", (TAU / wave.frequency).into())];
                    system.update.extend([Data::name("odometer"), Data::call("weave", sides)]);
                }
            }
            Some(Movement::Acceleration { speed, acceleration, max_speed, faces_velocity }) => {
                self.launch(speed, system);
                // Half of it on each side of the move gives the mean of the old velocity and the new.
                let half = Data::wrapped("gravity", numbers(acceleration * Vec2::new(0.5, 0.5 * self.y)));
                let limit = (max_speed > 0.0).then(|| Data::wrapped("speed_limit", number(max_speed)));
                let half = Vec::from_iter([half].into_iter().chain(limit));
                system.update = [&half[..], &[Data::name("advance")], &half].concat();
                if faces_velocity {
                    return system.add_update("follow_velocity", 0.0);
                }
            }
        }
        self.spin(system, context);
    }

    fn launch(&self, speed: Uniform, system: &mut System) {
        let Self { emitter, has_normal, y, .. } = *self;
        let mut angles = emitter.angles.iter().map(|&angle| angle * y).filter(|angle| !angle.is_zero());
        // A particle that does not move needs a velocity only to find its angle.
        let launch_speed = if speed.is_zero() { Uniform::ONE } else { speed };
        if has_normal {
            system.add_birth("along_normal", launch_speed);
        } else {
            system.add_fan(angles.next().unwrap_or_default(), launch_speed);
        }
        angles.for_each(|angle| system.add_birth("deflect", angle));
        match emitter.fixed_angle {
            Some(angle) => system.add_birth("rotation", number(angle * y)),
            None => system.birth.push(Data::name("face_velocity")),
        }
        if speed.is_zero() {
            system.add_birth("velocity", [0.0; 2]);
        }
        system.update.push(Data::name("advance"));
    }

    fn follow_speed(&self, speed: &Multiplied, is_on_path: bool, system: &mut System, context: &mut Context<'_>) {
        let Multiplied { list, factor } = speed;
        if !list.changes() {
            return self.launch(*factor * list.first().x, system);
        }
        let at = |spent| list.at(spent, self.ease).x;
        let stop = if is_on_path { f32::INFINITY } else { self.stop(list, context) };
        let curve = context.curve(&list.key, list.keys.places(), |spent| if spent < stop { at(spent) } else { 0.0 });
        system.add_update("speed_over_life", curve);
        system.update.push(Data::name("steer"));
        self.launch(*factor, system);
    }

    /// The fraction of its life at which a particle stops for good. The player loses its direction at a speed of 0.
    fn stop(&self, list: &List, context: &mut Context<'_>) -> f32 {
        if list.keys.all().iter().any(|key| key.1.x < 0.0) {
            context.warn(&list.key, "PixiJS shakes a particle in place at a negative speed; here it stops");
        }
        let at = |step: u16| list.at(f32::from(step) / 100.0, self.ease).x;
        let has_stopped = |&step: &u16| at(step) < 0.0 || at(step) == 0.0 && (step == 0 || at(step + 1) == 0.0);
        (0..100).find(has_stopped).map_or(f32::INFINITY, |step| f32::from(step) / 100.0)
    }

    fn spin(&self, system: &mut System, context: &mut Context<'_>) {
        let acceleration = self.emitter.spin_acceleration.as_ref().filter(|(_, rate)| *rate != 0.0);
        if self.emitter.spin.is_zero() && acceleration.is_none() {
            return;
        }
        system.add_birth("spin", self.emitter.spin * self.y);
        if let Some((key, rate)) = acceleration {
            if !self.lifetime.is_constant() {
                context.warn(key, "every particle gains the spin that one of mean lifetime does");
            }
            system.add_birth("relative_end_spin", number(rate * self.lifetime.mean() * self.y));
            system.update.push(Data::name("spin_to_end"));
        }
        system.update.push(Data::name("spin"));
    }
}
