//! Lines of text. A line ends at `\n`, `\r\n` or a lone `\r`.

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The line end that `text` starts with.
pub(super) fn line_end(text: &str) -> Option<&'static str> {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.starts_with(end))
}

/// The offset of each line after the first.
pub(super) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(LINE_ENDS).filter(|&(at, _)| !text[at..].starts_with("\r\n")).map(|(at, _)| at + 1)
}

/// The line that holds an offset, counted from 1.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + line_starts(text).take_while(|&start| start <= offset).count()
}

/// The spaces and tabs at the start of the line that holds an offset.
pub(super) fn indentation(text: &str, offset: usize) -> &str {
    let line = before_on_line(text, offset);
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Whether only indentation comes before an offset on its line.
pub(super) fn starts_line(text: &str, offset: usize) -> bool {
    before_on_line(text, offset).trim().is_empty()
}

fn before_on_line(text: &str, offset: usize) -> &str {
    text[..offset].rsplit(LINE_ENDS).next().unwrap_or_default()
}
