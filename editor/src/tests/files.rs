//! Opening and saving, and not losing work.

use super::support::{Disk, SPARKS, Session, png};
use crate::export::Product;
use crate::project::presets::PRESETS;
use crate::workspace::command::Command;
use motes::file::EffectFile;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn edited() -> Session {
    let mut session = Session::with(SPARKS);
    session.set("systems[0].update[0].drag", 3.0);
    session
}

impl Session {
    fn save_as(&mut self, name: &str) {
        self.disk.choose(name);
        self.run(Command::SaveAs);
        self.settle();
    }

    fn files(&self, folder: &str) -> Vec<String> {
        let entries =
            self.disk.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        std::collections::BTreeSet::from_iter(entries).into_iter().collect()
    }
}

#[test]
fn a_save_changes_only_what_was_edited() {
    let text = format!("\u{feff}{}", SPARKS.replace('\n', "\r\n"));
    let mut session = Session::with(&text);
    session.set("systems[0].update[0].drag", 3.0);
    session.run(Command::Save);
    assert_eq!(session.disk.read("effect.ron"), text.replace("drag(2)", "drag(3)"));
    assert!(!session.project.is_unsaved());
    assert_eq!(session.files(""), ["effect.ron"]);
}

#[test]
fn a_save_that_fails_leaves_the_file_and_the_work() {
    let mut session = edited();
    session.set("systems[0].material.texture", "textures/bolt.png");
    session.disk.write("textures", "a file, where the folder should be");
    session.run(Command::Save);
    assert!(session.notice().starts_with("cannot write"), "{}", session.notice());
    assert_eq!(session.disk.read("effect.ron"), SPARKS);
    assert!(session.project.is_unsaved());
    assert_eq!(session.files(""), ["effect.ron", "textures"]);
}

#[cfg(unix)]
#[test]
fn a_save_follows_a_link_and_respects_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut session = edited();
    symlink("effect.ron", session.disk.path("link.ron")).unwrap();
    session.save_as("link.ron");
    assert!(session.disk.path("link.ron").is_symlink() && session.disk.read("effect.ron").contains("drag(3)"));

    std::fs::set_permissions(session.disk.path("effect.ron"), PermissionsExt::from_mode(0o444)).unwrap();
    session.run(Command::Undo);
    session.run(Command::Save);
    assert!(session.notice().ends_with("it is read-only") && session.project.is_unsaved());
}

#[test]
fn every_preset_is_saved_as_a_file_that_a_game_can_load() {
    let mut session = Session::with(SPARKS);
    for (index, preset) in PRESETS.iter().enumerate() {
        session.run(Command::Preset(index));
        session.disk.choose(preset.name);
        session.run(Command::Save);
        session.update(0.0);
        let path = session.disk.path(&format!("{}.ron", preset.name));
        assert_eq!(EffectFile::load(path).unwrap().document().text(), preset.text);
    }
}

#[test]
fn an_image_from_elsewhere_is_copied_and_replaces_no_other() {
    let disk = Disk::new();
    disk.write("fx/effect.ron", SPARKS);
    disk.write("fx/dot.png", png(BLUE));
    disk.write("desk/dot.png", png(RED));
    let mut session = Session::on(&disk);
    session.drop_files(&["fx/effect.ron"]);
    session.drop_files(&["desk/dot.png"]);
    assert!(session.text().contains(r#"texture: "dot-2.png""#));
    session.run(Command::Save);
    assert_eq!(std::fs::read(disk.path("fx/dot-2.png")).unwrap(), png(RED));

    disk.write("other/dot-2.png", png(BLUE));
    session.save_as("other/copy.ron");
    assert!(session.notice().contains("another file of that name"), "{}", session.notice());
    assert_eq!(session.files("other"), ["dot-2.png"]);
}

#[test]
fn an_image_in_the_assets_stays_where_it_is_until_the_effect_moves() {
    let disk = Disk::new();
    disk.write("assets/fx/fire/effect.ron", SPARKS);
    disk.write("assets/fx/art/dot.png", png(RED));
    let mut session = Session::on(&disk);
    session.drop_files(&["assets/fx/fire/effect.ron"]);
    session.drop_files(&["assets/fx/art/dot.png"]);
    assert!(session.text().contains(r#""../art/dot.png""#) && session.error.is_none(), "{:?}", session.error);
    session.save_as("away/effect.ron");
    assert_eq!(session.files("away"), ["dot.png", "effect.ron"]);
    EffectFile::load(disk.path("away/effect.ron")).unwrap();
}

#[test]
fn an_import_opens_as_a_new_effect_and_shows_what_it_lost() {
    let pex = r#"<particleEmitterConfig><maxParticles value="50"/><particleLifeSpan value="1"/>
        <texture name="dot.png"/><startParticleSize value="9"/><glitter value="1"/></particleEmitterConfig>"#;
    let mut session = Session::with(SPARKS);
    session.disk.write("old/puff.pex", pex);
    session.disk.write("old/dot.png", png(RED));
    session.drop_files(&["old/puff.pex"]);
    assert_eq!((&*session.project.name, &session.project.path, &session.error), ("puff.ron", &None, &None));
    assert!(session.import_warnings.iter().any(|warning| warning.to_string().contains("glitter")));
    session.save_as("new/puff.ron");
    assert_eq!(session.files("new"), ["dot.png", "puff.ron"]);
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_open_one_and_one_with_a_bad_value_opens() {
    let mut session = Session::with(SPARKS);
    session.disk.write("cut.ron", &SPARKS[..200]);
    session.drop_files(&["cut.ron"]);
    assert!(session.notice().contains("cut.ron, line "), "{}", session.notice());
    assert_eq!(session.text(), SPARKS);

    session.disk.write("wrong.ron", SPARKS.replace("drag(2)", "drag(-2)"));
    session.drop_files(&["wrong.ron"]);
    assert_eq!(session.error.as_ref().unwrap().field(), Some("systems[0].update[0]"));
    session.set("systems[0].update[0].drag", 1.0);
    session.settle();
    assert!(session.error.is_none() && session.player.effect().is_some());
}

#[test]
fn an_outside_change_is_read_and_can_be_undone() {
    let mut session = Session::with(SPARKS);
    session.disk.write("effect.ron", "(version: 1, sys");
    session.update(1.0);
    assert!(session.conflict.is_some() && session.text() == SPARKS);
    session.disk.write("effect.ron", SPARKS.replace("100", "200"));
    session.update(1.0);
    assert!(session.conflict.is_none() && session.text().contains("200") && !session.project.is_unsaved());
    session.run(Command::Undo);
    assert!(session.text() == SPARKS && session.project.is_unsaved());

    session.run(Command::Redo);
    std::fs::remove_file(session.disk.path("effect.ron")).unwrap();
    session.update(1.0);
    assert!(session.project.is_unsaved());
}

#[test]
fn an_outside_change_is_never_saved_over_unasked() {
    let mut session = edited();
    let theirs = SPARKS.replace("100", "200");
    session.disk.write("effect.ron", &theirs);
    session.run(Command::Save);
    assert_eq!((session.disk.read("effect.ron"), session.conflict.clone()), (theirs.clone(), Some(theirs)));
    session.update(1.0);
    assert!(session.text().contains("drag(3)"));
    session.keep_mine();
    session.run(Command::Save);
    assert_eq!(session.disk.read("effect.ron"), session.text());
}

#[test]
fn a_changed_image_is_read_again() {
    let mut session = Session::with(SPARKS);
    session.disk.write("dot.png", png(RED));
    session.drop_files(&["dot.png"]);
    session.update(1.0);
    session.disk.write("dot.png", "not an image");
    session.update(1.0);
    assert_eq!(session.error.as_ref().unwrap().field(), Some("systems[0].material.texture"));
}

#[test]
fn leaving_waits_for_an_answer_about_unsaved_work() {
    let mut session = edited();
    session.run(Command::New);
    assert!(session.leaving.is_some() && session.text().contains("drag(3)"));
    session.run(Command::Quit);
    assert!(!session.has_quit);
    session.run(Command::Save);
    assert!(session.has_quit && session.disk.read("effect.ron").contains("drag(3)"));
}

#[test]
fn work_is_recovered_after_a_crash_but_not_taken_from_a_running_editor() {
    let mut first = edited();
    let disk = first.disk.clone();
    first.project.hold("dot.png", &png(RED));
    first.set("systems[0].material.texture", "dot.png");
    (0..60).for_each(|_| first.update(1.0 / 60.0));
    assert!(Session::on(&disk).recovered.is_empty());
    let text = first.text();
    drop(first);

    let mut second = Session::on(&disk);
    second.restore();
    second.settle();
    assert_eq!((second.text(), second.project.is_unsaved(), &second.error), (text.clone(), true, &None));
    second.run(Command::Save);
    second.update(1.0);
    assert_eq!(disk.read("effect.ron"), text);
    assert!(second.files("recovery").is_empty());
}

#[test]
fn rust_is_exported_as_the_library_writes_it_and_never_over_the_effect() {
    let mut session = Session::with(SPARKS);
    session.export_settings.product = Product::Rust;
    session.disk.choose("sparks.rs");
    session.ask_where_to_export();
    session.settle();
    let (_, expected) = EffectFile::from_bytes(SPARKS.as_bytes()).unwrap().export("sparks.rs").unwrap().remove(0);
    assert_eq!(session.disk.read("sparks.rs").into_bytes(), expected);

    session.disk.choose("effect.ron");
    session.ask_where_to_export();
    session.settle();
    assert!(session.notice().contains("the effect reads a file of that name"), "{}", session.notice());
}

#[test]
fn an_export_replaces_no_file_that_the_user_was_not_asked_about() {
    let mut session = Session::with(SPARKS);
    session.set("systems[0].material.texture", "textures/bolt.png");
    session.disk.write("fire.png", "the artist's own");
    session.export_settings.product = Product::Rust;
    session.disk.choose("fire.rs");
    session.ask_where_to_export();
    session.settle();
    assert!(session.notice().contains("fire.png was not written"), "{}", session.notice());
    assert_eq!(session.files(""), ["effect.ron", "fire.png"]);
}

#[test]
fn a_missing_image_that_was_dropped_is_saved_where_the_effect_names_it() {
    let disk = Disk::new();
    disk.write(
        "assets/fx/effect.ron",
        SPARKS.replace("size(0.2)]", r#"size(0.2)], material: (texture: "../art/dot.png")"#),
    );
    disk.write("desk/dot.png", png(RED));
    let mut session = Session::on(&disk);
    session.drop_files(&["assets/fx/effect.ron"]);
    session.drop_files(&["desk/dot.png"]);
    session.set("systems[0].capacity", 9u32);
    session.run(Command::Save);
    assert_eq!(std::fs::read(disk.path("assets/art/dot.png")).unwrap(), png(RED));

    disk.write("assets/art/dot.png", png(BLUE));
    session.run(Command::Undo);
    assert_eq!(session.project.read_asset("../art/dot.png"), Some(png(BLUE)));
}

#[test]
fn a_save_is_refused_under_the_other_syntax_or_after_its_dialog_was_given_up() {
    let mut session = edited();
    session.save_as("copy.json");
    assert!(session.notice().starts_with("this effect is RON"));
    session.disk.choose("copy.ron");
    session.run(Command::SaveAs);
    session.asking = None;
    session.settle();
    assert_eq!(session.files(""), ["effect.ron"]);
}

#[test]
fn a_godot_scene_finds_its_images_from_its_project() {
    let scene = r#"[gd_scene format=3]
[ext_resource type="Texture2D" path="res://art/dot.png" id="1"]
[node name="Puff" type="CPUParticles2D"]
texture = ExtResource("1")
"#;
    let mut session = Session::with(SPARKS);
    session.disk.write("game/project.godot", "");
    session.disk.write("game/art/dot.png", png(RED));
    session.disk.write("game/fx/puff.tscn", scene);
    session.drop_files(&["game/fx/puff.tscn"]);
    assert_eq!((&session.error, &session.import_warnings, session.project.held().len()), (&None, &Vec::new(), 1));
    assert_eq!(session.player.effect().unwrap().system_names(), ["Puff"]);
}
