//! What the viewport shows, and what is exported.

use super::support::png;
use super::window::Window;
use egui::{Key, Modifiers, Vec2};
use image::AnimationDecoder;

/// A red dot at the left, and four green ones on top of one another at the right. The green ones come from the red.
const DOTS: &str = r#"(version: 2, systems: [
    (
        name: "red",
        capacity: 1,
        emitters: [(pulses: [(count: 3)])],
        birth: [point((-1, 0)), color((1, 0, 0)), lifetime(3)],
        sub_emitters: [(on: birth, system: "green", count: 4)],
    ),
    (name: "green", birth: [point((2, 0)), color((0, 1, 0)), lifetime(3)]),
])"#;

impl Window {
    /// The colour at a point of the xy plane.
    fn color_at(&mut self, x: f32, y: f32) -> [u8; 4] {
        let (rect, orbit) = (self.find("Viewport"), self.workspace().orbit);
        let at = rect.center() + Vec2::new(x - orbit.target[0], orbit.target[1] - y) * rect.height() / orbit.height();
        self.picture().get_pixel(at.x as u32, at.y as u32).0
    }

    fn shows_dots(&mut self) -> [bool; 2] {
        [self.color_at(-1.0, 0.0)[0] > 150, self.color_at(1.0, 0.0)[1] > 150]
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn solo_and_hide_change_only_the_picture_on_either_back_end() {
    let mut window = Window::with(DOTS);
    assert!(window.workspace().orbit.is_flat);
    for back_end in ["CPU", "GPU"] {
        window.click(back_end);
        window.pause_at(20);
        assert_eq!(window.workspace().player.shown().unwrap().setup.is_on_gpu, back_end == "GPU");
        assert_eq!(window.shows_dots(), [true, true]);
        for (button, shown) in [("Solo green", [false, true]), ("Hide green", [true, false])] {
            window.click(button);
            window.pause_at(10);
            assert_eq!(window.shows_dots(), shown, "{button} on the {back_end}");
            window.click(button);
        }
        assert!(window.has("2 dropped") && window.workspace().notice.is_none());
    }
    assert_eq!(window.text(), DOTS);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn overdraw_counts_the_layers_and_a_backdrop_lies_behind() {
    let mut window = Window::with(DOTS);
    window.click("Overdraw");
    // The corner of a quad is drawn, however clear it is.
    assert_eq!(
        [window.color_at(-1.45, 0.45), window.color_at(1.0, 0.0), window.color_at(0.0, 0.0)],
        [[32, 8, 2, 255], [128, 32, 8, 255], [0, 0, 0, 255]]
    );
    window.click("Overdraw");

    window.disk.write("sky.png", png([0, 0, 255, 255]));
    window.disk.choose("sky.png");
    window.click("Scene");
    window.click("Backdrop image…");
    for camera in ["2D", "3D"] {
        window.click(camera);
        assert!(window.color_at(0.0, 0.0)[2] > 150 && window.shows_dots() == [true, true], "{camera}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sheet_and_a_gif_are_exported_from_the_range() {
    let mut window = Window::with(DOTS);
    window.workspace().player.transport.set_range(12, 36);
    window.disk.choose("dots");
    window.press(Modifiers::COMMAND, Key::E);
    window.fill("Frames", "4");
    window.fill("Frame height", "128");
    window.click("Export");
    let sheet = image::open(window.disk.path("dots.png")).unwrap().into_rgba8();
    assert_eq!((sheet.dimensions(), sheet.get_pixel(130, 66).0), ((520, 264), [0; 4]));
    assert!(sheet.pixels().any(|pixel| pixel[0] > 150 && pixel[3] > 240));
    assert!(window.disk.read("dots.sheet.json").contains(r#""duration": 100"#));

    window.disk.choose("dots.gif");
    window.press(Modifiers::COMMAND, Key::E);
    window.click("GIF");
    window.click("Export");
    let gif =
        image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(window.disk.path("dots.gif")).unwrap()));
    let frames = gif.unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.len() == 10 && frames[9].buffer().pixels().any(|pixel| pixel[1] > 150));
}
