//! The names that the game's files use.

use crate::own::*;
use motes::file::Registry;

pub fn registry() -> Registry {
    Registry::new()
        .part::<Heat>("heat")
        .update::<Buoyancy>("buoyancy")
        .part::<Size>("bulk")
        .update::<Fence>("fence")
        .birth::<Warm>("warm")
        .shader("glow", "fn shade(f: Fragment) -> vec4f { return f.color * f.parts[0].x; } // \"\\", &["heat"])
        .rays("floor", floor)
}
