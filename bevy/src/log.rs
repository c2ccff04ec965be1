//! Logging a fault once, although it comes back in every frame.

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
        let message = format!("{context}: {error}");
        if !self.0.contains(&message) {
            error!("{message}");
            if self.0.len() == MAX_REMEMBERED {
                self.0.clear();
            }
            self.0.insert(message);
        }
    }
}
