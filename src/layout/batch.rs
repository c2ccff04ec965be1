//! Several particles at once, as an affector sees them.

use super::list::List;
use super::particle::{is_dynamic, may_have};
use super::slots::Slots;
use super::step_slots::StepSlots;
use super::step_values::{Dt, Inheritance, Normal};
use super::{Value, WideOf};
use crate::lanes::random::Stream;
use crate::lanes::{Float, Float3, Lanes, Mask, Operand, Wide};
use crate::{Has, Part, Particle, inline_lanes};
use std::fmt;

/// Several particles at once, as an affector sees them: eight or sixteen on the CPU, and one shader thread on the GPU.
///
/// The parts stay in registers for the whole policy, so reading and writing them again costs nothing.
pub struct Batch<P: Particle, L: Lanes> {
    pub(crate) lanes: L,
    pub(crate) parts: <P::Parts as List>::Slots<L>,
    pub(crate) step_values: StepSlots<L>,
    pub(crate) dying: Mask<L>,
    /// Whether `dying` may have changed. After inlining it is a constant.
    pub(crate) changes_dying: bool,
    /// The lanes that are in the mask of every enclosing `when`.
    pub(crate) active: Mask<L>,
    pub(crate) state: PolicyState,
    pub(crate) context: L::Context,
}

/// A note in traced code, which says that it has used the time or the random numbers of its step.
pub(crate) struct ChangesEachStep;

/// What all the particles share while one policy runs: the time, the random stream and the loop's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct PolicyState {
    pub(crate) time: f64,
    /// The seconds from the end of this step to the end of the frame.
    pub(crate) rest_of_frame: f32,
    pub(crate) seed: u32,
    pub(crate) stream: Stream,
    /// Whether this is the death policy, where plain Rust sees only the particles that are still dying.
    pub(crate) in_death_policy: bool,
    /// Whether `PrevPos` was set earlier in this step, when local emitters moved their particles.
    pub(crate) prev_pos_is_set: bool,
    /// Whether every affector of the policy `allows_fast_path`, and all the rows have the same `dt`.
    ///
    /// It is a constant in each copy of the loop, so the optimiser removes the other path.
    pub(crate) fast_path: bool,
}

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    pub(crate) fn load(
        lanes: L,
        parts: <P::Parts as List>::Slots<L>,
        step_memory: L::Memory,
        state: PolicyState,
        context: L::Context,
    ) -> Self {
        let dying = Mask::constant(lanes, false);
        let active = Mask::constant(lanes, true);
        let step_values = StepSlots::over(lanes, step_memory);
        Self { lanes, parts, step_values, dying, changes_dying: false, active, state, context }
    }

    /// The value of a part.
    pub fn get<T: Part>(&self) -> <T::Value as Value>::Wide<L>
    where
        P: Has<T>,
    {
        self.parts.get::<T>()
    }

    /// The value of a part, for writing. It borrows the batch, so read [`dt`](Self::dt) and other parts first.
    pub fn get_mut<T: Part>(&mut self) -> &mut <T::Value as Value>::Wide<L>
    where
        P: Has<T>,
    {
        P::slot(&mut self.parts)
    }

    /// Replaces the value of a part, with a lane value or a plain one.
    pub fn set<T: Part>(&mut self, value: impl Operand<L, Wide = <T::Value as Value>::Wide<L>>)
    where
        P: Has<T>,
    {
        self.parts.set::<T>(&value.widen(self.lanes));
    }

    /// Replaces one float of a part, so that its other columns need not be stored.
    ///
    /// # Panics
    /// If the part has no such component. Using a part that does not hold floats is a compile error.
    pub fn set_component<T: Part>(&mut self, index: usize, value: impl Operand<L, Wide = Float<L>>)
    where
        P: Has<T>,
    {
        const { assert!(T::Value::FLOATS, "`set_component` needs a part that holds floats: use `set`") };
        assert!(index < T::Value::COLUMNS, "`{}` has no component {index}", T::NAME);
        self.parts.set_word::<T>(index, value.widen(self.lanes).to_bits());
    }

    /// Whether the layout has a part. This is decided at compile time, except in an effect file.
    pub fn has<T: Part>(&self) -> bool {
        if const { is_dynamic::<P>() }
            && let Some(map) = self.parts.column_map()
        {
            return map.has(T::KEY);
        }
        may_have::<P, T>()
    }

    /// The value of a part, if the layout [has](Self::has) it.
    pub fn try_get<T: Part>(&self) -> Option<<T::Value as Value>::Wide<L>> {
        if const { may_have::<P, T>() } && self.has::<T>() { Some(self.parts.get::<T>()) } else { None }
    }

    /// The value of a part, or its default if the layout lacks it.
    pub fn get_or_default<T: Part>(&self) -> <T::Value as Value>::Wide<L> {
        if const { may_have::<P, T>() } && self.has::<T>() {
            self.parts.get::<T>()
        } else {
            T::default_value().splat(self.lanes)
        }
    }

    /// Replaces the value of a part, if the layout has it.
    pub fn try_set<T: Part>(&mut self, value: impl Operand<L, Wide = <T::Value as Value>::Wide<L>>) {
        if const { may_have::<P, T>() } && self.has::<T>() {
            self.parts.set::<T>(&value.widen(self.lanes));
        }
    }

    /// A plain value, copied to every lane.
    pub fn splat<V: Value>(&self, value: V) -> V::Wide<L> {
        value.splat(self.lanes)
    }

    /// A plain flag, copied to every lane. Unlike an `if`, it keeps one shader for both values.
    pub fn flag(&self, value: bool) -> Mask<L> {
        value.widen(self.lanes)
    }

    /// Whether this is the loop for an affector's [fast path](crate::Affector::HAS_FAST_PATH). It is a constant.
    pub fn is_fast_path(&self) -> bool {
        self.state.fast_path
    }

    /// The seconds that each particle is simulated for in this step.
    ///
    /// A newborn gets only the part of the step after its birth. In birth and death policies it is zero.
    pub fn dt(&self) -> Float<L> {
        self.step_value::<Dt>()
    }

    /// The system's time in seconds, at the end of this step.
    ///
    /// It is an `f64` so that it keeps its precision. Wrap it (`time % period`) before you use it with lane values.
    pub fn time(&self) -> f64 {
        self.lanes.note::<ChangesEachStep>();
        self.state.time
    }

    /// Runs `f`, and keeps its effects only for the particles in `mask`.
    pub fn when(&mut self, mask: Mask<L>, f: impl FnOnce(&mut Self)) {
        let parts = self.parts;
        let step_values = self.step_values;
        let dying = self.dying;
        let active = self.active;
        self.active &= mask;
        self.parts.restrict(mask);
        self.step_values.restrict(self.active);
        f(self);
        self.parts.keep_where(mask, &parts);
        self.step_values.keep_where(mask, &step_values);
        self.dying = Wide::choose(mask, self.dying, dying);
        self.active = active;
    }

    /// Kills the particles in `mask`. The death policy runs on them at the end of the step.
    pub fn kill(&mut self, mask: Mask<L>) {
        self.dying |= mask;
        self.changes_dying = true;
    }

    /// In a death policy, lets the particles in `mask` live for another step.
    pub fn spare(&mut self, mask: Mask<L>) {
        self.dying &= !mask;
        self.changes_dying = true;
    }

    /// In a birth policy, the normal of the shape at the newborn's position. It is +y until a shape sets it.
    pub fn normal(&self) -> Float3<L> {
        self.step_value::<Normal>()
    }

    /// Sets what [`normal`](Self::normal) gives to the affectors that follow.
    pub fn set_normal(&mut self, normal: impl Operand<L, Wide = Float3<L>>) {
        self.set_step_value::<Normal>(normal.widen(self.lanes));
    }

    /// In a birth policy, sets the fraction of its emitter's velocity that the newborn gets after the policy.
    pub fn inherit_velocity(&mut self, fraction: impl Operand<L, Wide = Float<L>>) {
        self.set_step_value::<Inheritance>(fraction.widen(self.lanes));
    }

    pub(crate) fn step_value<T: Part>(&self) -> WideOf<T, L> {
        self.step_values.get::<T>()
    }

    pub(crate) fn set_step_value<T: Part>(&mut self, value: WideOf<T, L>) {
        self.step_values.set::<T>(value);
    }
}

impl<P: Particle, L: Lanes> fmt::Debug for Batch<P, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("time", &self.state.time).finish_non_exhaustive()
    }
}
