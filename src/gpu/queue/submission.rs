//! The commands of one system, from when they are queued until the device has run them.

use super::command::{Command, STEP_DATA, plan_ageing, plan_clear};
use super::report::{Progress, Report};
use super::unrecoverable::UnrecoverableEncoders;
use crate::Error;
use crate::device::errors::device_error;
use crate::device::lock::lock;
use crate::gpu::compute::Receipt;
use crate::gpu::compute::program::ShaderSpec;
use crate::gpu::compute::recorder::{Place, Recorder, Regions};
use crate::gpu::records::{StepHeader, SurveyHeader};
use crate::gpu::step::jobs::Jobs;
use crate::gpu::step::store::{Inputs, Store};
use crate::gpu::step::survey::SURVEY;
use crate::gpu::trace::{Compiled, Programs, Tape, Tracer};
use crate::render::ComputeStats;
use crate::sim::clock::Lag;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A system that is neither drawn nor encoded submits its own backlog at these limits, so its memory stays bounded.
const MAX_STEPS: usize = 64;
const MAX_COMMANDS: usize = 16 * MAX_STEPS;
const MAX_WORDS: usize = 1 << 24;

/// Each command gets the next number, so that those of linked systems run in the order in which they were queued.
static NEXT_COMMAND: AtomicU64 = AtomicU64::new(0);

/// The latest report that has arrived.
pub(crate) type Inbox = Arc<Mutex<Option<Report>>>;

pub(crate) struct Submission {
    /// No other system has the same.
    pub id: u64,
    pub store: Store,
    pub inbox: Inbox,
    pub progress: Progress,
    /// The lag with which the particles are drawn, and measured.
    pub lag: Lag,
    /// Whether the last requested report is out of date, so that a new one is needed.
    pub needs_report: bool,
    /// The reason why a step was skipped. It is kept until it can be returned to the caller.
    pub pending_error: Option<Error>,
    /// For all but its steps, whose tape lasts from one to the next.
    pub tape: Tape,
    programs: Programs,
    trace_survey: fn(Tracer<'_>, Lag),
    backlog: Backlog,
    /// Whether the backlog is already in an encoder. It is then kept only in case that encoder is dropped.
    is_recorded: bool,
    /// For the last encoder, until that has been run or dropped.
    receipt: Option<Receipt>,
    /// The earlier ones that have not been run yet.
    pub encoders: UnrecoverableEncoders,
}

#[derive(Default)]
struct Backlog {
    commands: Vec<(u64, Command)>,
    steps: usize,
    words: usize,
}

impl Submission {
    pub fn new(store: Store, lag: Lag, trace_survey: fn(Tracer<'_>, Lag)) -> Result<Self, Error> {
        let mut submission = Self {
            id: NEXT_COMMAND.fetch_add(1, Ordering::Relaxed),
            store,
            inbox: Inbox::default(),
            progress: Progress::default(),
            lag,
            needs_report: false,
            pending_error: None,
            tape: Tape::default(),
            programs: Programs::default(),
            trace_survey,
            backlog: Backlog::default(),
            is_recorded: false,
            receipt: None,
            encoders: UnrecoverableEncoders::default(),
        };
        submission.compile_survey().map(|_| submission)
    }

    /// The program for what is on its tape.
    pub fn compile(&mut self, spec: &'static ShaderSpec) -> Result<Arc<Compiled>, Error> {
        self.programs.get(&self.store.gpu, spec, self.store.layout, &mut self.tape)
    }

    pub fn enqueue(&mut self, command: Command) {
        self.remove_recorded();
        self.needs_report |= command.changes_report();
        self.backlog.steps += usize::from(matches!(command, Command::Step(_)));
        self.backlog.words += command.words();
        self.backlog.commands.push((NEXT_COMMAND.fetch_add(1, Ordering::Relaxed), command));
    }

    /// Whether the backlog is `times` as large as a full one.
    pub fn is_full(&self, times: usize) -> bool {
        let Backlog { commands, steps, words } = &self.backlog;
        !self.is_recorded
            && (*steps >= times * MAX_STEPS || commands.len() >= times * MAX_COMMANDS || *words >= times * MAX_WORDS)
    }

    /// Whether it has anything that no encoder holds.
    pub fn has_work(&mut self) -> bool {
        self.poll_encoder();
        self.needs_report || !(self.is_recorded || self.backlog.commands.is_empty())
    }

    /// Forgets commands that could not be recorded.
    pub fn discard(&mut self) {
        self.backlog = Backlog::default();
    }

    /// Waits for the last encoder. It has not been submitted if nothing is heard of it for `patience`.
    pub fn wait_for_encoder(&mut self, patience: Duration) -> Result<(), Error> {
        self.poll_encoder();
        let Some(receipt) = &self.receipt else { return Ok(()) };
        self.store.gpu.wait_idle()?;
        // If it was submitted, its callback has now been run, or another thread is about to run it.
        let outcome = receipt.recv_timeout(patience);
        if outcome == Err(RecvTimeoutError::Timeout) {
            return Err(Error::Unsubmitted);
        }
        self.on_encoder_done(outcome.is_ok());
        if outcome == Ok(false) { Err(device_error("it was lost")) } else { Ok(()) }
    }

    /// Gives `recorder` the waiting commands of `all`, which are a system and those that are linked to it.
    pub fn plan(all: &mut [&mut Self], recorder: &mut Recorder, stats: &mut ComputeStats) -> Result<(), Error> {
        all.iter_mut().try_for_each(|it| it.store.prepare(recorder))?;
        let mut backlogs = Vec::new();
        for (index, submission) in all.iter_mut().enumerate() {
            if submission.has_work() {
                submission.remove_recorded();
                backlogs.push((index, submission.add_report(), std::mem::take(&mut submission.backlog)));
            }
        }
        let mut commands = Vec::new();
        for (index, reporter, backlog) in &backlogs {
            commands
                .extend(backlog.commands.iter().map(|(number, it)| (*number, *index, Some(*number) == *reporter, it)));
        }
        commands.sort_by_key(|&(number, _, _, command)| (matches!(command, Command::Read(_)), number));
        for (order, (_, index, reports, command)) in (0..).zip(commands) {
            match command {
                Command::Link(link) => {
                    let parent = all.iter().find(|it| it.id == link.parent);
                    parent.map_or(Ok(()), |parent| link.plan(&parent.store, &all[index].store, recorder, order))?;
                }
                _ => all[index].plan_command(command, recorder, order, reports, stats)?,
            }
        }
        for (index, _, backlog) in backlogs {
            let submission = &mut all[index];
            submission.backlog = backlog;
            submission.is_recorded = true;
            if let Some(earlier) = submission.receipt.replace(recorder.receipt()) {
                submission.encoders.watch(earlier);
            }
        }
        Ok(())
    }

    /// Returns the number of the command that writes a report. It adds one, unless the last step can do that.
    fn add_report(&mut self) -> Option<u64> {
        if !self.needs_report {
            return None;
        }
        let last = self.backlog.commands.iter().rfind(|(_, command)| command.changes_report());
        let can_report = match last {
            Some((_, Command::Step(step))) if step.lag == self.lag => {
                let words = self.store.upload_words::<StepHeader>(step.inputs()) + self.store.report_words();
                words <= self.store.gpu.device().largest_words()
            }
            other => matches!(other, Some((_, Command::Survey(_)))),
        };
        let number = last.map(|(number, _)| *number).filter(|_| can_report).or_else(|| {
            self.enqueue(Command::Survey(SurveyHeader::default()));
            self.backlog.commands.last().map(|(number, _)| *number)
        });
        self.needs_report = false;
        number
    }

    fn plan_command(
        &mut self,
        command: &Command,
        recorder: &mut Recorder,
        order: u32,
        reports: bool,
        stats: &mut ComputeStats,
    ) -> Result<(), Error> {
        let report_words = if reports { self.store.report_words() } else { 0 };
        let place = match command {
            Command::Step(step) => {
                step.count_bytes(self.store.layout.table.columns(), stats);
                step.plan(&mut self.store, recorder, order, report_words)?
            }
            Command::Survey(header) => self.plan_survey(*header, recorder, order, report_words)?,
            Command::Clear => return plan_clear(&self.store, recorder, order, false),
            Command::Reset => return plan_clear(&self.store, recorder, order, true),
            Command::AgeQueue(seconds) => return plan_ageing(&self.store, recorder, order, *seconds),
            Command::Export(export) => return export.plan(&self.store, recorder, order),
            Command::Trails(trails) => return trails.plan(&self.store, recorder, order),
            Command::Read(request) => {
                request.plan(&self.store, recorder);
                return Ok(());
            }
            Command::Link(_) => unreachable!("a link needs both its systems"),
        };
        if reports {
            self.progress.report_number += 1;
            let (inbox, progress, pages) = (self.inbox.clone(), self.progress, self.store.pages.len());
            recorder.deliver(place, report_words, move |words| {
                let mut latest = lock(&inbox);
                if latest.as_ref().is_none_or(|latest| latest.progress.report_number < progress.report_number) {
                    *latest = Some(Report::read(progress, words, pages));
                }
            });
        }
        Ok(())
    }

    fn plan_survey(
        &mut self,
        header: SurveyHeader,
        recorder: &mut Recorder,
        command: u32,
        report: usize,
    ) -> Result<Place, Error> {
        let compiled = self.compile_survey()?;
        let words = (Inputs { sent: self.tape.sent(), births: 0 }, Regions { readback: report, ..Regions::default() });
        let place = self.store.send(recorder, STEP_DATA, words, |_| header)?;
        Jobs { recorder, place, command }.survey(&self.store, &compiled.program, report > 0).map(|()| place)
    }

    fn compile_survey(&mut self) -> Result<Arc<Compiled>, Error> {
        self.tape.record(self.store.layout, |lanes| (self.trace_survey)(lanes, self.lag));
        self.compile(&SURVEY)
    }

    /// Checks whether the last encoder has been run or dropped.
    /// A caller may drop an encoder, for example when a later draw returns an error.
    fn poll_encoder(&mut self) {
        match self.receipt.as_ref().map(Receipt::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(result) => self.on_encoder_done(result.is_ok()),
        }
    }

    fn on_encoder_done(&mut self, was_submitted: bool) {
        if !was_submitted {
            self.needs_report = true;
            self.encoders.lost += u64::from(!self.is_recorded);
        } else if self.is_recorded {
            self.discard();
        }
        self.receipt = None;
        self.is_recorded = false;
    }

    /// Removes the commands that are already in an encoder, unless that encoder was dropped.
    fn remove_recorded(&mut self) {
        self.poll_encoder();
        if std::mem::take(&mut self.is_recorded) {
            self.discard();
        }
    }
}
