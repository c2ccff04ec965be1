//! The names and the keys of the commands.

use super::action::Action;
use crate::workspace::command::Command;
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

const PLAIN: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const EXPORT: KeyboardShortcut = KeyboardShortcut::new(COMMAND, Key::E);

/// egui ignores an extra Shift, so the keys that need it come first. A menu shows the first keys of a command.
const COMMANDS: &[(Command, &str, Modifiers, Key)] = &[
    (Command::SaveAs, "Save as…", SHIFTED, Key::S),
    (Command::Redo, "Redo", SHIFTED, Key::Z),
    (Command::CopyLink, "Copy link", SHIFTED, Key::L),
    (Command::New, "New", COMMAND, Key::N),
    (Command::Open, "Open…", COMMAND, Key::O),
    (Command::Save, "Save", COMMAND, Key::S),
    (Command::Quit, "Quit", COMMAND, Key::Q),
    (Command::Undo, "Undo", COMMAND, Key::Z),
    (Command::Redo, "Redo", COMMAND, Key::Y),
    (Command::Cut, "Cut", COMMAND, Key::X),
    (Command::Copy, "Copy", COMMAND, Key::C),
    (Command::Paste, "Paste", COMMAND, Key::V),
    (Command::Duplicate, "Duplicate", COMMAND, Key::D),
    (Command::Delete, "Delete", PLAIN, Key::Delete),
    (Command::Delete, "Delete", COMMAND, Key::Backspace),
    (Command::Switch, "Switch on or off", PLAIN, Key::M),
    (Command::MoveUp, "Move up", Modifiers::ALT, Key::ArrowUp),
    (Command::MoveDown, "Move down", Modifiers::ALT, Key::ArrowDown),
    (Command::Play, "Play or pause", PLAIN, Key::Space),
    (Command::Rewind, "Go to the start", PLAIN, Key::Home),
    (Command::StepBack, "Step back", PLAIN, Key::ArrowLeft),
    (Command::StepForward, "Step forward", PLAIN, Key::ArrowRight),
    (Command::Frame, "Frame the effect", PLAIN, Key::F),
];

pub fn describe(command: Command) -> (&'static str, KeyboardShortcut) {
    let &(_, label, modifiers, key) = COMMANDS.iter().find(|row| row.0 == command).expect("a menu has only these");
    (label, KeyboardShortcut::new(modifiers, key))
}

/// What the keys of this frame ask for. The curve editor keeps those that it has a use for, if it `has_keyboard`.
pub fn pressed(context: &Context, curve_has_keyboard: bool) -> Vec<Action> {
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let is_typing = context.text_edit_focused();
    let is_free = |command, modifiers| match command {
        Command::New | Command::Open | Command::Save | Command::SaveAs | Command::Quit => true,
        Command::CopyLink => !crate::platform::HAS_DISK,
        // These come as events of their own.
        Command::Cut | Command::Copy | Command::Paste => false,
        Command::Delete if curve_has_keyboard => false,
        // A focused widget takes the arrows and the space bar.
        _ => !is_typing && (modifiers != PLAIN || !has_focus),
    };
    let mut actions = Vec::new();
    context.input_mut(|input| {
        for &(command, _, modifiers, key) in COMMANDS.iter().filter(|row| is_free(row.0, row.2)) {
            actions.extend((0..input.count_and_consume_key(modifiers, key)).map(|_| Action::Run(command)));
        }
        actions.extend(input.consume_shortcut(&EXPORT).then_some(Action::ShowExport));
        let clipboard = input.events.iter().filter(|_| !is_typing && !curve_has_keyboard);
        actions.extend(clipboard.filter_map(|event| match event {
            Event::Cut => Some(Action::Run(Command::Cut)),
            Event::Copy => Some(Action::Run(Command::Copy)),
            Event::Paste(text) => Some(Action::Paste(text.clone())),
            _ => None,
        }));
    });
    if is_typing && !actions.is_empty() {
        context.memory_mut(|memory| memory.stop_text_input());
    }
    actions
}
