//! Where the bytes of a texture or a grid come from.

use super::names::{Asset, leaves_folder};
use crate::file::error::Result;
use crate::file::text::literals::BACKSLASH;

pub(crate) trait AssetSource {
    /// The file with this normalised name, which is a path from the effect. It is `None` if there is none.
    fn fetch(&mut self, asset: Asset, name: &str) -> Result<Option<Vec<u8>>>;

    /// Like `fetch`, for an imported effect. That gives only a file name, so more folders may be tried.
    fn search(&mut self, file_name: &str) -> Result<Option<Vec<u8>>> {
        self.fetch(Asset::Texture, file_name)
    }

    /// The end of a message that says why `fetch` found nothing. It may be empty.
    fn fetch_hint(&self, _name: &str) -> String {
        String::new()
    }

    /// The same for `search`.
    fn search_hint(&self, file_name: &str) -> String {
        self.fetch_hint(file_name)
    }

    /// Like `fetch`, but a missing file is an error.
    fn require(&mut self, asset: Asset, name: &str) -> Result<Vec<u8>> {
        self.fetch(asset, name)?.ok_or_else(|| {
            // A path such as "art\tree.png" is valid JSON, with a tab in it.
            let hint = if name.contains(char::is_control) { format!("; {BACKSLASH}") } else { self.fetch_hint(name) };
            asset.refusal(name, format_args!("was not found{hint}"))
        })
    }
}

/// For an effect that was given only as bytes.
pub(crate) struct NoAssets;

impl AssetSource for NoAssets {
    fn fetch(&mut self, asset: Asset, name: &str) -> Result<Option<Vec<u8>>> {
        Callback(|_: &str| None).fetch(asset, name)
    }

    fn fetch_hint(&self, _name: &str) -> String {
        "; `from_bytes` reads no other file, so use `Loader::read`".into()
    }
}

/// The caller's own function from names to bytes.
pub(crate) struct Callback<F>(pub F);

impl<F: FnMut(&str) -> Option<Vec<u8>>> AssetSource for Callback<F> {
    fn fetch(&mut self, asset: Asset, name: &str) -> Result<Option<Vec<u8>>> {
        if leaves_folder(name) { Err(asset.outside(name)) } else { Ok(self.0(name)) }
    }
}

/// The caller's own function from paths in an asset folder to bytes.
pub(crate) struct AssetCallback<F> {
    /// The effect's own folder in that one. It starts with `./`.
    pub folder: String,
    pub assets: Callback<F>,
}

impl<F: FnMut(&str) -> Option<Vec<u8>>> AssetSource for AssetCallback<F> {
    fn fetch(&mut self, asset: Asset, name: &str) -> Result<Option<Vec<u8>>> {
        let path = asset.normalise(&format!("{}/{name}", self.folder))?;
        if leaves_folder(&path) { Err(asset.outside(name)) } else { self.assets.fetch(asset, &path) }
    }

    fn search(&mut self, file_name: &str) -> Result<Option<Vec<u8>>> {
        self.fetch(Asset::Texture, file_name)?
            .map_or_else(|| self.assets.fetch(Asset::Texture, file_name), |found| Ok(Some(found)))
    }
}
