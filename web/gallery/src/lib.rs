//! The gallery's examples on a page. `page/main.js` owns the clock and the controls.
#![cfg(target_arch = "wasm32")]

mod display;
mod gallery;
mod harness;

struct Example {
    name: &'static str,
    summary: &'static str,
    main: fn() -> harness::Result,
}

include!(concat!(env!("OUT_DIR"), "/examples.rs"));
