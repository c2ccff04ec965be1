//! The affectors for the pieces of a birth policy.

use super::pieces::BirthPiece;
use crate::affect::animate::clamp_color::ClampColors;
use crate::affect::birth::face_velocity::FaceVelocity;
use crate::affect::birth::min_size::MinSize;
use crate::affect::birth::wide_fan::WideFan;
use crate::affect::*;
use crate::file::document::birth::Birth;
use crate::file::document::values::{Amount, ColorSpace, Vector};
use crate::parts::{self, End};
use crate::{Error, Part, check};

impl Birth {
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
