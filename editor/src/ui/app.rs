//! The window: its panels, and the order of a frame.

use super::action::Action;
use super::curves::editor::CurveEditor;
use super::viewport::picture::Picture;
use super::{dialogs, inspector, menu, outline, shortcuts, theme, timeline, viewport};
use crate::edit::path;
use crate::error::StartError;
use crate::platform::{self, Dialog, Recovery};
use crate::workspace::command::Command;
use crate::workspace::workspace::Workspace;
use egui::{CentralPanel, Context, Panel, Ui, ViewportCommand};
use motes::file::Registry;
use std::collections::BTreeSet;
use std::time::Duration;

/// Files are watched, and dialogs answer, while nothing moves.
const IDLE_FRAME: Duration = Duration::from_millis(250);

pub struct App {
    pub workspace: Workspace,
    picture: Picture,
    curve: Option<CurveEditor>,
    shows_export: bool,
    /// The field that the inspector is to open and scroll to.
    revealed: Option<String>,
    title: String,
    /// egui's time at the last update.
    clock: f64,
}

impl App {
    pub fn new(
        context: &eframe::CreationContext<'_>,
        registry: Registry,
        dialog: Dialog,
        recovery: Recovery,
    ) -> Result<Self, StartError> {
        let graphics =
            context.wgpu_render_state.clone().ok_or_else(|| StartError("it has no graphics device".into()))?;
        theme::apply(&context.egui_ctx);
        Ok(Self {
            workspace: Workspace::new(
                registry,
                Some((graphics.device.clone(), graphics.queue.clone())),
                dialog,
                recovery,
            ),
            picture: Picture::new(graphics),
            curve: None,
            shows_export: false,
            revealed: None,
            title: String::new(),
            clock: 0.0,
        })
    }

    fn panels(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let workspace = &mut self.workspace;
        Panel::top("menu").show(ui, |ui| menu::show(ui, workspace, actions));
        Panel::right("inspector").default_size(384.0).size_range(360.0..=640.0).show(ui, |ui| {
            inspector::panel::show(
                ui,
                workspace,
                self.revealed.take(),
                self.curve.as_ref().map(CurveEditor::path),
                actions,
            );
        });
        // Each has a height of its own.
        let (id, height) = if self.curve.is_some() { ("curve", 320.0) } else { ("timeline", 180.0) };
        Panel::bottom(id).resizable(true).default_size(height).size_range(0.7 * height..=640.0).show(ui, |ui| {
            timeline::transport::show(ui, workspace, actions);
            match &mut self.curve {
                Some(curve) => curve.show(ui, workspace, actions),
                None => timeline::tracks::show(ui, workspace, actions),
            }
            ui.take_available_space();
        });
        Panel::left("outline")
            .default_size(216.0)
            .size_range(190.0..=400.0)
            .show(ui, |ui| outline::show(ui, workspace, actions));
        CentralPanel::no_frame()
            .show(ui, |ui| viewport::panel::show(ui, workspace, &mut self.picture, self.shows_export, actions));
        dialogs::show(ui.ctx(), workspace, &mut self.shows_export);
    }

    fn act(&mut self, action: Action) {
        let workspace = &mut self.workspace;
        match action {
            Action::Edit(edit) => workspace.edit(edit),
            Action::Run(command) => workspace.run(command),
            Action::Paste(text) => workspace.paste(&text),
            Action::Select(path) => workspace.selected = path,
            Action::Reveal(field) => {
                let trail = workspace.format.ancestors(workspace.project.document(), &field);
                let holder = trail.iter().rev().find(|node| node.is_entry());
                workspace.selected = holder.map(|node| node.path.clone()).unwrap_or_default();
                self.revealed = trail.last().map(|node| node.path.clone());
            }
            Action::EditCurve(path) => self.curve = path.map(CurveEditor::new),
            Action::Ask(request) => workspace.ask(request),
            Action::ShowExport => self.shows_export = true,
            Action::Try(parameter, value) => workspace.try_value(parameter, value),
            Action::Hide(system) => toggle(&mut workspace.hidden, system),
            Action::Solo(system) => toggle(&mut workspace.solo, system),
        }
    }

    fn show_title(&mut self, context: &Context) {
        let project = &self.workspace.project;
        let title = format!("{}{} – motes", if project.is_unsaved() { "• " } else { "" }, project.name);
        if title != self.title {
            platform::set_title(context, &title);
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// This is called even while the window is hidden, so work is still kept safe then.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let now = context.time();
        let workspace = &mut self.workspace;
        if context.input(|input| input.viewport().close_requested()) && !workspace.has_quit {
            workspace.run(Command::Quit);
            if !workspace.has_quit {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
        workspace.update((now - std::mem::replace(&mut self.clock, now)) as f32);
        if workspace.has_quit {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        context.request_repaint_after(IDLE_FRAME);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            platform::read_dropped(dropped, self.workspace.answers.clone());
        }
        let is_asking = self.shows_export
            || self.workspace.asking.is_some()
            || self.workspace.leaving.is_some()
            || !self.workspace.recovered.is_empty();
        let wants_keys = self.curve.as_ref().is_some_and(|curve| curve.has_keyboard);
        let pressed = if is_asking { Vec::new() } else { shortcuts::pressed(&context, wants_keys) };
        let mut actions = Vec::new();
        self.panels(ui, &mut actions);

        // Shortcuts come last, so that a save has the text that was being typed.
        actions.extend(pressed);
        let has_acted = !actions.is_empty();
        let selected = self.workspace.selected.clone();
        actions.into_iter().for_each(|action| self.act(action));
        let workspace = &mut self.workspace;
        if workspace.selected != selected && self.revealed.is_none() {
            self.revealed = Some(workspace.selected.clone());
        }
        self.curve.take_if(|curve| path::item(curve.path()) != path::item(&workspace.selected));
        // So a whole drag is one step.
        if !context.input(|input| input.pointer.any_down()) {
            workspace.project.end_step();
        }
        workspace.outgoing_text.take().into_iter().for_each(|text| context.copy_text(text));
        if has_acted || workspace.player.transport.is_playing || workspace.is_busy() {
            context.request_repaint();
        }
        self.show_title(&context);
    }
}

fn toggle(names: &mut BTreeSet<String>, name: String) {
    if !names.remove(&name) {
        names.insert(name);
    }
}
