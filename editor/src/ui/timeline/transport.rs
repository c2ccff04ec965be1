//! The buttons of playing, and the ruler below them.

use super::ruler;
use crate::preview::transport::{self, MAX_STEPS};
use crate::ui::action::Action;
use crate::ui::shortcuts;
use crate::ui::widgets::{at_right, column, icon};
use crate::workspace::command::Command;
use crate::workspace::workspace::Workspace;
use egui::{Button, DragValue, Popup, Ui};

const SPEEDS: [f32; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];

pub fn show(ui: &mut Ui, workspace: &mut Workspace, actions: &mut Vec<Action>) {
    let player = &mut workspace.player;
    let transport = &mut player.transport;
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let play = if transport.is_playing { "⏸" } else { "▶" };
        for (symbol, command) in
            [("⏮", Command::Rewind), ("⏴", Command::StepBack), (play, Command::Play), ("⏵", Command::StepForward)]
        {
            let (label, keys) = shortcuts::describe(command);
            let button =
                Button::new(symbol).min_size([if command == Command::Play { 40.0 } else { 26.0 }, 22.0].into());
            let button = ui
                .add(button)
                .accessible_name(label)
                .on_hover_text(format!("{label} ({})", ui.ctx().format_shortcut(&keys)));
            actions.extend(button.clicked().then_some(Action::Run(command)));
        }
        ui.add_space(6.0);
        if let Some(step) = time(ui, transport.step(), "Time") {
            transport.is_playing = false;
            transport.seek(step);
        }
        let speed = Button::new(format!("{}×", transport.speed)).min_size([46.0, 0.0].into());
        Popup::menu(&ui.add(speed).accessible_name("Speed").on_hover_text("Speed")).show(|ui| {
            for speed in SPEEDS {
                ui.selectable_value(&mut transport.speed, speed, format!("{speed}×"));
            }
        });
        ui.toggle_value(&mut transport.is_looping, "Loop")
            .on_hover_text("Drag the ends of the orange range on the ruler.");
        at_right(ui, |ui| {
            let seed = &mut player.setup.seed;
            if icon(ui, "🔀", "Next seed").clicked() {
                *seed = seed.wrapping_add(1);
            }
            ui.add_sized([48.0, 20.0], DragValue::new(seed).speed(0.1).update_while_editing(false))
                .accessible_name("Seed");
            ui.weak("Seed");
            ui.add_space(10.0);
            let fit = ui.button("Fit").accessible_name("Fit the length");
            actions.extend(
                fit.on_hover_text("End the timeline when the effect ends")
                    .clicked()
                    .then_some(Action::Run(Command::FitLength)),
            );
            time(ui, transport.length(), "Length of the timeline")
                .into_iter()
                .for_each(|length| transport.set_length(length));
            ui.weak("Length");
        });
    });
    ruler::show(ui, transport);
}

fn time(ui: &mut Ui, steps: u32, name: &str) -> Option<u32> {
    let mut seconds = transport::seconds(steps);
    let drag = DragValue::new(&mut seconds)
        .range(0.0..=transport::seconds(MAX_STEPS))
        .speed(0.02)
        .fixed_decimals(2)
        .suffix(" s");
    let response = column(ui, 60.0, |ui| ui.add_sized([60.0, 20.0], drag.update_while_editing(false)));
    Some(transport::steps(seconds)).filter(|_| response.accessible_name(name).changed())
}
