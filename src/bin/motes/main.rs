//! The `motes` command: views, renders, converts, checks and measures effect files.

mod convert;
mod output;
mod render;
mod sheet;
mod stats;
mod trial;
mod view;

use clap::{Args, Parser, Subcommand};
use motes::file::{EffectFile, Loader};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Works with particle effects: motes' own JSON and RON, and those of Particle Designer, libGDX, PixiJS and Godot 4.
#[derive(Parser)]
#[command(name = "motes", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Subcommand)]
enum Command {
    /// Shows an effect in a window, and reloads it whenever it is saved
    #[command(after_help = view::KEYS)]
    View { file: PathBuf },
    /// Draws an effect to a PNG or an animated GIF
    Render(render::Options),
    /// Draws an effect to a sprite sheet, and writes its frame data beside it
    Sheet(sheet::Options),
    /// Writes an effect as JSON, RON or Rust, with its textures beside it
    Convert(convert::Options),
    /// Reports what is wrong with each file, and fails if any is bad
    Check {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Runs an effect, and prints its counts and extent as JSON
    Stats(stats::Options),
    /// Prints the JSON Schema of the file format
    Schema,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
struct Reading {
    /// A folder that textures may be in, besides the effect's own
    #[arg(long, global = true, value_name = "FOLDER")]
    assets: Option<PathBuf>,
    /// Whether an imported file's y points down [default: as the file suggests]
    #[arg(long, global = true, value_name = "BOOL")]
    y_down: Option<bool>,
    /// Import for a game whose y points down
    #[arg(long, global = true)]
    world_y_down: bool,
    /// The image for an imported file whose texture is missing [default: a soft dot]
    #[arg(long, global = true, value_name = "IMAGE")]
    texture: Option<PathBuf>,
}

impl Reading {
    /// Loads an effect, and prints its warnings.
    fn load(&self, path: &Path) -> Result<EffectFile> {
        let mut loader = Loader::new().world_y_down(self.world_y_down);
        if let Some(folder) = &self.assets {
            loader = loader.assets(folder);
        }
        if let Some(y_down) = self.y_down {
            loader = loader.y_down(y_down);
        }
        if let Some(image) = &self.texture {
            let bytes = std::fs::read(image).map_err(|error| format!("cannot read {}: {error}", image.display()))?;
            loader = loader.fallback_texture(bytes);
        }
        let file = loader.load(path)?;
        file.warnings().iter().for_each(|warning| report("warning", warning));
        Ok(file)
    }
}

fn main() -> ExitCode {
    let Cli { command, reading } = Cli::parse();
    let outcome = match command {
        Command::View { file } => view::run(file, reading),
        Command::Render(options) => render::run(&options, &reading),
        Command::Sheet(options) => sheet::run(&options, &reading),
        Command::Convert(options) => convert::run(&options, &reading),
        Command::Check { files } => check(&files, &reading),
        Command::Stats(options) => stats::run(&options, &reading),
        Command::Schema => say(EffectFile::schema().trim_end()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", error);
            ExitCode::FAILURE
        }
    }
}

fn check(files: &[PathBuf], reading: &Reading) -> Result {
    let mut bad = 0;
    for path in files {
        match reading.load(path) {
            Ok(_) => say(format_args!("ok: {}", path.display()))?,
            Err(error) if files.len() == 1 => return Err(error),
            Err(error) => {
                report("error", error);
                bad += 1;
            }
        }
    }
    if bad == 0 { Ok(()) } else { Err(format!("{bad} of {} files failed", files.len()).into()) }
}

/// Prints a line. Unlike `println!`, it does not panic when the output is closed.
fn say(line: impl std::fmt::Display) -> Result {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

/// Prints a warning or an error. If the standard error is closed or full, there is nowhere to say so.
fn report(level: &str, message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{level}: {message}");
}

/// Parses a number of seconds on the command line.
fn seconds(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds)).ok_or("expected a number from 0 to 3600")
}
