//! The commands of a system that are waiting for an encoder.

use crate::gpu::program::Program;
use crate::gpu::trace::Tape;
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;

/// A system that is neither drawn nor encoded submits its own backlog at these limits, so its memory stays bounded.
///
/// A command takes three command buffers. Metal loses the device when 4,096 of them are not yet submitted.
const MAX_COMMANDS: usize = 64;
const MAX_WORDS: usize = 1 << 24;

#[derive(Debug)]
pub(crate) enum Command {
    Step(Step),
    ClearOwner(u32),
    Clear,
    Reset,
    ShiftOrigin(Vec3),
}

/// A step, with the values that the parameters had when it was queued.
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
    /// The total words of the large tables that the queued steps keep alive, not counting the latest tables.
    replaced_words: usize,
}

impl Backlog {
    pub fn push(&mut self, command: Command) {
        if matches!(command, Command::Reset) {
            self.clear();
        }
        self.commands.push(command);
    }

    pub fn push_step(&mut self, program: Arc<Program>, births: u32, tape: &Tape) {
        let resident = tape.tables.resident.clone();
        let last = self
            .commands
            .iter()
            .rev()
            .find_map(|command| if let Command::Step(step) = command { Some(step) } else { None });
        self.replaced_words +=
            last.filter(|last| !Arc::ptr_eq(&last.resident, &resident)).map_or(0, |last| last.resident.len());
        let inputs = self.append_words(&tape.inputs);
        let data = self.append_words(&tape.tables.data);
        self.commands.push(Command::Step(Step { program, births, inputs, data, resident }));
    }

    fn append_words(&mut self, words: &[u32]) -> Range<usize> {
        self.words.extend_from_slice(words);
        self.words.len() - words.len()..self.words.len()
    }

    pub fn is_full(&self) -> bool {
        self.commands.len() >= MAX_COMMANDS || self.words.len() + self.replaced_words >= MAX_WORDS
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        self.words.clear();
        self.replaced_words = 0;
    }
}
