//! An own space: particles are stored and stepped in the coordinates of their system.
//!
//! The system's pose is applied only to what leaves it: the picture, the bounds, the events and the rays.

use super::bounds::Bounds;
use crate::emit::Pose;
use crate::emit::pose_delta::PoseDelta;
use crate::emit::world_pose::WorldPose;
use crate::lanes::context::RayQuery;
use glam::{Mat3, Vec3};

/// A few units in the last place of an `f32`, as a fraction of its size.
const WORLD_ROUNDING: f32 = 1e-6;

/// The pose of an own space in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnSpace(pub(crate) Pose);

impl OwnSpace {
    pub(crate) fn to_world(self) -> PoseDelta {
        PoseDelta::between(&WorldPose::IDENTITY, &self.0.into())
    }

    /// An axis that the pose flattens is left unscaled.
    pub(crate) fn to_own(self) -> PoseDelta {
        PoseDelta::between(&self.0.into(), &WorldPose::IDENTITY)
    }

    #[cfg(feature = "render")]
    pub(crate) fn world_from_own(self) -> glam::Mat4 {
        glam::Mat4::from_scale_rotation_translation(self.0.scale, self.0.rotation, self.0.position)
    }

    pub(crate) fn bounds_in_world(self, Bounds { min, max }: Bounds) -> Bounds {
        let to_world = self.to_world();
        let center = to_world.point((min + max) * 0.5);
        let half_size = to_world.matrix().abs() * ((max - min) * 0.5);
        Bounds { min: center - half_size, max: center + half_size }
    }

    /// The game's ray query, in own coordinates.
    pub(crate) fn own_rays<'a>(
        self,
        rays: &'a RayQuery<'_>,
    ) -> impl Fn(Vec3, Vec3) -> Option<(Vec3, Vec3)> + Sync + 'a {
        let to_world = self.to_world();
        let to_own = self.to_own();
        move |start, end| {
            let (start, end) = (to_world.point(start), to_world.point(end));
            // A collider allows only for the rounding of own coordinates. So surfaces are raised by that of the world.
            let margin = start.abs().max_element() * WORLD_ROUNDING;
            let heading = (end - start).normalize_or_zero();
            let (point, normal) = rays(start, end + heading * (2.0 * margin))?;
            let outward = normal.normalize_or_zero() * -normal.dot(heading).signum();
            Some((to_own.point(point + outward * margin), to_world.matrix().transpose() * normal))
        }
    }
}

/// What takes a normal from one space to another, apart from its length. `None` is the world.
pub(crate) fn normal_map(from: Option<OwnSpace>, to: Option<OwnSpace>) -> Mat3 {
    let to_world = from.map_or(Mat3::IDENTITY, |space| space.to_own().matrix().transpose());
    to.map_or(to_world, |space| space.to_world().matrix().transpose() * to_world)
}
