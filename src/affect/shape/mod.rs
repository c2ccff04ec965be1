//! Where a particle is born. Each shape sets `Pos` uniformly, and the normal there.

mod disc;
mod options;
mod sphere;

pub use disc::Disc;
pub use sphere::Sphere;
