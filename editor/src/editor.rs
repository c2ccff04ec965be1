//! Starting the editor.

use crate::error::StartError;
use crate::platform::{self, Recovery};
use crate::ui::app::App;
use motes::file::Registry;

/// The options of the editor, which [`run`](Self::run) starts.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Editor {
    registry: Registry,
    #[cfg(not(target_arch = "wasm32"))]
    file: Option<std::path::PathBuf>,
}

impl Editor {
    /// An editor with the stock pieces, which opens on a preset.
    pub fn new() -> Self {
        Self::default()
    }

    /// Offers the game's own pieces, parts, shaders, models and ray queries.
    pub fn registry(mut self, registry: &Registry) -> Self {
        self.registry = registry.clone();
        self
    }

    /// Opens this file at the start. If it cannot be opened, the editor says why.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn file(self, path: impl Into<std::path::PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// Opens a window, and returns when that is closed. Call it from the main thread.
    ///
    /// In a browser it takes a canvas, is `async`, and returns once the editor has started there.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run(self) -> Result<(), StartError> {
        let viewport =
            egui::ViewportBuilder::default().with_inner_size([1280.0, 760.0]).with_min_inner_size([960.0, 560.0]);
        let options = eframe::NativeOptions { viewport: viewport.with_drag_and_drop(true), ..Default::default() };
        let create = |context: &eframe::CreationContext<'_>| {
            let app = App::new(context, self.registry, Box::new(platform::ask), Recovery::default())?;
            if let Some(file) = self.file {
                app.workspace.answers.send((platform::Request::Open, platform::pick([file])))?;
            }
            Ok(Box::new(app) as Box<dyn eframe::App>)
        };
        eframe::run_native("motes", options, Box::new(create)).map_err(|error| StartError(error.to_string()))
    }

    /// Starts the editor on a canvas.
    #[cfg(target_arch = "wasm32")]
    pub async fn run(self, canvas: web_sys::HtmlCanvasElement) -> Result<(), StartError> {
        let create = |context: &eframe::CreationContext<'_>| {
            Ok(Box::new(App::new(context, self.registry, Box::new(platform::ask), Recovery::default())?)
                as Box<dyn eframe::App>)
        };
        let started = eframe::WebRunner::new().start(canvas, Default::default(), Box::new(create)).await;
        started.map_err(|error| StartError(error.as_string().unwrap_or_else(|| format!("{error:?}"))))
    }
}
