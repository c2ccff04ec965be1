//! Collision with whatever the camera sees.

use super::obstacle::{Obstacle, RunsOn};
use super::rays::RAY_LENGTH;
use super::segment::{RESTING_MARGINS, ROUNDING};
use super::sweep::{Obstacles, Response, sweep};
use crate::affect::GpuOnly;
use crate::lanes::{Float, Float3};
use crate::parts::{Pos, Vel};
use crate::{Batch, Error, Has, Lanes, check};
use glam::Vec3;

/// The distance that particles are kept from a surface, as a fraction of its thickness. A depth buffer is coarse.
const CLEARANCE: f32 = 1.0 / 256.0;

/// `Collide::new(SceneDepth::new(0.5))` collides with the depth buffer that you give to
/// [`Gpu::set_scene_depth`](crate::Gpu::set_scene_depth).
///
/// It is GPU-only, and costs the same for any scene. Only what the camera sees is hit, so particles pass through
/// anything that is off the screen or hidden. A path is tested at eight points, and may miss a thin object between them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneDepth {
    /// How far behind a surface its object is taken to reach. A particle that is farther back passes behind it.
    pub thickness: f32,
}

impl SceneDepth {
    /// Surfaces with this [`thickness`](#structfield.thickness), which must be above zero.
    pub fn new(thickness: f32) -> Self {
        Self { thickness }
    }
}

#[allow(missing_debug_implementations)]
pub enum ShaderCode {}

impl<On: GpuOnly> RunsOn<On> for ShaderCode {}

impl Obstacle for SceneDepth {
    type Code = ShaderCode;

    fn collide<P: Has<Pos> + Has<Vel>, L: Lanes>(&self, response: Response, p: &mut Batch<P, L>) {
        let (lanes, clearance) = (p.lanes, self.thickness * CLEARANCE);
        // The margins grow with `size`. This size makes a particle rest at the clearance.
        let size = Vec3::splat(clearance / (RESTING_MARGINS * ROUNDING));
        sweep(p, response, Obstacles { alone: false, size }, |segment| {
            let [start, stride] = [segment.start, segment.stride * RAY_LENGTH].map(|it| [it.x.1, it.y.1, it.z.1]);
            let hit = lanes.cast_on_depth(start, stride, [self.thickness, clearance].map(|it| lanes.float(it)));
            let [point, normal] = hit.map(|[x, y, z]| Float3::new(Float(lanes, x), Float(lanes, y), Float(lanes, z)));
            segment.test(normal.length_squared().gt(0.0), segment.flat(normal, (segment.start - point).dot(normal)));
        });
    }

    fn check(&self) -> Result<(), Error> {
        check::positive("the thickness of the scene's depth", self.thickness)
    }
}
