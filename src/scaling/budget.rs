//! Sharing out the particles of a level, and the work of catching up.

use super::claim::Claim;
use super::sites::Stage;

/// A site is culled if the budget leaves it less than this share of its births.
const MIN_SHARE: f32 = 0.1;

/// It needs this share to wake. The gap between the two keeps it from flickering.
const WAKING_SHARE: f32 = 0.2;

/// Thins the claims until they fit. Each keeps a share in proportion to its significance, up to all that it asked for.
pub(super) fn share_particles(claims: &mut [Claim], budget: f32) {
    let total = |factor| claims.iter().map(|claim| f64::from(claim.cost() * share(claim, factor))).sum::<f64>();
    if claims.iter().map(|claim| f64::from(claim.cost())).sum::<f64>() <= f64::from(budget) {
        return;
    }
    // Positive floats are in the order of their bits, so this binary search ends in 31 rounds.
    let (mut fits, mut too_high) = (0, f32::INFINITY.to_bits());
    while too_high - fits > 1 {
        let middle = fits.midpoint(too_high);
        if total(f32::from_bits(middle)) <= f64::from(budget) { fits = middle } else { too_high = middle }
    }
    for claim in claims {
        let share = share(claim, f32::from_bits(fits));
        claim.density = claim.density.filter(|_| share > 0.0).map(|density| density * share);
    }
}

fn share(claim: &Claim, factor: f32) -> f32 {
    if claim.significance == f32::INFINITY || claim.particles == 0.0 {
        return 1.0;
    }
    let share = (claim.significance * factor).min(1.0);
    let least = if claim.is_asleep() { WAKING_SHARE } else { MIN_SHARE };
    match claim.is_all_or_none {
        true => f32::from(share >= least / WAKING_SHARE),
        false if share < least => 0.0,
        false => share,
    }
}

/// Lets the most significant sites catch up, within `work`. `waiting` is scratch memory.
///
/// A site gets all its steps at once, unless it alone is more than a frame's work.
pub(super) fn share_catching_up(claims: &mut [Claim], work: f32, waiting: &mut Vec<usize>) {
    waiting.clear();
    waiting.extend((0..claims.len()).filter(|&index| claims[index].steps > 0 && claims[index].density.is_some()));
    let is_fresh = |index: usize| !matches!(claims[index].stage, Stage::Behind { .. });
    waiting.sort_unstable_by(|&a, &b| {
        let by_significance = claims[b].significance.total_cmp(&claims[a].significance);
        is_fresh(a).cmp(&is_fresh(b)).then(by_significance).then(a.cmp(&b))
    });
    let mut left = work;
    for (rank, &index) in waiting.iter().enumerate() {
        let claim = &mut claims[index];
        let step_work = claim.cost().max(1.0);
        let affordable = (left / step_work) as u32;
        if affordable < claim.steps {
            claim.granted_steps = if rank == 0 { affordable.max(1) } else { 0 };
            return;
        }
        claim.granted_steps = claim.steps;
        left -= step_work * claim.steps as f32;
    }
}
