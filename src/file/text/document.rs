//! An effect's text, which can be edited without losing its comments.

use super::edit::{Editor, check_root};
use super::lines::line_starts;
use super::parse::parse_document;
use super::path::{Step, follow, steps};
use super::print::print;
use super::scanner::BYTE_ORDER_MARK;
use super::syntax::Syntax;
use super::tree::Node;
use crate::file::error::{FileError, Within};
use crate::piece::Data;
use std::fmt;

/// The text of a JSON or RON effect, with edits that keep its comments, order and layout.
///
/// A document is always well formed, but it need not be a valid effect.
///
/// ```
/// use motes::file::Document;
/// use motes::piece::Data;
///
/// let mut document = Document::parse("(
///     birth: [sphere(radius: 2)], // In metres.
///     update: [advance],
/// )")?;
/// assert_eq!(document.get("birth[0].sphere.radius"), Some(Data::Number(2.0)));
///
/// document.set("birth[0].sphere.radius", 0.5)?;
/// document.insert("update[0]", Data::wrapped("drag", 2))?;
/// assert_eq!(document.text(), "(
///     birth: [sphere(radius: 0.5)], // In metres.
///     update: [drag(2), advance],
/// )");
/// # Ok::<(), motes::file::FileError>(())
/// ```
///
/// # Paths
///
/// A path such as `systems[0].birth[2].sphere.radius` means the same in both syntaxes.
///
/// | Step | Enters |
/// |---|---|
/// | `[2]` | an entry of a list or a tuple, counted from 0 |
/// | `.radius` | a field of a record |
/// | `.drag` | the value of `drag(2)` or `{"drag": 2}` |
/// | `.sphere` | the fields of `sphere(radius: 2)` or `{"sphere": {"radius": 2}}`, as a record |
///
/// The empty path is the whole document. A key that holds a dot or a square bracket has no path.
///
/// # Edits
///
/// A new entry is laid out like its neighbours. An entry owns the comment lines directly above it and the comment at
/// the end of its line, so they move and go with it. Each edit reads the whole text again.
///
/// A refused edit changes nothing, and the [`field`](FileError::field) of its error is the path. An edit is refused if
/// the path leads nowhere, if the text would pass 1 MiB or 32 levels of brackets, or if the syntax cannot hold the
/// value. JSON has no NaN or infinity. A name in RON holds only letters, digits, `_`, `.`, `+` and `-`.
///
/// Values read back as they are written. So JSON gives text for a name and a list for a tuple, and RON gives an empty
/// record for an empty tuple.
#[derive(Clone)]
pub struct Document {
    text: String,
    syntax: Syntax,
    root: Node,
    data: Data,
    /// Kept so that a file with many warnings is not scanned again for each.
    line_starts: Vec<usize>,
}

impl Document {
    /// Reads a text, which is JSON if it starts with `{` and RON otherwise.
    ///
    /// It fails if the text is not one well formed record, repeats a key, or passes 1 MiB or 32 levels of brackets.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        let is_json = text.trim_start_matches(BYTE_ORDER_MARK).trim_start().starts_with('{');
        Self::read(text.into(), if is_json { Syntax::Json } else { Syntax::Ron })
    }

    /// Writes a record as a new document, with one piece or emitter on each line.
    ///
    /// It refuses what an [edit](Self#edits) would. In RON the outermost keys must be names, which `$schema` is not.
    pub fn new(data: &Data, syntax: Syntax) -> Result<Self, FileError> {
        check_root(data, syntax)?;
        Self::read_unseen(print(data, syntax), syntax)
    }

    /// The text, as it would be saved.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The syntax of the text.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// The whole document, which is a [`Data::Record`].
    pub fn data(&self) -> &Data {
        &self.data
    }

    /// A copy of the value at a [path](Self#paths), if there is one.
    pub fn get(&self, path: &str) -> Option<Data> {
        let steps = steps(path).ok()?;
        let found = follow(&self.root, &steps);
        found.missing.is_empty().then(|| found.node.to_data())
    }

    /// The line of the deepest value that exists on a path, counted from 1. For a field, it is the line of the key.
    ///
    /// It is `None` only if the path is malformed.
    pub fn line(&self, path: &str) -> Option<usize> {
        let offset = follow(&self.root, &steps(path).ok()?).start;
        Some(1 + self.line_starts.partition_point(|&start| start <= offset))
    }

    /// Replaces a value, or adds a field after the others.
    ///
    /// Records that are missing or null on the way are created. Comments inside the old value go with it.
    /// A value that equals the old one changes nothing.
    pub fn set(&mut self, path: &str, value: impl Into<Data>) -> Result<(), FileError> {
        let edited = self.edited(path, |editor, steps| editor.set(steps, value.into()))?;
        if edited.data != self.data {
            *self = edited;
        }
        Ok(())
    }

    /// Adds an entry to a list or a tuple, at the index that ends the path. That index may be the list's length.
    ///
    /// At index 0, a list that is missing or null is created.
    pub fn insert(&mut self, path: &str, value: impl Into<Data>) -> Result<(), FileError> {
        *self = self.edited(path, |editor, steps| editor.insert(steps, value.into()))?;
        Ok(())
    }

    /// Removes a field, or an entry of a list or a tuple, with its comments. It fails if there is none.
    pub fn remove(&mut self, path: &str) -> Result<(), FileError> {
        *self = self.edited(path, |editor, steps| editor.remove(steps))?;
        Ok(())
    }

    /// Moves entry `from` of the list at a path, with its comments, so that it becomes entry `to`.
    pub fn move_entry(&mut self, path: &str, from: usize, to: usize) -> Result<(), FileError> {
        *self = self.edited(path, |editor, steps| editor.move_entry(steps, from, to))?;
        Ok(())
    }

    /// Puts a name around a value, whose own text stays as it is, comments included.
    ///
    /// ```
    /// use motes::file::Document;
    ///
    /// let mut document = Document::parse("(update: [drag(2), advance])")?;
    /// document.wrap("update[0]", Document::SWITCHED_OFF)?;
    /// assert_eq!(document.text(), "(update: [switched_off(drag(2)), advance])");
    /// # Ok::<(), motes::file::FileError>(())
    /// ```
    pub fn wrap(&mut self, path: &str, name: &str) -> Result<(), FileError> {
        *self = self.edited(path, |editor, steps| editor.wrap(steps, name))?;
        Ok(())
    }

    /// Undoes [`wrap`](Self::wrap). It fails unless the value is that name with a value.
    pub fn remove_wrapper(&mut self, path: &str, name: &str) -> Result<(), FileError> {
        *self = self.edited(path, |editor, steps| editor.remove_wrapper(steps, name))?;
        Ok(())
    }

    fn edited(
        &self,
        path: &str,
        edit: impl FnOnce(&Editor, &[Step]) -> Result<String, FileError>,
    ) -> Result<Self, FileError> {
        let editor = Editor::new(&self.text, self.syntax, &self.root);
        let text = steps(path).and_then(|steps| edit(&editor, &steps));
        text.and_then(|text| Self::read_unseen(text, self.syntax)).within(path)
    }

    /// Reads a text that the caller has never seen, so that an error's line would mean nothing to them.
    fn read_unseen(text: String, syntax: Syntax) -> Result<Self, FileError> {
        Self::read(text, syntax).map_err(|error| error.on_line(None))
    }

    fn read(text: String, syntax: Syntax) -> Result<Self, FileError> {
        let root = parse_document(&text, syntax)?;
        Ok(Self { data: root.to_data(), line_starts: line_starts(&text).collect(), text, syntax, root })
    }
}

/// Documents are equal if their texts are.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("syntax", &self.syntax).field("text", &self.text).finish_non_exhaustive()
    }
}
