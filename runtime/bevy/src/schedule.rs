//! When the plugin's systems run.

use bevy_app::{App, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_ecs::system::ScheduleSystem;

/// The sets of the plugin's systems. After each but `Reload`, every [`Derived`](crate::Derived) agrees
/// with its sheet.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StatblockSystems {
    /// In `PreUpdate`: takes in the asset files that have been loaded or changed.
    Reload,
    /// In `FixedPreUpdate`: counts a tick, and writes [`Pulsed`](crate::Pulsed).
    StartTick,
    /// In `FixedPostUpdate`: removes the modifiers that have run out, and writes
    /// [`Expired`](crate::Expired).
    EndTick,
    /// In `PostUpdate`: follows the changes that were made outside the ticks.
    Refresh,
}

/// The steps within one of the public sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Gear,
    Time,
    Retune,
    Derive,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part(pub StatblockSystems, pub Stage);

/// The schedules that start and end a tick.
#[derive(Clone, Copy)]
pub(crate) struct Ticks {
    pub start: InternedScheduleLabel,
    pub end: InternedScheduleLabel,
}

impl Ticks {
    fn passes(self) -> [(InternedScheduleLabel, StatblockSystems); 3] {
        use bevy_ecs::schedule::ScheduleLabel;
        [
            (self.start, StatblockSystems::StartTick),
            (self.end, StatblockSystems::EndTick),
            (PostUpdate.intern(), StatblockSystems::Refresh),
        ]
    }

    pub fn configure(self, app: &mut App) {
        for (schedule, set) in self.passes() {
            let parts = [Stage::Gear, Stage::Time, Stage::Retune, Stage::Derive];
            let [gear, time, retune, derive] = parts.map(|stage| Part(set, stage));
            app.configure_sets(schedule, (gear, time, retune, derive).chain().in_set(set));
        }
        if self.start == self.end {
            app.configure_sets(
                self.end,
                StatblockSystems::EndTick.after(StatblockSystems::StartTick),
            );
        }
    }

    /// Adds a system to each of the sets that bring sheets up to date.
    pub fn in_each_pass<Marker>(
        self,
        app: &mut App,
        stage: Stage,
        system: impl IntoScheduleConfigs<ScheduleSystem, Marker> + Copy,
    ) {
        for (schedule, set) in self.passes() {
            app.add_systems(schedule, system.in_set(Part(set, stage)));
        }
    }
}
