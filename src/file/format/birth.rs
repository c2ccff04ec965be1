//! The pieces of a birth policy.

use super::update::Update;
use super::values::{Amount, Color, ColorSpace, Turn, Varied, Vector, is_default, one, up};
use crate::affect::*;
use crate::file::run::flat::{ClampColors, FaceVelocity, MinSize, WideFan};
use crate::file::run::pieces::BirthPiece;
use crate::{Error, Part, check, parts};
use parts::End;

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
        /// Places it in a ball.
        Sphere {
            #[serde(default = "one")] radius: f32,
            #[serde(default)] center: Vector,
            #[serde(default)] surface: bool,
        },
        /// Places it in half a ball.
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
        /// Places it in a rod or a tube.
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

        /// Sets the seconds that it lives. The default is 1.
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
        /// Sets its turn, in degrees anticlockwise.
        Rotation(Amount),
        /// Sets the rotation that `rotation_to_end` reaches.
        EndRotation(Amount),
        /// Sets the degrees a second by which `spin` turns it.
        Spin(Amount),
        /// Sets its cell of the material's sheet.
        Frame(Amount),
        /// Sets what `force` and `wind` have to push. The default is 1.
        Mass(Amount),

        /// Turns it to point along its velocity in the xy plane, and its end rotation by as much.
        FaceVelocity,
        /// Raises its size and its end size to at least this.
        MinSize(f32),
        /// Holds each channel of its colour and its end colour from 0 to 1.
        ClampColor,
    }
}

impl Birth {
    /// The update without which this has no effect after birth, and its name.
    pub fn partner(&self) -> Option<(Update, &'static str)> {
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

    pub fn build(&self, colors: ColorSpace) -> Result<BirthPiece, Error> {
        let color = |color| colors.read(color);
        Ok(match *self {
            Self::Point(at) => Point(at.get()).into(),
            Self::Line { from, to } => Line::new(from.get(), to.get()).into(),
            Self::Box { size, center, rotation, surface } => {
                Cuboid { center: center.get(), size: size.get(), rotation: rotation.get(), surface }.into()
            }
            Self::Sphere { radius, center, surface } => Sphere { center: center.get(), radius, surface }.into(),
            Self::Hemisphere { radius, center, facing, surface } => {
                Hemisphere { center: center.get(), facing: facing.get(), radius, surface }.into()
            }
            Self::Disc { radius, inner_radius, center, facing, surface } => {
                Disc { center: center.get(), facing: facing.get(), radius, inner_radius, surface }.into()
            }
            Self::Cylinder { radius, inner_radius, height, center, facing, surface } => {
                Cylinder { center: center.get(), facing: facing.get(), radius, inner_radius, height, surface }.into()
            }
            Self::Cone { radius, height, apex, facing, surface } => {
                Cone { apex: apex.get(), facing: facing.get(), radius, height, surface }.into()
            }
            Self::Mesh { ref vertices, ref triangles } => {
                let mesh = MeshSurface::new(&Vec::from_iter(vertices.iter().map(|vertex| vertex.get())), triangles);
                if triangles.is_empty() { mesh.by_vertex() } else { mesh }.into()
            }

            Self::Velocity(velocity) => named::<parts::Vel>("the velocity", velocity.spread(Vector::get))?.into(),
            Self::Spray { direction, angle, speed } => {
                check::that((0.0..=180.0).contains(&angle), "the spray's angle", angle, "from 0 to 180 degrees")?;
                Spray::new(direction.get(), angle.to_radians(), speed.spread()).into()
            }
            Self::Fan { direction, angle, speed } => {
                check::non_negative("the fan's angle", angle)?;
                check::that(direction.get().z == 0.0, "the z of the fan's direction", direction.get().z, "0")?;
                WideFan(Fan::new(direction.get().truncate(), angle.to_radians(), speed.spread())).into()
            }
            Self::Radial { speed, center } => Radial { center: center.get(), speed: speed.spread() }.into(),
            Self::AlongNormal(speed) => AlongNormal(speed.spread()).into(),
            Self::InheritVelocity(share) => InheritVelocity(share).into(),

            Self::Lifetime(seconds) => Lifetime(seconds.spread()).into(),
            Self::Color(value) => named::<parts::Color>("the colour", value.spread(color))?.into(),
            Self::EndColor(value) => named::<End<parts::Color>>("the end colour", value.spread(color))?.into(),
            Self::Size(size) => named::<parts::Size>("the size", size.spread())?.into(),
            Self::EndSize(size) => named::<End<parts::Size>>("the end size", size.spread())?.into(),
            Self::Scale(scale) => named::<parts::Scale>("the scale", scale.spread(|scale| scale.or_z(1.0)))?.into(),
            Self::Rotation(degrees) => Set::<parts::Rotation>(radians("the rotation", degrees)?).into(),
            Self::EndRotation(degrees) => Set::<End<parts::Rotation>>(radians("the end rotation", degrees)?).into(),
            Self::Spin(degrees) => Set::<parts::Spin>(radians("the spin", degrees)?).into(),
            Self::Frame(frame) => named::<parts::Frame>("the frame", frame.spread())?.into(),
            Self::Mass(mass) => named::<parts::Mass>("the mass", mass.spread())?.into(),

            Self::FaceVelocity => FaceVelocity.into(),
            Self::MinSize(size) => MinSize(size).into(),
            Self::ClampColor => ClampColors.into(),
        })
    }
}

/// Checks a value under the file's name for it, which is not always that of its part.
fn named<T: Part<Value: SpreadValue>>(name: &'static str, value: Spread<T::Value>) -> Result<Set<T>, Error> {
    value.check(name).map(|()| Set(value))
}

/// Checks angles while they are still the degrees that the file holds, so that an error quotes those.
pub fn radians(name: &'static str, degrees: Amount) -> Result<Spread<f32>, Error> {
    degrees.spread().check(name).map(|()| degrees.radians())
}
