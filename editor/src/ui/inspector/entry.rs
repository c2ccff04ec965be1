//! What every entry of a list has: a title, a switch, a menu, and dragging.

use crate::edit::edit::Edit;
use crate::edit::format::Node;
use crate::edit::{path, spelling};
use crate::ui::action::Action;
use crate::ui::menu;
use crate::ui::theme::ACCENT;
use crate::workspace::workspace::Workspace;
use egui::{Checkbox, Response, Role, Stroke, Ui, WidgetInfo};
use motes::piece::{Data, Kind};

/// The path of the entry that is being dragged.
struct Dragged(String);

pub fn title(node: &Node<'_>) -> String {
    let number = path::split_entry(&node.path).map_or(0, |(_, index)| index) + 1;
    match (node.kind, node.data.field("name").and_then(Data::as_word)) {
        (Kind::Record(_), Some(name)) => name.into(),
        (Kind::Record(record), None) => format!("{} {number}", path::title(&record.name)),
        _ => path::title(spelling::named(node.data).map_or("unknown", |(name, _)| name)),
    }
}

pub fn switch(ui: &mut Ui, node: &Node<'_>, title: &str, actions: &mut Vec<Action>) {
    let mut is_on = !node.is_off;
    if ui.add(Checkbox::without_text(&mut is_on)).accessible_name(format!("Switch {title}")).changed() {
        actions.push(Action::Edit(Edit::Switch(node.path.clone(), is_on)));
    }
}

pub fn context_menu(response: &Response, workspace: &Workspace, node: &Node<'_>, actions: &mut Vec<Action>) {
    if response.secondary_clicked() {
        actions.push(Action::Select(node.path.clone()));
    }
    response.context_menu(|ui| menu::for_selection(ui, workspace, actions));
}

/// A click selects it, and dragging it onto a neighbour moves it there.
pub fn interact(
    ui: &Ui,
    response: &Response,
    title: &str,
    workspace: &Workspace,
    node: &Node<'_>,
    actions: &mut Vec<Action>,
) {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} {title}", node.field.name)));
    if response.clicked() {
        actions.push(Action::Select(node.path.clone()));
    }
    context_menu(response, workspace, node, actions);
    response.dnd_set_drag_payload(Dragged(node.path.clone()));
    let Some(dragged) = response.dnd_hover_payload::<Dragged>() else { return };
    let Some(((list, from), (own_list, to))) = path::split_entry(&dragged.0).zip(path::split_entry(&node.path)) else {
        return;
    };
    if list != own_list || from == to {
        return;
    }
    let y = if to < from { response.rect.top() - 2.0 } else { response.rect.bottom() + 2.0 };
    ui.painter().hline(response.rect.x_range(), y, Stroke::new(2.0, ACCENT));
    if response.dnd_release_payload::<Dragged>().is_some() {
        actions.push(Action::Edit(Edit::Move(dragged.0.clone(), to)));
    }
}
