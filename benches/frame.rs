//! What drawing costs the CPU: packing, depth sorting and a whole frame. Run it with `cargo bench --bench frame`.
//!
//! The contestants of each row take turns, so that a busy machine slows them alike. Figures are medians of wall time.

use std::hint::black_box;
use std::time::Instant;

use motes::prelude::*;
use motes::render::{Draw, Renderer, Target, View, open_device};
use motes::wgpu;
use rand::{RngExt, SeedableRng};

// The renderer's own sort, which is not public.
#[allow(dead_code, unused_imports, reason = "its other users and its tests are in the library")]
#[path = "../src/render/instances/sort.rs"]
mod sort;

const MILLION: usize = 1_000_000;
const ROUNDS: usize = 31;
const DT: f32 = 1.0 / 60.0;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Droplet = Parts![Pos, Vel, Color, Size, Life];

fn main() -> Result {
    depth_sort();
    let mut host = Host::new()?;
    packing(&mut host)?;
    [100_000, MILLION].into_iter().try_for_each(|count| whole_frame(&mut host, count))
}

fn depth_sort() {
    let mut random = rand::rngs::StdRng::seed_from_u64(1);
    let depths: Vec<(f32, u32)> = (0..MILLION as u32).map(|row| (random.random_range(1.0..100.0), row)).collect();
    let (mut sorter, mut entries, mut pairs) = (sort::Sorter::default(), Vec::new(), Vec::new());
    let [radix, standard] = medians(|| {
        let radix = seconds(|| {
            entries.clear();
            // The bits of positive floats are in the same order as the floats.
            entries.extend(depths.iter().map(|&(depth, row)| sort::Entry { key: depth.to_bits(), row }));
            sorter.sort(&mut entries);
        });
        let standard = seconds(|| {
            pairs.clone_from(&depths);
            pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        });
        [radix, standard]
    });
    assert!(entries.iter().map(|entry| depths[entry.row as usize].0).eq(pairs.iter().map(|pair| pair.0)));
    println!(
        "sorting a million: {:.2} ms, sort_unstable_by {:.2} ms: {:.2} times as fast (target 2)",
        radix * 1e3,
        standard * 1e3,
        standard / radix
    );
}

/// Times all of `prepare`: packing, the copy into staging memory and recording the upload.
fn packing(host: &mut Host) -> Result {
    let (droplets, material) = (fountain(MILLION)?, Material::additive());
    let from = vec![1u8; 32 * droplets.len()];
    let mut to = from.clone();
    let [pack, copy] =
        medians(|| [host.upload(droplets.draw(&material))[0], seconds(|| black_box(&mut to).copy_from_slice(&from))]);
    assert_eq!(host.renderer.stats().uploaded_bytes, from.len() as u64);
    println!(
        "packing a million: {:.2} ms, memcpy {:.2} ms: {:.2} times as long (target 2.5)",
        pack * 1e3,
        copy * 1e3,
        pack / copy
    );
    Ok(())
}

fn whole_frame(host: &mut Host, count: usize) -> Result {
    let (mut droplets, additive, alpha) = (fountain(count)?, Material::additive(), Material::alpha());
    let [step, unsorted, sorted, upload] = medians(|| {
        let step = seconds(|| droplets.step(DT).expect("the step is valid"));
        let [[unsorted, upload], [sorted, _]] =
            [&additive, &alpha].map(|material| host.upload(droplets.draw(material)));
        [step, unsorted, sorted, upload]
    });
    println!(
        "a frame of {} particles: step {:.2} ms, submit and upload {:.2} ms",
        droplets.len(),
        step * 1e3,
        upload * 1e3
    );
    for (name, prepare) in [("unsorted", unsorted), ("sorted by depth", sorted)] {
        let whole = step + prepare + upload;
        println!(
            "  {name}: prepare {:.2} ms, in all {:.2} ms: {:.1} times the step",
            prepare * 1e3,
            whole * 1e3,
            whole / step
        );
    }
    Ok(())
}

/// A steady fountain of about `count` particles.
fn fountain(count: usize) -> Result<System<Droplet>> {
    let mut droplets = System::<Droplet>::builder(count + count / 8)
        .seed(1)
        .on_birth((Spray::new(Vec3::Y, 0.3, 8.0..10.0), Lifetime::new(1.5..2.5), set::<Size>(0.02..0.05)))
        .on_update((Gravity(Vec3::Y * -9.8), Advance, over_life::<Color>([Vec4::ONE, vec4(0.1, 0.3, 1.0, 0.0)])))
        .build()?;
    droplets.add_emitter(Emitter::new(Rate(count as f32 / 2.0)))?;
    droplets.prewarm(3.0)?;
    Ok(droplets)
}

struct Host {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    view: View,
}

impl Host {
    fn new() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let (adapter, device, queue) = open_device(&instance, None)?;
        println!("adapter: {}", adapter.get_info().name);
        let renderer = Renderer::new(&device, &queue, Target::new(wgpu::TextureFormat::Rgba16Float));
        Ok(Self { device, queue, renderer, view: Camera::look_at([3.0, 4.0, 14.0], Vec3::Y * 2.0).view([1920, 1080]) })
    }

    /// The seconds spent preparing, and then waiting for the device to take the instances. Nothing is rasterised.
    fn upload(&mut self, draw: Draw<'_>) -> [f64; 2] {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let prepare =
            seconds(|| self.renderer.prepare(&mut encoder, &self.view, [draw]).expect("the material is valid"));
        let upload = seconds(|| {
            self.queue.submit([encoder.finish()]);
            self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is alive");
        });
        [prepare, upload]
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn medians<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
    std::array::from_fn(|contestant| {
        rounds.sort_by(|a, b| a[contestant].total_cmp(&b[contestant]));
        rounds[ROUNDS / 2][contestant]
    })
}
