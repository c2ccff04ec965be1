//! `motes-editor [FILE]`.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    use std::process::ExitCode;

    let editor = match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => motes_editor::Editor::new(),
        [file] if !file.as_encoded_bytes().starts_with(b"-") => motes_editor::Editor::new().file(file),
        arguments => {
            eprintln!("Edits a particle effect.\n\nUsage: motes-editor [FILE]");
            return ExitCode::from(if arguments == ["--help"] || arguments == ["-h"] { 0 } else { 2 });
        }
    };
    editor.run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(target_arch = "wasm32")]
fn main() {}
