//! Where a particle is born. Each shape sets `Pos` uniformly, and the normal there.

mod cone;
mod cuboid;
mod cylinder;
mod disc;
mod displace;
mod ellipse;
mod hemisphere;
mod line;
mod mesh;
mod mesh_table;
mod options;
mod point;
mod reshape;
mod sphere;
mod spokes;

pub use cone::Cone;
pub use cuboid::Cuboid;
pub use cylinder::Cylinder;
pub use disc::Disc;
pub use displace::Displace;
pub use ellipse::Ellipse;
pub use hemisphere::Hemisphere;
pub use line::Line;
pub use mesh::MeshSurface;
pub use point::Point;
pub use reshape::Reshape;
pub use sphere::Sphere;
pub use spokes::Spokes;
