//! The preview's time.

use super::support::{Headless, SPARKS, bits};
use crate::edit::edit::Edit;
use crate::preview::budget::Budget;
use crate::preview::motion::{Motion, Route};
use crate::preview::playback::Playback;
use crate::preview::transport::{self, STEP};
use crate::project::link;
use crate::project::presets::PRESETS;
use crate::workspace::command::Command;

#[test]
fn seeking_either_way_equals_playing_bit_for_bit() {
    for (index, preset) in PRESETS.iter().enumerate() {
        let mut editor = Headless::with(SPARKS);
        editor.run(Command::Preset(index));
        editor.player.transport.is_playing = false;
        editor.player.setup.seed = 7;
        let motion = Motion::along(Route::ALL[1 + index % 4]);
        editor.player.setup.motion = motion;
        editor.settle();
        assert_eq!((&editor.error, &editor.warnings), (&None, &Vec::new()), "{}", preset.name);

        // It is played as a game would play it, with the file's own prewarm.
        let file = editor.project.load(editor.project.document(), &editor.format.registry).unwrap();
        let mut effect = file.spawner().seed(7).at(motion.pose(0.0)).spawn().unwrap();
        let mut played = vec![bits(&effect)];
        for step in 1..=70 {
            effect.move_to(motion.pose(transport::seconds(step))).unwrap();
            effect.step(STEP).unwrap();
            played.push(if [1, 29, 30, 47, 70].contains(&step) { bits(&effect) } else { Vec::new() });
        }
        assert!(played[47].len() > 20, "{} shows nothing", preset.name);
        for step in [47, 29, 70, 0, 30, 1, 47] {
            editor.seek(step);
            assert!(editor.bits() == played[step as usize], "{} differs at step {step}", preset.name);
        }
    }
}

#[test]
fn an_edit_keeps_the_moment_and_the_seed() {
    let mut edited = Headless::with(SPARKS);
    let mut fresh = Headless::with(&SPARKS.replace("drag(2)", "drag(5)"));
    for editor in [&mut edited, &mut fresh] {
        editor.player.setup.seed = 3;
        editor.seek(80);
    }
    assert!(edited.bits() != fresh.bits());
    edited.set("systems[0].update[0].drag", 5.0);
    edited.settle();
    assert!(edited.bits() == fresh.bits());
}

#[test]
fn a_bad_value_keeps_the_last_good_preview_and_names_its_field() {
    let mut editor = Headless::with(SPARKS);
    editor.apply(Edit::Switch("systems[0].birth[0]".into(), false));
    editor.seek(40);
    let good = editor.bits();
    editor.set("systems[0].birth[1].spray.angle", 999.0);
    editor.seek(10);
    editor.seek(40);
    assert_eq!(editor.error.as_ref().unwrap().field(), Some("systems[0].birth[1]"));
    assert!(editor.bits() == good);
    editor.run(Command::Undo);
    editor.settle();
    assert_eq!(editor.error, None);
}

#[test]
fn with_no_time_to_spare_each_frame_takes_one_step() {
    let editor = Headless::with(&SPARKS.replace("version: 1", "version: 2, prewarm: 1"));
    let mut playback = Playback::new(editor.player.source().unwrap().clone(), editor.player.setup, None).unwrap();
    let frames = (1..).find(|_| playback.seek(50, Budget::milliseconds(0)).unwrap());
    assert_eq!(frames, Some(30 + 50));
}

#[test]
fn the_playhead_loops_its_range_and_slows_down() {
    let mut editor = Headless::with(SPARKS);
    editor.player.transport.set_range(20, 30);
    editor.run(Command::Play);
    let steps = Vec::from_iter((0..30).map(|_| {
        editor.update(STEP * 1.001);
        editor.settle();
        editor.player.transport.step()
    }));
    assert_eq!(steps[..13], [20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 20, 21]);

    editor.seek(25);
    editor.player.transport.speed = 0.25;
    let at_step = editor.bits();
    editor.update(STEP);
    assert!(editor.player.transport.step() == 25 && editor.bits() == at_step);
    assert!(bits(editor.player.effect().unwrap()) != at_step, "the picture moves between steps");
}

#[test]
fn a_link_gives_the_same_particles_and_a_damaged_one_is_refused() {
    let mut sender = Headless::with(SPARKS);
    sender.disk.write("red.png", super::support::png([255, 0, 0, 255]));
    sender.drop_files(&["red.png"]);
    sender.player.setup.seed = 99;
    sender.player.setup.motion = Motion::along(Route::Circle);
    sender.seek(77);
    let text = link::write(&sender.format, &sender.project, sender.moment()).unwrap();

    let mut receiver = Headless::with(SPARKS);
    receiver.open_link(&text);
    receiver.settle();
    assert_eq!((receiver.text(), receiver.moment(), &receiver.error), (sender.text(), sender.moment(), &None));
    assert!(receiver.bits() == sender.bits());
    for length in [0, 1, text.len() / 2, text.len() - 4] {
        assert!(link::read(&text[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_long_prewarm_takes_the_steps_that_the_library_takes() {
    let editor = Headless::with(&SPARKS.replace("version: 1", "version: 2, prewarm: 100"));
    let file = editor.project.load(editor.project.document(), &editor.format.registry).unwrap();
    assert!(editor.bits() == bits(&file.spawner().seed(0).spawn().unwrap()));
}

#[test]
fn a_parameter_is_tried_without_changing_the_file() {
    let text = r#"(version: 2, parameters: [number(name: "a", default: 1, min: 0, max: 4)],
        systems: [(emitters: [(rate: 20, throttle: param("a"))])])"#;
    let mut editor = Headless::with(text);
    for (value, alive) in [(Some(3.0), 30), (None, 10)] {
        editor.try_value("a".into(), value);
        editor.seek(30);
        assert_eq!((editor.player.effect().unwrap().counters().alive, &*editor.text()), (alive, text));
    }
}
