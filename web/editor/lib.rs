//! The editor with the stock pieces, for `page/index.html`.

use wasm_bindgen::prelude::*;

/// Starts the editor on a canvas.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsError> {
    console_error_panic_hook::set_once();
    Ok(motes_editor::Editor::new().run(canvas).await?)
}
