//! What the viewport shows. None of it is saved in the effect.

use crate::edit::numbers::snapped;
use crate::platform::Request;
use crate::preview::motion::{Motion, Route};
use crate::preview::scenery::Background;
use crate::ui::action::Action;
use crate::ui::widgets::at_right;
use crate::workspace::command::Command;
use crate::workspace::workspace::Workspace;
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, DragValue, PopupCloseBehavior, Ui};

pub fn show(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
        ui.selectable_value(&mut workspace.orbit.is_flat, false, "3D");
        ui.selectable_value(&mut workspace.orbit.is_flat, true, "2D");
        actions.extend(
            ui.button("Frame")
                .on_hover_text("Fit the camera to the effect (F)")
                .clicked()
                .then_some(Action::Run(Command::Frame)),
        );
        ui.separator();
        menu(ui, "Scene", false, |ui| scene(ui, workspace, actions));
        menu(ui, "Motion", workspace.player.setup.motion.route != Route::Still, |ui| motion(ui, workspace));
        ui.toggle_value(&mut workspace.shows_overdraw, "Overdraw").on_hover_text("Show how often each pixel is drawn");
        at_right(ui, |ui| {
            let player = &mut workspace.player;
            let gpu = ui.add_enabled(player.gpu.is_some(), Button::selectable(player.setup.is_on_gpu, "GPU"));
            player.setup.is_on_gpu |= gpu.on_disabled_hover_text("This device has no compute shaders.").clicked();
            ui.selectable_value(&mut player.setup.is_on_gpu, false, "CPU");
        });
    });
}

fn menu(ui: &mut Ui, title: &str, is_active: bool, add: impl FnOnce(&mut Ui)) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::from_button(Button::selectable(is_active, title)).config(config).ui(ui, add);
}

fn scene(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    let scenery = &mut workspace.scenery;
    let ground = ui.checkbox(&mut scenery.has_ground, "Ground");
    scenery.is_ground_chosen |=
        ground.on_hover_text("It is only for the eye. Particles bounce on a collider's plane.").changed();
    ui.separator();
    for background in [Background::Dark, Background::Grey, Background::Light] {
        ui.radio_value(&mut scenery.background, background, format!("{background:?}"));
    }
    if ui.button("Backdrop image…").clicked() {
        actions.push(Action::Ask(Request::Backdrop));
        ui.close();
    }
    if scenery.has_backdrop() && ui.button("Remove the backdrop").clicked() {
        scenery.clear_backdrop();
    }
}

fn motion(ui: &mut Ui, workspace: &mut Workspace) {
    let motion = &mut workspace.player.setup.motion;
    for route in Route::ALL {
        if ui.radio(motion.route == route, format!("{route:?}")).clicked() {
            let radius = snapped(workspace.orbit.height() / 4.0, workspace.orbit.height() / 20.0);
            *motion = Motion { radius, ..Motion::along(route) };
        }
    }
    ui.separator();
    for (label, number) in [("Radius", &mut motion.radius), ("Seconds a round", &mut motion.period)] {
        ui.horizontal(|ui| {
            let speed = *number * 0.01;
            ui.add_sized([56.0, 20.0], DragValue::new(number).range(0.01..=1e5).speed(speed)).accessible_name(label);
            ui.label(label);
        });
    }
}
