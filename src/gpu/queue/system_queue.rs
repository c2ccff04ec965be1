//! The handle of a system's commands. Those of linked systems always go to the device together.

use super::command::Command;
use super::submission::Submission;
use crate::Error;
use crate::device::errors::check_can_block;
use crate::device::lock::lock;
use crate::gpu::Gpu;
use crate::gpu::compute::recorder::Recorder;
use crate::render::ComputeStats;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

/// It has locks, because drawing has only a shared reference to the system.
#[derive(Clone)]
pub(crate) struct SystemQueue(Arc<Shared>);

struct Shared {
    gpu: Gpu,
    submission: Mutex<Submission>,
    /// It is empty, or has this system too. They are in the order of their addresses, which is that of locking them.
    linked: Mutex<Vec<Weak<Shared>>>,
}

impl SystemQueue {
    pub fn new(submission: Submission) -> Self {
        let gpu = submission.store.gpu.clone();
        Self(Arc::new(Shared { gpu, submission: Mutex::new(submission), linked: Mutex::default() }))
    }

    pub fn gpu(&self) -> &Gpu {
        &self.0.gpu
    }

    pub fn lock(&self) -> MutexGuard<'_, Submission> {
        lock(&self.0.submission)
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn link(&self, other: &Self) {
        if lock(&self.0.linked).iter().any(|linked| linked.as_ptr() == Arc::as_ptr(&other.0)) {
            return;
        }
        let mut all = [self.with_linked(), other.with_linked()].concat();
        all.sort_by_key(Arc::as_ptr);
        all.iter().for_each(|shared| *lock(&shared.linked) = all.iter().map(Arc::downgrade).collect());
    }

    /// Queues a command, and submits the backlog if it is then full.
    pub fn enqueue(&self, command: Command) {
        self.lock().enqueue(command);
        self.submit_if_full(false);
    }

    /// Linked systems wait for the end of their frame if they can, so that all their reports are of the same moment.
    pub fn submit_if_full(&self, frame_has_ended: bool) {
        let times = if frame_has_ended || lock(&self.0.linked).is_empty() { 1 } else { 4 };
        let is_full = self.gpu().auto_submit() && self.lock().is_full(times);
        if is_full && let Err(error) = self.submit() {
            self.lock().pending_error = Some(error);
        }
    }

    /// Gives the waiting commands to a recorder, and makes the system's memory ready for more jobs there.
    pub fn plan(&self, recorder: &mut Recorder, stats: &mut ComputeStats) -> Result<(), Error> {
        let mut submission = self.lock();
        if !submission.has_work() || lock(&self.0.linked).is_empty() {
            return Submission::plan(&mut [&mut submission], recorder, stats);
        }
        drop(submission);
        let all = self.with_linked();
        let mut guards = Vec::from_iter(all.iter().map(|shared| lock(&shared.submission)));
        Submission::plan(&mut Vec::from_iter(guards.iter_mut().map(|guard| &mut **guard)), recorder, stats)
    }

    /// Returns the reason why a step was skipped, once.
    pub fn take_error(&self) -> Result<(), Error> {
        self.lock().pending_error.take().map_or(Ok(()), Err)
    }

    /// Records the waiting commands into the caller's encoder.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        let has_work = self.lock().has_work();
        if has_work {
            self.gpu().encode(encoder, |recorder| self.plan(recorder, &mut ComputeStats::default()))?;
        }
        self.take_error()
    }

    /// Submits the waiting commands, and waits until the device has run them.
    pub fn wait(&self) -> Result<(), Error> {
        check_can_block("waiting for the GPU")?;
        let all = self.with_linked();
        let wait = |patience| all.iter().try_for_each(|shared| lock(&shared.submission).wait_for_encoder(patience));
        // Our own submission must run after the caller's last encoder.
        wait(Duration::from_secs(1))?;
        self.submit()?;
        wait(Duration::from_secs(60))
    }

    fn submit(&self) -> Result<(), Error> {
        let submitted = self.gpu().submit(|recorder| self.plan(recorder, &mut ComputeStats::default()));
        submitted.inspect_err(|_| self.with_linked().iter().for_each(|shared| lock(&shared.submission).discard()))
    }

    fn with_linked(&self) -> Vec<Arc<Shared>> {
        let linked: Vec<_> = lock(&self.0.linked).iter().filter_map(Weak::upgrade).collect();
        if linked.is_empty() { vec![self.0.clone()] } else { linked }
    }
}
