//! Devices, and a system that runs on both back ends at once.

use motes::prelude::*;
use motes::wgpu;
use std::fmt::Debug;
use std::sync::{LazyLock, OnceLock};

pub const DT: f32 = 1.0 / 60.0;

/// How far a float on the GPU may be from the CPU's, as a share of its size or of 1, whichever is more.
pub const TOLERANCE: f32 = 1e-3;

pub struct Device {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub gpu: Gpu,
}

pub fn open(required_limits: wgpu::Limits) -> (wgpu::Device, wgpu::Queue) {
    static ADAPTER: OnceLock<wgpu::Adapter> = OnceLock::new();
    let adapter = ADAPTER.get_or_init(|| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        motes::render::open_device(&instance, None).unwrap().0
    });
    pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }))
        .unwrap()
}

impl Device {
    pub fn new(limits: wgpu::Limits) -> Self {
        let (device, queue) = open(limits);
        Self { gpu: Gpu::new(&device, &queue).unwrap(), device, queue }
    }

    /// Submits what `record` puts in an encoder, and waits for it.
    pub fn frame<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        result
    }
}

/// A page of a dozen columns holds a few hundred particles, and a long dispatch takes several rows.
pub fn tiny_limits() -> wgpu::Limits {
    wgpu::Limits {
        max_storage_buffer_binding_size: 1 << 14,
        max_compute_workgroups_per_dimension: 16,
        ..wgpu::Limits::downlevel_defaults()
    }
}

pub static ROOMY: LazyLock<Device> = LazyLock::new(|| Device::new(wgpu::Limits::default()));
pub static TINY: LazyLock<Device> = LazyLock::new(|| Device::new(tiny_limits()));

/// One system on each back end.
pub struct Twins<P: Particle> {
    pub cpu: System<P>,
    pub gpu: System<P, Gpu>,
}

/// Builds [`Twins`] from the same builder calls.
macro_rules! twins {
    ($device:expr, $layout:ty, $capacity:expr, $($calls:tt)*) => {
        $crate::rig::Twins {
            cpu: System::<$layout>::builder($capacity).seed(7) $($calls)* .build().unwrap(),
            gpu: System::<$layout, Gpu>::builder($capacity).seed(7) $($calls)* .build(&$device.gpu).unwrap(),
        }
    };
}

/// Does the same to both twins, and gives both results.
macro_rules! both {
    ($twins:expr, |$system:ident| $body:expr) => {
        (
            {
                let $system = &mut $twins.cpu;
                $body
            },
            {
                let $system = &mut $twins.gpu;
                $body
            },
        )
    };
}
pub(crate) use {both, twins};

impl<P: Has<Id> + Debug> Twins<P> {
    pub fn run(&mut self, steps: usize) {
        both!(self, |system| (0..steps).for_each(|_| system.step(DT).unwrap()));
    }

    /// Asserts that both have had the same births and deaths, and hold the same particles. Returns the GPU's, by id.
    #[track_caller]
    pub fn agree(&mut self, what: &str) -> Vec<P> {
        let (mut expected, mut found) = (self.cpu.iter().collect::<Vec<_>>(), self.gpu.read_back().unwrap());
        assert_eq!(self.gpu.counters(), self.cpu.counters(), "{what}");
        expected.sort_by_key(P::get::<Id>);
        found.sort_by_key(P::get::<Id>);
        assert_eq!(found.len(), expected.len(), "{what}");
        for (found, expected) in found.iter().zip(&expected) {
            assert!(alike(found, expected), "{what}:\n GPU {found:?}\n CPU {expected:?}");
        }
        let (found_box, expected_box) = (self.gpu.bounds(), self.cpu.bounds());
        assert!(alike(&found_box, &expected_box), "{what}:\n GPU {found_box:?}\n CPU {expected_box:?}");
        found
    }
}

/// Whether two values print the same, but for floats within [`TOLERANCE`]. That takes in every part of any layout.
pub fn alike(a: &impl Debug, b: &impl Debug) -> bool {
    let (a, b) = (format!("{a:?}"), format!("{b:?}"));
    let words = |text| str::split(text, |c: char| " ,()[]{}".contains(c));
    let close = |(a, b): (&str, &str)| match (a.parse::<f32>(), b.parse::<f32>()) {
        (Ok(x), Ok(y)) if a != b && a.parse::<u32>().is_err() => (x - y).abs() <= TOLERANCE * y.abs().max(1.0),
        _ => a == b,
    };
    words(&a).count() == words(&b).count() && words(&a).zip(words(&b)).all(close)
}
