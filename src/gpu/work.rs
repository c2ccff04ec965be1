//! Getting a system's orders to the device, in encoders that the caller owns.

use super::backlog::Backlog;
use super::context::Arrival;
use super::report::{Inbox, Stamp};
use super::store::Store;
use crate::Error;
use crate::system::clock::Lag;
use std::sync::mpsc::TryRecvError;
use wgpu::CommandEncoder;

pub(super) struct Work {
    pub store: Store,
    pub inbox: Inbox,
    pub stamp: Stamp,
    /// Whether the last report asked for will not do.
    pub stale: bool,
    /// Why a step was left out, until somebody is told.
    pub refusal: Option<Error>,
    backlog: Backlog,
    /// Set while the backlog is in an encoder, and is kept only in case that is dropped.
    recorded: Option<Arrival>,
}

impl Work {
    pub fn new(store: Store) -> Self {
        let (inbox, stamp, backlog) = Default::default();
        Self { store, inbox, stamp, stale: false, refusal: None, backlog, recorded: None }
    }

    /// Has `change` add to the orders.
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
        self.follow_recorded();
        if self.stale {
            self.recorded = Some(self.record(encoder, lag).inspect_err(|_| self.backlog.clear())?);
        }
        self.refusal.take().map_or(Ok(()), Err)
    }

    pub fn submit(&mut self, lag: Lag) -> Result<Arrival, Error> {
        let arrival = self.store.gpu.clone().submit(|encoder| self.record(encoder, lag));
        self.backlog.clear();
        arrival
    }

    fn record(&mut self, encoder: &mut CommandEncoder, lag: Lag) -> Result<Arrival, Error> {
        self.forget_recorded();
        (self.stale, self.stamp.number) = (false, self.stamp.number + 1);
        self.store.encode(encoder, &self.backlog, (&self.inbox, self.stamp), lag)
    }

    /// Finds whether the last encoder has been run or dropped. A caller drops one when a later draw is refused, say.
    fn follow_recorded(&mut self) {
        match self.recorded.as_ref().map(Arrival::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(_)) => self.backlog.clear(),
            Some(Err(TryRecvError::Disconnected)) => {
                self.store.forget_uploads();
                self.stale = true;
            }
        }
        self.recorded = None;
    }

    /// Leaves only the orders that are in no live encoder.
    fn forget_recorded(&mut self) {
        self.follow_recorded();
        if self.recorded.take().is_some() {
            self.backlog.clear();
        }
    }
}
