//! A device, and the time that it and the CPU take over some commands.

use crate::Failure;
use motes::wgpu::{self, BufferUsages, CommandEncoder, Features};
use std::time::Instant;

const SAMPLES: usize = 21;

/// Puts the same work in each encoder that it is given.
pub type Record<'a> = &'a mut dyn FnMut(&mut CommandEncoder) -> Result<(), motes::Error>;

pub struct Timer {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Timer {
    pub fn open() -> Result<Self, Failure> {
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

    pub fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// The seconds that the CPU takes to record it, up to the end of `finish`. That is where wgpu does most of its work.
    pub fn on_cpu(&self, record: Record<'_>) -> Result<f64, Failure> {
        let mut sample = || {
            let start = Instant::now();
            let mut encoder = self.device.create_command_encoder(&Default::default());
            record(&mut encoder)?;
            let commands = encoder.finish();
            let seconds = start.elapsed().as_secs_f64();
            self.queue.submit([commands]);
            self.device.poll(wgpu::PollType::wait_indefinitely())?;
            Ok(seconds)
        };
        (0..SAMPLES).map(|_| sample()).collect::<Result<_, _>>().map(median)
    }

    /// The seconds that the device takes to run it.
    pub fn on_device(&self, record: Record<'_>) -> Result<f64, Failure> {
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
