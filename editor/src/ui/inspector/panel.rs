//! The inspector's panel.

use super::form::Form;
use crate::edit::names::{Named, name_of};
use crate::edit::{parameter, path};
use crate::ui::action::Action;
use crate::workspace::workspace::Workspace;
use egui::{Label, RichText, ScrollArea, Ui};

/// `open_curve` is the field that the curve editor has.
pub fn show(
    ui: &mut Ui,
    workspace: &Workspace,
    revealed: Option<String>,
    open_curve: Option<&str>,
    actions: &mut Vec<Action>,
) {
    let (format, document) = (&workspace.format, workspace.project.document());
    let item = path::item(&workspace.selected);
    let (heading, fields) = match format.find(document, item) {
        Some(node) => (name_of(format, &node), format.children(&node)),
        None => {
            let others = format.top(document).into_iter().filter(|node| Named::of_list(&node.path).is_none());
            ("Effect".into(), others.collect())
        }
    };
    let wrong = workspace.error.as_ref().and_then(|error| format.ancestors(document, error.field()?).pop());
    let declared = &parameter::declared(format, document);
    let top_fields = fields.iter().map(|field| field.path.clone()).collect();
    let mut form =
        Form { workspace, declared, actions, top_fields, revealed, wrong: wrong.map(|node| node.path), open_curve };
    ui.add_space(6.0);
    ui.add(Label::new(RichText::new(heading).heading()).truncate());
    ui.add_space(2.0);
    ScrollArea::vertical().id_salt((&workspace.project.name, item)).auto_shrink(false).show(ui, |ui| {
        // The scroll bar would otherwise cover the buttons at the right.
        ui.set_max_width(ui.available_width() - ui.spacing().scroll.bar_width);
        form.fields(ui, item, fields);
        ui.add_space(24.0);
    });
}
