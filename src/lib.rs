//! Particles composed at compile time, stepped by SIMD or compute shaders, and drawn with wgpu.
//!
//! A [`Particle`] is a list of [`parts`](mod@parts). A behaviour is an [`Affector`]: a generic function over the parts
//! that it needs. A [`System`] fuses affectors into one loop, and [emitters](emit) spawn its particles. An [`Effect`]
//! holds several systems under one handle. You own the window, the device and the clock.
//!
//! ```
//! use motes::prelude::*;
//!
//! #[derive(Part)]
//! struct Heat(f32);
//!
//! #[affector]
//! fn buoyancy<P: Has<Vel> + Has<Heat>, L: Lanes>(p: &mut Batch<P, L>, lift: f32) {
//!     let rise = p.get::<Heat>() * lift * p.dt();
//!     p.get_mut::<Vel>().y += rise;
//! }
//!
//! let mut embers = System::<Parts![Pos, Vel, Life, Heat]>::builder(1000)
//!     .on_birth((Disc::new(0.3), Lifetime::new(1.0..2.0), set::<Heat>(0.5..1.0)))
//!     .on_update((buoyancy(4.0), Drag(0.8), Advance))
//!     .build()?;
//!
//! embers.add_emitter(Emitter::new(Rate(400.0)))?;
//! embers.step(0.25)?;
//! assert_eq!(embers.len(), 100);
//! # Ok::<(), motes::Error>(())
//! ```
//!
//! The loops are compiled in your crate, so set `opt-level = 1` in its dev profile. The README lists the features, and
//! the manual is in the `docs` folder.
#![cfg_attr(docsrs, feature(doc_cfg))]
// The lower layers have items that only effect files or the GPU use. A build with both finds what is really unused.
#![cfg_attr(not(all(feature = "file", feature = "gpu")), allow(dead_code))]

// The derive macros refer to `::motes`. This makes that path work inside this crate too.
extern crate self as motes;

pub mod affect;
mod atlas;
pub mod check;
mod cpu;
#[cfg(feature = "render")]
mod device;
mod effect;
pub mod emit;
mod error;
#[cfg(feature = "file")]
pub mod file;
#[cfg(feature = "gpu")]
mod gpu;
pub mod grid;
pub mod lanes;
pub mod layout;
pub mod parts;
pub mod piece;
mod portable;
#[cfg(feature = "render")]
pub mod render;
pub mod scaling;
mod sim;
mod system;

pub use affect::affector::Affector;
pub use effect::effect::Effect;
pub use effect::event_summary::EventSummary;
pub use effect::key::SystemKey;
pub use effect::pool::{EffectPool, PlayId, PlayMut, PoolSnapshot};
pub use effect::snapshot::EffectSnapshot;
pub use error::Error;
#[cfg(feature = "gpu")]
pub use gpu::{Gpu, ReadBack};
pub use lanes::ops::Lanes;
pub use lanes::simd::Cpu;
pub use layout::batch::Batch;
pub use layout::part::Part;
pub use layout::particle::{Has, Particle};
pub use motes_macros::{Part, Particle};
pub use portable::rotation_from_angles;
pub use sim::bounds::Bounds;
pub use sim::event::Event;
pub use sim::offspring::{Inherit, Offspring};
pub use sim::pool::Counters;
pub use system::backend::Backend;
pub use system::builder::Builder;
pub use system::emitter_mut::EmitterMut;
pub use system::snapshot::Snapshot;
pub use system::system::System;

/// Makes a function over a [`Batch`] into an [`Affector`] that runs on the CPU and the GPU.
///
/// The function becomes a constructor. It returns a struct that has the function's name in `PascalCase`, with one field
/// for each parameter after the batch. The struct owns any parameter that the function takes by reference.
///
/// `#[derive]` attributes are applied to the struct, which is already `Clone` and `Debug`. Floats and glam values are
/// checked for NaN when the system is built or tuned.
///
/// ```
/// use motes::prelude::*;
///
/// #[affector]
/// fn kill_below<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>, height: f32) {
///     p.kill(p.get::<Pos>().y.lt(height));
/// }
///
/// let mut dust = System::<Parts![Pos]>::builder(10).on_update(kill_below(-1.0)).build()?;
/// dust.tune(|floor: &mut KillBelow| floor.height = 1.0)?;
/// dust.burst(Burst::new(10))?;
/// dust.step(0.1)?;
/// assert!(dust.is_empty());
/// # Ok::<(), motes::Error>(())
/// ```
pub use motes_macros::affector;

/// Marks every function and closure in an item `#[inline(always)]`.
///
/// Put it on hand-written [`Affector`] impls and on helper functions over lanes. Lane code that is not inlined still
/// gives the right result, but is compiled without SIMD.
pub use motes_macros::inline_lanes;

pub use glam;
pub use rand_distr;
#[cfg(feature = "render")]
pub use wgpu;

/// Everything that you need to declare and run particles: `use motes::prelude::*;`.
///
/// Later releases never add a name to it, so an update cannot make it clash with another glob import. An engine's
/// prelude may have its own `Color` or `Sphere`. If so, import the one that you want by name. A named import takes
/// priority over both globs.
pub mod prelude {
    #[cfg(feature = "gpu")]
    #[doc(no_inline)]
    pub use crate::Gpu;
    #[doc(no_inline)]
    pub use crate::affect::{
        Accelerate, Advance, AlongNormal, Approach, Attractor, Collide, Cone, Cuboid, CurlNoise, Curve, Cylinder, Disc,
        Drag, Each, EventKind, FadeOut, Fading, Falloff, Fan, Flipbook, Force, Gravity, Grow, Hemisphere, Hit,
        InheritVelocity, Kill, Lifetime, Line, MeshSurface, Orbit, OverLife, OverSpeed, Plane, Point, Radial,
        RandomOrientation, Rays, Rebirth, ScaleOverLife, ScaleOverSpeed, Set, SetExponential, SetFrom, SetGaussian,
        SetLogNormal, SetTriangular, Settle, SpeedLimit, Sphere, Spinning, Spray, Spread, StartToEnd, Swirl, Switch,
        Tick, Tumbling, Vortex, Wind, Wrap, each, fade_out, grow, over_life, over_speed, scale_over_life,
        scale_over_speed, set, set_exponential, set_from, set_gaussian, set_log_normal, set_triangular, settle,
        start_to_end,
    };
    #[doc(no_inline)]
    pub use crate::emit::{Burst, Emitter, EmitterId, PerDistance, Pose, Pulse, Rate, RateCurve, RateRange, State};
    #[doc(no_inline)]
    pub use crate::lanes::{Float, Float2, Float3, Float4, FloatQuat, Mask, Uint};
    #[doc(no_inline)]
    pub use crate::parts::{
        Acc, Anchor, AngularVel, Color, Color8, End, Fade, Frame, Id, Life, Mass, Orientation, Owner, Pos, PrevPos,
        Rotation, Scale, Size, Spin, Start, Vel,
    };
    #[cfg(feature = "render")]
    #[doc(no_inline)]
    pub use crate::render::{Blend, Camera, Draw, Material, Model, Offscreen, Order, Texture, Trails};
    #[doc(no_inline)]
    pub use crate::{
        Affector, Backend, Batch, Cpu, Effect, Event, Has, Lanes, Part, Particle, Parts, System, SystemKey, affector,
        inline_lanes, parts,
    };
    #[doc(no_inline)]
    pub use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};
}

/// What generated code and this crate's own tests need. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::check::parameter as check_parameter;
    pub use crate::lanes::isa::Isa;
    pub use crate::layout::Nil;
    pub use crate::layout::access::{Reader, Writer};
    pub use crate::layout::field::{Field, Flattened, Single};
    pub use crate::layout::key::{X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, XA, XB, XC, XD, XE, XF};
    pub use crate::layout::list::Distinct;
    pub use crate::layout::pose_action::PoseAction;
    pub use crate::piece::piece::shift_anchored;
}

mod sealed {
    pub trait Sealed {}
}
use sealed::Sealed;

#[cfg(doctest)]
mod docs {
    #[cfg(feature = "file")]
    #[doc = include_str!("../docs/file-format.md")]
    struct FileFormat;
    #[cfg(feature = "file")]
    #[doc = include_str!("../docs/shipping.md")]
    struct Shipping;
    #[doc = include_str!("../docs/affectors.md")]
    struct Affectors;
    #[doc = include_str!("../CONTRIBUTING.md")]
    struct Contributing;
    #[doc = include_str!("../docs/emitters.md")]
    struct Emitters;
    #[doc = include_str!("../docs/life-cycle.md")]
    struct LifeCycle;
    #[doc = include_str!("../docs/effects.md")]
    struct Effects;
    #[cfg(feature = "file")]
    #[doc = include_str!("../docs/custom-affectors.md")]
    struct CustomAffectors;
    #[doc = include_str!("../docs/scaling.md")]
    struct Scaling;
    #[cfg(feature = "bake")]
    #[doc = include_str!("../docs/world.md")]
    struct World;
    #[doc = include_str!("../docs/layouts.md")]
    struct Layouts;
    #[cfg(feature = "render")]
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[cfg(feature = "render")]
    #[doc = include_str!("../docs/drawing.md")]
    struct Drawing;
    #[cfg(feature = "render")]
    #[doc = include_str!("../docs/shading.md")]
    struct Shading;
    #[cfg(feature = "render")]
    #[doc = include_str!("../docs/bands.md")]
    struct Bands;
    #[cfg(feature = "gpu")]
    #[doc = include_str!("../docs/embedding.md")]
    struct Embedding;
    #[cfg(feature = "gpu")]
    #[doc = include_str!("../docs/gpu.md")]
    struct Gpu;
}
