//! Keeps a sheet's store in step with a list of modifier assets.

use std::collections::HashSet;
use std::fmt;
use std::ops::{Deref, DerefMut};

use bevy_app::{App, PreUpdate};
use bevy_asset::{AssetEvent, Assets, Handle};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use statblock::__private::AnyStore;
use statblock::Modifier;

use super::modifiers::ModifierAsset;
use super::type_path;
use crate::derived::Edited;
use crate::plugin::{Pools, SheetComponent};
use crate::schedule::{Stage, StatblockSystems, Ticks};

/// The assets whose modifiers are on this entity's sheet: its equipment, its perks or its race.
///
/// Each is added to the sheet's store once it has loaded, replaced when its file changes, and removed
/// when it leaves this list. The plugin must be made [`with_assets`](crate::SheetPlugin::with_assets).
#[derive(Component, Reflect)]
#[reflect(type_path = false, Component, Default)]
#[require(Worn<S>)]
pub struct Gear<S: SheetComponent>(Vec<Handle<ModifierAsset<S>>>);

/// What the plugin has put into the store. It goes into a scene beside the store, so that gear is not
/// added again when that is loaded.
#[derive(Component, Reflect)]
#[reflect(type_path = false, Component, Default)]
struct Worn<S: SheetComponent>(Vec<Piece<S>>);

#[derive(Reflect)]
#[reflect(type_path = false)]
struct Piece<S: SheetComponent> {
    asset: Handle<ModifierAsset<S>>,
    handle: statblock::Handle<S::Group>,
    modifier: Modifier<S::Group>,
}

type_path!(Gear<S: SheetComponent>);
type_path!(Worn<S: SheetComponent>);
type_path!(Piece<S: SheetComponent>);

impl<S: SheetComponent> Gear<S> {
    /// Returns a list of these assets. One that is listed twice is added twice.
    pub fn new(assets: impl IntoIterator<Item = Handle<ModifierAsset<S>>>) -> Self {
        Self(assets.into_iter().collect())
    }
}

impl<S: SheetComponent> Default for Gear<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: SheetComponent> Default for Worn<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: SheetComponent> Clone for Gear<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: SheetComponent> Deref for Gear<S> {
    type Target = Vec<Handle<ModifierAsset<S>>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<S: SheetComponent> DerefMut for Gear<S> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<S: SheetComponent> fmt::Debug for Gear<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Gear").field(&self.0).finish()
    }
}

impl<S: SheetComponent> Piece<S> {
    /// The game may have removed it, or have replaced the sheet with one whose handles mean others.
    fn is_in(&self, store: &dyn AnyStore<S::Group>) -> bool {
        store.get(self.handle).is_some_and(|held| {
            held.to_modifier() == self.modifier.clone().with_level(held.level())
        })
    }

    /// Logs why not, if the store refuses it.
    fn put_on(
        asset: &Handle<ModifierAsset<S>>,
        modifier: Modifier<S::Group>,
        level: Option<u32>,
        store: &mut dyn AnyStore<S::Group>,
    ) -> Option<Self> {
        match store.add(&modifier.clone().with_level(level.unwrap_or(modifier.level()))) {
            Ok(handle) => Some(Self { asset: asset.clone(), handle, modifier }),
            Err(error) => {
                let name = asset.path().map_or("a modifier".into(), ToString::to_string);
                log::error!("{name} cannot be added to a `{}`: {error}", S::INFO.name());
                None
            }
        }
    }

    /// Returns its level, if the game has changed that.
    fn take_off(&self, store: &mut dyn AnyStore<S::Group>) -> Option<u32> {
        let level = store.get(self.handle).map(|held| held.level());
        store.remove_stack(self.handle);
        level.filter(|&level| level != self.modifier.level())
    }
}

impl<S: SheetComponent> Worn<S> {
    /// Takes off what is not wanted as it is, and puts on what is missing.
    fn follow(
        &mut self,
        wanted: &[Handle<ModifierAsset<S>>],
        assets: &Assets<ModifierAsset<S>>,
        sheet: &mut Mut<'_, S>,
        pools: &Pools<S>,
    ) {
        let Some(store) = sheet.bypass_change_detection().__store() else { return };
        self.0.retain(|piece| piece.is_in(store));
        let mut missing = Vec::from_iter(wanted);
        let is_unwanted = |piece: &mut Piece<S>| {
            let is_current = assets.get(&piece.asset).is_none_or(|now| **now == piece.modifier);
            let listed = missing.iter().position(|asset| is_current && **asset == piece.asset);
            listed.map(|position| missing.remove(position)).is_none()
        };
        let unwanted = Vec::from_iter(self.0.extract_if(.., is_unwanted));
        let loaded = missing.into_iter().filter_map(|asset| Some((asset, assets.get(asset)?)));
        let loaded = Vec::from_iter(loaded);
        if unwanted.is_empty() && loaded.is_empty() {
            return;
        }
        pools.change(sheet, |sheet| {
            let Some(store) = sheet.__store() else { return };
            let mut taken_off =
                Vec::from_iter(unwanted.into_iter().map(|piece| (piece.take_off(store), piece)));
            for (asset, modifier) in loaded {
                let former = taken_off.extract_if(.., |(_, piece)| piece.asset == *asset).next();
                let (level, former) = former.unzip();
                let mut put_on = |modifier| Piece::put_on(asset, modifier, level.flatten(), store);
                // If the store refuses what the file now says, what it said before stays.
                self.0
                    .extend(put_on(Modifier::clone(modifier)).or_else(|| put_on(former?.modifier)));
            }
        });
    }
}

pub(crate) fn add<S: SheetComponent>(app: &mut App, ticks: Ticks) {
    app.register_type::<Gear<S>>()
        .register_type::<Worn<S>>()
        .add_observer(dress_new_sheet::<S>)
        .add_observer(take_all_off::<S>)
        .add_systems(PreUpdate, notice_files::<S>.in_set(StatblockSystems::Reload));
    ticks.in_each_pass(app, Stage::Gear, put_on::<S>);
}

fn notice_files<S: SheetComponent>(
    mut events: MessageReader<AssetEvent<ModifierAsset<S>>>,
    wearers: Query<&mut Gear<S>, Allow<Disabled>>,
) {
    let changed = HashSet::<_>::from_iter(events.read().filter_map(|event| match event {
        AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(*id),
        _ => None,
    }));
    if changed.is_empty() {
        return;
    }
    for mut gear in wearers {
        if gear.iter().any(|asset| changed.contains(&asset.id())) {
            gear.set_changed();
        }
    }
}

fn dress_new_sheet<S: SheetComponent>(
    inserted: On<Insert<S>>,
    mut wearers: Query<&mut Gear<S>, Allow<Disabled>>,
) {
    wearers.get_mut(inserted.entity).into_iter().for_each(|mut gear| gear.set_changed());
}

type Wearer<S> = (&'static Gear<S>, &'static mut Worn<S>, &'static mut S);

fn put_on<S: SheetComponent>(
    wearers: Query<Wearer<S>, Edited<Gear<S>>>,
    assets: Res<Assets<ModifierAsset<S>>>,
    pools: Res<Pools<S>>,
) {
    let _pinned = statblock::pin_tunables();
    for (gear, mut worn, mut sheet) in wearers {
        worn.follow(gear, &assets, &mut sheet, &pools);
    }
}

fn take_all_off<S: SheetComponent>(
    removed: On<Remove<Gear<S>>>,
    mut wearers: Query<Wearer<S>, Allow<Disabled>>,
    assets: Res<Assets<ModifierAsset<S>>>,
    pools: Res<Pools<S>>,
) {
    if let Ok((_, mut worn, mut sheet)) = wearers.get_mut(removed.entity) {
        worn.follow(&[], &assets, &mut sheet, &pools);
    }
}
