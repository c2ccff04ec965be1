//! Colours and spacing.

use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(240, 170, 80);
pub const TEXT: Color32 = Color32::from_rgb(214, 217, 224);
pub const DIM: Color32 = Color32::from_rgb(142, 147, 160);
pub const ERROR: Color32 = Color32::from_rgb(255, 120, 110);
pub const WARNING: Color32 = Color32::from_rgb(235, 200, 100);
pub const PANEL: Color32 = Color32::from_rgb(27, 29, 34);
pub const CARD: Color32 = Color32::from_rgb(35, 38, 45);
pub const WELL: Color32 = Color32::from_rgb(18, 19, 23);
pub const LINE: Color32 = Color32::from_rgb(47, 50, 59);
pub const TRACK: Color32 = Color32::from_rgb(84, 118, 168);
/// For x, y and z.
pub const AXES: [Color32; 3] =
    [Color32::from_rgb(235, 105, 100), Color32::from_rgb(130, 205, 110), Color32::from_rgb(100, 155, 245)];

pub const ROW_HEIGHT: f32 = 20.0;

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.insert(TextStyle::Small, small());
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(16.0));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(4.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
        style.spacing.tooltip_width = 340.0;
        style.spacing.scroll.bar_width = 7.0;
        style.spacing.indent = 14.0;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = CARD;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.extreme_bg_color = WELL;
        visuals.weak_text_color = Some(DIM);
        visuals.selection.bg_fill = Color32::from_rgb(78, 62, 42);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 214, 160));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.inactive.fg_stroke.color = TEXT;
        for (state, grey) in [
            (&mut widgets.inactive, 50),
            (&mut widgets.hovered, 64),
            (&mut widgets.active, 74),
            (&mut widgets.open, 58),
        ] {
            state.bg_fill = Color32::from_rgb(grey, grey + 4, grey + 13);
            state.weak_bg_fill = state.bg_fill;
            state.bg_stroke = Stroke::NONE;
            state.corner_radius = CornerRadius::same(3);
            state.expansion = 0.0;
        }
    });
}
