//! A file's text as Rust's identifiers and comments. Whatever it holds, it stays text.

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
    trait true try type typeof unsafe unsized use virtual where while yield";

/// Gives out identifiers in snake case, each of them once.
pub(super) struct Identifiers(Vec<String>);

impl Identifiers {
    pub fn other_than(taken: &[&str]) -> Self {
        Self(taken.iter().map(|&name| name.into()).collect())
    }

    /// `prefix` goes before a name that could not stand alone.
    pub fn make(&mut self, name: &str, prefix: &str) -> String {
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut plain = Vec::from_iter(words).join("_").to_lowercase();
        if !plain.starts_with(|first: char| first.is_ascii_alphabetic()) || KEYWORDS.split(' ').any(|it| it == plain) {
            plain = format!("{prefix}_{plain}").trim_end_matches('_').into();
        }
        // Two identifiers must also differ in Pascal case.
        let is_free = |name: &String| self.0.iter().all(|taken| pascal_case(taken) != pascal_case(name));
        let mut candidates = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}_{number}")));
        let identifier = candidates.find(is_free).expect("there is no end of candidates");
        self.0.push(identifier.clone());
        identifier
    }
}

pub(super) fn pascal_case(identifier: &str) -> String {
    identifier.split('_').filter(|word| !word.is_empty()).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// `StartSize` or `Start<Size>` as `start_size`.
pub(super) fn snake_case(type_name: &str) -> String {
    let spaced = |letter: char| [letter.is_uppercase().then_some('_'), Some(letter)].into_iter().flatten();
    type_name.chars().flat_map(spaced).collect()
}

/// Plain comments, because the code in a doc comment would be run as a test.
pub(super) fn comment(text: &str, indent: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\'' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    text.lines().map(|line| format!("{indent}// {}\n", String::from_iter(line.chars().map(escaped)))).collect()
}
