//! The preview's time.

use super::support::{SPARKS, Session, bits};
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
        let mut session = Session::with(SPARKS);
        session.run(Command::Preset(index));
        session.player.transport.is_playing = false;
        session.player.setup.seed = 7;
        let motion = Motion::along(Route::ALL[1 + index % 4]);
        session.player.setup.motion = motion;
        session.settle();
        assert_eq!((&session.error, &session.warnings), (&None, &Vec::new()), "{}", preset.name);

        // It is played as a game would play it, with the file's own prewarm.
        let file = session.project.load(session.project.document(), &session.format.registry).unwrap();
        let mut effect = file.spawner().seed(7).at(motion.pose(0.0)).spawn().unwrap();
        let mut played = vec![bits(&effect)];
        for step in 1..=70 {
            effect.move_to(motion.pose(transport::seconds(step))).unwrap();
            effect.step(STEP).unwrap();
            played.push(if [1, 29, 30, 47, 70].contains(&step) { bits(&effect) } else { Vec::new() });
        }
        assert!(played[47].len() > 20, "{} shows nothing", preset.name);
        for step in [47, 29, 70, 0, 30, 1, 47] {
            session.seek(step);
            assert!(session.bits() == played[step as usize], "{} differs at step {step}", preset.name);
        }
    }
}

#[test]
fn an_edit_keeps_the_moment_and_the_seed() {
    let mut edited = Session::with(SPARKS);
    let mut fresh = Session::with(&SPARKS.replace("drag(2)", "drag(5)"));
    for session in [&mut edited, &mut fresh] {
        session.player.setup.seed = 3;
        session.seek(80);
    }
    assert!(edited.bits() != fresh.bits());
    edited.set("systems[0].update[0].drag", 5.0);
    edited.settle();
    assert!(edited.bits() == fresh.bits());
}

#[test]
fn a_bad_value_keeps_the_last_good_preview_and_names_its_field() {
    let mut session = Session::with(SPARKS);
    session.apply(Edit::Switch("systems[0].birth[0]".into(), false));
    session.seek(40);
    let good = session.bits();
    session.set("systems[0].birth[1].spray.angle", 999.0);
    session.seek(10);
    session.seek(40);
    assert_eq!(session.error.as_ref().unwrap().field(), Some("systems[0].birth[1]"));
    assert!(session.bits() == good);
    session.run(Command::Undo);
    session.settle();
    assert_eq!(session.error, None);
}

#[test]
fn with_no_time_to_spare_each_frame_takes_one_step() {
    let session = Session::with(&SPARKS.replace("version: 1", "version: 2, prewarm: 1"));
    let mut playback = Playback::new(session.player.source().unwrap().clone(), session.player.setup, None).unwrap();
    let frames = (1..).find(|_| playback.seek(50, Budget::milliseconds(0)).unwrap());
    assert_eq!(frames, Some(30 + 50));
}

#[test]
fn the_playhead_loops_its_range_and_slows_down() {
    let mut session = Session::with(SPARKS);
    session.player.transport.set_range(20, 30);
    session.run(Command::Play);
    let steps = Vec::from_iter((0..30).map(|_| {
        session.update(STEP * 1.001);
        session.settle();
        session.player.transport.step()
    }));
    assert_eq!(steps[..13], [20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 20, 21]);

    session.seek(25);
    session.player.transport.speed = 0.25;
    let at_step = session.bits();
    session.update(STEP);
    assert!(session.player.transport.step() == 25 && session.bits() == at_step);
    assert!(bits(session.player.effect().unwrap()) != at_step, "the picture moves between steps");
}

#[test]
fn a_link_gives_the_same_particles_and_a_damaged_one_is_refused() {
    let mut sender = Session::with(SPARKS);
    sender.disk.write("red.png", super::support::png([255, 0, 0, 255]));
    sender.drop_files(&["red.png"]);
    sender.player.setup.seed = 99;
    sender.player.setup.motion = Motion::along(Route::Circle);
    sender.seek(77);
    let text = link::write(&sender.format, &sender.project, sender.moment()).unwrap();

    let mut receiver = Session::with(SPARKS);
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
    let session = Session::with(&SPARKS.replace("version: 1", "version: 2, prewarm: 100"));
    let file = session.project.load(session.project.document(), &session.format.registry).unwrap();
    assert!(session.bits() == bits(&file.spawner().seed(0).spawn().unwrap()));
}

#[test]
fn a_parameter_is_tried_without_changing_the_file() {
    let text = r#"(version: 2, parameters: [number(name: "a", default: 1, min: 0, max: 4)],
        systems: [(emitters: [(rate: 20, throttle: param("a"))])])"#;
    let mut session = Session::with(text);
    for (tried, alive) in [(Some(3.0), 30), (None, 10)] {
        session.try_value("a".into(), tried);
        session.seek(30);
        assert_eq!((session.player.effect().unwrap().counters().alive, &*session.text()), (alive, text));
    }
}
