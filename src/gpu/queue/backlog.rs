//! What a system has been told to do, waiting for an encoder.

use crate::gpu::program::Program;
use crate::gpu::trace::Tape;
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;

/// A system that nobody draws or encodes submits its own work past these, so that its memory stays bounded.
///
/// An order takes three command buffers, and Metal loses the device at 4,096 that are not yet submitted.
const MAX_COMMANDS: usize = 64;
const MOST_WORDS: usize = 1 << 24;

#[derive(Debug)]
pub(crate) enum Command {
    Step(Step),
    ClearOwner(u32),
    Clear,
    Reset,
    ShiftOrigin(Vec3),
}

/// A step, with the numbers that the parameters had when it was taken.
#[derive(Debug)]
pub(crate) struct Step {
    pub program: Arc<Program>,
    pub births: u32,
    /// Ranges of [`Backlog::words`].
    pub inputs: Range<usize>,
    pub data: Range<usize>,
    pub resident: Arc<Vec<u32>>,
}

#[derive(Debug, Default)]
pub(crate) struct Backlog {
    pub commands: Vec<Command>,
    pub words: Vec<u32>,
    /// The words of the large tables that its steps keep alive, apart from the latest.
    replaced_words: usize,
}

impl Backlog {
    pub fn push(&mut self, order: Command) {
        if matches!(order, Command::Reset) {
            self.clear();
        }
        self.commands.push(order);
    }

    pub fn push_step(&mut self, program: Arc<Program>, births: u32, tape: &Tape) {
        let resident = tape.tables.resident.clone();
        let last = self
            .commands
            .iter()
            .rev()
            .find_map(|order| if let Command::Step(step) = order { Some(step) } else { None });
        self.replaced_words +=
            last.filter(|last| !Arc::ptr_eq(&last.resident, &resident)).map_or(0, |last| last.resident.len());
        let [inputs, data] = [&tape.inputs, &tape.tables.data].map(|words| {
            self.words.extend_from_slice(words);
            self.words.len() - words.len()..self.words.len()
        });
        self.commands.push(Command::Step(Step { program, births, inputs, data, resident }));
    }

    pub fn is_overdue(&self) -> bool {
        self.commands.len() >= MAX_COMMANDS || self.words.len() + self.replaced_words >= MOST_WORDS
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        self.words.clear();
        self.replaced_words = 0;
    }
}
