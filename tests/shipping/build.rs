//! Writes each effect as Rust, and lists them in `effects.rs`.

#[path = "../samples/looks.rs"]
mod looks;
mod own;
mod registry;
#[path = "../samples/mod.rs"]
#[allow(dead_code, reason = "the tests of the GPU use the rest")]
mod samples;

use motes::file::{EffectFile, Loader};
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One part for each type of value, and for each unit.
const SAMPLED_PARTS: [&str; 5] = ["rotation", "scale", "angular_velocity", "color", "orientation"];

fn main() -> Result {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut sources = vec![looks::write(&out.join("looks"))];
    for file in ["game.ron", "torch.ron"] {
        println!("cargo::rerun-if-changed={file}");
        sources.push(Path::new(file).canonicalize()?);
    }
    for folder in ["../../examples/effects", "../file/fixtures"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in fs::read_dir(folder)? {
            sources.push(entry?.path().canonicalize()?);
        }
    }

    samples::grids().into_iter().try_for_each(|(name, bytes)| fs::write(out.join(name), bytes))?;
    let registry = registry::registry();
    let groups = [None, None].into_iter().chain(SAMPLED_PARTS.map(Some));
    for (variant, group) in groups.enumerate() {
        // Each piece has a flag, and those that are not generic are more than one file can have.
        for half in 0..if group.is_none() { 2 } else { 1 } {
            let is_wanted =
                |name: &str| group.is_some() || name.len() % 2 == half && !samples::NEED_A_GAME.contains(&name);
            let path = out.join(format!("{}_{variant}_{half}.ron", group.unwrap_or("pieces")));
            fs::write(&path, samples::file(&registry, group, variant, is_wanted))?;
            sources.push(path);
        }
    }

    let mut list = String::new();
    for source in sources {
        let name = source.file_name().ok_or("no name")?.to_string_lossy().replace('.', "_");
        let file = Loader::new().registry(&registry).load(&source)?;
        let code = out.join(&name).with_extension("rs");
        file.export(&code)?.into_iter().try_for_each(|(path, bytes)| fs::write(path, bytes))?;
        list += &entry(&name, &source, &file, &fs::read_to_string(&code)?)?;
    }
    Ok(fs::write(out.join("effects.rs"), list)?)
}

/// A call of the macro `effect!` in `lib.rs`.
fn entry(name: &str, source: &Path, file: &EffectFile, code: &str) -> Result<String> {
    let keys = code.lines().filter_map(|line| Some(line.trim().strip_prefix("pub ")?.split_once(": SystemKey<")?.0));
    let keys = Vec::from_iter(keys).join(", ");
    let (before, _) = code.split_once("<On = Cpu> {\n    pub effect: Effect").ok_or("no effect")?;
    let effect = before.rsplit(' ').next().ok_or("no name")?;
    let flags = Vec::from_iter(file.parameters().iter().map(|flag| flag.name.as_str())).join(", ");
    let sort = match name {
        "game_ron" | "torch_ron" => "by_hand".into(),
        _ if flags.is_empty() => "plain".into(),
        _ => format!("flags({flags})"),
    };
    Ok(format!("effect!({name}::{effect} [{keys}], {source:?}, {sort});\n"))
}
