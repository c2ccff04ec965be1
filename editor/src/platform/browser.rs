//! Files that are dropped in and downloaded.

use super::message::{Answer, Answers, Picked, Request};
use crate::error::{Error, Result};
use egui::DroppedFileHandle;
use std::path::PathBuf;
use wasm_bindgen_futures::spawn_local;
use web_sys::js_sys::{Array, Math, Uint8Array};
use web_sys::wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use web_sys::{Blob, Event, HtmlAnchorElement, Storage, Url, Window};

pub const HAS_DISK: bool = false;

const RECOVERY_PREFIX: &str = "motes-unsaved-";
const DOWNLOAD_MILLISECONDS: i32 = 60_000;

fn window() -> Window {
    web_sys::window().expect("the editor runs in a page")
}

pub fn ask(request: Request, answers: Answers) {
    spawn_local(async move {
        let answer = match &request {
            Request::Save(name) | Request::Export(name) => Answer::Place(name.clone()),
            _ => {
                let mut files = Vec::new();
                for file in rfd::AsyncFileDialog::new().pick_files().await.unwrap_or_default() {
                    files.push(Picked { path: file.file_name().into(), bytes: file.read().await });
                }
                if files.is_empty() { Answer::Cancelled } else { Answer::Files(files) }
            }
        };
        _ = answers.send((request, answer));
    });
}

pub fn read_dropped(dropped: Vec<DroppedFileHandle>, answers: Answers) {
    spawn_local(async move {
        let mut files = Vec::new();
        for file in dropped {
            let path = file.path().to_owned();
            files.push(match file.bytes_async().await {
                Ok(bytes) => Ok(Picked { path, bytes }),
                Err(cause) => Err(Error::Read(path, cause)),
            });
        }
        _ = answers
            .send((Request::Open, files.into_iter().collect::<Result<_>>().map_or_else(Answer::Failed, Answer::Files)));
    });
}

pub fn write(files: &[(PathBuf, Vec<u8>)]) -> Result {
    files.iter().try_for_each(|(path, bytes)| {
        download(&path.to_string_lossy(), bytes).map_err(|error| Error::Write(path.clone(), format!("{error:?}")))
    })
}

fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let url =
        Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?)?;
    let anchor: HtmlAnchorElement = window().document().ok_or("no document")?.create_element("a")?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    // The browser may read it some time after the click.
    let free = Closure::once_into_js(move || drop(Url::revoke_object_url(&url)));
    window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(free.unchecked_ref(), DOWNLOAD_MILLISECONDS)
        .map(drop)
}

/// The copies of unsaved work in the page's storage, one for each tab.
pub struct Recovery {
    own: String,
    has_kept: bool,
}

impl Default for Recovery {
    fn default() -> Self {
        Self { own: format!("{RECOVERY_PREFIX}{}", Math::random()), has_kept: false }
    }
}

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

impl Recovery {
    pub fn keep(&mut self, text: &str) -> Result {
        let kept = storage().and_then(|storage| storage.set_item(&self.own, text).ok());
        self.has_kept = kept.is_some();
        kept.ok_or_else(|| {
            Error::Write("the recovery copy".into(), "the browser's storage is full or turned off".into())
        })
    }

    /// Another tab can take it.
    pub fn has_lost_copy(&self) -> bool {
        self.has_kept && storage().is_some_and(|storage| storage.get_item(&self.own) == Ok(None))
    }

    pub fn clear(&mut self) {
        self.discard(&self.own);
    }

    /// The key and the text of the copy of each other tab, which may still be open.
    pub fn abandoned(&self) -> Vec<(String, String)> {
        let Some(storage) = storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        let keys = keys.filter(|key| key.starts_with(RECOVERY_PREFIX) && *key != self.own);
        keys.filter_map(|key| Some((key.clone(), storage.get_item(&key).ok()??))).collect()
    }

    pub fn discard(&self, key: &str) {
        storage().map(|storage| storage.remove_item(key));
    }
}

/// The address of this page with a link in it.
pub fn address(link: &str) -> Option<String> {
    Some(format!("{}#{link}", window().location().href().ok()?.split('#').next()?))
}

/// The link in the page's address. It is removed from there, since it would not follow the edits.
pub fn take_link() -> Option<String> {
    let href = window().location().href().ok()?;
    let (page, link) = href.split_once('#').filter(|(_, link)| !link.is_empty())?;
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(page)).ok()?;
    Some(link.into())
}

pub fn ask_before_leaving(is_unsaved: bool) {
    thread_local! {
        static ASK: Closure<dyn Fn(Event)> = Closure::new(|event: Event| event.prevent_default());
    }
    ASK.with(|ask| window().set_onbeforeunload(is_unsaved.then(|| ask.as_ref().unchecked_ref())));
}

pub fn set_title(_: &egui::Context, title: &str) {
    window().document().into_iter().for_each(|document| document.set_title(title));
}
