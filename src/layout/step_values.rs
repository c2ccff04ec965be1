//! Values that a particle has for one step only. A batch loads and stores them as it does parts.

use crate::{Part, Parts};
use glam::Vec3;

pub(crate) type StepValues = Parts![Dt, RandomKey, Raised, Normal, Impact, Inheritance];

/// The seconds that the particle is simulated for in this step.
#[derive(Part)]
pub(crate) struct Dt(f32);

/// The key for a particle's random numbers, in a layout without `Id`.
#[derive(Part)]
pub(crate) struct RandomKey(u32);

/// One bit for each kind of event that the particle has raised.
#[derive(Part)]
pub(crate) struct Raised(u32);

#[derive(Part)]
#[part(default = Vec3::Y)]
pub(crate) struct Normal(Vec3);

/// The speed at which the particle hit a surface.
#[derive(Part)]
pub(crate) struct Impact(f32);

/// The fraction of its emitter's velocity that a newborn inherits.
#[derive(Part)]
pub(crate) struct Inheritance(f32);
