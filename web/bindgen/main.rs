//! Writes the JavaScript bindings of a WebAssembly file into a folder. It saves installing wasm-bindgen's own command.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else { return Err("usage: WASM FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.input_path(wasm).web(true)?.omit_default_module_path(false).generate(folder)?)
}
