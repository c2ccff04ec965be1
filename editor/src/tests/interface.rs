//! The widgets, worked as a user works them.

use super::support::{Disk, SPARKS};
use super::window::Window;
use crate::edit::edit::Edit;
use crate::edit::format::{Format, Node};
use crate::edit::{initial, path};
use crate::project::project::Project;
use crate::ui::controls::control::is_leaf;
use egui::{Event, Key, Modifiers, PointerButton, ViewportCommand, ViewportEvent, ViewportId, vec2};
use egui_kittest::kittest::NodeT;
use motes::file::{Document, Registry};
use motes::piece::{Data, Kind};
use motes::prelude::*;

const CURVE: &str = "systems[0].update[2].size_over_life";

/// Makes particles bob up and down.
#[affector]
fn bob<P: Has<Vel>, L: Lanes>(
    p: &mut Batch<P, L>,
    /// How long one bob takes.
    #[param(seconds, range(1, 9), default = 2.0)]
    period: f32,
) {
    let gain = p.dt() * period;
    p.get_mut::<Vel>().y += gain;
}

/// An effect in which every optional field is set, and every list has each kind of entry. It need not be valid.
fn everything(format: &Format) -> Document {
    let mut document = Project::blank().document().clone();
    let mut seen = std::collections::BTreeSet::new();
    loop {
        let mut edits = Vec::new();
        for node in format.all(&document) {
            if *node.data == Data::Null && seen.insert(path::label(&node.path)) {
                edits.push(Edit::Set(node.path.clone(), initial::field(node.field)));
            } else if let Kind::List(kind) = node.kind
                && node.path != "systems"
                && seen.insert(format!("entries of {}", node.field.name))
            {
                // The generic pieces of one part of each type stand for the rest.
                let parts = ["size", "velocity", "color", "orientation", "strip"];
                let choices = format
                    .choices(kind)
                    .into_iter()
                    .filter(|it| it.part.as_deref().is_none_or(|part| parts.contains(&part)));
                let mut items = Vec::from_iter(choices.map(|choice| initial::choice(kind, choice)));
                items.extend(items.is_empty().then(|| initial::value(kind, node.field)));
                edits.push(Edit::Set(node.path.clone(), Data::List(items)));
                break;
            }
        }
        if edits.is_empty() {
            return document;
        }
        for edit in edits {
            document = edit.apply(format, &document).map_or(document, |(edited, _)| edited);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_field_has_a_control() {
    let format = Format::new(Registry::new());
    let document = everything(&format);
    let mut window = Window::new(Registry::new(), &Disk::new());
    window.open(document.text());
    let has_control =
        |node: &&Node<'_>| is_leaf(node.kind) || (matches!(node.kind, Kind::Choice(..)) && !node.is_entry());
    let nodes = format.all(&document);
    let fields = Vec::from_iter(nodes.iter().filter(has_control).filter(|node| !node.is_entry()));
    assert!(fields.len() > 300, "{}", fields.len());

    for item in std::collections::BTreeSet::from_iter(fields.iter().map(|node| path::item(&node.path))) {
        window.workspace().selected = item.into();
        for _ in 0..3 {
            window.settle();
            let is_closed = |node: &egui_kittest::Node<'_>| {
                node.accesskit_node()
                    .label()
                    .is_some_and(|it| it.starts_with("More of") || it.starts_with("Open section"))
            };
            window.harness.root().children_recursive().filter(is_closed).for_each(|node| node.click_accesskit());
        }
        let labels =
            Vec::from_iter(window.harness.root().children_recursive().filter_map(|node| node.accesskit_node().label()));
        for field in fields.iter().filter(|node| path::item(&node.path) == item) {
            let name = path::label(&field.path);
            assert!(labels.iter().any(|label| label.starts_with(&name)), "{} has no control", field.path);
        }
        assert!(!labels.iter().any(|label| label.starts_with("Replace")));
    }
    assert_eq!(window.text(), document.text(), "showing a value changes nothing");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_piece_of_the_game_appears_with_its_unit_range_and_help() {
    let mut window = Window::new(Registry::new().update::<Bob>("bob"), &Disk::new());
    window.open(SPARKS);
    window.add("update", "bob");
    window.fill("bob period", "40");
    assert!(window.text().contains("bob(period: 9)") && window.workspace().error.is_none());

    let label = window.find("Period");
    window.harness.hover_at(label.center());
    window.harness.run_steps(50);
    assert!(window.has("How long one bob takes.") && window.has("In seconds. From 1 to 9."));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_drag_is_one_step_and_so_is_a_typed_value() {
    let mut window = Window::with(SPARKS);
    let angle = window.find("spray angle");
    window.drag(angle.center(), [40.0, 0.0]);
    let dragged = window.text();
    assert!(window.get("systems[0].birth[1].spray.angle").as_number() > Some(30.0));
    window.fill("sphere radius", "1,5");
    assert_eq!(window.get("systems[0].birth[0].sphere.radius"), 1.5.into());

    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.text(), dragged);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.text(), SPARKS);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.text(), dragged);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_save_has_the_text_that_is_being_typed() {
    let mut window = Window::with(SPARKS);
    for (label, typed, saved) in
        [("systems name", "flares", r#"name: "flares", //"#), ("systems capacity", "77", "capacity: 77")]
    {
        window.click(label);
        window.harness.event(Event::Text(typed.into()));
        window.press(Modifiers::COMMAND, Key::S);
        assert!(window.disk.read("effect.ron").contains(saved), "{saved}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn entries_are_dragged_switched_copied_and_removed() {
    let mut window = Window::with(SPARKS);
    let names = |window: &mut Window| {
        Vec::from_iter(window.get("systems[0].birth").items().iter().map(|it| it.as_name().unwrap().to_owned()))
            .join(" ")
    };
    let [sphere, spray] =
        ["birth Sphere", "birth Spray"].map(|label| window.find(label).left_top() + vec2(110.0, 10.0));
    window.drag(spray, sphere - spray);
    assert_eq!(names(&mut window), "spray sphere size");
    window.press(Modifiers::COMMAND, Key::D);
    window.press(Modifiers::ALT, Key::ArrowDown);
    window.click("Switch Sphere");
    assert_eq!(names(&mut window), "spray switched_off spray size");
    window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(names(&mut window), "spray spray size");
    window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(window.get("systems").items().len(), 2, "a second Delete does not take the whole system");

    let title = window.find("birth Size").left_top() + vec2(110.0, 10.0);
    window.stroke(title, &[], PointerButton::Secondary);
    window.click("Copy");
    window.click("systems smoke");
    let copied = window.workspace().clipboard.clone();
    window.harness.event(Event::Paste(copied));
    window.settle();
    assert!(window.text().contains("birth: [size(0.2), size(0.1)]"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_value_becomes_a_range_and_a_parameter() {
    let mut window = Window::with(SPARKS);
    window.click("Options of birth size");
    window.click("Random, in a range");
    window.fill("birth size min", "0.3");
    assert!(window.text().contains("size((0.3, 0.3))"), "{}", window.text());
    window.click("Options of update drag");
    window.click("Make it a parameter");
    assert!(
        window.text().contains(r#"drag(param("drag"))"#)
            && window.text().contains(r#"number(name: "drag", default: 2)"#)
    );
    assert!(window.workspace().error.is_none() && window.has("birth Sphere"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_message_of_a_bad_value_leads_to_its_field() {
    let mut window = Window::with(&SPARKS.replace("size(0.2)]", "size(0.2)], material: (erosion: (softness: \"no\"))"));
    assert!(!window.has("Replace erosion softness"));
    window.click("systems[1].material.erosion.softness: expected a number, but found the text \"no\"");
    window.click("Replace erosion softness");
    assert_eq!(window.workspace().error, None);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn keys_of_a_curve_are_selected_dragged_typed_added_and_deleted() {
    let mut window = Window::with(SPARKS);
    window.click("update size over life");
    let [first, second] = ["key 1", "key 2"].map(|label| window.find(label).center());
    window.drag(first + vec2(-12.0, 20.0), second - first + vec2(40.0, -32.0));
    window.fill("key scale", "2");
    assert_eq!(window.get(CURVE), Data::List([0.2, 0.6, 0.0].map(Data::from).into()));

    let second = window.find("key 2").center();
    window.drag(second, [60.0, 0.0]);
    let places = |window: &mut Window| {
        Vec::from_iter(window.get(CURVE).items().iter().map(|key| key.items()[0].as_number().unwrap()))
    };
    let moved = places(&mut window);
    assert!(moved[0] > 0.05 && (moved[1] - moved[0] - 0.5).abs() < 1e-3 && moved[2] == 1.0, "{moved:?}");

    window.click("key 3");
    window.fill("key place", "0.9");
    window.fill("key value", "0.25");
    assert_eq!(window.get(CURVE).items()[2], [0.9, 0.25].into());

    let empty = window.find("graph").center() + vec2(0.0, 30.0);
    window.harness.run_steps(30);
    window.click_at(empty);
    window.click_at(empty);
    assert_eq!(places(&mut window).len(), 4);
    window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(places(&mut window), [moved[0], moved[1], 0.9]);

    let span = |window: &mut Window| window.find("key 2").center().x - window.find("key 1").center().x;
    let before = span(&mut window);
    window.harness.event(Event::Zoom(0.5));
    window.settle();
    assert!((span(&mut window) / before - 0.5).abs() < 0.02);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_gradient_takes_presets_and_colours_brighter_than_white() {
    let mut window = Window::with(SPARKS);
    window.add("update", "colour over life");
    window.click("update color over life");
    window.click("Gradients");
    window.click("Fade in and out");
    window.click("stop 2");
    window.press(Modifiers::COMMAND, Key::A);
    window.click("key value");
    window.fill("Hex", "ff0000");
    window.fill("Intensity", "6");
    assert!(window.text().contains("(0, (6, 0, 0, 0)), (0.15, (6, 0, 0, 1))"), "{}", window.text());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn handles_move_what_they_show() {
    let mut window = Window::with(&SPARKS.replace("(rate: 100)", "(rate: 100, rotation: 90, scale: 2)"));
    window.click("2D");
    window.click("birth Sphere");
    let viewport = window.find("Viewport");
    let points_per_unit = viewport.height() / window.workspace().orbit.height();
    let near = |found: &Data, expected: f64| (found.as_number().unwrap() - expected).abs() < 0.02;

    // The emitter's x is up on the screen, and twice as long.
    let handle = window.find("Handle of sphere radius").center();
    window.drag(handle, [15.0, 0.2 * points_per_unit]);
    assert!(near(&window.get("systems[0].birth[0].sphere.radius"), 0.6), "{}", window.text());
    let handle = window.find("Handle of sphere center").center();
    window.drag(handle, [0.0, -0.4 * points_per_unit]);
    let center = window.get("systems[0].birth[0].sphere.center");
    assert!(center.items().iter().zip([0.2, 0.0, 0.0]).all(|(found, expected)| near(found, expected)), "{center:?}");

    // Forces and solids are in the world's axes.
    for (piece, label, field, y) in [
        ("gravity", "update gravity", "update[0].gravity", -9.81 + 1.2),
        ("collide", "plane point", "update[3].collide.solids[0].plane.point", 0.3),
    ] {
        window.add("update", piece);
        window.workspace().orbit.target = [0.0, if piece == "gravity" { -2.4 } else { 0.0 }, 0.0];
        window.settle();
        let handle = window.find(&format!("Handle of {label}")).center();
        window.drag(handle, [0.0, -0.3 * points_per_unit]);
        let found = window.get(&format!("systems[0].{field}")).items()[1].as_number().unwrap();
        assert!((found - y).abs() < 0.06, "{piece}: {found}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_timeline_scrubs_and_moves_emitters_and_pulses() {
    let mut window =
        Window::with(&SPARKS.replace("(rate: 100)", "(rate: 9, duration: 2, pulses: [(count: 5, time: 0.25)])"));
    window.fill("Length of the timeline", "4");
    let ruler = window.find("Ruler").shrink2(vec2(8.0, 0.0));
    let second = ruler.width() / 4.0;
    window.drag(ruler.center(), [-second, 0.0]);
    window.press(Modifiers::NONE, Key::ArrowRight);
    assert_eq!(window.workspace().player.transport.step(), 61);

    for (label, seconds) in
        [("sparks delay", 0.5), ("sparks duration", -1.0), ("sparks pulse 1", 0.5), ("End of the range", -1.0)]
    {
        let grip = window.find(label).center();
        window.drag(grip, [seconds * second, 0.0]);
    }
    assert!(
        window.text().contains("(rate: 9, duration: 1, pulses: [(count: 5, time: 0.75)], delay: 0.5)"),
        "{}",
        window.text()
    );
    assert_eq!(window.workspace().player.transport.range(), 0..=180);
    window.press(Modifiers::NONE, Key::Space);
    assert!(window.workspace().player.transport.step() > 61);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn closing_asks_about_unsaved_work_and_the_next_start_offers_it() {
    let mut window = Window::with(SPARKS);
    window.fill("sphere radius", "2");
    let close = |window: &mut Window| {
        window.harness.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().events.push(ViewportEvent::Close);
        window.harness.step();
        assert!(
            window.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
        );
        window.settle();
    };
    close(&mut window);
    window.click("Cancel");
    window.harness.run_steps(40);
    let disk = window.disk.clone();
    drop(window);

    let mut window = Window::new(Registry::new(), &disk);
    window.click("Restore");
    window.pause_at(0);
    close(&mut window);
    window.click("Save");
    assert!(window.workspace().has_quit && disk.read("effect.ron").contains("sphere(radius: 2)"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn typed_text_goes_only_where_it_was_typed() {
    let mut window = Window::with(&SPARKS.replace(r#""smoke", birth"#, r#""smoke", emitters: [(rate: 1)], birth"#));
    window.click("systems name");
    window.harness.event(Event::Text("flares".into()));
    let bar = window.find("smoke delay").center();
    window.drag(bar, [30.0, 0.0]);
    assert_eq!([0, 1].map(|it| window.get(&format!("systems[{it}].name"))), ["flares".into(), "smoke".into()]);

    window.press(Modifiers::COMMAND, Key::S);
    window.click("systems flares");
    window.click("systems name");
    window.open(SPARKS);
    window.click("Viewport");
    assert_eq!(window.text(), SPARKS);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_rate_curve_is_edited_as_a_curve_of_seconds() {
    let mut window = Window::with(SPARKS);
    window.click("emitters rate curve");
    window.click("emitters rate curve");
    window.click("Shapes");
    window.click("Bell");
    assert!(window.text().contains("rate_curve: [(0, 0), (0.5, 100), (1, 0)]"), "{}", window.text());
    assert_eq!(window.workspace().error, None);
}
