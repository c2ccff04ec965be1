//! Logging a fault once, although it comes back in every frame and for many entities.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use std::fmt::Display;

/// Past this many different messages it forgets them, so that its memory stays bounded.
const MAX_REMEMBERED: usize = 256;

#[derive(Default)]
pub(crate) struct ErrorLog(HashSet<String>);

impl ErrorLog {
    /// Returns the value, or logs the error after `context`.
    pub fn ok<T>(&mut self, context: impl Display, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.error(context, error)).ok()
    }

    #[cold]
    pub fn error(&mut self, context: impl Display, error: impl Display) {
        // A value that is animated, or set on many entities, is one fault. So the numbers and the context are left out.
        // Names are in backticks, and keep their digits.
        let is_numeric = |letter: char| letter.is_ascii_digit() || ".-".contains(letter);
        let plain = |(index, text): (usize, &str)| text.replace(|letter| index % 2 == 0 && is_numeric(letter), "");
        let fault = String::from_iter(error.to_string().split('`').enumerate().map(plain));
        if !self.0.contains(&fault) {
            error!("{context}: {error}");
            if self.0.len() == MAX_REMEMBERED {
                self.0.clear();
            }
            self.0.insert(fault);
        }
    }
}
