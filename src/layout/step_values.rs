//! Values that a particle has for one step only.

use crate::{Part, Parts};
use glam::Vec3;

/// It starts with the [`HeldValues`], so that those have the same columns in both lists.
pub(crate) type StepValues =
    Parts![Dt, RandomKey, StartVel, Normal, Raised, Inheritance, Impact, ImpactPoint, ImpactAge, LastContact, Halted];

/// Those that stay in registers. A loop can then set the first three without storing them.
/// Users can read back the normal, which must then act as a part does inside `when`.
pub(super) type HeldValues = Parts![Dt, RandomKey, StartVel, Normal];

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

/// The velocity before the update policy ran. It tells a collider how the particle is accelerating.
#[derive(Part)]
pub(crate) struct StartVel(Vec3);

/// The speed of the particle's hardest hit in this step, or 0 if it hit nothing.
#[derive(Part)]
pub(crate) struct Impact(f32);

/// Where that hit was.
#[derive(Part)]
pub(crate) struct ImpactPoint(Vec3);

/// The seconds from that hit to the end of the step.
#[derive(Part)]
pub(crate) struct ImpactAge(f32);

/// The fraction of the step that had passed when a collider last changed the particle's path.
#[derive(Part)]
pub(crate) struct LastContact(f32);

/// The seconds at the end of the step for which a dying particle has stood still on a surface.
#[derive(Part)]
pub(crate) struct Halted(f32);

/// The fraction of its emitter's velocity that a newborn inherits.
#[derive(Part)]
pub(crate) struct Inheritance(f32);
