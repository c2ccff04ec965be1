//! The whole editor on a laptop's screen, worked with a pointer and keys.

use super::support::Disk;
use crate::ui::app::App;
use crate::workspace::workspace::Workspace;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use image::RgbaImage;
use motes::file::Registry;
use motes::piece::Data;

pub struct Window {
    pub harness: Harness<'static, App>,
    pub disk: Disk,
}

impl Window {
    pub fn new(registry: Registry, disk: &Disk) -> Self {
        let builder =
            Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0).with_render_cursor(false).wgpu();
        let harness = builder.build_eframe(|context| {
            let mut app = App::new(context, registry, disk.dialog(), disk.recovery()).unwrap();
            app.workspace.player.transport.is_playing = false;
            app
        });
        Self { harness, disk: disk.clone() }
    }

    /// It has opened `text` from `effect.ron`, and is paused after a second.
    pub fn with(text: &str) -> Self {
        let mut window = Self::new(Registry::new(), &Disk::new());
        window.open(text);
        window
    }

    pub fn open(&mut self, text: &str) {
        self.disk.write("effect.ron", text);
        self.disk.drop_on(&self.harness.state().workspace, &["effect.ron"]);
        self.harness.step();
        self.pause_at(60);
    }

    pub fn workspace(&mut self) -> &mut Workspace {
        &mut self.harness.state_mut().workspace
    }

    pub fn pause_at(&mut self, step: u32) {
        self.workspace().player.transport.is_playing = false;
        self.workspace().player.transport.seek(step);
        self.settle();
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        while self.workspace().is_busy() {
            self.harness.step();
        }
    }

    pub fn text(&mut self) -> String {
        self.workspace().project.document().text().into()
    }

    pub fn get(&mut self, path: &str) -> Data {
        self.workspace().project.document().get(path).unwrap_or_else(|| panic!("nothing is at {path}"))
    }

    pub fn has(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    /// The last widget with this name, which is scrolled into view.
    #[track_caller]
    pub fn find(&mut self, label: &str) -> Rect {
        let last = |window: &Self| window.harness.query_all_by_label(label).last().map(|node| node.rect());
        let Some(rect) = last(self) else {
            self.save_picture("failure");
            panic!("no widget is called {label:?}");
        };
        if rect.bottom() > 715.0 || rect.top() < 60.0 {
            self.harness.query_all_by_label(label).last().unwrap().scroll_to_me();
            self.harness.run_steps(3);
        }
        last(self).unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let rect = self.find(label);
        // The middle of a card is one of its controls.
        self.click_at(if rect.width() > 190.0 { rect.left_top() + Vec2::new(60.0, 10.0) } else { rect.center() });
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.stroke(at, &[], PointerButton::Primary);
    }

    pub fn drag(&mut self, from: Pos2, by: impl Into<Vec2>) {
        let by = by.into();
        self.stroke(from, &[0.4, 0.7, 1.0].map(|part| from + by * part), PointerButton::Primary);
    }

    pub fn stroke(&mut self, from: Pos2, through: &[Pos2], button: PointerButton) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        let moves = through.iter().map(|&at| Event::PointerMoved(at));
        let events = [Event::PointerMoved(from), press(from, true)].into_iter().chain(moves);
        events.chain([press(*through.last().unwrap_or(&from), false)]).for_each(|event| self.harness.event(event));
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types into whatever has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.enter(text);
    }

    /// Adds a piece by searching for it.
    #[track_caller]
    pub fn add(&mut self, list: &str, search: &str) {
        self.click(&format!("Add to systems {list}"));
        self.enter(search);
    }

    pub fn picture(&mut self) -> RgbaImage {
        self.harness.render().unwrap()
    }

    /// Leaves a picture in `target/pictures`, for people to look at.
    pub fn save_picture(&mut self, name: &str) {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/target/pictures");
        std::fs::create_dir_all(folder).unwrap();
        self.picture().save(format!("{folder}/{name}.png")).unwrap();
    }
}
