//! Where a particle is born. Each shape sets `Pos` uniformly, and the normal there.

mod cone;
mod cuboid;
mod cylinder;
mod disc;
mod hemisphere;
mod line;
mod mesh;
mod mesh_table;
mod options;
mod point;
mod sphere;

pub use cone::Cone;
pub use cuboid::Cuboid;
pub use cylinder::Cylinder;
pub use disc::Disc;
pub use hemisphere::Hemisphere;
pub use line::Line;
pub use mesh::MeshSurface;
pub use point::Point;
pub use sphere::Sphere;
