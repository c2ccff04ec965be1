//! The curve editor's tools, and the values of the selected keys.

use super::graph::Graph;
use super::paint;
use crate::edit::curve::{Curve, Join, MAX_KEYS};
use crate::edit::curve_presets::presets;
use crate::edit::edit::Edit;
use crate::edit::format::Node;
use crate::edit::numbers::Numbers;
use crate::edit::{parameter, path, spelling};
use crate::ui::action::Action;
use crate::ui::controls::control::Control;
use crate::ui::controls::number::{add_plain, plain};
use crate::ui::theme::DIM;
use crate::ui::widgets::{at_right, column, icon};
use crate::workspace::workspace::Workspace;
use egui::{Button, Event, Key, Label, Modifiers, Panel, RichText, Ui};
use motes::file::Document;
use motes::glam::{Vec3, Vec4};
use motes::piece::CurveInput;
use motes::piece::{Data, Kind};

pub struct CurveEditor {
    path: String,
    graph: Graph,
    /// Whether the last click was in it. Delete, copy and paste then act on the curve.
    pub has_keyboard: bool,
}

impl CurveEditor {
    pub fn new(path: String) -> Self {
        Self { path, graph: Graph::default(), has_keyboard: true }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>) {
        let (format, document) = (&workspace.format, workspace.project.document());
        let declared = &parameter::declared(format, document);
        let found = format.find(document, &self.path).and_then(|node| {
            let Kind::Curve(kind) = node.kind else { return None };
            let numbers = Numbers { declared, kind, unit: node.field.unit, is_encoded: node.is_encoded };
            Some((Curve::read(node.data, numbers)?, numbers, node))
        });
        let Some((old, numbers, node)) = found else { return actions.push(Action::EditCurve(None)) };
        let mut curve = old.clone();
        self.graph.selected.retain(|&key| key < curve.keys.len());
        if ui.input(|input| input.pointer.any_pressed()) && !ui.ctx().any_popup_open() {
            self.has_keyboard = ui.rect_contains_pointer(ui.max_rect());
        }

        let is_timed = node.is_timed_curve();
        self.graph.is_endless = is_timed || node.field.curve_input == Some(CurveInput::Speed);
        ui.separator();
        ui.horizontal(|ui| self.tools(ui, &mut curve, numbers, is_timed, actions));
        Panel::right("keys").exact_size(236.0).resizable(false).show(ui, |ui| {
            let control = &mut Control { node: &node, workspace, declared, actions, open_curve: None };
            self.keys(ui, &mut curve, numbers, control);
        });
        self.graph.show(ui, &mut curve, numbers, mean_lifetime(workspace, &node));
        if self.has_keyboard && !ui.ctx().text_edit_focused() {
            self.shortcuts(ui, &mut curve, numbers, document);
        }
        if is_timed {
            curve.join = Join::Straight;
        }
        if curve != old {
            actions.push(Action::Edit(Edit::Set(self.path.clone(), curve.to_data(is_timed))));
        }
    }

    fn tools(
        &mut self,
        ui: &mut Ui,
        curve: &mut Curve,
        numbers: Numbers<'_>,
        is_timed: bool,
        actions: &mut Vec<Action>,
    ) {
        ui.label(RichText::new(path::title(&path::label(&self.path).replace("update ", ""))).strong());
        ui.add_space(12.0);
        for (join, label) in [(Join::Straight, "Straight"), (Join::Smooth, "Smooth"), (Join::Stepped, "Stepped")] {
            ui.add_enabled_ui(!is_timed, |ui| ui.selectable_value(&mut curve.join, join, label));
        }
        ui.add_space(12.0);
        ui.menu_button(if matches!(numbers.kind, Kind::Color) { "Gradients" } else { "Shapes" }, |ui| {
            for (name, preset) in presets(curve, numbers) {
                let button = ui.add(Button::new(name).min_size([220.0, 24.0].into()));
                let picture = button.rect.shrink(2.0).with_min_x(button.rect.right() - 100.0);
                paint::thumbnail(&ui.painter_at(picture), picture, &preset, numbers);
                if button.clicked() {
                    *curve = preset;
                    self.graph = Graph::default();
                }
            }
        });
        if ui.button("Reverse").clicked() {
            curve.reverse();
        }
        if ui.button("Fit").on_hover_text("Show all the keys").clicked() {
            self.graph.fit();
        }
        at_right(ui, |ui| {
            actions.extend(icon(ui, "🗙", "Close the curve").clicked().then_some(Action::EditCurve(None)));
            ui.weak(format!("{} of {MAX_KEYS} keys", curve.keys.len()));
        });
    }

    /// A typed place moves all the selected keys together, and a typed value goes to them all.
    fn keys(&mut self, ui: &mut Ui, curve: &mut Curve, numbers: Numbers<'_>, control: &mut Control<'_>) {
        let selected = self.graph.selected.clone();
        ui.add_space(4.0);
        if let Some(&first) = selected.first() {
            let old = curve.keys[first].place;
            let mut place = f64::from(old);
            labelled(ui, "Place", |ui| add_plain(ui, plain(&mut place).speed(0.003), "key place"));
            curve.shift(&selected, place as f32 - old, f32::INFINITY);
            let value =
                labelled(ui, "Value", |ui| control.value(ui, numbers.kind, &curve.keys[first].value, "key value"));
            value.into_iter().for_each(|value| curve.set_values(&selected, numbers, value));
        }
        let mut factor = 1.0;
        let scaled = if selected.is_empty() { Vec::from_iter(0..curve.keys.len()) } else { selected.clone() };
        let scale = labelled(ui, "Scale by", |ui| add_plain(ui, plain(&mut factor).speed(0.0), "key scale"));
        if scale.on_hover_text("Type a factor for the selected keys, or for all if none is selected.").changed() {
            let factors = if matches!(numbers.kind, Kind::Color) {
                Vec3::splat(factor as f32).extend(1.0)
            } else {
                Vec4::splat(factor as f32)
            };
            curve.map_values(&scaled, numbers, |floats| floats * factors);
            self.graph.fit();
        }
        if !selected.is_empty()
            && ui.button(if selected.len() == 1 { "Delete the key" } else { "Delete the keys" }).clicked()
        {
            curve.remove(&std::mem::take(&mut self.graph.selected));
        }
        let hint = "Double-click to add a key. Drag a box or Shift-click to select several. \
            The wheel zooms, and the right button pans.";
        ui.add_space(4.0);
        ui.add(Label::new(RichText::new(hint).small().color(DIM)).wrap());
    }

    fn shortcuts(&mut self, ui: &Ui, curve: &mut Curve, numbers: Numbers<'_>, document: &Document) {
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::A)) {
            self.graph.selected = (0..curve.keys.len()).collect();
        }
        if ui.input(|input| input.key_pressed(Key::Delete) || input.key_pressed(Key::Backspace)) {
            curve.remove(&std::mem::take(&mut self.graph.selected));
        }
        for event in ui.input(|input| input.events.clone()) {
            if let (Event::Copy, Ok(text)) =
                (&event, Document::new(&Data::record([("curve", curve.to_data(false))]), document.syntax()))
            {
                ui.ctx().copy_text(text.text().into());
            }
            if let Event::Paste(text) = event
                && let Some(pasted) =
                    Document::parse(&text).ok().and_then(|text| Curve::read(&text.get("curve")?, numbers))
            {
                *curve = pasted;
                self.graph = Graph::default();
            }
        }
    }
}

fn labelled<T>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        column(ui, 52.0, |ui| ui.label(label));
        add(ui)
    });
    row.inner
}

/// For the axis of seconds, which only a curve over life has.
fn mean_lifetime(workspace: &Workspace, curve: &Node<'_>) -> Option<f32> {
    let system = workspace.format.find(workspace.project.document(), path::item(&curve.path))?;
    let births = system.data.field("birth").filter(|_| curve.field.curve_input == Some(CurveInput::Life))?.items();
    let lifetime = births.iter().rev().find_map(|piece| spelling::after(piece, "lifetime"))?;
    let seconds = match lifetime.items() {
        [low, high] => low.as_number()?.midpoint(high.as_number()?),
        _ => lifetime.as_number()?,
    };
    Some(seconds as f32)
}
