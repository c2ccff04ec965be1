//! Getting a system's commands to the device, in encoders that the caller owns.

use super::backlog::Backlog;
use super::report::{Inbox, Stamp};
use super::store::Store;
use crate::Error;
use crate::device::errors::guard;
use crate::gpu::context::MapReceiver;
use crate::sim::clock::Lag;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;
use wgpu::CommandEncoder;

pub(crate) struct Submission {
    pub store: Store,
    pub inbox: Inbox,
    pub stamp: Stamp,
    /// Whether the last report asked for will not do.
    pub stale: bool,
    /// Why a step was left out, until somebody is told.
    pub refusal: Option<Error>,
    backlog: Backlog,
    /// Whether the backlog is in the caller's encoder, and is kept only in case that is dropped.
    recorded: bool,
    /// The report in the caller's last encoder, until that has been run or dropped.
    awaited: Option<MapReceiver>,
}

impl Submission {
    pub fn new(store: Store) -> Self {
        let (inbox, stamp, backlog) = Default::default();
        Self { store, inbox, stamp, stale: false, refusal: None, backlog, recorded: false, awaited: None }
    }

    /// Has `change` add to the commands.
    pub fn order(&mut self, change: impl FnOnce(&mut Backlog)) {
        self.forget_recorded();
        change(&mut self.backlog);
        self.stale = true;
        if self.backlog.is_overdue()
            && let Err(error) = self.submit(Lag::NONE)
        {
            self.refusal = Some(error);
        }
    }

    pub fn encode(&mut self, encoder: &mut CommandEncoder, lag: Lag) -> Result<(), Error> {
        self.follow_encoder();
        if self.stale {
            let arrival = guard(&self.store.gpu.device().clone(), || self.record(encoder, lag));
            (self.awaited, self.recorded) = (Some(arrival.inspect_err(|_| self.backlog.clear())?), true);
        }
        self.refusal.take().map_or(Ok(()), Err)
    }

    pub fn submit(&mut self, lag: Lag) -> Result<MapReceiver, Error> {
        let arrival = self.store.gpu.clone().submit(|encoder| self.record(encoder, lag));
        self.backlog.clear();
        arrival
    }

    /// Waits for the caller's last encoder, which anything that we submit must not overtake.
    pub fn wait_for_encoder(&mut self) -> Result<(), Error> {
        self.follow_encoder();
        let Some(arrival) = &self.awaited else { return Ok(()) };
        self.store.gpu.drain()?;
        // If it was submitted, its callback has now been run, or another thread is about to run it.
        match arrival.recv_timeout(Duration::from_secs(1)) {
            Err(RecvTimeoutError::Timeout) => return Err(Error::Unsubmitted),
            news => self.settle(news.is_ok()),
        }
        Ok(())
    }

    fn record(&mut self, encoder: &mut CommandEncoder, lag: Lag) -> Result<MapReceiver, Error> {
        self.forget_recorded();
        (self.stale, self.stamp.number) = (false, self.stamp.number + 1);
        self.store.encode(encoder, &self.backlog, (&self.inbox, self.stamp), lag)
    }

    /// Finds whether the last encoder has been run or dropped. A caller drops one when a later draw is refused, say.
    fn follow_encoder(&mut self) {
        match self.awaited.as_ref().map(MapReceiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(news) => self.settle(news.is_ok()),
        }
    }

    fn settle(&mut self, was_run: bool) {
        if !was_run {
            self.store.forget_uploads();
            self.stale = true;
        } else if self.recorded {
            self.backlog.clear();
        }
        (self.awaited, self.recorded) = (None, false);
    }

    /// Leaves only the commands that are in no live encoder.
    fn forget_recorded(&mut self) {
        self.follow_encoder();
        if std::mem::take(&mut self.recorded) {
            self.backlog.clear();
        }
    }
}
