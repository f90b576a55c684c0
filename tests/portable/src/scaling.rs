//! Modifiers that read the sheet and pulse, on each kind of group.

use statblock::prelude::*;
use statblock::{Asker, Totals};

use crate::Mixer;

stat! {
    #[derive(Default)]
    pub struct Guild { pub upgrades: Modifiers<GuildGroup, 2> }

    impl Guild {
        group damage: Decimal = steps asking(level: i32);
    }

    #[derive(Default)]
    pub struct Exile { pub level: i32, pub pace: f64, pub moving: bool, pub modifiers: Modifiers<ExileGroup, 16> }

    impl Exile {
        readable level, pace, moving, strength;

        group armor: i32 = sum;
        group haste: f32 = product;
        group reach: f64 = max from 1;

        pub fn strength(&self) -> i32 { base level; modifiable; }
        pub fn speed(&self) -> f64 = haste * reach;
        pub fn damage(&self, guild: &Guild) -> i64 { base strength + armor; modifiable(guild); }
    }
}

pub fn run(inputs: &mut Mixer, hash: &mut Mixer) {
    let (mut exile, mut guild): (Exile, Guild) = Default::default();
    let training = Modifier::new(GuildGroup::Damage(Step::Flat), inputs.float());
    hash.take(i32::from(guild.upgrades.add(training.per(Asker("level"), 3)).is_ok()));
    for group in [
        ExileGroup::Armor,
        ExileGroup::Haste,
        ExileGroup::Reach,
        ExileGroup::Strength(Step::AddPercent),
        ExileGroup::Damage(Step::Flat),
        ExileGroup::Damage(Step::Multiplier),
    ]
    .into_iter()
    .cycle()
    .take(18)
    {
        (exile.level, exile.pace) = (inputs.whole() as i32, inputs.float());
        exile.moving = inputs.next().is_multiple_of(2);
        let plain = Modifier::new(group, inputs.float() / 30.0);
        let buff = match inputs.next() % 6 {
            0 => plain.per(ExileStat::Level, inputs.whole()).compounding(),
            1 => plain.per(ExileStat::Pace, 0.5).up_to(20),
            2 => plain.times(ExileStat::Strength).with_type("luck"),
            3 => plain.times(ExileStat::Pace).when(ExileStat::Moving),
            4 => plain.when_at_least(ExileStat::Pace, inputs.float()).extending(inputs.next()),
            _ => {
                plain.with_period(inputs.next() % 5).with_pulse("harm", inputs.whole()).stacking(3)
            }
        };
        let added = exile.modifiers.add(buff.with_name("buff").with_duration(inputs.next() % 40));
        hash.take(i32::from(added.is_ok()));
        hash.take(exile.damage(&guild));
        hash.take(exile.speed());
        hash.take(exile.total_of(group).to_f64());
        hash.take(exile.modifiers.next_event().unwrap_or(0) as i64);
        exile.modifiers.advance(inputs.next() % 7, |event| hash.take(event.total("harm").to_i64()));
    }
}
