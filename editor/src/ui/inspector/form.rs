//! Rows, sections and cards for any described value.

use super::picker::{add_button, choice_button};
use super::{entry, help};
use crate::edit::edit::Edit;
use crate::edit::format::Node;
use crate::edit::parameter::Declared;
use crate::edit::{initial, path, spelling};
use crate::ui::action::Action;
use crate::ui::controls::control::{Control, is_leaf};
use crate::ui::theme::{ACCENT, CARD, DIM, ERROR, PANEL, ROW_HEIGHT, TEXT};
use crate::ui::widgets::{at_right, column, icon};
use crate::workspace::workspace::Workspace;
use egui::collapsing_header::CollapsingState;
use egui::{Button, Color32, Frame, Label, Margin, Popup, Response, RichText, Sense, Stroke, Ui, UiBuilder};
use motes::piece::{Data, Kind, Shape};

/// From the left of the panel to the controls.
const LABEL_WIDTH: f32 = 158.0;
/// A record with more fields than this shows only its first few and those that are set, until the rest are asked for.
const FEW_FIELDS: usize = 6;
const FIRST_FIELDS: usize = 3;
/// A longer list starts closed.
const LONG_LIST: usize = 24;

pub struct Form<'a> {
    pub workspace: &'a Workspace,
    pub declared: &'a [Declared],
    pub actions: &'a mut Vec<Action>,
    pub revealed: Option<String>,
    /// The path of what the error is about.
    pub wrong: Option<String>,
    pub open_curve: Option<&'a str>,
}

impl<'a> Form<'a> {
    /// The rows first, and then the sections. `holder` is the path of the record.
    pub fn fields(&mut self, ui: &mut Ui, holder: &str, fields: Vec<Node<'a>>) {
        let id = egui::Id::unique(("shows all fields", holder));
        let mut shows_all = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let is_rare = |index: usize, node: &Node<'_>| {
            let is_structure = is_section(node) && (*node.data != Data::Null || !holder.contains('.'));
            fields.len() > FEW_FIELDS
                && index >= FIRST_FIELDS
                && !node.is_given
                && !is_structure
                && node.field.default.is_some()
        };
        let (rare, usual): (Vec<_>, Vec<_>) =
            fields.iter().enumerate().partition(|(index, node)| is_rare(*index, node));
        shows_all |= rare.iter().any(|(_, node)| self.leads_to_revealed(node));
        let shown =
            if shows_all { fields.iter().collect() } else { Vec::from_iter(usual.into_iter().map(|(_, node)| node)) };

        shown.iter().filter(|node| !is_section(node)).for_each(|node| self.node(ui, node));
        if !rare.is_empty() {
            let names = Vec::from_iter(rare.iter().map(|(_, node)| node.field.name.replace('_', " "))).join(", ");
            let text = if shows_all { "Fewer".into() } else { format!("More: {names}") };
            let more = Button::new(RichText::new(text).small().color(DIM)).frame_when_inactive(false).truncate();
            let name = format!("{} of {}", if shows_all { "Less" } else { "More" }, path::spoken(holder));
            shows_all ^= ui.add(more).accessible_name(name).clicked();
            ui.data_mut(|data| data.insert_temp(id, shows_all));
        }
        shown.iter().filter(|node| is_section(node)).for_each(|node| self.node(ui, node));
    }

    fn node(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let builder = UiBuilder::new().scope_id(egui::Id::unique(("field", &node.path)));
        let shown = ui.scope_builder(builder, |ui| match node.kind {
            kind if is_leaf(kind) || (*node.data == Data::Null && !is_section(node)) => self.row(ui, node),
            Kind::Record(_) | Kind::Choice(..) | Kind::Piece(_) if node.is_entry() && is_listed(node) => {
                self.card(ui, node)
            }
            Kind::Choice(..) | Kind::Piece(_) => self.choice(ui, node),
            _ => self.section(ui, node),
        });
        if self.revealed.as_ref() == Some(&node.path) {
            shown.response.scroll_to_me(None);
        }
        if self.wrong.as_ref() == Some(&node.path) {
            ui.painter().rect_stroke(shown.response.rect, 4, Stroke::new(1.0, ERROR), egui::StrokeKind::Inside);
            ui.label(
                RichText::new(self.workspace.error.as_ref().map_or("", |error| error.cause())).small().color(ERROR),
            );
        }
    }

    fn row(&mut self, ui: &mut Ui, node: &Node<'a>) {
        ui.horizontal_top(|ui| {
            self.label(ui, node);
            self.control(ui, node);
        });
    }

    fn label(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let text = path::split_entry(&node.path)
            .map_or_else(|| path::title(node.field.name), |(_, index)| (index + 1).to_string());
        column(ui, label_width(ui), |ui| {
            let label = Label::new(RichText::new(text).color(if node.is_given { TEXT } else { DIM })).truncate();
            ui.add(label.show_tooltip_when_elided(false)).on_hover_ui(|ui| help::field(ui, node.field));
        });
    }

    /// The control of a value with its menu, or a button that gives it one.
    fn control(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let name = path::spoken(&node.path);
        let mut control = Control {
            node,
            workspace: self.workspace,
            declared: self.declared,
            actions: self.actions,
            open_curve: self.open_curve,
        };
        let mut changed = None;
        let width = ui.available_width() - ROW_HEIGHT - 2.0 * ui.spacing().item_spacing.x;
        ui.vertical(|ui| {
            ui.set_width(width);
            if *node.data != Data::Null || matches!(node.kind, Kind::Text | Kind::Grid(_)) {
                changed = control.value(ui, node.kind, node.data, &name);
            } else if ui
                .add(Button::new(RichText::new("Set…").color(DIM)).frame_when_inactive(false))
                .accessible_name(&name)
                .clicked()
            {
                changed = Some(initial::field(node.field));
            }
        });
        let is_removable =
            if node.is_entry() { is_listed(node) } else { node.is_given && node.field.default.is_some() };
        if is_removable || control.has_options() {
            Popup::menu(&icon(ui, "…", &format!("Options of {name}"))).show(|ui| {
                changed = control.options(ui, node.kind, node.data).or(changed.take());
                if is_removable && ui.button(if node.is_entry() { "Remove" } else { "Reset" }).clicked() {
                    control.actions.push(Action::Edit(Edit::Remove(node.path.clone())));
                }
            });
        }
        self.actions.extend(changed.map(|data| Action::Edit(Edit::Set(node.value_path.clone(), data))));
    }

    /// A field that holds one of several names, with the values of that name below it.
    fn choice(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let format = &self.workspace.format;
        ui.horizontal(|ui| {
            self.label(ui, node);
            choice_button(ui, format, node, self.actions);
            if node.is_given && !node.is_entry() && node.field.default.is_some() {
                let reset = at_right(ui, |ui| icon(ui, "⟲", &format!("Reset {}", path::spoken(&node.path))));
                self.actions.extend(reset.clicked().then(|| Action::Edit(Edit::Remove(node.path.clone()))));
            }
        });
        let fields = format.children(node);
        if !fields.is_empty() {
            indented(ui, |ui| self.fields(ui, &node.path, fields));
        }
    }

    /// A piece, an emitter or another entry that has fields.
    fn card(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let format = &self.workspace.format;
        let chosen = format.chosen(node).map(|(description, _)| description);
        let mut fields = format.children(node);
        let only = fields.pop_if(|only| chosen.is_some_and(|it| it.shape == Shape::Wrapped) && is_leaf(only.kind));
        let title = entry::title(node);
        let border =
            if self.workspace.selected == node.path { ACCENT.gamma_multiply(0.7) } else { Color32::TRANSPARENT };
        let fill = if node.path.matches('[').count() > 2 { PANEL } else { CARD };
        let frame = Frame::new()
            .fill(fill)
            .stroke(Stroke::new(1.0, border))
            .corner_radius(4)
            .inner_margin(Margin::symmetric(4, 3));
        let card = ui.scope_builder(UiBuilder::new().sense(Sense::click_and_drag()), |ui| {
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_top(|ui| {
                    let width = if only.is_some() { label_width(ui) } else { ui.available_width() - 2.0 * ROW_HEIGHT };
                    column(ui, width, |ui| {
                        entry::switch(ui, node, &title, self.actions);
                        let label =
                            Label::new(RichText::new(&title).color(if node.is_off { DIM } else { Color32::WHITE }));
                        let label = ui.add(label.truncate().show_tooltip_when_elided(false));
                        chosen.map(|description| label.on_hover_ui(|ui| help::piece(ui, description)));
                    });
                    only.iter().for_each(|only| self.control(ui, only));
                });
                if !node.is_off {
                    self.fields(ui, &node.path, fields);
                }
            });
        });
        self.select_on_press(ui, &card.response, node);
        entry::interact(ui, &card.response, &title, self.workspace, node, self.actions);
    }

    /// A record or a list, which can be closed.
    fn section(&mut self, ui: &mut Ui, node: &Node<'a>) {
        let children = self.workspace.format.children(node);
        let mut state = CollapsingState::load_with_default_open(
            ui.ctx(),
            ui.scope_id().with("open"),
            node.data.items().len() <= LONG_LIST,
        );
        if self.leads_to_revealed(node) {
            state.set_open(true);
        }
        let is_top = !node.path[path::item(&node.path).len()..].trim_start_matches('.').contains(['.', '[']);
        if is_top {
            ui.separator();
        }
        ui.horizontal(|ui| self.section_header(ui, node, &mut state, is_top));
        if state.is_open() && !node.is_off && !children.is_empty() {
            match node.kind {
                Kind::Record(_) if is_top => self.fields(ui, &node.path, children),
                Kind::Record(_) => indented(ui, |ui| self.fields(ui, &node.path, children)),
                _ => children.iter().for_each(|child| self.node(ui, child)),
            }
        }
        state.store(ui.ctx());
    }

    fn section_header(&mut self, ui: &mut Ui, node: &Node<'a>, state: &mut CollapsingState, is_top: bool) {
        let is_set = *node.data != Data::Null;
        let name = path::spoken(&node.path);
        let title = if node.field.name == "value" { "List".into() } else { path::title(node.field.name) };
        let is_empty = !is_set || (spelling::is_list(node.data) && node.data.items().is_empty());
        let color = if is_empty || node.is_off {
            DIM
        } else if is_top {
            ACCENT
        } else {
            TEXT
        };
        let arrow = if state.is_open() && !is_empty { "⏷" } else { "⏵" };
        let header =
            Button::new((RichText::new(arrow).color(DIM).size(10.0), RichText::new(&title).color(color))).frame(false);
        let verb = if state.is_open() { "Close" } else { "Open" };
        let header = ui
            .add(header)
            .accessible_name(format!("{verb} section {name}"))
            .on_hover_ui(|ui| help::field(ui, node.field));
        if header.clicked() {
            state.toggle(ui);
        }
        entry::context_menu(&header, self.workspace, node, self.actions);
        at_right(ui, |ui| {
            if matches!(node.kind, Kind::List(_)) && (is_set || !is_leaf_list(node.kind)) {
                add_button(ui, &self.workspace.format, node, self.actions);
            } else if !is_set && icon(ui, "➕", &format!("Add {name}")).clicked() {
                self.actions.push(Action::Edit(Edit::Set(node.path.clone(), initial::field(node.field))));
                self.actions.push(Action::Reveal(node.path.clone()));
            }
            if node.is_given
                && node.field.default.as_ref().is_some_and(|it| *it == Data::Null || !spelling::is_list(it))
            {
                let remove = icon(ui, "🗑", &format!("Remove {name}"));
                self.actions.extend(remove.clicked().then(|| Action::Edit(Edit::Remove(node.path.clone()))));
                entry::switch(ui, node, &title, self.actions);
            }
        });
    }

    /// Touching any control of a card selects it, which shows its handles. The innermost card is drawn first.
    fn select_on_press(&mut self, ui: &Ui, card: &Response, node: &Node<'_>) {
        let has_inner = self.actions.iter().any(|action| matches!(action, Action::Select(_)));
        if ui.input(|input| input.pointer.any_pressed()) && card.contains_pointer() && !has_inner {
            self.actions.push(Action::Select(node.path.clone()));
        }
    }

    fn leads_to_revealed(&self, node: &Node<'_>) -> bool {
        self.revealed.as_ref().is_some_and(|revealed| path::is_within(revealed, &node.path))
    }
}

fn is_section(node: &Node<'_>) -> bool {
    match node.kind {
        Kind::Record(_) => true,
        Kind::List(_) => *node.data != Data::Null || !is_leaf_list(node.kind),
        _ => false,
    }
}

fn is_leaf_list(kind: &Kind) -> bool {
    matches!(kind, Kind::List(item) if is_leaf(item))
}

/// Whether an entry is in a list, and not in a tuple.
fn is_listed(node: &Node<'_>) -> bool {
    matches!(node.field.kind, Kind::List(_))
}

/// Controls line up, however far their labels are indented.
fn label_width(ui: &Ui) -> f32 {
    (LABEL_WIDTH - (ui.cursor().left() - ui.clip_rect().left())).max(60.0)
}

fn indented(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin { left: 10, ..Margin::ZERO }).show(ui, add);
}
