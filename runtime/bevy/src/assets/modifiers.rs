//! Modifier definitions as assets.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use bevy_app::App;
use bevy_asset::{Asset, AssetApp, AssetPath};
use bevy_reflect::Reflect;
use statblock::Modifier;

use super::{loader, type_path};
use crate::plugin::SheetComponent;

/// A modifier for the sheet `S`, from a RON, JSON or TOML file.
///
/// It is loaded by a plugin that is made [`with_assets`](crate::SheetPlugin::with_assets). List it in
/// an entity's [`Gear`](crate::Gear), or add it to a store as any other modifier.
#[derive(Asset, Reflect)]
#[reflect(type_path = false)]
pub struct ModifierAsset<S: SheetComponent>(Modifier<S::Group>);

type_path!(ModifierAsset<S: SheetComponent>);

impl<S: SheetComponent> From<Modifier<S::Group>> for ModifierAsset<S> {
    fn from(modifier: Modifier<S::Group>) -> Self {
        Self(modifier)
    }
}

impl<S: SheetComponent> Deref for ModifierAsset<S> {
    type Target = Modifier<S::Group>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// So a store's `add` takes what `Assets::get` gives.
impl<S: SheetComponent> Borrow<Modifier<S::Group>> for &ModifierAsset<S> {
    fn borrow(&self) -> &Modifier<S::Group> {
        &self.0
    }
}

impl<S: SheetComponent> fmt::Debug for ModifierAsset<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(crate) fn add<S: SheetComponent>(app: &mut App) {
    loader::register(app, &["modifier.json", "modifier.ron", "modifier.toml"], parse::<S>);
    app.register_asset_reflect::<ModifierAsset<S>>();
}

fn parse<S: SheetComponent>(
    path: &AssetPath<'_>,
    bytes: Vec<u8>,
) -> Result<ModifierAsset<S>, String> {
    let text = loader::text(&bytes)?;
    let extension = path.path().extension().unwrap_or_default().to_ascii_lowercase();
    let modifier = match extension.to_str() {
        Some("json") => serde_json::from_str(text).map_err(|error| error.to_string()),
        Some("toml") => toml::from_str(text).map_err(|error| error.to_string()),
        Some("ron") => ron::from_str(text)
            .map_err(|error| format!("{} at line {}", error.code, error.span.start.line)),
        _ => Err("the name of a modifier's file must end in `.ron`, `.json` or `.toml`".into()),
    };
    modifier.map(ModifierAsset)
}
