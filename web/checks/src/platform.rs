//! Everything in the library that needs a thread, a clock, a disk or waiting elsewhere.

use motes::file::EffectFile;
use motes::prelude::*;
use wasm_bindgen::JsError;

/// Returns a line for each, which says what came of it. None may panic.
pub fn report(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Vec<String>, JsError> {
    let outcome =
        |result: Result<(), motes::Error>| result.map_or_else(|error| error.to_string(), |()| "worked".into());

    let mut large = System::<Parts![Pos, Vel]>::builder(100_000).on_update(Advance).parallel().build()?;
    large.burst(Burst::new(100_000)).and(large.step(0.1)).and(large.step(0.1))?;
    let mut unseeded =
        EffectFile::from_bytes(b"(version: 1, systems: [(emitters: [(rate: 100)])])")?.spawn(Vec3::ZERO)?;
    unseeded.step(0.5)?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());

    let mut lines = vec![
        format!("parallel: {}", large.len()),
        format!("unseeded file: {}", unseeded.counters().alive),
        format!("load: {:?}", EffectFile::load("fire.json").map(drop).map_err(|error| error.kind())),
        format!("offscreen: {}", outcome(Offscreen::new(8, 8).map(drop))),
        format!("open_device: {}", outcome(motes::render::open_device(&instance, None).map(drop))),
    ];
    match Gpu::new(device, queue) {
        Err(motes::Error::DeviceLimit { .. }) => lines.push("gpu: beyond the device's limits".into()),
        Err(error) => return Err(error.into()),
        Ok(gpu) => {
            let mut system = System::<Parts![Pos, Vel], Gpu>::builder(10).on_update(Advance).build_on(&gpu)?;
            // So many steps make it submit them by itself.
            lines.push(format!("prewarm: {}", outcome(system.burst(Burst::new(10)).and(system.prewarm(10.0)))));
            lines.push(format!("wait: {}", outcome(system.wait())));
            lines.push(format!("read_back: {}", outcome(system.read_back().map(drop))));
        }
    }
    Ok(lines)
}
