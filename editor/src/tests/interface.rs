use super::support::Disk;
use super::window::Window;
use crate::workspace::command::Command;
#[test]
#[ignore = "needs a graphics adapter"]
fn look() {
    let mut window = Window::new(Default::default(), &Disk::new());
    window.pause_at(100);
    window.click("systems flames");
    window.click("birth Disc");
    window.save_picture("a");
    window.click("update color over life");
    window.click("stop 2");
    window.save_picture("b");
    window.workspace().run(Command::Preset(3));
    window.settle();
    window.pause_at(140);
    window.click("Add to systems update");
    window.save_picture("c");
}
