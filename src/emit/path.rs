//! Where an emitter is in each step, between the poses that the game gives it in each frame.

use super::velocity::Velocity;
use super::world_pose::WorldPose;
use glam::Vec3;

/// Keeps a velocity finite in a frame or a step that has almost no length.
pub(super) const MIN_SECONDS: f32 = 1e-9;

/// Where a step lies in its frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepTime {
    pub dt: f32,
    /// Counts from 0 in each frame.
    pub index: u32,
    /// How many steps the frame has.
    pub count: u32,
    /// The seconds of the frame that no step covers yet.
    pub leftover: f32,
}

impl StepTime {
    /// The seconds from the end of the step to the end of the frame.
    pub fn rest_of_frame(&self) -> f32 {
        self.dt * (self.count - 1 - self.index) as f32 + self.leftover
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.count
    }
}

/// Its times are those of `Emitters::frame_end`.
#[derive(Clone, Debug)]
#[repr(C)] // An emitter that stands still reads only the first fields.
pub(super) struct Path {
    /// Whether [`advance`](Self::advance) has anything to do.
    pub is_active: bool,
    /// Whether it goes to `target` at once, with no births along the way.
    teleports: bool,
    /// Whether the game has changed `target` since the last frame.
    has_new_target: bool,
    /// Its pose at the end of the last step.
    pub current: WorldPose,
    /// The pose that the game has moved it to.
    pub target: WorldPose,
    /// What `target` was in the last frame that had a step or a jump.
    start: WorldPose,
    start_time: f64,
    pub velocity: Velocity,
    /// The velocity that the game has given it, which replaces the measured one.
    given_velocity: Option<Vec3>,
    /// How far it has moved up to `current`, without its jumps.
    pub travel: f64,
}

impl Path {
    pub fn new(pose: WorldPose, given_velocity: Option<Vec3>) -> Self {
        Self {
            is_active: true,
            teleports: true,
            has_new_target: false,
            current: pose,
            target: pose,
            start: pose,
            start_time: 0.0,
            velocity: Velocity::default(),
            given_velocity,
            travel: 0.0,
        }
    }

    /// A move is a jump if time is `stopped`.
    pub fn set_target(&mut self, target: WorldPose, stopped: bool, now: f64) {
        if target != self.target {
            self.target = target;
            self.has_new_target = true;
            self.teleports |= stopped;
            self.activate(now);
        }
    }

    pub fn set_velocity(&mut self, velocity: Option<Vec3>, now: f64) {
        self.given_velocity = velocity;
        self.activate(now);
    }

    /// Makes the next move a jump.
    pub fn teleport(&mut self) {
        self.teleports = true;
        self.is_active = true;
    }

    fn activate(&mut self, now: f64) {
        if !self.is_active {
            self.is_active = true;
            self.start_time = now;
        }
    }

    /// Whether it has to jump in the frame that is starting, in which time may be `stopped`.
    pub fn begin_frame(&mut self, stopped: bool) -> bool {
        let has_new_target = std::mem::take(&mut self.has_new_target);
        self.teleports || (stopped && has_new_target) || self.start.changes_mirroring(&self.target)
    }

    /// Goes to the target at once. Returns whether the game had moved it.
    pub fn jump(&mut self, now: f64) -> bool {
        let has_moved = self.start != self.target;
        self.current = self.target;
        self.start = self.target;
        self.start_time = now;
        self.teleports = false;
        self.velocity = Velocity::constant(self.given_velocity.unwrap_or_default());
        self.is_active = self.given_velocity.is_some();
        has_moved
    }

    /// Moves to where it is at the end of a step. Returns the pose that it had before.
    pub fn advance(&mut self, step: &StepTime, frame_end: f64) -> WorldPose {
        let seconds = (frame_end - self.start_time) as f32;
        let rest = step.rest_of_frame();
        let mut reached = self.target;
        // There is no time to move in if it has jumped in this frame.
        if seconds > 0.0 {
            if step.index == 0 {
                let seconds = seconds.max(MIN_SECONDS);
                let mean = (self.target.position - self.start.position) * seconds.recip();
                self.velocity.next_frame(self.given_velocity.unwrap_or(mean), self.given_velocity.is_none(), seconds);
            }
            if rest > 0.0 {
                let rest = rest.min(seconds);
                reached = self.start.lerp(&self.target, 1.0 - rest / seconds);
                reached.position -= self.velocity.acceleration * (0.5 * rest * (seconds - rest));
            }
        }
        if step.is_last() {
            self.start = self.target;
            self.start_time = frame_end;
            self.is_active = !self.velocity.is_zero() || self.given_velocity.is_some() || reached != self.target;
        }
        self.travel += f64::from(self.current.position.distance(reached.position));
        std::mem::replace(&mut self.current, reached)
    }

    /// Counts its times by another clock, which shows `to` when the old one shows `from`.
    pub fn change_clock(&mut self, from: f64, to: f64) {
        self.start_time = to - (from - self.start_time);
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        for pose in [&mut self.current, &mut self.target, &mut self.start] {
            pose.position -= origin;
        }
    }
}
