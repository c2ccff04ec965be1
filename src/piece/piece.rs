//! An affector that describes itself.

use super::data::Data;
use super::description::Description;
use super::reading::Reading;
use crate::layout::particle::may_have;
use crate::parts::Anchor;
use crate::{Error, Particle};
use glam::Vec3;

/// An affector that describes its parameters and the parts that it needs, so that effect files can name it.
///
/// An [`#[affector]`](macro@crate::affector) function is a piece already, and its parameters take the same
/// `#[param(..)]` options. Derive it for an affector that you write by hand:
///
/// ```
/// use motes::piece::Piece;
/// use motes::prelude::*;
///
/// /// Stops particles from rising faster than this.
/// #[derive(Clone, Piece)]
/// #[piece(needs(Vel))]
/// struct RiseLimit(#[param(non_negative)] f32);
///
/// #[inline_lanes]
/// impl<P: Has<Vel>, On> Affector<P, On> for RiseLimit {
///     fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
///         p.set_component::<Vel>(1, p.get::<Vel>().y.min(self.0));
///     }
///
///     fn check(&self) -> Result<(), motes::Error> {
///         self.check_params()
///     }
/// }
///
/// let refused = System::<Parts![Vel]>::builder(1).on_update(RiseLimit(-1.0)).build().unwrap_err();
/// assert_eq!(refused.to_string(), "the rise limit is -1, but must be zero or more");
/// ```
///
/// | On the struct | Meaning |
/// |---|---|
/// | `needs(Pos, Vel)` | The parts that a file's layout must have for it. The compiler checks the list, unless the struct is generic |
/// | `label = "the wind"` | What errors call it. The default comes from its name |
/// | `rust = "Wind::new({velocity})"` | How generated Rust makes it. A field that this leaves out is set by its method |
/// | `wrapped` | Its one field is written without a name, as that of a tuple struct is |
/// | `not_affector` | It only has parameters, as a solid does |
///
/// | On a field | Meaning |
/// |---|---|
/// | `non_negative`, `positive`, `fraction`, `half_turn`, `direction`, `range(0, 4)` | Its [`Limit`](super::Limit) |
/// | `seconds`, `degrees`, `position`, `anchored`, `scale`, `part` | Its [`Unit`](super::Unit) |
/// | `over = Life`, `over = Speed` | The [input](super::CurveInput) of its curve, for the axis in an editor |
/// | `default`, `default = 4.0` | A file may leave it out. It is then zero, or this value in the file's units |
/// | `name = ".."`, `label = ".."`, `method = ".."` | Its name in files, in errors, and as a builder method |
/// | `skip` | Files cannot set it, and it has its `Default` |
///
/// Only those two macros implement this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a piece, so effect files cannot name it",
    note = "write it as an `#[affector]` function whose layout has only `Has` bounds, or add `#[derive(Piece)]`"
)]
pub trait Piece: Sized {
    /// Its parameters, its documentation and the parts that it needs.
    fn description() -> Description;

    /// Checks each parameter against its limit. Call it from [`Affector::check`](crate::Affector::check).
    fn check_params(&self) -> Result<(), Error>;

    /// Moves each parameter that is a position. Call it from [`Affector::shift_origin`](crate::Affector::shift_origin).
    fn shift_params<P: Particle>(&mut self, origin: Vec3);

    #[doc(hidden)]
    fn read(data: &Data, reading: &Reading<'_>) -> Self;
    /// Reads the data that it was made from again, without allocating.
    #[doc(hidden)]
    fn assign(&mut self, data: &Data, reading: &Reading<'_>);
}

/// Shifts a centre that is a world position. An offset from an anchor stays the same, because the anchor is shifted.
pub fn shift_anchored<P: Particle>(center: &mut Vec3, origin: Vec3) {
    if !may_have::<P, Anchor>() {
        *center -= origin;
    }
}
