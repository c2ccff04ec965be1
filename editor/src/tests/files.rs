//! Opening and saving, and not losing work.

use super::support::{Disk, Headless, SPARKS, png};
use crate::export::Product;
use crate::project::presets::PRESETS;
use crate::workspace::command::Command;
use motes::file::EffectFile;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn edited() -> Headless {
    let mut editor = Headless::with(SPARKS);
    editor.set("systems[0].update[0].drag", 3.0);
    editor
}

impl Headless {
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
    let mut editor = Headless::with(&text);
    editor.set("systems[0].update[0].drag", 3.0);
    editor.run(Command::Save);
    assert_eq!(editor.disk.read("effect.ron"), text.replace("drag(2)", "drag(3)"));
    assert!(!editor.project.is_unsaved());
    assert_eq!(editor.files(""), ["effect.ron"]);
}

#[test]
fn a_save_that_fails_leaves_the_file_and_the_work() {
    let mut editor = edited();
    editor.set("systems[0].material.texture", "textures/bolt.png");
    editor.disk.write("textures", "a file, where the folder should be");
    editor.run(Command::Save);
    assert!(editor.notice().starts_with("cannot write"), "{}", editor.notice());
    assert_eq!(editor.disk.read("effect.ron"), SPARKS);
    assert!(editor.project.is_unsaved());
    assert_eq!(editor.files(""), ["effect.ron", "textures"]);
}

#[cfg(unix)]
#[test]
fn a_save_follows_a_link_and_respects_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut editor = edited();
    symlink("effect.ron", editor.disk.path("link.ron")).unwrap();
    editor.save_as("link.ron");
    assert!(editor.disk.path("link.ron").is_symlink() && editor.disk.read("effect.ron").contains("drag(3)"));

    std::fs::set_permissions(editor.disk.path("effect.ron"), PermissionsExt::from_mode(0o444)).unwrap();
    editor.run(Command::Undo);
    editor.run(Command::Save);
    assert!(editor.notice().ends_with("it is read-only") && editor.project.is_unsaved());
}

#[test]
fn every_preset_is_saved_as_a_file_that_a_game_can_load() {
    let mut editor = Headless::with(SPARKS);
    for (index, preset) in PRESETS.iter().enumerate() {
        editor.run(Command::Preset(index));
        editor.disk.choose(preset.name);
        editor.run(Command::Save);
        editor.update(0.0);
        let path = editor.disk.path(&format!("{}.ron", preset.name));
        assert_eq!(EffectFile::load(path).unwrap().document().text(), preset.text);
    }
}

#[test]
fn an_image_from_elsewhere_is_copied_and_replaces_no_other() {
    let disk = Disk::new();
    disk.write("fx/effect.ron", SPARKS);
    disk.write("fx/dot.png", png(BLUE));
    disk.write("desk/dot.png", png(RED));
    let mut editor = Headless::on(&disk);
    editor.drop_files(&["fx/effect.ron"]);
    editor.drop_files(&["desk/dot.png"]);
    assert!(editor.text().contains(r#"texture: "dot-2.png""#));
    editor.run(Command::Save);
    assert_eq!(std::fs::read(disk.path("fx/dot-2.png")).unwrap(), png(RED));

    disk.write("other/dot-2.png", png(BLUE));
    editor.save_as("other/copy.ron");
    assert!(editor.notice().contains("another file of that name"), "{}", editor.notice());
    assert_eq!(editor.files("other"), ["dot-2.png"]);
}

#[test]
fn an_image_in_the_assets_stays_where_it_is_until_the_effect_moves() {
    let disk = Disk::new();
    disk.write("assets/fx/fire/effect.ron", SPARKS);
    disk.write("assets/fx/art/dot.png", png(RED));
    let mut editor = Headless::on(&disk);
    editor.drop_files(&["assets/fx/fire/effect.ron"]);
    editor.drop_files(&["assets/fx/art/dot.png"]);
    assert!(editor.text().contains(r#""../art/dot.png""#) && editor.error.is_none(), "{:?}", editor.error);
    editor.save_as("away/effect.ron");
    assert_eq!(editor.files("away"), ["dot.png", "effect.ron"]);
    EffectFile::load(disk.path("away/effect.ron")).unwrap();
}

#[test]
fn an_import_opens_as_a_new_effect_and_shows_what_it_lost() {
    let pex = r#"<particleEmitterConfig><maxParticles value="50"/><particleLifeSpan value="1"/>
        <texture name="dot.png"/><startParticleSize value="9"/><glitter value="1"/></particleEmitterConfig>"#;
    let mut editor = Headless::with(SPARKS);
    editor.disk.write("old/puff.pex", pex);
    editor.disk.write("old/dot.png", png(RED));
    editor.drop_files(&["old/puff.pex"]);
    assert_eq!((&*editor.project.name, &editor.project.path, &editor.error), ("puff.ron", &None, &None));
    assert!(editor.import_warnings.iter().any(|warning| warning.to_string().contains("glitter")));
    editor.save_as("new/puff.ron");
    assert_eq!(editor.files("new"), ["dot.png", "puff.ron"]);
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_open_one_and_one_with_a_bad_value_opens() {
    let mut editor = Headless::with(SPARKS);
    editor.disk.write("cut.ron", &SPARKS[..200]);
    editor.drop_files(&["cut.ron"]);
    assert!(editor.notice().contains("cut.ron, line "), "{}", editor.notice());
    assert_eq!(editor.text(), SPARKS);

    editor.disk.write("wrong.ron", SPARKS.replace("drag(2)", "drag(-2)"));
    editor.drop_files(&["wrong.ron"]);
    assert_eq!(editor.error.as_ref().unwrap().field(), Some("systems[0].update[0]"));
    editor.set("systems[0].update[0].drag", 1.0);
    editor.settle();
    assert!(editor.error.is_none() && editor.player.effect().is_some());
}

#[test]
fn an_outside_change_is_read_and_can_be_undone() {
    let mut editor = Headless::with(SPARKS);
    editor.disk.write("effect.ron", "(version: 1, sys");
    editor.update(1.0);
    assert!(editor.conflict.is_some() && editor.text() == SPARKS);
    editor.disk.write("effect.ron", SPARKS.replace("100", "200"));
    editor.update(1.0);
    assert!(editor.conflict.is_none() && editor.text().contains("200") && !editor.project.is_unsaved());
    editor.run(Command::Undo);
    assert!(editor.text() == SPARKS && editor.project.is_unsaved());

    editor.run(Command::Redo);
    std::fs::remove_file(editor.disk.path("effect.ron")).unwrap();
    editor.update(1.0);
    assert!(editor.project.is_unsaved());
}

#[test]
fn an_outside_change_is_never_saved_over_unasked() {
    let mut editor = edited();
    let theirs = SPARKS.replace("100", "200");
    editor.disk.write("effect.ron", &theirs);
    editor.run(Command::Save);
    assert_eq!((editor.disk.read("effect.ron"), editor.conflict.clone()), (theirs.clone(), Some(theirs)));
    editor.update(1.0);
    assert!(editor.text().contains("drag(3)"));
    editor.keep_mine();
    editor.run(Command::Save);
    assert_eq!(editor.disk.read("effect.ron"), editor.text());
}

#[test]
fn a_changed_image_is_read_again() {
    let mut editor = Headless::with(SPARKS);
    editor.disk.write("dot.png", png(RED));
    editor.drop_files(&["dot.png"]);
    editor.update(1.0);
    editor.disk.write("dot.png", "not an image");
    editor.update(1.0);
    assert_eq!(editor.error.as_ref().unwrap().field(), Some("systems[0].material.texture"));
}

#[test]
fn leaving_waits_for_an_answer_about_unsaved_work() {
    let mut editor = edited();
    editor.run(Command::New);
    assert!(editor.leaving.is_some() && editor.text().contains("drag(3)"));
    editor.run(Command::Quit);
    assert!(!editor.has_quit);
    editor.run(Command::Save);
    assert!(editor.has_quit && editor.disk.read("effect.ron").contains("drag(3)"));
}

#[test]
fn work_is_recovered_after_a_crash_but_not_taken_from_a_running_editor() {
    let mut first = edited();
    let disk = first.disk.clone();
    first.project.hold("dot.png", &png(RED));
    first.set("systems[0].material.texture", "dot.png");
    (0..60).for_each(|_| first.update(1.0 / 60.0));
    assert!(Headless::on(&disk).recovered.is_empty());
    let text = first.text();
    drop(first);

    let mut second = Headless::on(&disk);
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
    let mut editor = Headless::with(SPARKS);
    editor.export_settings.product = Product::Rust;
    editor.disk.choose("sparks.rs");
    editor.ask_where_to_export();
    editor.settle();
    let (_, expected) = EffectFile::from_bytes(SPARKS.as_bytes()).unwrap().export("sparks.rs").unwrap().remove(0);
    assert_eq!(editor.disk.read("sparks.rs").into_bytes(), expected);

    editor.disk.choose("effect.ron");
    editor.ask_where_to_export();
    editor.settle();
    assert!(editor.notice().contains("the effect reads a file of that name"), "{}", editor.notice());
}

#[test]
fn an_export_replaces_no_file_that_the_user_was_not_asked_about() {
    let mut editor = Headless::with(SPARKS);
    editor.set("systems[0].material.texture", "textures/bolt.png");
    editor.disk.write("fire.png", "the artist's own");
    editor.export_settings.product = Product::Rust;
    editor.disk.choose("fire.rs");
    editor.ask_where_to_export();
    editor.settle();
    assert!(editor.notice().contains("fire.png was not written"), "{}", editor.notice());
    assert_eq!(editor.files(""), ["effect.ron", "fire.png"]);
}

#[test]
fn a_missing_image_that_was_dropped_is_saved_where_the_effect_names_it() {
    let disk = Disk::new();
    disk.write(
        "assets/fx/effect.ron",
        SPARKS.replace("size(0.2)]", r#"size(0.2)], material: (texture: "../art/dot.png")"#),
    );
    disk.write("desk/dot.png", png(RED));
    let mut editor = Headless::on(&disk);
    editor.drop_files(&["assets/fx/effect.ron"]);
    editor.drop_files(&["desk/dot.png"]);
    editor.set("systems[0].capacity", 9u32);
    editor.run(Command::Save);
    assert_eq!(std::fs::read(disk.path("assets/art/dot.png")).unwrap(), png(RED));

    disk.write("assets/art/dot.png", png(BLUE));
    editor.run(Command::Undo);
    assert_eq!(editor.project.read_asset("../art/dot.png"), Some(png(BLUE)));
}

#[test]
fn a_save_is_refused_under_the_other_syntax_or_after_its_dialog_was_given_up() {
    let mut editor = edited();
    editor.save_as("copy.json");
    assert!(editor.notice().starts_with("this effect is RON"));
    editor.disk.choose("copy.ron");
    editor.run(Command::SaveAs);
    editor.asking = None;
    editor.settle();
    assert_eq!(editor.files(""), ["effect.ron"]);
}

#[test]
fn a_godot_scene_finds_its_images_from_its_project() {
    let scene = r#"[gd_scene format=3]
[ext_resource type="Texture2D" path="res://art/dot.png" id="1"]
[node name="Puff" type="CPUParticles2D"]
texture = ExtResource("1")
"#;
    let mut editor = Headless::with(SPARKS);
    editor.disk.write("game/project.godot", "");
    editor.disk.write("game/art/dot.png", png(RED));
    editor.disk.write("game/fx/puff.tscn", scene);
    editor.drop_files(&["game/fx/puff.tscn"]);
    assert_eq!((&editor.error, &editor.import_warnings, editor.project.held().len()), (&None, &Vec::new(), 1));
    assert_eq!(editor.player.effect().unwrap().system_names(), ["Puff"]);
}
