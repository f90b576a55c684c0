//! The plugin for one type of sheet.

use std::fmt;
use std::marker::PhantomData;

use bevy_app::{App, FixedPostUpdate, FixedPreUpdate, Plugin};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use statblock::{BreakpointSet, Keep, Sheet};

use crate::schedule::Ticks;
use crate::{breakpoints, derived, time};

/// A sheet that derives `Component` or `Resource`.
pub trait SheetComponent: Sheet<Derived: Send + Sync> + Component<Mutability = Mutable> {}

impl<S: Sheet<Derived: Send + Sync> + Component<Mutability = Mutable>> SheetComponent for S {}

/// Adds something for a sheet to an app.
type Addition = Box<dyn Fn(&mut App, Ticks) + Send + Sync>;

/// Runs one type of sheet. Add it before any such sheet is spawned.
///
/// ```
/// # use bevy_app::prelude::*;
/// # use bevy_ecs::prelude::*;
/// use statblock::{Keep, prelude::*};
/// use statblock_bevy::SheetPlugin;
///
/// breakpoint! { fn ranks(level: i32) { veteran: when level >= 10 => multiplier 1.25; } }
/// stat! { #[derive(Component)] struct Hero { level: i32 } }
///
/// let plugin = SheetPlugin::<Hero>::new().keeping(Keep::Share).with_breakpoints(|hero| ranks(hero.level));
/// App::new().add_plugins(plugin);
/// ```
#[must_use]
pub struct SheetPlugin<S> {
    ticks: Ticks,
    keep: Option<Keep>,
    additions: Vec<Addition>,
    sheet: PhantomData<fn(S)>,
}

/// What becomes of a sheet's pools when the plugin changes its modifiers.
#[derive(Resource)]
pub(crate) struct Pools<S: SheetComponent>(Option<Keep>, PhantomData<S>);

impl<S: SheetComponent> Pools<S> {
    pub fn change(&self, sheet: &mut S, change: impl FnOnce(&mut S)) {
        match self.0 {
            Some(keep) => sheet.keeping(keep, change),
            None => change(sheet),
        }
    }
}

impl<S: SheetComponent> SheetPlugin<S> {
    /// Returns one whose tick is Bevy's fixed timestep.
    pub fn new() -> Self {
        let ticks = Ticks { start: FixedPreUpdate.intern(), end: FixedPostUpdate.intern() };
        Self { ticks, keep: None, additions: Vec::new(), sheet: PhantomData }
    }

    /// Counts a tick each time that this schedule runs, as for a turn, or for a frame that may be
    /// rolled back. The game's own systems there go between [`StartTick`] and [`EndTick`].
    ///
    /// [`StartTick`]: crate::StatblockSystems::StartTick
    /// [`EndTick`]: crate::StatblockSystems::EndTick
    pub fn ticking_in(self, schedule: impl ScheduleLabel) -> Self {
        Self { ticks: Ticks { start: schedule.intern(), end: schedule.intern() }, ..self }
    }

    /// Moves pools as [`Sheet::keeping`] does, when a modifier expires or gear changes. Without this,
    /// the plugin leaves their stored values alone.
    pub fn keeping(self, keep: Keep) -> Self {
        Self { keep: Some(keep), ..self }
    }

    /// Writes [`Rose`](crate::Rose) and [`Lapsed`](crate::Lapsed) for the labels of a breakpoint set.
    ///
    /// # Panics
    ///
    /// Adding the plugin panics if it was given one set twice, since the messages would be alike.
    pub fn with_breakpoints<Set: BreakpointSet + Send + Sync + 'static>(
        mut self,
        of: fn(&S) -> Set,
    ) -> Self {
        self.additions.push(Box::new(move |app, ticks| breakpoints::add(app, ticks, of)));
        self
    }

    /// Loads [`ModifierAsset`](crate::ModifierAsset)s for this sheet, and applies its
    /// [`Gear`](crate::Gear). Bevy's `AssetPlugin` must be added first.
    #[cfg(feature = "assets")]
    pub fn with_assets(mut self) -> Self {
        self.additions.push(Box::new(|app, ticks| {
            crate::assets::modifiers::add::<S>(app);
            crate::assets::gear::add::<S>(app, ticks);
        }));
        self
    }
}

impl<S: SheetComponent> Plugin for SheetPlugin<S> {
    fn build(&self, app: &mut App) {
        self.ticks.configure(app);
        app.insert_resource(Pools::<S>(self.keep, PhantomData));
        derived::add::<S>(app, self.ticks);
        time::add::<S>(app, self.ticks);
        self.additions.iter().for_each(|add| add(app, self.ticks));
    }
}

impl<S: SheetComponent> Default for SheetPlugin<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> fmt::Debug for SheetPlugin<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SheetPlugin").field("keep", &self.keep).finish_non_exhaustive()
    }
}
