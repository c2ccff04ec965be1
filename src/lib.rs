//! Particles composed at compile time, stepped by SIMD or compute shaders, and drawn with wgpu.
#![allow(dead_code)]

// The derives name this crate `::motes`, here as in users' code.
extern crate self as motes;

pub mod affect;
mod check;
pub mod emit;
mod error;
#[cfg(feature = "file")]
pub mod file;
#[cfg(feature = "gpu")]
mod gpu;
pub mod lanes;
pub mod layout;
pub mod parts;
#[cfg(feature = "render")]
pub mod render;
mod system;

pub use affect::affector::Affector;
pub use error::Error;
#[cfg(feature = "gpu")]
pub use gpu::Gpu;
pub use lanes::ops::Lanes;
pub use lanes::simd::Cpu;
pub use layout::batch::Batch;
pub use layout::part::Part;
pub use layout::particle::{Has, Particle};
pub use motes_macros::{Part, Particle, affector, inline_lanes};
pub use system::backend::{Backend, Counters};
pub use system::bounds::Bounds;
pub use system::builder::Builder;
pub use system::effect::{Effect, SystemKey};
pub use system::emitter_mut::EmitterMut;
pub use system::events::Event;
pub use system::snapshot::Snapshot;
pub use system::system::System;

pub use glam;
pub use rand_distr;
#[cfg(feature = "render")]
pub use wgpu;

/// Everything that declaring and running particles takes: `use motes::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "gpu")]
    #[doc(no_inline)]
    pub use crate::Gpu;
    #[cfg(feature = "render")]
    #[doc(no_inline)]
    pub use crate::render::{Blend, Camera, Material, Model, Offscreen, Order, Texture, Trails};
    #[doc(no_inline)]
    pub use crate::{
        Affector, Batch, Cpu, Effect, Has, Lanes, Part, Particle, Parts, System, SystemKey, affect::*, affector,
        emit::*, inline_lanes, lanes::*, parts, parts::*,
    };
    #[doc(no_inline)]
    pub use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};
}

/// What generated code and this crate's own tests need. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::check::parameter as check_parameter;
    pub use crate::lanes::simd::Isa;
    pub use crate::layout::Nil;
    pub use crate::layout::field::{Field, Flattened, Reader, Single, Writer};
    pub use crate::layout::key::{X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, XA, XB, XC, XD, XE, XF};
    pub use crate::layout::list::Distinct;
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
    #[doc = include_str!("../docs/affectors.md")]
    struct Affectors;
    #[doc = include_str!("../CONTRIBUTING.md")]
    struct Contributing;
    #[doc = include_str!("../docs/emitters.md")]
    struct Emitters;
    #[doc = include_str!("../docs/layouts.md")]
    struct Layouts;
    #[cfg(feature = "render")]
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[cfg(feature = "render")]
    #[doc = include_str!("../docs/drawing.md")]
    struct Drawing;
    #[cfg(feature = "render")]
    #[doc = include_str!("../docs/embedding.md")]
    struct Embedding;
    #[cfg(feature = "gpu")]
    #[doc = include_str!("../docs/gpu.md")]
    struct Gpu;
}
