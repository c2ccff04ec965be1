//! Choosing one of the names of a choice or a piece.

use super::help;
use crate::edit::edit::Edit;
use crate::edit::format::{Format, Node};
use crate::edit::{initial, path, spelling};
use crate::ui::action::Action;
use crate::ui::widgets::icon;
use egui::{Button, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui};
use motes::piece::{Description, Kind};

/// More names than this get a search box.
const FEW_NAMES: usize = 14;

/// Adds an entry to a list.
pub fn add_button(ui: &mut Ui, format: &Format, list: &Node<'_>, actions: &mut Vec<Action>) {
    let Kind::List(kind) = list.kind else { return };
    let button = icon(ui, "➕", &format!("Add to {}", path::label(&list.path)));
    let choices = format.choices(kind);
    let templates = if let Kind::Record(record) = &**kind { initial::templates(&record.name) } else { &[] };
    let name = if !choices.is_empty() {
        pick(&button, choices).map(|choice| Some(choice.name.clone()))
    } else if !templates.is_empty() {
        let names = templates.iter().map(|(name, _)| name);
        let menu = Popup::menu(&button).show(|ui| names.filter(|name| ui.button(path::title(name)).clicked()).last());
        menu.and_then(|menu| menu.inner).map(|name| Some(name.clone()))
    } else {
        button.clicked().then_some(None)
    };
    actions.extend(name.map(|name| Action::Edit(Edit::Add(list.path.clone(), name))));
}

/// Gives a field another name.
pub fn choice_button(ui: &mut Ui, format: &Format, node: &Node<'_>, actions: &mut Vec<Action>) {
    let current = spelling::named(node.data).map_or("", |(name, _)| name);
    let button = Button::new(path::title(current)).right_text("⏷").min_size([128.0, 0.0].into());
    let button = ui.add(button).accessible_name(path::label(&node.path));
    if let Some(choice) = pick(&button, format.choices(node.kind)).filter(|choice| choice.name != current) {
        actions.push(Action::Edit(Edit::Set(node.value_path.clone(), initial::choice(node.kind, choice))));
    }
}

fn pick<'a>(button: &Response, choices: Vec<&'a Description>) -> Option<&'a Description> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(220.0);
    let shown = popup.show(|ui| {
        let mut picked = None;
        let mut choices = choices;
        if choices.len() > FEW_NAMES {
            let id = button.id.with("search");
            let mut wanted: String =
                ui.data(|data| data.get_temp(id)).filter(|_| !button.clicked()).unwrap_or_default();
            let search = ui.add(TextEdit::singleline(&mut wanted).hint_text("Search").desired_width(f32::INFINITY));
            choices = matching(choices, &wanted);
            picked = choices
                .first()
                .copied()
                .filter(|_| search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)));
            if !search.has_focus() && picked.is_none() {
                search.request_focus();
            }
            ui.data_mut(|data| data.insert_temp(id, wanted));
        }
        ScrollArea::vertical().max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
            let mut group = None;
            for choice in choices {
                if let Some(part) = choice.part.as_ref().filter(|&part| group.replace(part) != Some(part)) {
                    ui.label(RichText::new(path::title(part)).small().weak());
                }
                if ui.button(path::title(&choice.name)).on_hover_ui(|ui| help::piece(ui, choice)).clicked() {
                    picked = Some(choice);
                }
            }
        });
        picked.inspect(|_| ui.close())
    });
    shown?.inner
}

/// Those whose names have all the words come first, shortest first. Then come those whose help has them.
fn matching<'a>(mut choices: Vec<&'a Description>, wanted: &str) -> Vec<&'a Description> {
    let wanted = wanted.to_lowercase().replace("colour", "color").replace('_', " ");
    let has_words = |text: &str| wanted.split_whitespace().all(|word| text.to_lowercase().contains(word));
    if !wanted.trim().is_empty() {
        choices.retain(|choice| has_words(&choice.name) || has_words(&choice.doc));
        choices.sort_by_key(|choice| if has_words(&choice.name) { choice.name.len() } else { usize::MAX });
    }
    choices
}
