//! The order of the stages of birth.

use crate::emit::plan::{Phase, Plan};
use crate::layout::batch::PolicyState;
use std::ops::BitOr;

/// Set in the random key of a newborn's first update, so that it differs from the keys of the older rows.
const NEWBORN_KEY: u32 = 1 << 31;

/// Newborns that hold their starting values. On the CPU they are a tile, and on the GPU one shader thread.
pub(crate) trait Newborns {
    /// What their random numbers are hashed from, if the layout has no `Id`.
    type Key: Copy + BitOr<u32, Output = Self::Key>;
    /// Says which of them are dead.
    type Dead;

    fn run_birth_policy(&mut self, state: PolicyState, key: Self::Key);

    /// Moves them into the world, and sets each one's `dt` to the time from its birth to the end of the step.
    fn place(&mut self);

    /// Ages them and runs the update policy. This forgets which of them were dead.
    fn update(&mut self, state: PolicyState, key: Self::Key);

    fn dead(&self) -> Self::Dead;
    fn kill(&mut self, dead: Self::Dead);
}

pub(crate) enum Birth<Key> {
    /// New particles. `index` counts the births of this step.
    First { id: Key, index: Key },
    /// Particles that died in this row of the pool.
    Again { row: Key },
}

/// Takes newborns through birth, and then through the rest of the step.
#[inline]
pub(crate) fn spawn<N: Newborns>(newborns: &mut N, plan: &Plan, birth: Birth<N::Key>) {
    let (birth_phase, update_phase) = match birth {
        Birth::First { .. } => (Phase::Birth, Phase::Update),
        Birth::Again { .. } => (Phase::Rebirth, Phase::UpdateReborn),
    };
    let (birth_key, update_key) = match birth {
        Birth::First { id, index } => (id, index | NEWBORN_KEY),
        Birth::Again { row } => (row, row),
    };
    newborns.run_birth_policy(plan.policy_state(birth_phase), birth_key);
    newborns.place();
    let killed_at_birth = newborns.dead();
    newborns.update(plan.policy_state(update_phase), update_key);
    newborns.kill(killed_at_birth);
}

/// How many times a step looks for room for its births.
///
/// The first round is before the dead are removed, and the second is after.
/// When the births alone would fill the pool, many of them may die at once. Each further round uses their room.
pub(crate) fn rounds(births: u32, capacity: usize) -> usize {
    if (births as usize) < capacity { 2 } else { 16 }
}
