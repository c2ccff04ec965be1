//! A force or a wind that varies from place to place.

use super::mass::dt_over_mass;
use crate::affect::basis::rotate;
use crate::grid::{Grid, Outside};
use crate::lanes::Float3;
use crate::parts::{Pos, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};
use glam::{Mat3, Quat, Vec3};

/// Pushes each particle by the vector that a grid has at its position, as a force or as a wind.
///
/// It follows the formula of [`Force`](super::Force) or of [`Wind`](super::Wind), so it takes `Mass` into account.
/// Outside the grid's box it does nothing, unless it is tiled.
///
/// ```
/// use motes::affect::VectorField;
/// use motes::grid::Grid;
/// use motes::prelude::*;
///
/// let whirl = Grid::from_fn([8; 3], Vec3::splat(-4.0)..Vec3::splat(4.0), |at| Vec3::Y.cross(at))?;
/// let mut leaves = System::<Parts![Pos, Vel]>::builder(1).on_update(VectorField::new(whirl).wind(100.0)).build()?;
/// leaves.push(parts![Pos(Vec3::X * 2.0), Vel(Vec3::ZERO)])?;
/// leaves.step(1.0)?;
/// assert_eq!(leaves.get(0).unwrap().get::<Vel>(), Vec3::Z * -2.0);
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Piece)]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Vel), rust = "VectorField::new({grid})")]
pub struct VectorField {
    /// The vectors.
    pub grid: Grid<Vec3>,
    /// Multiplies the vectors.
    #[param(default = 1.0)]
    pub strength: f32,
    /// With this drag, the vectors are the air's velocity. Without it they are forces.
    #[param(non_negative, label = "the drag of the vector field")]
    pub wind: Option<f32>,
    /// Where the origin of the grid is.
    #[param(position, default, method = "at")]
    pub position: Vec3,
    /// Turns the box and the vectors about that origin.
    #[param(default, method = "rotated")]
    pub rotation: Quat,
    /// Stretches the box, but not the vectors. A negative component mirrors both.
    #[param(scale, default = Vec3::ONE, method = "scaled")]
    pub scale: Vec3,
    /// Whether copies of the box fill all space.
    #[param(default)]
    pub tiled: bool,
}

impl VectorField {
    /// These forces, in the place of their grid.
    pub fn new(grid: Grid<Vec3>) -> Self {
        let (position, rotation, scale) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
        Self { grid, strength: 1.0, wind: None, position, rotation, scale, tiled: false }
    }

    /// The same field with another [`strength`](#structfield.strength).
    pub fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// The same field as a wind, with this [drag](super::Wind::drag).
    pub fn wind(self, drag: f32) -> Self {
        Self { wind: Some(drag), ..self }
    }

    /// The same field, with its [`position`](#structfield.position) moved.
    pub fn at(self, position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The same field with another [`rotation`](#structfield.rotation).
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same field with another [`scale`](#structfield.scale).
    pub fn scaled(self, scale: impl Into<Vec3>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// The same field, repeated through all space.
    pub fn tiled(self) -> Self {
        Self { tiled: true, ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On> Affector<P, On> for VectorField {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let rotation = Mat3::from_quat(self.rotation);
        let point = rotate(rotation.transpose(), p.get::<Pos>() - self.position) * self.scale.recip();
        let bounds = self.grid.bounds();
        let beyond = (bounds.start - point).max(point - bounds.end).max_element();
        let is_within = p.flag(self.tiled) | beyond.le(beyond.literal(0.0));
        if !is_within.any() {
            return;
        }
        let vector: Float3<L> = self.grid.sample(point, if self.tiled { Outside::Repeat } else { Outside::Edge });
        let vector = rotate(rotation, vector * (self.scale.signum() * self.strength));

        let (velocity, seconds) = (p.get::<Vel>(), dt_over_mass(p));
        let blown = velocity.lerp(vector, seconds.literal(1.0) - (seconds * -self.wind.unwrap_or(0.0)).exp());
        let pushed: Float3<L> = p.flag(self.wind.is_some()).select(blown, velocity + vector * seconds);
        p.set::<Vel>(is_within.select(pushed, velocity));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()?;
        let least = self.scale.abs().min_element();
        check::that(least >= 1e-6, "the vector field's scale", least, "at least a millionth in size")
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
