//! Thinning out births.

/// The fraction of its births that an emitter has. With `None` it is muted: its schedule runs, but nothing is born.
pub(crate) type Density = Option<f32>;

/// How many of the `count` births of a pulse or a burst are left. `carry` holds the fraction between calls.
///
/// One is always left, so that a lone flash is seen.
pub(super) fn thinned(count: u32, density: Density, carry: &mut f32) -> u32 {
    let Some(density) = density.filter(|_| count > 0) else { return 0 };
    let wanted = f64::from(count) * f64::from(density) + f64::from(*carry);
    *carry = if wanted >= 1.0 { wanted.fract() as f32 } else { 0.0 };
    (wanted as u32).clamp(1, count)
}
