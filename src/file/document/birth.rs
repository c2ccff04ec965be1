//! The pieces of a birth policy.

use super::update::Update;
use super::values::{Amount, Color, Turn, Varied, Vector, is_default, one, up};

described! {
    /// One thing that is done to a newborn.
    pub enum Birth {
        /// Places it at a point.
        Point(Vector),
        /// Places it between two points.
        Line { from: Vector, to: Vector },
        /// Places it in a box, or in a rectangle if a side is 0.
        Box {
            size: Vector,
            #[serde(default, skip_serializing_if = "is_default")] center: Vector,
            #[serde(default, skip_serializing_if = "is_default")] rotation: Turn,
            #[serde(default, skip_serializing_if = "is_default")] surface: bool,
        },
        /// Places it in a sphere.
        Sphere {
            #[serde(default = "one")] radius: f32,
            #[serde(default)] center: Vector,
            #[serde(default)] surface: bool,
        },
        /// Places it in a hemisphere.
        Hemisphere {
            #[serde(default = "one")] radius: f32,
            #[serde(default)] center: Vector,
            #[serde(default = "up")] facing: Vector,
            #[serde(default)] surface: bool,
        },
        /// Places it on a disc or a ring. In 2D, face it along `[0, 0, 1]`.
        Disc {
            #[serde(default = "one")] radius: f32,
            #[serde(default)] inner_radius: f32,
            #[serde(default)] center: Vector,
            #[serde(default = "up")] facing: Vector,
            #[serde(default)] surface: bool,
        },
        /// Places it in a cylinder or a tube.
        Cylinder {
            #[serde(default = "one")] radius: f32,
            #[serde(default)] inner_radius: f32,
            #[serde(default = "one")] height: f32,
            #[serde(default)] center: Vector,
            #[serde(default = "up")] facing: Vector,
            #[serde(default)] surface: bool,
        },
        /// Places it in a cone that widens from its apex.
        Cone {
            #[serde(default = "one")] radius: f32,
            #[serde(default = "one")] height: f32,
            #[serde(default)] apex: Vector,
            #[serde(default = "up")] facing: Vector,
            #[serde(default)] surface: bool,
        },
        /// Places it on triangles, by area, or at a vertex if there are no triangles.
        Mesh { vertices: Vec<Vector>, #[serde(default)] triangles: Vec<[u32; 3]> },

        /// Sets the velocity.
        Velocity(Varied<Vector>),
        /// Sets the velocity within a cone: up to `angle` degrees, at most 180, from `direction`.
        Spray { #[serde(default = "up")] direction: Vector, #[serde(default)] angle: f32, speed: Amount },
        /// Sets the velocity within a wedge of the xy plane: up to `angle` degrees to either side of `direction`.
        Fan { #[serde(default = "up")] direction: Vector, #[serde(default)] angle: f32, speed: Amount },
        /// Adds a speed away from a point.
        Radial { speed: Amount, #[serde(default)] center: Vector },
        /// Adds a speed along the normal of the shape.
        AlongNormal(Amount),
        /// Adds this share of the emitter's velocity.
        InheritVelocity(f32),

        /// Sets the lifetime in seconds. The default is 1.
        Lifetime(Amount),
        /// Sets the colour. The default is white.
        Color(Varied<Color>),
        /// Sets the colour that `color_to_end` reaches.
        EndColor(Varied<Color>),
        /// Sets the side of its quad. The default is 1.
        Size(Amount),
        /// Sets the size that `size_to_end` reaches.
        EndSize(Amount),
        /// Multiplies its width by x and its height by y.
        Scale(Varied<Vector>),
        /// Sets its rotation, in degrees anticlockwise.
        Rotation(Amount),
        /// Sets the rotation that `rotation_to_end` reaches.
        EndRotation(Amount),
        /// Sets the angular speed that the `spin` update uses, in degrees a second.
        Spin(Amount),
        /// Sets its cell of the material's sheet.
        Frame(Amount),
        /// Sets the mass, which resists `force` and `wind`. The default is 1.
        Mass(Amount),

        /// Turns it to point along its velocity in the xy plane. Its end rotation turns by the same angle.
        FaceVelocity,
        /// Raises its size and its end size to at least this.
        MinSize(f32),
        /// Clamps each channel of its colour and its end colour between 0 and 1.
        ClampColor,
    }
}

impl Birth {
    /// The update that this piece needs to have any effect after birth, and the name of that update.
    pub fn needed_update(&self) -> Option<(Update, &'static str)> {
        match self {
            Self::Velocity(_) | Self::Spray { .. } | Self::Fan { .. } | Self::Radial { .. } | Self::AlongNormal(_) => {
                Some((Update::Advance, "advance"))
            }
            Self::EndColor(_) => Some((Update::ColorToEnd, "color_to_end")),
            Self::EndSize(_) => Some((Update::SizeToEnd, "size_to_end")),
            Self::EndRotation(_) => Some((Update::RotationToEnd, "rotation_to_end")),
            Self::Spin(_) => Some((Update::Spin, "spin")),
            _ => None,
        }
    }
}
