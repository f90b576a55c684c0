//! The component of derived stats, and what keeps it up to date.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use bevy_app::App;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use statblock::__private::tuning_generation;
use statblock::{PinnedTunables, pin_tunables};

use crate::plugin::SheetComponent;
use crate::schedule::{Stage, Ticks};

/// What [`derived()`](statblock::Sheet::derived) gives for the sheet on the same entity.
///
/// It comes and goes with the sheet, and counts as changed only when one of its numbers has.
#[derive(Component)]
pub struct Derived<S: SheetComponent>(S::Derived);

impl<S: SheetComponent> Deref for Derived<S> {
    type Target = S::Derived;

    fn deref(&self) -> &S::Derived {
        &self.0
    }
}

impl<S: SheetComponent> fmt::Debug for Derived<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A disabled entity counts, or its change would be missed for good.
pub(crate) type Edited<C> = (Changed<C>, Allow<Disabled>);

/// What the passes of a frame share, so that they do each piece of work once between them.
#[derive(Resource)]
struct Progress<S: SheetComponent> {
    last_pass: Tick,
    tuning: u64,
    sheet: PhantomData<S>,
}

pub(crate) fn add<S: SheetComponent>(app: &mut App, ticks: Ticks) {
    let last_pass = app.world_mut().increment_change_tick();
    app.insert_resource(Progress::<S> {
        last_pass,
        tuning: tuning_generation(),
        sheet: PhantomData,
    })
    .register_required_components_with::<S, _>(|| Derived::<S>(S::Derived::default()))
    .add_observer(derive_at_once::<S>)
    .add_observer(remove_with::<S, Derived<S>>);
    ticks.in_each_pass(app, Stage::Retune, follow_tuning::<S>);
    ticks.in_each_pass(app, Stage::Derive, derive::<S>);
}

/// No system may see the zeros that the component starts with.
fn derive_at_once<S: SheetComponent>(
    inserted: On<Insert<S>>,
    mut sheets: Query<(&S, &mut Derived<S>), Allow<Disabled>>,
) {
    if let Ok((sheet, derived)) = sheets.get_mut(inserted.entity) {
        derived.map_unchanged(|derived| &mut derived.0).set_if_neq(sheet.derived());
    }
}

/// Takes away a component that the plugin added for `Owner`.
pub(crate) fn remove_with<Owner: Component, Added: Component>(
    removed: On<Remove<Owner>>,
    mut commands: Commands,
) {
    commands.entity(removed.entity).queue_silenced(|mut entity: EntityWorldMut| {
        if !entity.contains::<Owner>() {
            entity.remove::<Added>();
        }
    });
}

/// Any rule may read a tunable, so a change to one is a change to every sheet.
fn follow_tuning<S: SheetComponent>(
    mut progress: ResMut<Progress<S>>,
    sheets: Query<&mut S, Allow<Disabled>>,
) {
    let now = tuning_generation();
    if progress.tuning != now {
        progress.tuning = now;
        sheets.into_iter().for_each(|mut sheet| sheet.set_changed());
    }
}

fn derive<S: SheetComponent>(
    mut progress: ResMut<Progress<S>>,
    ticks: SystemChangeTick,
    mut sheets: Query<(Ref<S>, &mut Derived<S>), Edited<S>>,
) {
    let last_pass = std::mem::replace(&mut progress.last_pass, ticks.this_run());
    // Every batch then sees the same tunables.
    let _pinned = pin_tunables();
    let derive = |_: &mut PinnedTunables, (sheet, derived): (Ref<S>, Mut<Derived<S>>)| {
        if sheet.last_changed().is_newer_than(last_pass, ticks.this_run()) {
            derived.map_unchanged(|derived| &mut derived.0).set_if_neq(sheet.derived());
        }
    };
    sheets.par_iter_mut().for_each_init(pin_tunables, derive);
}
