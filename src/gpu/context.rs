//! A device, and the pipelines that its systems share.

use super::constants::THREADS;
use super::program::{Program, ShaderSpec};
use crate::device::errors::{catch_device_errors, device_error};
use crate::device::limits::check_limit;
use crate::{Error, Sealed};
use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The back end that steps particles in compute shaders. It holds the device that runs them.
///
/// Make one `Gpu` and build every system with it. Systems with the same structure then share their pipelines.
/// Cloning it is cheap.
///
/// ```no_run
/// use motes::prelude::*;
///
/// # fn load(device: &motes::wgpu::Device, queue: &motes::wgpu::Queue) -> Result<(), motes::Error> {
/// let gpu = Gpu::new(device, queue)?;
/// let mut rain = System::<Parts![Pos, Vel, Life], Gpu>::builder(1_000_000)
///     .on_update((Gravity::EARTH, Advance))
///     .build_on(&gpu)?;
/// rain.burst(Burst::new(500))?;
/// rain.step(0.1)?;
/// assert_eq!(rain.read_back()?.len(), 500);
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Gpu {
    shared: Arc<Shared>,
    /// Counts the buffers, bind groups and pipelines made through this handle and its clones.
    built: Arc<AtomicUsize>,
}

struct Shared {
    device: wgpu::Device,
    queue: wgpu::Queue,
    limits: wgpu::Limits,
    /// The key is the program's WGSL source.
    programs: Mutex<HashMap<Arc<str>, Arc<Program>>>,
}

impl Sealed for Gpu {}

impl Gpu {
    /// Prepares `device` for particles.
    ///
    /// The device needs no features, and [`wgpu::Limits::downlevel_defaults`] are enough.
    ///
    /// # Errors
    /// [`Error::DeviceLimit`] if the device has no compute shaders, as on WebGL2.
    /// The game can then fall back to the CPU.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, Error> {
        let limits = device.limits();
        macro_rules! need {
            ($($limit:ident >= $needed:expr),*) => {$(
                check_limit("running compute shaders", (stringify!($limit), limits.$limit.into()), $needed.into())?;
            )*};
        }
        need!(
            max_compute_invocations_per_workgroup >= THREADS,
            max_compute_workgroup_size_x >= THREADS,
            max_compute_workgroups_per_dimension >= 16u32,
            max_compute_workgroup_storage_size >= 8192u32,
            max_storage_buffers_per_shader_stage >= 4u32,
            max_uniform_buffers_per_shader_stage >= 3u32
        );
        let shared = Shared { device: device.clone(), queue: queue.clone(), limits, programs: Mutex::default() };
        Ok(Self { shared: Arc::new(shared), built: Arc::default() })
    }

    /// The number of compute pipelines built so far. They are kept until this `Gpu` and its systems are dropped.
    pub fn pipelines(&self) -> usize {
        lock(&self.shared.programs).values().map(|program| program.pipelines()).sum()
    }

    /// The WGSL of every program that it has built, for this crate's tests.
    #[doc(hidden)]
    pub fn shaders(&self) -> Vec<Arc<str>> {
        lock(&self.shared.programs).keys().cloned().collect()
    }

    /// A handle for one system. It has its own count of built resources, which other threads do not change.
    pub(super) fn with_own_count(&self) -> Self {
        Self { shared: self.shared.clone(), built: Arc::default() }
    }

    pub(super) fn built(&self) -> usize {
        self.built.load(Ordering::Relaxed)
    }

    pub(super) fn count_built(&self, resources: usize) {
        self.built.fetch_add(resources, Ordering::Relaxed);
    }

    pub(super) fn device(&self) -> &wgpu::Device {
        &self.shared.device
    }

    pub(super) fn limits(&self) -> &wgpu::Limits {
        &self.shared.limits
    }

    /// The program made from `spec` and the `traced` WGSL. It is compiled only the first time.
    pub(super) fn program(&self, spec: &'static ShaderSpec, traced: &str) -> Result<Arc<Program>, Error> {
        let source: Arc<str> = spec.source(traced).into();
        if let Some(program) = lock(&self.shared.programs).get(&source) {
            return Ok(program.clone());
        }
        let program = catch_device_errors(self.device(), || Ok(Program::new(self.device(), spec, source.clone())))?;
        self.count_built(program.pipelines());
        Ok(lock(&self.shared.programs).entry(source).or_insert(Arc::new(program)).clone())
    }

    /// Submits the commands that `record` puts in an encoder, even if `record` then fails.
    pub(super) fn submit<T>(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<T, Error>,
    ) -> Result<T, Error> {
        catch_device_errors(self.device(), || {
            let mut encoder =
                self.device().create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("motes") });
            let result = record(&mut encoder);
            self.shared.queue.submit([encoder.finish()]);
            result
        })
    }

    /// Waits until the device has finished all submitted work.
    pub(super) fn wait_idle(&self) -> Result<(), Error> {
        self.device().poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(device_error)
    }

    /// Waits for all submitted work, and then for the callback that sends to `receiver`.
    pub(super) fn wait(&self, receiver: &MapReceiver) -> Result<(), Error> {
        self.wait_idle()?;
        // Another thread that polls the device may have taken the callback, and not yet run it.
        receiver.recv_timeout(Duration::from_secs(60)).map_err(device_error)?.map_err(|_| device_error("it was lost"))
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu").field("pipelines", &self.pipelines()).finish_non_exhaustive()
    }
}

/// Receives the result of mapping a buffer.
pub(super) type MapReceiver = Receiver<Result<(), wgpu::BufferAsyncError>>;

/// Locks `mutex`, even if it is poisoned.
///
/// The user's code only writes to a tape, which is cleared before each recording. So a panic in that code leaves no
/// partial state.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
