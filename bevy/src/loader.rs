//! Reading effect files and their textures through Bevy's asset server.

use crate::EffectAsset;
use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use motes::file::Loader;

#[derive(TypePath)]
pub(crate) struct EffectLoader(pub Loader);

impl AssetLoader for EffectLoader {
    type Asset = EffectAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<EffectAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        // The library asks for a texture and expects it at once, but Bevy reads asynchronously.
        // So the effect is read again each time that it has asked for a new one.
        let mut textures: HashMap<String, Option<Vec<u8>>> = HashMap::new();
        loop {
            let mut wanted = None;
            let file = self.0.read_asset(context.path().path(), &bytes, |path| {
                textures.get(path).cloned().unwrap_or_else(|| {
                    wanted.get_or_insert_with(|| path.to_owned());
                    None
                })
            });
            let Some(path) = wanted else {
                let file = file?;
                file.warnings().iter().for_each(|warning| warn!("{warning}"));
                return Ok(file.into());
            };
            let texture = read_texture(context, &path).await?;
            textures.insert(path, texture);
        }
    }

    /// A typed `load` finds this loader for any name. These are for `load_folder` and `load_untyped`.
    fn extensions(&self) -> &[&str] {
        &["motes.ron", "motes.json", "pex", "lap", "p", "tscn"]
    }
}

/// This also makes Bevy load the effect again when the texture changes.
async fn read_texture(context: &mut LoadContext<'_>, path: &str) -> Result<Option<Vec<u8>>> {
    let path = AssetPath::from_path_buf(path.into()).with_source(context.path().source().clone_owned());
    match context.read_asset_bytes(path).await {
        Ok(bytes) => Ok(Some(bytes)),
        Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => Ok(None),
        Err(error) => Err(error.into()),
    }
}
