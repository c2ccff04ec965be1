//! Not losing work: questions before leaving, recovery copies, and changes by other programs.

use super::workspace::{Leaving, Opening, Workspace};
use crate::platform;

/// How often the files are looked at, and unsaved work is copied.
const CHECK_SECONDS: f32 = 0.5;

impl Workspace {
    pub(super) fn leave_for(&mut self, opening: Opening) {
        self.leave(Leaving::For(opening.into()));
    }

    /// It waits for an answer if there is unsaved work.
    pub(super) fn leave(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
        if !self.project.is_unsaved() {
            self.leave_unsaved();
        }
    }

    /// Does what was waiting, if anything was.
    pub fn leave_unsaved(&mut self) {
        let Some(leaving) = self.leaving.take() else { return };
        self.recovery.clear();
        match leaving {
            Leaving::Quit => self.has_quit = true,
            Leaving::For(opening) => self.open(*opening),
        }
    }

    /// Opens the first of the recovered effects. Its old copy goes once the new one is kept.
    pub fn restore(&mut self) {
        let (key, project) = self.recovered.remove(0);
        self.open(Opening::new(project));
        if self.keep_copy() {
            self.recovery.discard(&key);
        }
        // The others are offered at the next start.
        self.recovered.clear();
    }

    pub fn discard_recovered(&mut self) {
        let (key, _) = self.recovered.remove(0);
        self.recovery.discard(&key);
    }

    /// Takes the other program's text, which can be undone.
    pub fn take_theirs(&mut self) {
        let Some(text) = self.conflict.clone() else { return };
        let outcome = self.project.take_outside_change(&text);
        if self.report(outcome).is_some() {
            self.conflict = None;
            self.say(format!("{} was changed by another program, and has been read again", self.project.name));
        }
    }

    /// The next save replaces the other program's text.
    pub fn keep_mine(&mut self) {
        self.project.saved_text = self.conflict.take();
    }

    pub(super) fn protect_work(&mut self, seconds: f32) {
        platform::ask_before_leaving(self.project.is_unsaved());
        self.since_check += seconds;
        if self.since_check < CHECK_SECONDS || self.has_quit {
            return;
        }
        self.since_check = 0.0;
        let known = std::mem::replace(&mut self.conflict, self.project.outside_change());
        if known != self.conflict && !self.project.is_unsaved() {
            self.take_theirs();
        }
        let stamps = self.project.stamps(&self.format);
        if std::mem::replace(&mut self.stamps, stamps) != self.stamps {
            self.project.revision += 1;
        }
        if !self.project.is_unsaved() {
            self.recovery.clear();
            self.kept_revision = None;
        } else if self.kept_revision != Some(self.project.revision) || self.recovery.has_lost_copy() {
            self.keep_copy();
        }
    }

    fn keep_copy(&mut self) -> bool {
        self.kept_revision = Some(self.project.revision);
        let outcome = self.recovery.keep(&self.project.to_recovery_copy());
        self.report(outcome).is_some()
    }
}
