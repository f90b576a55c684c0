//! Tuning files and the files of tables, as assets.

use bevy_app::{App, Plugin};
use bevy_asset::AssetPath;

/// Loads a tuning file and the files of tables with tunable columns, and again whenever Bevy sees one
/// change. Add it after Bevy's `AssetPlugin`.
///
/// Without the `tuning` feature it does nothing, so the shipped game can keep the line.
///
/// ```no_run
/// # use bevy_app::App;
/// # use statblock_bevy::TuningPlugin;
/// App::new().add_plugins(TuningPlugin::new(["balance.toml", "tables/weapons.csv"]));
/// ```
#[derive(Debug)]
#[must_use]
pub struct TuningPlugin {
    #[cfg_attr(not(feature = "tuning"), expect(dead_code))]
    paths: Vec<AssetPath<'static>>,
}

impl TuningPlugin {
    /// Returns the plugin for these files, by their paths as assets.
    pub fn new(paths: impl IntoIterator<Item = impl Into<AssetPath<'static>>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect() }
    }
}

impl Plugin for TuningPlugin {
    fn build(&self, _app: &mut App) {
        #[cfg(feature = "tuning")]
        live::add(_app, &self.paths);
    }
}

#[cfg(feature = "tuning")]
mod live {
    use bevy_app::{App, PreUpdate};
    use bevy_asset::{Asset, AssetPath, AssetServer, AssetTrackingSystems, Assets, Handle};
    use bevy_ecs::prelude::*;
    use bevy_reflect::TypePath;

    use crate::assets::loader;
    use crate::schedule::StatblockSystems;

    /// A file's contents, until they have been applied.
    #[derive(Asset, TypePath)]
    struct TuningAsset(Option<Vec<u8>>);

    #[derive(Resource)]
    struct Files(Vec<(AssetPath<'static>, Handle<TuningAsset>)>);

    pub fn add(app: &mut App, paths: &[AssetPath<'static>]) {
        loader::register(app, &[], |_, bytes| Ok(TuningAsset(Some(bytes))));
        let server = app.world().resource::<AssetServer>();
        let files = Files(paths.iter().map(|path| (path.clone(), server.load(path))).collect());
        let apply = apply.after(AssetTrackingSystems).in_set(StatblockSystems::Reload);
        app.insert_resource(files).add_systems(PreUpdate, apply);
    }

    /// It is exclusive, so that no system sees values from both before and after.
    fn apply(world: &mut World) {
        world.resource_scope(|world, mut assets: Mut<Assets<TuningAsset>>| {
            for (path, handle) in &world.resource::<Files>().0 {
                let fresh = assets.get_mut_untracked(handle).and_then(|asset| asset.0.take());
                if let Some(bytes) = fresh
                    && let Err(error) = statblock::tuning::load_bytes(path.path(), bytes)
                {
                    log::error!("{error}");
                }
            }
        });
    }
}
