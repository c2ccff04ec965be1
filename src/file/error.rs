//! What can be wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

pub(super) type Result<T, E = FileError> = std::result::Result<T, E>;

/// Why a file was refused, or a warning about one. It prints as the file, the line or field, and the cause.
#[derive(Clone, PartialEq, Eq)]
pub struct FileError {
    kind: FileErrorKind,
    file: PathBuf,
    line: Option<usize>,
    field: String,
    cause: String,
}

/// The kinds of [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The file could not be read.
    Io,
    /// It is not well formed, or holds a name or a kind of value that its format does not have.
    Syntax,
    /// It is in a later version of the format than this library reads.
    NewerVersion,
    /// A value is out of range, or refers to something that is not there.
    Invalid,
    /// It exceeds a documented limit.
    TooLarge,
    /// A texture is missing, damaged or outside the asset folder.
    Texture,
    /// It was spawned on the GPU, and has a piece that runs only on the CPU.
    NotOnGpu,
    /// It was spawned on the GPU, and the device is too small for it or has failed.
    Device,
    /// The file of a grid is missing, damaged or outside the asset folder.
    Grid,
}

impl FileError {
    /// The kind of error.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// The line of the error, counted from 1, if it is known.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The path to the bad value, such as `systems[0].birth[2]`, if it is known.
    pub fn field(&self) -> Option<&str> {
        (!self.field.is_empty()).then_some(&self.field)
    }

    /// What is wrong, without the file, the line and the field.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(super) fn new(kind: FileErrorKind, cause: impl fmt::Display) -> Self {
        // Parsers quote what they refuse, which may be the whole file.
        let cause = shortened(&cause.to_string(), 1000);
        Self { kind, file: PathBuf::new(), line: None, field: String::new(), cause }
    }

    pub(super) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(FileErrorKind::Invalid, cause)
    }

    pub(super) fn syntax(cause: impl fmt::Display) -> Self {
        Self::new(FileErrorKind::Syntax, cause)
    }

    pub(super) fn texture(cause: impl fmt::Display) -> Self {
        Self::new(FileErrorKind::Texture, cause)
    }

    #[cfg(feature = "gpu")]
    pub(super) fn not_on_gpu(piece: &str) -> Self {
        Self::new(FileErrorKind::NotOnGpu, format!("only the CPU can run `{piece}`"))
    }

    pub(super) fn on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub(super) fn in_file(self, file: &Path) -> Self {
        Self { file: file.into(), ..self }
    }

    pub(super) fn at_field(self, field: String) -> Self {
        Self { field, ..self }
    }

    /// Puts `outer` before the field.
    pub(super) fn within(self, outer: impl fmt::Display) -> Self {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        Self { field: format!("{}{dot}{}", shortened(&outer.to_string(), 100), self.field), ..self }
    }

    /// Puts some words before the cause.
    pub(super) fn after(self, words: impl fmt::Display) -> Self {
        Self { cause: format!("{}{}", shortened(&words.to_string(), 200), self.cause), ..self }
    }

    pub(super) fn with_advice(self, advice: &str) -> Self {
        Self { cause: format!("{} ({advice})", self.cause), ..self }
    }

    /// The error for a reference to `name`, when only the `known` things of that `sort` exist.
    pub(super) fn missing<'a>(sort: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::invalid(format!("there is no {sort} called `{name}`")).suggesting(name, known)
    }

    /// The error for a word that is not one of the `known` words of the format.
    pub(super) fn unknown_name(found: &str, known: &[&str]) -> Self {
        let plain = Self::syntax(format!("unknown name `{found}`"));
        match plain.clone().suggesting(found, known.iter().copied()) {
            helpful if helpful != plain => helpful,
            _ => Self::syntax(format!("unknown name `{found}`; the names here are {}", known.join(", "))),
        }
    }

    /// Suggests the name in `known` that is most similar to `found`, if it is similar enough.
    pub(super) fn suggesting<'a>(mut self, found: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let found = shortened(found, 64).to_lowercase();
        let similarity = |name: &str| strsim::jaro_winkler(&found, &shortened(name, 64).to_lowercase());
        let nearest = known.into_iter().map(|name| (similarity(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, name)) = nearest.filter(|nearest| nearest.0 > 0.8) {
            self.cause += &format!("; did you mean `{}`?", shortened(name, 64));
        }
        self
    }
}

/// It has the whole message, because this is what `unwrap` and `main` print.
impl fmt::Debug for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FileError({:?}, {self})", self.kind)
    }
}

/// The first `max_chars` characters of `text`. Control characters become spaces, so that a terminal ignores them.
fn shortened(text: &str, max_chars: usize) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(max_chars).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

impl From<crate::Error> for FileError {
    fn from(error: crate::Error) -> Self {
        let kind = match error {
            crate::Error::TooLarge { .. } | crate::Error::OutOfMemory { .. } => FileErrorKind::TooLarge,
            crate::Error::DeviceLimit { .. } | crate::Error::Device { .. } => FileErrorKind::Device,
            _ => FileErrorKind::Invalid,
        };
        Self::new(kind, error)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = (self.file != Path::new("")).then(|| self.file.display().to_string());
        let place = [file, self.line.map(|line| format!("line {line}")), self.field().map(String::from)];
        let place = Vec::from_iter(place.into_iter().flatten()).join(", ");
        write!(f, "{place}{}{}", if place.is_empty() { "" } else { ": " }, self.cause)
    }
}

impl std::error::Error for FileError {}

/// Names the field in which an error was found.
pub(super) trait Within<T> {
    fn within(self, field: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<FileError>> Within<T> for Result<T, E> {
    fn within(self, field: impl fmt::Display) -> Result<T> {
        self.map_err(|error| error.into().within(field))
    }
}
