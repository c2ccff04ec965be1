//! Collision with the game's own world.

use super::obstacle::{Obstacle, PlainRust};
use super::segment::{RESTING_MARGINS, ROUNDING};
use super::sweep::{Obstacles, Response, sweep};
use crate::lanes::context::{Context, RayQuery};
use crate::lanes::ops::MAX_WIDTH;
use crate::lanes::{Float, Float3, Uint, Wide};
use crate::parts::{Pos, Vel};
use crate::piece::{Argument, Data, Kind, Reading};
use crate::{Batch, Has, Lanes, inline_lanes};
use glam::Vec3;

/// The distance that particles are kept from a surface, so that the next ray starts in front of it.
const CLEARANCE: f32 = 1e-4;

/// A ray's length, as a multiple of the path's length. A path that ends within the clearance must also find its
/// surface.
pub(super) const RAY_LENGTH: f32 = 1.5;

/// `Collide::new(Rays)` collides with the game's world, through the query that you pass to
/// [`step_with_rays`](crate::System::step_with_rays).
///
/// It is CPU-only. The query is called once for each particle that moved. It is called again after each
/// contact, up to eight times in all. Each ray extends a little beyond the particle's position at the end of the step.
///
/// In a step with no query, nothing is hit. A result that is not finite counts as a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rays;

/// A file writes nothing for it.
impl Argument for Rays {
    fn kind() -> Kind {
        Kind::Tuple(Vec::new())
    }

    fn read(_: &Data, _: &Reading<'_>) -> Self {
        Self
    }
}

/// Where the game's ray query hit a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The position, in world space.
    pub point: Vec3,
    /// The surface's normal at that position. It can have any length except zero, and can point to either side.
    pub normal: Vec3,
}

impl Hit {
    /// A hit at `point`, on a surface with this `normal`.
    pub fn new(point: impl Into<Vec3>, normal: impl Into<Vec3>) -> Self {
        Self { point: point.into(), normal: normal.into() }
    }
}

/// The game's function, in the form of a [`RayQuery`].
pub(crate) fn ray_query(rays: impl Fn(Vec3, Vec3) -> Option<Hit>) -> impl Fn(Vec3, Vec3) -> Option<(Vec3, Vec3)> {
    move |start, end| rays(start, end).map(|hit| (hit.point, hit.normal))
}

#[inline_lanes]
impl Obstacle for Rays {
    type Code = PlainRust;

    fn collide<P: Has<Pos> + Has<Vel>, L: Lanes>(&self, response: Response, p: &mut Batch<P, L>) {
        let context = p.context;
        let Context { occupied, rays: Some(query) } = L::context(&context) else { return };
        let lanes = p.lanes;
        let mut needs_ray = p.active;
        // The margins grow with `size`. This size makes a particle rest at the clearance.
        let size = Vec3::splat(CLEARANCE / (RESTING_MARGINS * ROUNDING));
        sweep(p, response, Obstacles { alone: false, size }, |segment| {
            let wanted = lanes.spill(needs_ray.to_words()[0].1);
            let starts = spill(segment.start);
            let ends = spill(segment.start + segment.stride * RAY_LENGTH);
            if let Some((points, normals)) = cast(query, &wanted[..occupied], &starts, &ends) {
                let normal = fill(lanes, &normals);
                let height = (segment.start - fill(lanes, &points)).dot(normal);
                segment.test(normal.length_squared().gt(0.0), segment.flat(normal, height));
            }
            needs_ray = segment.found;
        });
    }
}

type Vectors = [Vec3; MAX_WIDTH];

/// The points and normals that the wanted rays hit, if any did. A miss has a normal of zero.
fn cast(query: &RayQuery<'_>, wanted: &[u32], starts: &Vectors, ends: &Vectors) -> Option<(Vectors, Vectors)> {
    let mut hits = None;
    for lane in (0..wanted.len()).filter(|&lane| wanted[lane] != 0) {
        let stride = ends[lane] - starts[lane];
        if stride.is_finite()
            && stride != Vec3::ZERO
            && let Some((point, normal)) = query(starts[lane], ends[lane])
            && let Some(normal) = normal.try_normalize().filter(|_| point.is_finite())
        {
            let (points, normals) = hits.get_or_insert(([Vec3::ZERO; MAX_WIDTH], [Vec3::ZERO; MAX_WIDTH]));
            points[lane] = point;
            normals[lane] = if normal.dot(stride) > 0.0 { -normal } else { normal };
        }
    }
    hits
}

#[inline_lanes]
fn spill<L: Lanes>(vector: Float3<L>) -> Vectors {
    let column = |component: Float<L>| component.0.spill(component.to_bits().1).map(f32::from_bits);
    let (x, y, z) = (column(vector.x), column(vector.y), column(vector.z));
    std::array::from_fn(|lane| Vec3::new(x[lane], y[lane], z[lane]))
}

#[inline_lanes]
fn fill<L: Lanes>(lanes: L, vectors: &Vectors) -> Float3<L> {
    let column = |axis: usize| Float::from_bits(Uint(lanes, lanes.fill(vectors.map(|vector| vector[axis].to_bits()))));
    Float3::new(column(0), column(1), column(2))
}
