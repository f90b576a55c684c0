//! Messages for the breakpoints that start and stop holding.

use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use statblock::BreakpointSet;

use crate::derived::{Edited, remove_with};
use crate::plugin::SheetComponent;
use crate::schedule::{Stage, Ticks};

/// A message that a breakpoint of the set `Set` holds more times than it did.
///
/// None is written for what holds when the sheet is first added, so loading a save is quiet.
#[derive(Message, Clone, Copy, Debug)]
pub struct Rose<Set: Send + Sync + 'static> {
    /// The entity that has the sheet.
    pub entity: Entity,
    /// The breakpoint's label.
    pub label: &'static str,
    /// How many times it holds now: 1, or more for a step.
    pub times: u32,
    /// How many times it held before.
    pub before: u32,
    set: PhantomData<Set>,
}

/// A message that a breakpoint of the set `Set` holds fewer times than it did.
#[derive(Message, Clone, Copy, Debug)]
pub struct Lapsed<Set: Send + Sync + 'static> {
    /// The entity that has the sheet.
    pub entity: Entity,
    /// The breakpoint's label.
    pub label: &'static str,
    /// How many times it holds now: 0, or more for a step.
    pub times: u32,
    /// How many times it held before.
    pub before: u32,
    set: PhantomData<Set>,
}

/// The set's value when the sheet was last looked at.
#[derive(Component)]
struct Reached<S: SheetComponent, Set: Send + Sync + 'static>(Option<Set>, PhantomData<S>);

type Watched<S, Set> = (Entity, &'static S, &'static mut Reached<S, Set>);

pub(crate) fn add<S: SheetComponent, Set: BreakpointSet + Send + Sync + 'static>(
    app: &mut App,
    ticks: Ticks,
    of: fn(&S) -> Set,
) {
    let start =
        move |added: On<Add<S>>, mut sheets: Query<(&S, &mut Reached<S, Set>), Allow<Disabled>>| {
            if let Ok((sheet, mut reached)) = sheets.get_mut(added.entity) {
                reached.0 = Some(of(sheet));
            }
        };
    let announce = move |sheets: Query<Watched<S, Set>, Edited<S>>,
                         mut rose: MessageWriter<Rose<Set>>,
                         mut lapsed: MessageWriter<Lapsed<Set>>| {
        let _pinned = statblock::pin_tunables();
        for (entity, sheet, mut reached) in sheets {
            let (now, set) = (of(sheet), PhantomData);
            let earlier = reached.0.replace(now).unwrap_or(now);
            for ((label, times), (_, before)) in now.__labelled().zip(earlier.__labelled()) {
                if times > before {
                    rose.write(Rose { entity, label, times, before, set });
                } else if times < before {
                    lapsed.write(Lapsed { entity, label, times, before, set });
                }
            }
        }
    };
    app.add_message::<Rose<Set>>()
        .add_message::<Lapsed<Set>>()
        .register_required_components_with::<S, _>(|| Reached::<S, Set>(None, PhantomData))
        .add_observer(start)
        .add_observer(remove_with::<S, Reached<S, Set>>);
    ticks.in_each_pass(app, Stage::Derive, announce);
}
