//! What the menus and the shortcuts do.

use super::fitting::Fit;
use super::workspace::{Leaving, Opening, Workspace};
use crate::edit::edit::Edit;
use crate::edit::format::Node;
use crate::edit::{clipboard, path};
use crate::error::Result;
use crate::platform::{self, Request};
use crate::project::link;
use crate::project::presets::PRESETS;
use crate::project::project::Project;
use motes::piece::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Preset(usize),
    Open,
    Save,
    SaveAs,
    CopyLink,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Switch,
    MoveUp,
    MoveDown,
    Play,
    Rewind,
    StepBack,
    StepForward,
    Frame,
    FitLength,
}

impl Workspace {
    pub fn can_run(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.project.can_undo(),
            Command::Redo => self.project.can_redo(),
            Command::Paste => !self.clipboard.is_empty(),
            Command::Copy => self.selected_node().is_some(),
            Command::Cut => self.edit_for(Command::Delete).is_some(),
            Command::Duplicate | Command::Delete | Command::Switch | Command::MoveUp | Command::MoveDown => {
                self.edit_for(command).is_some()
            }
            _ => true,
        }
    }

    pub fn run(&mut self, command: Command) {
        if self.can_run(command) {
            let outcome = self.try_run(command);
            self.report(outcome);
        }
    }

    pub fn paste(&mut self, text: &str) {
        let edits = clipboard::paste(&self.format, self.project.document(), &self.selected, text);
        self.report(edits).into_iter().flatten().for_each(|edit| self.edit(edit));
    }

    fn try_run(&mut self, command: Command) -> Result {
        let transport = &mut self.player.transport;
        match command {
            Command::New => self.leave_for(Opening::new(Project::blank())),
            Command::Preset(index) => self.leave_for(Opening::of_preset(&PRESETS[index])),
            Command::Open => self.ask(Request::Open),
            Command::Save => self.save()?,
            Command::SaveAs => self.ask_where_to_save(),
            Command::CopyLink => {
                self.outgoing_text = platform::address(&link::write(&self.format, &self.project, self.moment())?);
                self.say("Copied a link to this effect at this moment");
            }
            Command::Quit => self.leave(Leaving::Quit),
            Command::Undo => self.selected = self.project.undo(),
            Command::Redo => self.selected = self.project.redo(),
            Command::Copy | Command::Cut => {
                self.clipboard = clipboard::copy(&self.format, self.project.document(), &self.selected)?;
                self.outgoing_text = Some(self.clipboard.clone());
                if command == Command::Cut {
                    self.run(Command::Delete);
                }
            }
            Command::Paste => self.paste(&self.clipboard.clone()),
            Command::Duplicate | Command::Delete | Command::Switch | Command::MoveUp | Command::MoveDown => {
                self.edit_for(command).into_iter().for_each(|edit| self.edit(edit));
            }
            Command::Play => transport.toggle(),
            Command::Rewind => transport.seek(*transport.range().start()),
            Command::StepBack | Command::StepForward => {
                transport.is_playing = false;
                transport.seek(transport.step().saturating_add_signed(if command == Command::StepBack {
                    -1
                } else {
                    1
                }));
            }
            Command::FitLength => self.fit(Fit::Length),
            Command::Frame => self.fit(Fit::Camera),
        }
        Ok(())
    }

    fn selected_node(&self) -> Option<Node<'_>> {
        self.format.find(self.project.document(), &self.selected)
    }

    /// What a command does to the selection, if it can do anything.
    fn edit_for(&self, command: Command) -> Option<Edit> {
        let node = self.selected_node().filter(|node| !matches!(node.kind, Kind::List(_)))?;
        let entry = path::split_entry(&node.path);
        let count = |list| self.project.document().get(list).map_or(0, |list| list.items().len());
        let path = node.path.clone();
        match command {
            Command::Duplicate => {
                let copy = self.project.document().get(&path).unwrap_or_else(|| node.data.clone());
                entry.map(|(list, index)| Edit::Insert(path::entry(list, index + 1), copy))
            }
            Command::Delete => (node.is_given || node.is_entry()).then_some(Edit::Remove(path)),
            Command::Switch => (node.is_given || node.is_entry()).then_some(Edit::Switch(path, node.is_off)),
            Command::MoveUp => Some(Edit::Move(path, entry?.1.checked_sub(1)?)),
            Command::MoveDown => {
                entry.filter(|&(list, index)| index + 1 < count(list)).map(|it| Edit::Move(path, it.1 + 1))
            }
            _ => None,
        }
    }
}
