//! Every figure for the GPU: a step beside a plain copy, packing, sorting, and many small systems.
//!
//! `scripts/race-release gpu` also builds it against the first release, so it uses only what that had.

use crate::fountain::{DT, Drop, Paint, fountain, spout};
use crate::timer::Timer;
use crate::{Failure, Outcome};
use motes::prelude::*;
use motes::render::{Renderer, Target};
use motes::wgpu::{self, BufferUsages, CommandEncoder};

/// The number of small systems, and the particles in each.
const CROWD: (usize, usize) = (200, 5000);

/// Frames of this many seconds fill a fountain: together they are longer than the longest life.
const WARM_UP: [f32; 16] = [0.2; _];

pub fn run<C: Paint>(live: usize) -> Outcome
where
    Drop<C>: Has<Pos> + Has<Vel> + Has<Life> + Has<C>,
{
    let timer = Timer::open()?;
    let gpu = Gpu::new(&timer.device, &timer.queue)?;
    let filled = |live| {
        let mut system = fountain::<Drop<C>, C, Gpu>(live).build_on(&gpu)?;
        system.add_emitter(spout(live))?;
        WARM_UP.iter().try_for_each(|&dt| system.step(dt))?;
        system.wait().map(|()| system)
    };
    let mut large = [filled(live)?];
    let step = measure_step(&timer, &mut large[0])?;

    let (unsorted, sorted) = (Material::additive(), Material::alpha());
    let with_packing = measure_frames(&timer, &mut large, &unsorted, "frame")?;
    let with_sorting = measure_frames(&timer, &mut large, &sorted, "sorted_frame")?;
    println!(
        "gpu_ms_to_pack={:.4} gpu_ms_to_sort={:.4}",
        (with_packing - step) * 1e3,
        (with_sorting - with_packing) * 1e3
    );

    let mut crowd = (0..CROWD.0).map(|_| filled(CROWD.1)).collect::<Result<Vec<_>, _>>()?;
    measure_frames(&timer, &mut crowd, &unsorted, "frame_of_200_systems")?;
    measure_frames(&timer, &mut crowd, &sorted, "sorted_frame_of_200_systems")?;
    println!("live={} gpu_ms_per_step={:.4}", large[0].len(), step * 1e3);
    Ok(())
}

/// Returns the device's seconds.
fn measure_step<P: Particle>(timer: &Timer, system: &mut System<P, Gpu>) -> Result<f64, Failure> {
    let record = &mut |encoder: &mut CommandEncoder| system.step(DT).and(system.encode(encoder));
    let (on_cpu, step) = (timer.on_cpu(record)?, timer.on_device(record)?);
    let (read, written) = system.traffic();
    let bytes = (system.len() * 4 * (read + written)) as u64;

    // A copy reads and writes each byte. It is made in pieces where one buffer cannot be that large.
    let pieces = (bytes / 2).div_ceil(timer.device.limits().max_buffer_size & !3).max(1);
    let size = (bytes / 2 / pieces).max(4) & !3;
    let pair = |_| [BufferUsages::COPY_SRC, BufferUsages::COPY_DST].map(|usage| timer.buffer(size, usage));
    let pairs: Vec<_> = (0..pieces).map(pair).collect();
    let copy = timer.on_device(&mut |encoder| {
        pairs.iter().for_each(|[from, to]| encoder.copy_buffer_to_buffer(from, 0, to, 0, size));
        Ok(())
    })?;

    let (rate, copy_rate) = (bytes as f64 / step / 1e9, (2 * size * pieces) as f64 / copy / 1e9);
    println!("columns_read={read} columns_written={written} cpu_ms_per_step={:.4}", on_cpu * 1e3);
    println!("gb_per_s={rate:.2} copy_gb_per_s={copy_rate:.2} share_of_copy={:.3}", rate / copy_rate);
    Ok(step)
}

/// Times a step and a `prepare` of all the systems, without the drawing. Returns the device's seconds.
fn measure_frames<P: Has<Pos>>(
    timer: &Timer,
    systems: &mut [System<P, Gpu>],
    material: &Material<P>,
    name: &str,
) -> Result<f64, Failure> {
    let mut renderer = Renderer::new(&timer.device, &timer.queue, Target::new(wgpu::TextureFormat::Rgba8Unorm));
    let view = Camera::look_at([9.0, 5.0, 30.0], Vec3::ZERO).view([1920, 1080]);
    let record = &mut |encoder: &mut CommandEncoder| {
        systems.iter_mut().try_for_each(|system| system.step(DT))?;
        renderer.prepare(encoder, &view, systems.iter().map(|system| system.draw(material)))
    };
    let (on_cpu, on_device) = (timer.on_cpu(record)?, timer.on_device(record)?);
    println!("cpu_ms_per_{name}={:.4} gpu_ms_per_{name}={:.4}", on_cpu * 1e3, on_device * 1e3);
    Ok(on_device)
}
