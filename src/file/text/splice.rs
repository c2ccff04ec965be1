//! Changing the entries of one group in the text, and no other bytes.

use super::layout::{Slot, gap_lines, slots};
use super::lines::{LINE_ENDS, indentation, line_end, starts_line};
use super::path::Found;
use super::print::{Fold, ONE_LINE, Printer, UNFOLDED_LEVELS};
use super::syntax::Syntax;
use super::tree::{Group, Node, Shape};
use crate::piece::Data;
use std::ops::Range;

/// A range of the text, and what replaces it.
type Change = (Range<usize>, String);

/// Makes changed copies of a text, in the text's own style.
pub(super) struct Splicer<'a> {
    text: &'a str,
    printer: Printer<'a>,
}

impl<'a> Splicer<'a> {
    /// Takes the habits of the text from its top level.
    pub fn new(text: &'a str, syntax: Syntax, root: &Node) -> Self {
        let mut printer = Printer::new(syntax);
        printer.line_end = text.find(LINE_ENDS).and_then(|at| line_end(&text[at..])).unwrap_or("\n");
        let last = root.group().and_then(|group| group.entries.last());
        if let Some(last) = last.filter(|last| starts_line(text, last.start)) {
            let indent = indentation(text, last.start).strip_prefix(indentation(text, root.span.start));
            printer.indent = indent.unwrap_or(printer.indent);
            printer.trailing_comma = last.comma.is_some();
        }
        Self { text, printer }
    }

    pub fn replace(&self, old: &Found, value: &Data) -> String {
        let span = old.node.span.clone();
        let is_filled = old.node.group().is_some_and(|group| !group.entries.is_empty());
        let was_on_one_line = is_filled && !self.text[span.clone()].contains(LINE_ENDS);
        let fold = if was_on_one_line { ONE_LINE } else { self.fold(old) };
        let new = self.printer.value(value, fold);
        let has_brackets = match (old.node.bare_shape(), value) {
            (None, _) => true,
            (Some(Shape::Struct), Data::Record(_)) => new.starts_with('('),
            (Some(Shape::Tuple), Data::Tuple(items)) => items.len() > 1,
            _ => false,
        };
        self.changed([(span, if has_brackets { new } else { format!("({new})") })])
    }

    /// Puts a name around a value.
    pub fn wrap(&self, node: &Node, name: &str) -> String {
        let name = self.printer.value(&Data::name(name), ONE_LINE);
        let (before, after) = match self.printer.syntax {
            Syntax::Json => (format!("{{{name}: "), "}"),
            // Its brackets are those of the name before it, which needs new ones.
            Syntax::Ron if node.bare_shape().is_some() => (format!("({name}("), "))"),
            Syntax::Ron => (format!("{name}("), ")"),
        };
        self.changed([at(node.span.start, before), at(node.span.end, after)])
    }

    pub fn remove_wrapper(&self, outer: &Node, inner: &Node) -> String {
        let text = &self.text[inner.span.clone()];
        self.changed([(
            outer.span.clone(),
            if outer.bare_shape().is_some() { format!("({text})") } else { text.into() },
        )])
    }

    /// Adds an entry to `group`, which is the value that `owner` found.
    pub fn insert(&self, owner: &Found, group: &Group, index: usize, key: &str, value: &Data) -> String {
        let levels = UNFOLDED_LEVELS.saturating_sub(owner.depth + 1);
        let inline = || self.printer.entry(group.shape, key, value, ONE_LINE);
        let unfolded = |indentation: &str| self.printer.entry(group.shape, key, value, Fold { levels, indentation });
        let slots = slots(self.text, group);
        let Some(neighbour) = slots.get(index).or(slots.last()) else {
            return self.changed([self.first_entry(owner, group, inline, unfolded)]);
        };

        let indentation = indentation(self.text, neighbour.body.start);
        let is_spaced = slots.len() > 1 && slots[1..].iter().all(|slot| slot.blank_above.is_some());
        let new_line = self.printer.line_end.repeat(if is_spaced { 2 } else { 1 }) + indentation;
        let Slot { body, note, comma, line_above, .. } = neighbour;
        if index < slots.len() {
            let new = if line_above.is_some() { unfolded(indentation) + "," + &new_line } else { inline() + ", " };
            return self.changed([at(body.start, new)]);
        }
        // An entry on the same line would come between the last one and its comment.
        if line_above.is_none() && self.is_blank(note.clone()) {
            return self.changed([at(body.end, format!(", {}", inline()))]);
        }
        let (old_comma, new_comma) = if comma.is_some() { ("", ",") } else { (",", "") };
        self.changed([at(body.end, old_comma), at(note.end, new_line + &unfolded(indentation) + new_comma)])
    }

    /// With no neighbour to follow, an entry gets a line if the brackets are apart or the printer would give it one.
    fn first_entry(
        &self,
        owner: &Found,
        group: &Group,
        inline: impl Fn() -> String,
        unfolded: impl Fn(&str) -> String,
    ) -> Change {
        let Printer { line_end, indent, trailing_comma, .. } = self.printer;
        let outer = indentation(self.text, group.inside.end);
        let inner = format!("{outer}{indent}");
        let line = || format!("{line_end}{inner}{}{}", unfolded(&inner), if trailing_comma { "," } else { "" });
        match &gap_lines(self.text, group.inside.clone())[..] {
            [.., above, _] => at(above.span.end, line()),
            _ if self.fold(owner).levels > 0 => at(group.inside.end, line() + line_end + outer),
            _ => at(group.inside.end, inline()),
        }
    }

    pub fn remove(&self, group: &Group, index: usize) -> String {
        let slots = slots(self.text, group);
        let range = self.removed_range(group, &slots, index);
        let Range { start, end } = group.inside;
        if self.is_blank(start..range.start) && self.is_blank(range.end..end) {
            return self.changed([(start..end, String::new())]);
        }
        let mut changes = vec![(range, String::new())];
        // The new last entry has a comma only if the old one had.
        if let (None, [.., Slot { comma: Some(comma), .. }, _]) = (slots[index].comma, &slots[..]) {
            changes.insert(0, (*comma..comma + 1, String::new()));
        }
        // `size(1)` would no longer hold a tuple.
        if group.shares_brackets && group.shape == Shape::Tuple && slots.len() == 2 {
            changes.insert(0, at(start, "("));
            changes.push(at(end, ")"));
        }
        self.changed(changes)
    }

    /// An entry with its comments, and the space that would be left over on one side of it.
    fn removed_range(&self, group: &Group, slots: &[Slot], index: usize) -> Range<usize> {
        let slot = &slots[index];
        let next = slots.get(index + 1);
        let previous_end = index.checked_sub(1).map_or(group.inside.start, |previous| slots[previous].note.start);
        match (slot.line_above, slot.ends_line, next) {
            (_, false, Some(next)) => slot.body.start..next.body.start,
            (Some(line_above), true, _) => {
                // A blank line that would be doubled, or left beside a bracket, goes too.
                let blank_below = next.filter(|next| next.blank_above == Some(slot.note.end));
                match (slot.blank_above, blank_below.and_then(|next| next.line_above)) {
                    (Some(blank_above), _) if next.is_none() && index > 0 => blank_above..slot.note.end,
                    (blank_above, Some(end)) if blank_above.is_some() || index == 0 => line_above..end,
                    _ => line_above..slot.note.end,
                }
            }
            _ if self.is_blank(previous_end..slot.body.start) => previous_end..slot.note.end,
            _ => slot.body.start..slot.note.end,
        }
    }

    /// Moves entries between slots. The commas and blank lines stay where they are.
    pub fn reorder(&self, group: &Group, from: usize, to: usize) -> String {
        let slots = slots(self.text, group);
        let mut order = Vec::from_iter(&slots);
        let moved = order.remove(from);
        order.insert(to, moved);

        let first = slots.iter().find(|slot| slot.line_above.is_some()).unwrap_or(moved);
        let new_line = format!("{}{}", self.printer.line_end, indentation(self.text, first.body.start));
        let line_if = |is_needed| if is_needed { new_line.as_str() } else { "" };
        let mut changes = Vec::new();
        for (slot, entry) in slots.iter().zip(order) {
            let before = line_if(entry.has_comments_above && slot.line_above.is_none());
            let after = line_if(entry.has_line_comment && !slot.ends_line);
            changes.push((slot.body.clone(), format!("{before}{}", &self.text[entry.body.clone()])));
            changes.push((slot.note.clone(), format!("{}{after}", &self.text[entry.note.clone()])));
        }
        self.changed(changes)
    }

    /// How the printer would spread a value in this place. Only a value that starts a line is spread.
    fn fold(&self, place: &Found) -> Fold<'a> {
        let levels = if starts_line(self.text, place.start) { UNFOLDED_LEVELS.saturating_sub(place.depth) } else { 0 };
        Fold { levels, indentation: indentation(self.text, place.start) }
    }

    fn is_blank(&self, range: Range<usize>) -> bool {
        self.text[range].trim().is_empty()
    }

    /// The text after some changes, which are in order and do not overlap.
    fn changed(&self, changes: impl IntoIterator<Item = Change>) -> String {
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for (range, new) in changes {
            text += &self.text[copied..range.start];
            text += &new;
            copied = range.end;
        }
        text + &self.text[copied..]
    }
}

fn at(offset: usize, new: impl Into<String>) -> Change {
    (offset..offset, new.into())
}
