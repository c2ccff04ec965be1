//! Colours, which may be brighter than white.

use super::control::Control;
use super::number::{add_plain, plain};
use super::text::committed;
use crate::edit::numbers::{Numbers, rounded};
use crate::ui::curves::paint;
use crate::ui::theme::{self, ROW_HEIGHT};
use crate::ui::widgets::column;
use egui::color_picker::{Alpha, color_picker_hsva_2d};
use egui::ecolor::Hsva;
use egui::{Align2, Button, Color32, Popup, PopupCloseBehavior, Ui};
use motes::glam::{Vec3, Vec4};
use motes::piece::{Data, Kind};

/// What the picker shows. It is kept, because a hue cannot be read back from grey.
#[derive(Clone, Copy, PartialEq)]
struct Picked {
    color: Hsva,
    intensity: f64,
}

impl Picked {
    fn of(light: Vec4) -> Self {
        let intensity = light.truncate().max_element().max(1.0);
        let color = Hsva {
            a: light.w.clamp(0.0, 1.0),
            ..Hsva::from_rgb((light.truncate() / intensity).max(Vec3::ZERO).into())
        };
        Self { color, intensity: rounded(intensity).into() }
    }

    fn light(self) -> Vec4 {
        (Vec3::from(self.color.to_rgb()) * self.intensity as f32).extend(self.color.a.abs())
    }
}

impl Control<'_> {
    pub(super) fn color(&mut self, ui: &mut Ui, color: Vec4, name: &str) -> Option<Data> {
        let numbers = self.numbers(&Kind::Color);
        let light = numbers.to_light(color);
        let button = ui.add_sized([ui.available_width(), ROW_HEIGHT], Button::new("")).accessible_name(name);
        paint::colors(&ui.painter_at(button.rect), button.rect, |_| light);
        let seen = Picked::of(light);
        if seen.intensity > 1.0 {
            let text = format!("× {:.1}", seen.intensity);
            ui.painter().text(
                button.rect.right_top() + egui::vec2(-4.0, 1.0),
                Align2::RIGHT_TOP,
                text,
                theme::small(),
                Color32::BLACK,
            );
        }
        let bound = self.context_menu(&button, &Kind::Color, &numbers.write(color));

        let popup = Popup::from_toggle_button_response(&button).id(button.id.with("picker"));
        let picker = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let kept = ui
                .data(|data| data.get_temp::<(Picked, Option<Vec4>)>(button.id))
                .filter(|(_, read)| *read == Some(color));
            let old = kept.map_or(seen, |(picked, _)| picked);
            let new = self.picker(ui, old);
            let floats = (new != old).then(|| numbers.of_light(new.light()))?;
            // A picked colour is no finer than hex digits, which read better.
            let is_recolored = Hsva { a: old.color.a, ..new.color } != old.color;
            let data =
                if is_recolored && new.intensity == 1.0 { numbers.write_hex(floats) } else { numbers.write(floats) };
            ui.data_mut(|memory| memory.insert_temp(button.id, (new, numbers.read(&data))));
            Some(data)
        });
        bound.or(picker?.inner)
    }

    fn picker(&self, ui: &mut Ui, mut picked: Picked) -> Picked {
        ui.spacing_mut().slider_width = 230.0;
        ui.spacing_mut().interact_size.x = 40.0;
        color_picker_hsva_2d(ui, &mut picked.color, Alpha::OnlyBlend);
        ui.horizontal(|ui| {
            ui.label("Intensity").on_hover_text("Above 1 it is brighter than white, and glows.");
            let speed = picked.intensity * 0.01;
            column(ui, 56.0, |ui| {
                add_plain(ui, plain(&mut picked.intensity).range(0.0..=1e4).speed(speed), "Intensity")
            });
            let numbers = Numbers { is_encoded: false, ..self.numbers(&Kind::Color) };
            let hex = numbers.write_hex(Picked { intensity: 1.0, ..picked }.light());
            let typed = column(ui, 96.0, |ui| committed(ui, hex.as_text().unwrap_or_default(), "Hex"));
            if let Some(light) =
                typed.and_then(|hex| numbers.read(&Data::Text(format!("#{}", hex.trim().trim_start_matches('#')))))
            {
                // Six digits say nothing of the alpha.
                let a = if light.w == 1.0 { picked.color.a } else { light.w };
                picked.color = Hsva { a, ..Picked::of(light).color };
            }
        });
        picked
    }
}
