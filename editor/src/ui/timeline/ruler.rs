//! The ruler, on which the playhead and the ends of the range are dragged.

use crate::preview::transport::{self, Transport};
use crate::ui::theme::{self, ACCENT, DIM, LINE, TEXT, WELL};
use crate::ui::widgets::ticks;
use egui::{Align2, CursorIcon, Rangef, Rect, Response, Sense, Ui, pos2, remap, vec2};

/// Left of the tracks.
pub const LABEL_WIDTH: f32 = 130.0;
const RANGE_HEIGHT: f32 = 9.0;

/// Between times and the screen.
#[derive(Clone, Copy)]
pub struct Axis {
    pub span: Rangef,
    pub seconds: f32,
}

impl Axis {
    pub fn new(row: Rect, transport: &Transport) -> Self {
        Self {
            span: Rangef::new(row.left() + LABEL_WIDTH, row.right() - 12.0),
            seconds: transport::seconds(transport.length()),
        }
    }

    pub fn x(self, seconds: f32) -> f32 {
        remap(seconds, 0.0..=self.seconds, self.span)
    }

    pub fn time(self, x: f32) -> f32 {
        remap(x, self.span, 0.0..=self.seconds)
    }

    /// The step under the pointer, while that is down on a widget.
    fn pressed(self, response: &Response) -> Option<u32> {
        response.interact_pointer_pos().map(|pointer| transport::steps(self.time(pointer.x)))
    }

    /// Pressing a widget pauses, and puts the playhead there.
    pub fn scrub(self, response: &Response, transport: &mut Transport) {
        if let Some(step) = self.pressed(response) {
            transport.is_playing = false;
            transport.seek(step);
        }
    }
}

pub fn show(ui: &mut Ui, transport: &mut Transport) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let axis = Axis::new(row, transport);
    let scale = Rect::from_x_y_ranges(axis.span, row.top() + RANGE_HEIGHT..=row.bottom());
    axis.scrub(
        &ui.interact(scale.expand2(vec2(8.0, 0.0)), ui.scope_id().with("ruler"), Sense::drag())
            .accessible_name("Ruler"),
        transport,
    );

    let painter = ui.painter();
    painter.rect_filled(scale, 2, WELL);
    for (seconds, text) in ticks(0.0, axis.seconds, 56.0 * axis.seconds / axis.span.span()) {
        painter.vline(axis.x(seconds), scale.y_range(), (1.0, LINE));
        painter.with_clip_rect(scale).text(
            pos2(axis.x(seconds) + 4.0, scale.center().y),
            Align2::LEFT_CENTER,
            text,
            theme::small(),
            DIM,
        );
    }

    let mut ends = <[u32; 2]>::from(transport.range().into_inner());
    let [left, right] = ends.map(|end| axis.x(transport::seconds(end)));
    let color = if transport.is_looping { ACCENT } else { DIM };
    let y = row.top() + RANGE_HEIGHT / 2.0;
    painter.hline(left..=right, y, (3.0, color.gamma_multiply(0.45)));
    for (index, (x, name)) in [(left, "Start of the range"), (right, "End of the range")].into_iter().enumerate() {
        let grip = ui.interact(
            Rect::from_center_size(pos2(x, y), vec2(14.0, RANGE_HEIGHT + 2.0)),
            ui.scope_id().with(name),
            Sense::drag(),
        );
        let grip = grip.accessible_name(name).on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        painter.circle_filled(pos2(x, y), 4.0, color);
        ends[index] = axis.pressed(&grip).unwrap_or(ends[index]);
    }
    transport.set_range(ends[0], ends[1]);
    painter.vline(axis.x(transport::seconds(transport.step())), scale.y_range(), (2.0, TEXT));
}
