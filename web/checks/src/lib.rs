//! What only a browser can get wrong. `web/tests/checks.test.mjs` calls these, and looks at the results.
#![cfg(target_arch = "wasm32")]

#[path = "../../gallery/src/display.rs"]
mod display;
mod host;
mod platform;
