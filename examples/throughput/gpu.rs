//! The fountain on the GPU, timed by the device itself, beside a plain copy of as many bytes.

use crate::Outcome;
use crate::fountain::{DT, Drop, Paint, WARM_UP_STEPS, fountain, spout};
use motes::prelude::*;
use motes::wgpu::{self, BufferUsages, CommandEncoder, Features};
use std::error::Error;
use std::time::Instant;

const SAMPLES: usize = 21;

pub fn run<C: Paint>(live: usize) -> Outcome
where
    Drop<C>: Has<Pos> + Has<Vel> + Has<Life> + Has<C>,
{
    let timer = Timer::open()?;
    let mut system = fountain::<Drop<C>, C, Gpu>(live).build_on(&Gpu::new(&timer.device, &timer.queue)?)?;
    system.add_emitter(spout(live))?;
    for _ in 0..WARM_UP_STEPS {
        system.step(DT)?;
        system.wait()?;
    }

    let mut on_cpu = Vec::new();
    let step = timer.median(|encoder| {
        let start = Instant::now();
        system.step(DT)?;
        system.encode(encoder)?;
        on_cpu.push(start.elapsed().as_secs_f64());
        Ok(())
    })?;
    let (read, written) = system.traffic();
    let bytes = (system.len() * 4 * (read + written)) as u64;

    // A copy reads and writes each byte. It is made in pieces where one buffer cannot be that large.
    let pieces = (bytes / 2).div_ceil(timer.device.limits().max_buffer_size & !3).max(1);
    let size = (bytes / 2 / pieces).max(4) & !3;
    let pair = |_| [BufferUsages::COPY_SRC, BufferUsages::COPY_DST].map(|usage| timer.buffer(size, usage));
    let pairs: Vec<_> = (0..pieces).map(pair).collect();
    let copy = timer.median(|encoder| {
        pairs.iter().for_each(|[from, to]| encoder.copy_buffer_to_buffer(from, 0, to, 0, size));
        Ok(())
    })?;

    let (rate, copy_rate) = (bytes as f64 / step / 1e9, (2 * size * pieces) as f64 / copy / 1e9);
    println!("columns_read={read} columns_written={written} cpu_ms_per_step={:.4}", median(on_cpu) * 1e3);
    println!("gb_per_s={rate:.2} copy_gb_per_s={copy_rate:.2} share_of_copy={:.3}", rate / copy_rate);
    println!("live={} gpu_ms_per_step={:.4}", system.len(), step * 1e3);
    Ok(())
}

struct Timer {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Timer {
    fn open() -> Result<Self, Box<dyn Error + Send + Sync>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let (adapter, ..) = motes::render::open_device(&instance, None)?;
        let wgpu::AdapterInfo { name, device_type, .. } = adapter.get_info();
        println!("adapter={name:?} type={device_type:?}");
        if device_type == wgpu::DeviceType::Cpu {
            println!("This adapter is software, so these figures say nothing about a GPU.");
        }
        let required_features = Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let wanted =
            wgpu::DeviceDescriptor { required_features, required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
        Ok(Self { device, queue })
    }

    fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// The seconds that the device takes over what `record` puts in an encoder.
    fn median(
        &self,
        mut record: impl FnMut(&mut CommandEncoder) -> Outcome,
    ) -> Result<f64, Box<dyn Error + Send + Sync>> {
        let stamps = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        let stamps = self.device.create_query_set(&stamps);
        let resolved = self.buffer(16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let readable = self.buffer(16, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut samples = Vec::new();
        for _ in 0..SAMPLES {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            encoder.write_timestamp(&stamps, 0);
            record(&mut encoder)?;
            encoder.write_timestamp(&stamps, 1);
            encoder.resolve_query_set(&stamps, 0..2, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, 16);
            encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., drop);
            self.queue.submit([encoder.finish()]);
            self.device.poll(wgpu::PollType::wait_indefinitely())?;
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&readable.get_mapped_range(..)?);
            readable.unmap();
            samples.push(end.wrapping_sub(start) as f64 * f64::from(self.queue.get_timestamp_period()) * 1e-9);
        }
        Ok(median(samples))
    }
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
