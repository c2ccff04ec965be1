//! Devices, and a system that runs on both back ends at once.

use motes::prelude::*;
use motes::render::{Renderer, Target};
use motes::wgpu;
use std::fmt::Debug;
use std::sync::LazyLock;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub const DT: f32 = 1.0 / 60.0;

/// How far a float on the GPU may be from the CPU's, as a share of its size or of 1, whichever is more.
pub const TOLERANCE: f32 = 1e-3;

pub struct Device {
    #[cfg_attr(wgpu31, expect(dead_code))]
    instance: wgpu::Instance,
    /// The objects at the start, some of which wgpu has made for itself.
    internal: [usize; 3],
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub gpu: Gpu,
}

/// A device with an instance of its own, so that its objects can be counted.
pub fn open(required_limits: wgpu::Limits) -> (wgpu::Instance, wgpu::Device, wgpu::Queue) {
    open_with(required_limits, wgpu::Features::empty())
}

fn open_with(
    required_limits: wgpu::Limits,
    required_features: wgpu::Features,
) -> (wgpu::Instance, wgpu::Device, wgpu::Queue) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).expect("a graphics adapter");
    let descriptor = wgpu::DeviceDescriptor { required_limits, required_features, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    (instance, device, queue)
}

impl Device {
    pub fn new(limits: wgpu::Limits) -> Self {
        Self::with_features(limits, wgpu::Features::empty())
    }

    pub fn with_features(limits: wgpu::Limits, features: wgpu::Features) -> Self {
        let (instance, device, queue) = open_with(limits, features);
        let new = Self { gpu: Gpu::new(&device, &queue).unwrap(), instance, internal: [0; 3], device, queue };
        Self { internal: new.objects(), ..new }
    }

    /// How many more buffers, bind groups and compute pipelines are alive than at the start.
    pub fn objects(&self) -> [usize; 3] {
        std::array::from_fn(|kind| self.all_objects()[kind] - self.internal[kind])
    }

    #[cfg(not(wgpu31))]
    fn all_objects(&self) -> [usize; 3] {
        let hub = self.instance.generate_report().unwrap().hub;
        [hub.buffers, hub.bind_groups, hub.compute_pipelines].map(|kind| kind.num_allocated)
    }

    #[cfg(wgpu31)]
    fn all_objects(&self) -> [usize; 3] {
        let hal = self.device.get_internal_counters().hal;
        [hal.buffers, hal.bind_groups, hal.compute_pipelines].map(|it| it.read() as usize)
    }

    pub fn renderer(&self) -> Renderer {
        Renderer::new(&self.device, &self.queue, Target::new(FORMAT))
    }

    /// A square for a `renderer` to draw into.
    pub fn texture(&self, side: u32) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            #[cfg(wgpu31)]
            texture_binding_view_dimension: None,
        })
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

/// The least that is accepted, with storage buffers of at most `bytes`. A long dispatch takes several rows.
pub fn small_limits(bytes: u64) -> wgpu::Limits {
    wgpu::Limits {
        max_storage_buffer_binding_size: bytes,
        max_buffer_size: bytes.max(1 << 18),
        max_compute_invocations_per_workgroup: 128,
        max_compute_workgroup_storage_size: 8192,
        max_compute_workgroups_per_dimension: 16,
        ..wgpu::Limits::downlevel_defaults()
    }
}

pub static ROOMY: LazyLock<Device> = LazyLock::new(|| Device::new(wgpu::Limits::default()));
/// A page of a dozen columns holds a few hundred particles.
pub static TINY: LazyLock<Device> = LazyLock::new(|| Device::new(small_limits(1 << 14)));

/// A system of some thousands has several pages, and room for some hundreds of events.
pub static PAGED: LazyLock<Device> = LazyLock::new(|| Device::new(small_limits(1 << 18)));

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
            gpu: System::<$layout, Gpu>::builder($capacity).seed(7) $($calls)* .build_on(&$device.gpu).unwrap(),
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

/// Whether two values print the same, except for floats within [`TOLERANCE`]. That covers every part of any layout.
///
/// A NaN is like nothing, because two back ends that both went wrong must not pass.
pub fn alike(a: &impl Debug, b: &impl Debug) -> bool {
    let (a, b) = (format!("{a:?}"), format!("{b:?}"));
    let words = |text| str::split(text, |c: char| " ,()[]{}".contains(c));
    let close = |(a, b): (&str, &str)| match (a.parse::<f32>(), b.parse::<f32>()) {
        (Ok(x), Ok(y)) if x.is_nan() || y.is_nan() => false,
        (Ok(x), Ok(y)) if a != b && a.parse::<u32>().is_err() => (x - y).abs() <= TOLERANCE * y.abs().max(1.0),
        _ => a == b,
    };
    words(&a).count() == words(&b).count() && words(&a).zip(words(&b)).all(close)
}

#[test]
fn the_comparison_can_fail() {
    assert!(alike(&Pos(Vec3::ONE), &Pos(Vec3::splat(1.0005))));
    assert!(!alike(&Pos(Vec3::ONE), &Pos(vec3(1.0, 1.002, 1.0))));
    assert!(!alike(&Id(10_000), &Id(10_001)));
    assert!(!alike(&Pos(Vec3::NAN), &Pos(Vec3::NAN)));
    assert!(!alike(&vec![Id(1)], &vec![Id(1), Id(2)]));
}
