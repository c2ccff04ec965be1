//! The parsers' errors, reworded to say what to write instead.

use crate::file::error::FileError;
use crate::file::limits::NESTING;

pub(crate) const BACKSLASH: &str = "a backslash in a string starts an escape; write / between folders";

/// serde's names for kinds of value, and those of the format.
const KINDS: [(&str, &str); 8] = [
    ("f32", "a number"),
    ("f64", "a number"),
    ("u32", "a whole number"),
    ("a boolean", "true or false"),
    ("a tuple of size 2", "a list of two numbers"),
    ("sequence", "a list"),
    ("map", "an object"),
    ("unit value", "null"),
];

pub(crate) fn json_error(error: serde_json::Error) -> FileError {
    let message = error.to_string();
    let cause =
        message.strip_suffix(&format!(" at line {} column {}", error.line(), error.column())).unwrap_or(&message);
    let between = |start: &str, middle: &str| cause.strip_prefix(start)?.rsplit_once(middle);
    let unknown = between("unknown field `", "`, expected ").or(between("unknown variant `", "`, expected "));
    let reworded = if let Some((found, known)) = unknown {
        unknown_name(found, &Vec::from_iter(known.split('`').skip(1).step_by(2)))
    } else if let Some((found, expected)) = between("invalid type: ", ", expected ") {
        FileError::syntax(format!("expected {}, but found {}", plain(expected), plain(found)))
    } else {
        match cause {
            "recursion limit exceeded" => NESTING.exceeded(),
            "invalid escape" => FileError::syntax(BACKSLASH),
            "key must be a string" | "expected value" => FileError::syntax(format!(
                "{cause}; JSON has names in double quotes, no comments and no trailing comma"
            )),
            _ => FileError::syntax(cause),
        }
    };
    reworded.on_line(error.line())
}

pub(crate) fn ron_error(error: ron::error::SpannedError) -> FileError {
    use ron::Error::*;
    let reworded = match error.code {
        NoSuchStructField { expected, found, .. } | NoSuchEnumVariant { expected, found, .. } => {
            unknown_name(&found, expected)
        }
        ExceededRecursionLimit => NESTING.exceeded(),
        ExpectedNamedStructLike("Effect") | ExpectedDifferentStructName { expected: "Effect", .. } => {
            FileError::syntax("this is not an effect: JSON starts with `{` (not a comment), RON with `(`, XML with `<`")
        }
        ExpectedNamedStructLike(_) | ExpectedStructLike => FileError::syntax(
            "expected round brackets, as in drag(2), sphere(), material: (size: 2) or region: (0, 0, 1, 1)",
        ),
        ExpectedIdentifier | SuggestRawIdentifier(_) => {
            FileError::syntax("expected a name with no quotes, as in blend: additive or sphere(radius: 2)")
        }
        ExpectedComma => {
            FileError::syntax("expected a comma; note that a name with no value, such as advance, takes no brackets")
        }
        InvalidEscape(_) => FileError::syntax(BACKSLASH),
        other => FileError::syntax(other),
    };
    reworded.on_line(error.span.end.line)
}

fn plain(kind: &str) -> &str {
    KINDS.into_iter().find(|&(name, _)| name == kind).map_or(kind, |(_, plain)| plain)
}

fn unknown_name(found: &str, known: &[&str]) -> FileError {
    let plain = FileError::syntax(format!("unknown name `{found}`"));
    match plain.clone().suggesting(found, known.iter().copied()) {
        helpful if helpful != plain => helpful,
        _ => FileError::syntax(format!("unknown name `{found}`; the names here are {}", known.join(", "))),
    }
}
