//! One loader for every kind of file.

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::BevyError;

use super::type_path;

/// Makes an asset of a file's contents. Bevy logs an error beside the file's path.
type Parse<A> = Box<dyn Fn(&AssetPath<'_>, Vec<u8>) -> Result<A, String> + Send + Sync>;

struct Loader<A> {
    extensions: &'static [&'static str],
    parse: Parse<A>,
}

type_path!(Loader<A: Asset>);

impl<A: Asset> AssetLoader for Loader<A> {
    type Asset = A;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<A, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok((self.parse)(context.path(), bytes)?)
    }

    fn extensions(&self) -> &[&str] {
        self.extensions
    }
}

/// The extensions only matter where a file is loaded without its type, as in a folder.
pub fn register<A: Asset>(
    app: &mut App,
    extensions: &'static [&'static str],
    parse: impl Fn(&AssetPath<'_>, Vec<u8>) -> Result<A, String> + Send + Sync + 'static,
) {
    app.init_asset::<A>().register_asset_loader(Loader { extensions, parse: Box::new(parse) });
}

pub fn text(bytes: &[u8]) -> Result<&str, String> {
    let text = str::from_utf8(bytes).map_err(|_| "this file is not UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}'))
}
