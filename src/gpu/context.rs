//! A device, and the pipelines and memory that its systems share.

use super::compute::device::Device;
use super::compute::heap::Heap;
use super::compute::memory::{Memory, STORAGE};
use super::compute::program::{Program, ShaderSpec};
use super::compute::recorder::Recorder;
use super::records::COMMON_WGSL;
use super::scene::DepthBuffer;
use crate::affect::GpuOnly;
use crate::device::errors::{catch_device_errors, device_error};
use crate::device::lock::lock;
use crate::render::{Target, View};
use crate::{Error, Sealed};
use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

/// The back end that steps particles in compute shaders. It holds the device that runs them.
///
/// Make one `Gpu` and build every system with it. Systems with the same structure then share their pipelines
/// and their dispatches. Cloning it is cheap.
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
pub struct Gpu(Arc<Shared>);

pub(super) struct Shared {
    pub device: Device,
    /// Things that are bound together have heaps of their own, because a buffer cannot be bound twice for writing.
    pub columns: Heap,
    pub states: Heap,
    pub tables: Heap,
    pub trails: Heap,
    /// What a system with no large tables binds.
    pub no_tables: Arc<Memory>,
    queue: wgpu::Queue,
    /// By the label of the spec, and then by the traced WGSL.
    programs: Mutex<FxHashMap<&'static str, FxHashMap<String, Arc<Program>>>>,
    /// For the steps that no renderer records.
    recorder: Mutex<Recorder>,
    depth: Mutex<Option<DepthBuffer>>,
    auto_submit: AtomicBool,
}

impl Sealed for Gpu {}

#[diagnostic::do_not_recommend]
impl GpuOnly for Gpu {}

impl Gpu {
    /// Prepares `device` for particles.
    ///
    /// The device needs no features, and [`wgpu::Limits::downlevel_defaults`] are enough.
    ///
    /// # Errors
    /// [`Error::DeviceLimit`] if the device has no compute shaders, as on WebGL2.
    /// The game can then fall back to the CPU.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, Error> {
        let device = Device::new(device)?;
        Ok(Self(Arc::new(Shared {
            columns: Heap::new("a page of particles"),
            states: Heap::new("a system's counts and events"),
            tables: Heap::new("a system's meshes and tables"),
            trails: Heap::new("a system's trails"),
            no_tables: Memory::new(&device, "no tables", 0, STORAGE)?,
            queue: queue.clone(),
            programs: Mutex::default(),
            recorder: Mutex::new(Recorder::new(&device)),
            depth: Mutex::default(),
            auto_submit: AtomicBool::new(true),
            device,
        })))
    }

    /// Gives later steps the depth buffer that [`SceneDepth`](crate::affect::SceneDepth) collides with.
    ///
    /// Call it in each frame, with the view that has just drawn its [`scene_depth`](View::scene_depth), and the
    /// target that says which way that depth runs. The next steps read the texture when the device runs them.
    /// After a view with no scene depth, nothing is hit.
    ///
    /// # Errors
    /// If the view is invalid, or wgpu refuses its depth.
    pub fn set_scene_depth(&self, view: &View, target: &Target) -> Result<(), Error> {
        let mut depth = lock(&self.0.depth);
        *depth = DepthBuffer::of_view(&self.0.device, view, target, depth.as_ref())?;
        Ok(())
    }

    /// Says whether a system submits its own steps when 64 are waiting, as in a prewarm. By default it does.
    ///
    /// Turn that off if only your render thread may submit. Then draw or encode every system in every frame, because
    /// its steps wait in memory until you do. `wait` and `read_back` still submit.
    pub fn set_auto_submit(&self, enabled: bool) {
        self.0.auto_submit.store(enabled, Ordering::Relaxed);
    }

    pub(super) fn auto_submit(&self) -> bool {
        self.0.auto_submit.load(Ordering::Relaxed)
    }

    /// The number of compute pipelines built so far. They are kept until this `Gpu` and its systems are dropped.
    pub fn pipelines(&self) -> usize {
        self.programs().iter().map(|program| program.pipelines.len()).sum()
    }

    /// The WGSL of every program that it has built, for this crate's tests.
    #[doc(hidden)]
    pub fn shaders(&self) -> Vec<Arc<str>> {
        self.programs().iter().map(|program| program.source.clone()).collect()
    }

    fn programs(&self) -> Vec<Arc<Program>> {
        lock(&self.0.programs).values().flat_map(FxHashMap::values).cloned().collect()
    }

    pub(super) fn shared(&self) -> &Shared {
        &self.0
    }

    pub(super) fn device(&self) -> &Device {
        &self.0.device
    }

    /// Tells it from every other, without keeping its resources alive.
    pub(super) fn identity(&self) -> Weak<Shared> {
        Arc::downgrade(&self.0)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn depth(&self) -> Result<DepthBuffer, Error> {
        match &mut *lock(&self.0.depth) {
            Some(depth) => Ok(depth.clone()),
            none => Ok(none
                .insert(catch_device_errors(&self.0.device.wgpu, || DepthBuffer::empty(&self.0.device))?)
                .clone()),
        }
    }

    /// The program made from `spec` and the `traced` WGSL. It is compiled only the first time.
    pub(super) fn program(&self, spec: &'static ShaderSpec, traced: &str) -> Result<Arc<Program>, Error> {
        if let Some(program) = lock(&self.0.programs).get(spec.label).and_then(|programs| programs.get(traced)) {
            return Ok(program.clone());
        }
        let (device, source) = (&self.0.device.wgpu, spec.source(traced, &COMMON_WGSL));
        let program = catch_device_errors(device, || Ok(Arc::new(Program::new(device, spec, source.into()))))?;
        Ok(lock(&self.0.programs).entry(spec.label).or_default().entry(traced.into()).or_insert(program).clone())
    }

    /// Records what `plan` gives to a recorder.
    pub(super) fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        plan: impl FnOnce(&mut Recorder) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut recorder = lock(&self.0.recorder);
        catch_device_errors(&self.0.device.wgpu, || {
            plan(&mut recorder).inspect_err(|_| recorder.cancel())?;
            recorder.record(encoder).map(drop)
        })
    }

    /// Like [`encode`](Self::encode), in an encoder that it submits.
    pub(super) fn submit(&self, plan: impl FnOnce(&mut Recorder) -> Result<(), Error>) -> Result<(), Error> {
        let device = &self.0.device.wgpu;
        catch_device_errors(device, || {
            let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("motes") });
            self.encode(&mut encoder, plan)?;
            self.0.queue.submit([encoder.finish()]);
            Ok(())
        })
    }

    /// Waits until the device has finished all submitted work.
    pub(super) fn wait_idle(&self) -> Result<(), Error> {
        self.0.device.wgpu.poll(wgpu::PollType::wait_indefinitely()).map(drop).map_err(device_error)
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu").field("pipelines", &self.pipelines()).finish_non_exhaustive()
    }
}
