//! The list of systems and parameters.

use super::action::Action;
use super::inspector::entry;
use super::inspector::picker::add_button;
use super::theme::{self, ACCENT, DIM, ERROR, TEXT, WARNING};
use super::widgets::{at_right, count, icon};
use crate::edit::format::Node;
use crate::edit::names::name_of;
use crate::edit::{parameter, path};
use crate::workspace::workspace::Workspace;
use egui::{Button, Frame, Label, RichText, ScrollArea, Sense, Slider, SliderClamping, Ui, UiBuilder};

pub fn show(ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>) {
    let (format, document) = (&workspace.format, workspace.project.document());
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        let effect = Button::selectable(path::item(&workspace.selected).is_empty(), "Effect").right_text("");
        if ui.add(effect.min_size([ui.available_width(), 24.0].into())).accessible_name("Effect").clicked() {
            actions.push(Action::Select(String::new()));
        }
        for list in ["systems", "parameters"].into_iter().filter_map(|name| format.find(document, name)) {
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                ui.label(RichText::new(path::title(list.field.name)).color(DIM)).on_hover_text(&list.field.doc);
                at_right(ui, |ui| add_button(ui, format, &list, actions));
            });
            format.children(&list).iter().for_each(|node| row(ui, workspace, node, actions));
        }
    });
}

fn row(ui: &mut Ui, workspace: &Workspace, node: &Node<'_>, actions: &mut Vec<Action>) {
    let name = name_of(&workspace.format, node);
    let is_selected = path::item(&workspace.selected) == node.path;
    let is_wrong =
        workspace.error.as_ref().and_then(|error| error.field()).is_some_and(|field| path::item(field) == node.path);
    let fill = if is_selected { ui.visuals().selection.bg_fill } else { theme::CARD };
    let builder = UiBuilder::new().id_salt(&node.path).sense(Sense::click_and_drag());
    let row = ui.scope_builder(builder, |ui| {
        Frame::new().fill(fill).corner_radius(4).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                entry::switch(ui, node, &name, actions);
                at_right(ui, |ui| {
                    if node.is_record("system") {
                        visibility(ui, workspace, &name, actions);
                    }
                    let color = if is_wrong {
                        ERROR
                    } else if node.is_off {
                        DIM
                    } else {
                        TEXT
                    };
                    let label = Label::new(RichText::new(&name).color(color)).truncate();
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(label));
                });
            });
            if node.is_record("system") && !node.is_off {
                figures(ui, workspace, &name);
            }
            slider(ui, workspace, node, &name, actions);
        });
    });
    entry::interact(ui, &row.response, &name, workspace, node, actions);
}

fn visibility(ui: &mut Ui, workspace: &Workspace, system: &str, actions: &mut Vec<Action>) {
    let mut toggle = |symbol, color, name: &str, action: fn(String) -> Action| {
        let button = Button::new(RichText::new(symbol).color(color)).frame_when_inactive(false).small();
        if ui.add(button).accessible_name(format!("{name} {system}")).on_hover_text(name).clicked() {
            actions.push(action(system.into()));
        }
    };
    toggle("👁", if workspace.is_visible(system) { TEXT } else { DIM.gamma_multiply(0.4) }, "Hide", Action::Hide);
    toggle("S", if workspace.solo.contains(system) { ACCENT } else { DIM }, "Solo", Action::Solo);
}

/// Live, dropped and time.
fn figures(ui: &mut Ui, workspace: &Workspace, system: &str) {
    let shown = workspace.player.shown();
    let found =
        shown.and_then(|shown| Some((shown, shown.effect.system_names().iter().position(|name| name == system)?)));
    let small = |text: String, color| Label::new(RichText::new(text).font(theme::small()).color(color));
    let Some((shown, index)) = found else {
        ui.add(small(" ".into(), DIM));
        return;
    };
    let counters = shown.effect.system_counters(index);
    let work = if shown.setup.is_on_gpu { " to queue" } else { "" };
    let time = format!("{:.2} ms{work}", shown.step_milliseconds[index]);
    ui.add(small(format!("{} live  ·  {time}", count(counters.alive as u64)), DIM).truncate());
    if counters.dropped > 0 {
        let dropped = ui.add(small(format!("{} dropped", count(counters.dropped)), WARNING));
        dropped.on_hover_text("Births that found the system full. Raise its capacity.");
    }
}

/// Tries a number that has a range, and leaves the file as it is.
fn slider(ui: &mut Ui, workspace: &Workspace, node: &Node<'_>, name: &str, actions: &mut Vec<Action>) {
    let Some(range) = parameter::range(node).filter(|_| !node.is_off) else { return };
    let default = workspace.format.child(node, "default").and_then(|default| default.data.as_number());
    let tried = workspace.overrides().get(name).copied();
    let mut value = tried.unwrap_or(default.unwrap_or(0.0) as f32);
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 76.0;
        let slider = Slider::new(&mut value, range).clamping(SliderClamping::Edits).show_value(false);
        let slider = ui.add(slider).accessible_name(format!("Try {name}"));
        if slider.on_hover_text("Try a value. The file keeps its default.").changed() {
            actions.push(Action::Try(name.into(), Some(value)));
        }
        ui.label(RichText::new(format!("{value:.2}")).small().color(if tried.is_some() { ACCENT } else { DIM }));
        if tried.is_some() && at_right(ui, |ui| icon(ui, "⟲", &format!("Stop trying {name}"))).clicked() {
            actions.push(Action::Try(name.into(), None));
        }
    });
}
