//! Which comments and lines belong to each entry of a group.

use super::lines::line_end;
use super::scanner::comment_length;
use super::tree::Group;
use std::ops::Range;

/// The text of an entry, with its comments.
pub(super) struct Slot {
    /// From the comments directly above or before the entry, to those before its comma.
    pub body: Range<usize>,
    pub comma: Option<usize>,
    /// The rest of the line after the comma, if the entry is the last thing on it. Otherwise it is empty.
    pub note: Range<usize>,
    /// Whether the note ends in a `//` comment, which would swallow anything put after it.
    pub has_line_comment: bool,
    pub has_comments_above: bool,
    /// Where the line before the body ends, if the body starts a line.
    pub line_above: Option<usize>,
    /// Where the line before that ends, if the line between is blank.
    pub blank_above: Option<usize>,
    pub ends_line: bool,
}

/// One line of the space between two tokens, without its line end. A block comment never ends a line.
pub(super) struct GapLine {
    pub span: Range<usize>,
    /// From its first comment to its last.
    comments: Option<Range<usize>>,
    has_line_comment: bool,
}

/// The lines of a range that holds only spaces and comments. There is at least one.
pub(super) fn gap_lines(text: &str, gap: Range<usize>) -> Vec<GapLine> {
    let empty = |at| GapLine { span: at..at, comments: None, has_line_comment: false };
    let mut lines = Vec::new();
    let mut line = empty(gap.start);
    while let Some(letter) = text[line.span.end..gap.end].chars().next() {
        let at = line.span.end;
        let rest = &text[at..gap.end];
        if let Some(end) = line_end(rest) {
            lines.push(std::mem::replace(&mut line, empty(at + end.len())));
        } else if let Some(length) = comment_length(rest) {
            line.span.end += length;
            line.comments = Some(line.comments.map_or(at, |comments| comments.start)..line.span.end);
            line.has_line_comment = rest.starts_with("//");
        } else {
            line.span.end += letter.len_utf8();
        }
    }
    lines.push(line);
    lines
}

pub(super) fn slots(text: &str, group: &Group) -> Vec<Slot> {
    (0..group.entries.len()).map(|index| slot(text, group, index)).collect()
}

fn slot(text: &str, group: &Group, index: usize) -> Slot {
    let entry = &group.entries[index];
    let previous_end = index.checked_sub(1).map_or(group.inside.start, |previous| group.entries[previous].end());
    let next_start = group.entries.get(index + 1).map_or(group.inside.end, |next| next.start);
    let above = gap_lines(text, previous_end..entry.start);
    let below = gap_lines(text, entry.end()..next_start);
    let ends_line = below.len() > 1;

    // The first line of the gap is the end of the previous entry's line, so its comment is not ours.
    let own_line = above.len() - 1;
    let mut top = own_line;
    while top > 1 && above[top - 1].comments.is_some() {
        top -= 1;
    }
    let start = above[top].comments.as_ref().map_or(entry.start, |comments| comments.start);
    let end = match (entry.comma, &below[0].comments) {
        (Some(comma), _) if text[entry.value.span.end..comma].contains('/') => comma,
        (None, Some(comments)) if !ends_line => comments.end,
        _ => entry.value.span.end,
    };
    let after = entry.end().max(end);
    Slot {
        body: start..end,
        comma: entry.comma,
        note: if ends_line { below[0].span.clone() } else { after..after },
        has_line_comment: below[0].has_line_comment,
        has_comments_above: top < own_line,
        line_above: top.checked_sub(1).map(|line| above[line].span.end),
        blank_above: top.checked_sub(2).map(|line| above[line].span.end),
        ends_line,
    }
}
