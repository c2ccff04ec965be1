//! Sends a system's commands to the device, in encoders that the caller owns.

use super::backlog::Backlog;
use super::report::{Progress, ReportReader};
use super::store::Store;
use crate::Error;
use crate::device::errors::catch_device_errors;
use crate::gpu::context::MapReceiver;
use crate::sim::clock::Lag;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;
use wgpu::CommandEncoder;

/// Sends the queued work of one pool to the GPU, and receives its reports.
pub(crate) struct Submission {
    pub store: Store,
    pub reports: ReportReader,
    pub progress: Progress,
    /// Whether the last requested report is out of date, so that a new one is needed.
    pub needs_report: bool,
    /// The reason why a step was skipped. It is kept until it can be returned to the caller.
    pub pending_error: Option<Error>,
    backlog: Backlog,
    /// Whether the backlog is already in the caller's encoder. It is then kept only in case that encoder is dropped.
    recorded: bool,
    /// Waits for the report in the caller's last encoder, until that encoder has been run or dropped.
    pending_report: Option<MapReceiver>,
}

impl Submission {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            reports: ReportReader::default(),
            progress: Progress::default(),
            needs_report: false,
            pending_error: None,
            backlog: Backlog::default(),
            recorded: false,
            pending_report: None,
        }
    }

    /// Calls `add` to add commands to the backlog, and submits the backlog if it is then full.
    pub fn enqueue(&mut self, add: impl FnOnce(&mut Backlog)) {
        self.remove_recorded();
        add(&mut self.backlog);
        self.needs_report = true;
        if self.backlog.is_full()
            && let Err(error) = self.submit(Lag::NONE)
        {
            self.pending_error = Some(error);
        }
    }

    /// Records the queued steps and a report into the caller's encoder.
    pub fn encode(&mut self, encoder: &mut CommandEncoder, lag: Lag) -> Result<(), Error> {
        self.poll_encoder();
        if self.needs_report {
            let receiver = catch_device_errors(&self.store.gpu.device().clone(), || self.record(encoder, lag));
            self.pending_report = Some(receiver.inspect_err(|_| self.backlog.clear())?);
            self.recorded = true;
        }
        self.pending_error.take().map_or(Ok(()), Err)
    }

    pub fn submit(&mut self, lag: Lag) -> Result<MapReceiver, Error> {
        let receiver = self.store.gpu.clone().submit(|encoder| self.record(encoder, lag));
        self.backlog.clear();
        receiver
    }

    /// Waits for the caller's last encoder, because our own submissions must run after it.
    pub fn wait_for_encoder(&mut self) -> Result<(), Error> {
        self.poll_encoder();
        let Some(receiver) = &self.pending_report else { return Ok(()) };
        self.store.gpu.wait_idle()?;
        // If it was submitted, its callback has now been run, or another thread is about to run it.
        match receiver.recv_timeout(Duration::from_secs(1)) {
            Err(RecvTimeoutError::Timeout) => return Err(Error::Unsubmitted),
            result => self.on_encoder_done(result.is_ok()),
        }
        Ok(())
    }

    fn record(&mut self, encoder: &mut CommandEncoder, lag: Lag) -> Result<MapReceiver, Error> {
        self.remove_recorded();
        self.needs_report = false;
        self.progress.report_number += 1;
        self.store.encode(encoder, &self.backlog, &self.reports, self.progress, lag)
    }

    /// Checks whether the last encoder has been run or dropped.
    /// A caller may drop an encoder, for example when a later draw returns an error.
    fn poll_encoder(&mut self) {
        match self.pending_report.as_ref().map(MapReceiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(result) => self.on_encoder_done(result.is_ok()),
        }
    }

    fn on_encoder_done(&mut self, was_run: bool) {
        if !was_run {
            self.store.forget_uploads();
            self.needs_report = true;
        } else if self.recorded {
            self.backlog.clear();
        }
        self.pending_report = None;
        self.recorded = false;
    }

    /// Removes the commands that are already in an encoder, unless that encoder was dropped.
    fn remove_recorded(&mut self) {
        self.poll_encoder();
        if std::mem::take(&mut self.recorded) {
            self.backlog.clear();
        }
    }
}
