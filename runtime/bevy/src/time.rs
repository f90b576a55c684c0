//! Pulses and expiries.
//!
//! A tick is counted at its start, and what has run out is removed at its end. So a modifier is there
//! for as many whole ticks as its duration, whenever it was added.

use std::fmt;
use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_utils::Parallel;
use smol_str::SmolStr;
use statblock::{Event, Group, Handle, Held, Value};

use crate::derived::remove_with;
use crate::plugin::{Pools, SheetComponent};
use crate::schedule::{Part, Stage, StatblockSystems, Ticks};

/// Which modifier a message is about.
#[derive(Clone, Debug)]
struct Subject<G> {
    handle: Handle<G>,
    name: Option<SmolStr>,
    source: Option<SmolStr>,
    level: u32,
    stacks: u16,
}

impl<G: Group> From<Held<'_, G>> for Subject<G> {
    fn from(held: Held<'_, G>) -> Self {
        let (name, source) = (held.name().map(SmolStr::new), held.source().map(SmolStr::new));
        Self { handle: held.handle(), name, source, level: held.level(), stacks: held.stacks() }
    }
}

/// A message that a modifier has pulsed. It is written at the start of a tick.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use statblock_bevy::Pulsed;
/// # statblock::stat! { #[derive(Component)] struct Hero { health: i64 } }
/// fn suffer(mut pulses: MessageReader<Pulsed<Hero>>, mut heroes: Query<&mut Hero>) {
///     for pulse in pulses.read() {
///         if let Ok(mut hero) = heroes.get_mut(pulse.entity) {
///             hero.health -= pulse.amount("damage").to_i64();
///         }
///     }
/// }
/// # bevy_ecs::system::assert_is_system(suffer);
/// ```
#[derive(Message)]
pub struct Pulsed<S: SheetComponent> {
    /// The entity that has the sheet.
    pub entity: Entity,
    subject: Subject<S::Group>,
    amounts: Vec<(SmolStr, Value)>,
}

/// A message that a modifier has run out and is gone. It is written at the end of a tick.
#[derive(Message)]
pub struct Expired<S: SheetComponent> {
    /// The entity that has the sheet.
    pub entity: Entity,
    subject: Subject<S::Group>,
}

impl<S: SheetComponent> Pulsed<S> {
    fn new(entity: Entity, event: Event<'_, S::Group>) -> Self {
        let names = event.modifier().pulse_amounts().map(|(name, _)| name);
        let amounts = names.map(|name| (name.into(), event.total(name))).collect();
        Self { entity, subject: event.modifier().into(), amounts }
    }

    /// Returns the amount of this name, at the modifier's level and times its stacks, or 0.
    #[must_use]
    pub fn amount(&self, name: &str) -> Value {
        self.amounts.iter().find(|(own, _)| own == name).map_or(0.into(), |(_, amount)| *amount)
    }
}

macro_rules! about_a_modifier {
    ($($message:ident { $($own:ident)* })*) => {$(
        impl<S: SheetComponent> $message<S> {
            /// Returns the modifier's handle in the sheet's store.
            #[must_use]
            pub fn handle(&self) -> Handle<S::Group> {
                self.subject.handle
            }

            /// Returns the modifier's name.
            #[must_use]
            pub fn name(&self) -> Option<&str> {
                self.subject.name.as_deref()
            }

            /// Returns the modifier's source.
            #[must_use]
            pub fn source(&self) -> Option<&str> {
                self.subject.source.as_deref()
            }

            /// Returns the modifier's level.
            #[must_use]
            pub fn level(&self) -> u32 {
                self.subject.level
            }

            /// Returns the modifier's stacks.
            #[must_use]
            pub fn stacks(&self) -> u16 {
                self.subject.stacks
            }
        }

        impl<S: SheetComponent> Clone for $message<S> {
            fn clone(&self) -> Self {
                Self { entity: self.entity, subject: self.subject.clone(), $($own: self.$own.clone())* }
            }
        }

        impl<S: SheetComponent> fmt::Debug for $message<S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($message))
                    .field("entity", &self.entity)
                    .field("name", &self.name())
                    $(.field(stringify!($own), &self.$own))*
                    .finish_non_exhaustive()
            }
        }
    )*};
}

about_a_modifier!(Pulsed { amounts } Expired {});

/// Whether the sheet had anything for time to change, when it was last looked at. A tick can then
/// pass over an idle sheet without fetching it from memory.
#[derive(Component)]
struct Clock<S: SheetComponent> {
    is_running: bool,
    sheet: PhantomData<S>,
}

/// The entities with a modifier that is in its last tick.
#[derive(Resource)]
struct Ending<S: SheetComponent>(Vec<Entity>, PhantomData<S>);

pub(crate) fn add<S: SheetComponent>(app: &mut App, ticks: Ticks) {
    app.add_message::<Pulsed<S>>()
        .add_message::<Expired<S>>()
        .insert_resource(Ending::<S>(Vec::new(), PhantomData))
        .register_required_components_with::<S, _>(|| Clock::<S> {
            is_running: true,
            sheet: PhantomData,
        })
        .add_observer(remove_with::<S, Clock<S>>)
        .add_systems(
            ticks.start,
            start_tick::<S>.in_set(Part(StatblockSystems::StartTick, Stage::Time)),
        )
        .add_systems(ticks.end, end_tick::<S>.in_set(Part(StatblockSystems::EndTick, Stage::Time)));
}

/// Time passing changes no stat, so it does not mark a sheet as changed.
fn start_tick<S: SheetComponent>(
    mut sheets: Query<(Entity, &mut S, &mut Clock<S>)>,
    mut ending: ResMut<Ending<S>>,
    mut messages: MessageWriter<Pulsed<S>>,
    mut pulsed: Local<Parallel<Vec<Pulsed<S>>>>,
    mut run_out: Local<Parallel<Vec<Entity>>>,
) {
    sheets.par_iter_mut().for_each(|(entity, mut sheet, mut clock)| {
        if !clock.is_running && !sheet.is_changed() {
            return;
        }
        let store = sheet.bypass_change_detection().__store().filter(|store| store.is_timed());
        clock.is_running = store.is_some();
        let mut report = |event: Event<'_, S::Group>| {
            if event.pulses() > 0 {
                pulsed.borrow_local_mut().push(Pulsed::new(entity, event));
            }
        };
        if store.is_some_and(|store| store.start_tick(&mut report)) {
            run_out.borrow_local_mut().push(entity);
        }
    });
    // The order must not depend on which thread took which sheet.
    let mut pulsed = Vec::from_iter(pulsed.drain());
    pulsed.sort_by_key(|pulse| pulse.entity.index_u32());
    messages.write_batch(pulsed);
    run_out.drain_into(&mut ending.0);
    ending.0.sort_unstable_by_key(|entity| entity.index_u32());
}

fn end_tick<S: SheetComponent>(
    mut sheets: Query<&mut S>,
    mut ending: ResMut<Ending<S>>,
    pools: Res<Pools<S>>,
    mut messages: MessageWriter<Expired<S>>,
) {
    let _pinned = statblock::pin_tunables();
    for entity in ending.0.drain(..) {
        let Ok(mut sheet) = sheets.get_mut(entity) else { continue };
        // The modifier may have been cast again during the tick.
        if !sheet.bypass_change_detection().__store().is_some_and(|store| store.has_run_out()) {
            continue;
        }
        let mut stays = |held: Held<'_, S::Group>| {
            let has_run_out = held.remaining() == Some(0);
            if has_run_out {
                messages.write(Expired { entity, subject: held.into() });
            }
            !has_run_out
        };
        pools.change(&mut sheet, |sheet| {
            sheet.__store().into_iter().for_each(|store| store.retain(&mut stays));
        });
    }
}
