//! XML property lists, `.pex` and `.lap`.
//!
//! The plist crate cannot be used here. It refuses a placeholder such as `__grav_x__` in a `<real>`, and real files
//! have those.

use super::settings::{Player, Settings, Value};
use crate::file::error::{FileError, Result};
use crate::file::limits::SETTINGS;
use roxmltree::{Document, Node, ParsingOptions};

pub fn read(text: &str) -> Result<Settings> {
    // The parser recurses for each open tag, copies an entity for each use and compares attributes in pairs.
    SETTINGS.check(text.matches('<').count())?;
    SETTINGS.check(text.matches('=').count())?;
    if text.contains("<!ENTITY") {
        return Err(FileError::syntax("XML entities cannot be declared in an effect"));
    }
    let xml = text.trim_start();
    let breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
    let skipped = breaks(&text[..text.len() - xml.len()]);
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| {
        let cut_short = matches!(error, roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream);
        let line = if cut_short { breaks(xml) + 1 } else { error.pos().row as usize };
        FileError::syntax(error).on_line(skipped + line)
    })?;

    // Nodes are looked up in order, so each line break is counted once.
    let mut counted_to = 0;
    let mut current_line = skipped + 1;
    let mut line = |node: Node<'_, '_>| {
        current_line += breaks(&xml[counted_to..node.range().start]);
        counted_to = node.range().start;
        current_line
    };
    let root = document.root_element();
    match root.tag_name().name() {
        "plist" => match root.first_element_child().filter(|child| child.has_tag_name("dict")) {
            Some(dict) => read_dictionary(dict, line),
            None => Err(FileError::syntax("expected a <dict> in the <plist>").on_line(line(root))),
        },
        "particleEmitterConfig" | "lanicaAnimoParticles" => Ok(read_pex(root, line)),
        other => {
            let cause = format!("<{other}> is not an effect; expected <plist> or <particleEmitterConfig>");
            Err(FileError::syntax(cause).on_line(line(root)))
        }
    }
}

fn content(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

fn read_dictionary(dict: Node<'_, '_>, mut line: impl FnMut(Node<'_, '_>) -> usize) -> Result<Settings> {
    let mut settings = Settings::new(Player::Cocos);
    let mut nodes = dict.children().filter(Node::is_element);
    while let Some(key) = nodes.next() {
        let value = nodes.next().filter(|value| key.has_tag_name("key") && !value.has_tag_name("key"));
        let node = value.ok_or_else(|| FileError::syntax("expected a <key> and then its value").on_line(line(key)))?;
        let value = match node.tag_name().name() {
            truth @ ("true" | "false") => Value::Text(truth.into()),
            "array" | "dict" => Value::Nested,
            _ => Value::Text(content(node)),
        };
        settings.insert(content(key).trim().into(), value, Some(line(node)));
    }
    Ok(settings)
}

/// The plist key is the element's name followed by the attribute's name: `<gravity x="1"/>` is `gravityx`.
fn read_pex(root: Node<'_, '_>, mut line: impl FnMut(Node<'_, '_>) -> usize) -> Settings {
    let mut settings = Settings::new(Player::Starling);
    for element in root.children().filter(Node::is_element) {
        let name = element.tag_name().name();
        let line = Some(line(element));
        if element.attributes().len() == 0 && !name.eq_ignore_ascii_case("texture") {
            settings.insert(name.into(), Value::Text(content(element)), line);
        }
        for attribute in element.attributes() {
            let ending = match attribute.name() {
                "value" => "",
                "name" => "FileName",
                "data" => "ImageData",
                other => other,
            };
            settings.insert(format!("{name:.100}{ending}"), Value::Text(attribute.value().into()), line);
        }
    }
    settings
}
