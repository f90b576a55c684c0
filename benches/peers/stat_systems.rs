//! The damage rule in two libraries of modifiers.

use bevy::ecs::system::SystemState;
use bevy::prelude::{App, Entity};
use bevy_gauge::attribute_id::{AttributeId, Interner};
use bevy_gauge::context::AttributeContext;
use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin, Expr, Modifier, ReduceFn};
use game_stat::prelude::{Stat, StatModifier, StatModifierHandle};
use statblock::Step;

use crate::inputs::amounts;
use crate::rules::Fighter;
use crate::scripts::{FIGHTER, values};

/// game_stat has no conditions, so there is a list ready for each way that the four can hold.
pub struct GameStat {
    pub lists: Vec<Stat<40>>,
    _handles: Vec<StatModifierHandle>,
}

impl GameStat {
    pub fn with(count: usize) -> Self {
        let mut handles = Vec::new();
        let list = |holds| {
            let own = [
                (Step::AddPercent, 0.15),
                (Step::AddPercent, 0.25),
                (Step::Multiplier, 1.5),
                (Step::Multiplier, 1.6),
            ];
            let own = own
                .into_iter()
                .enumerate()
                .filter(|(bit, _)| holds >> bit & 1 == 1)
                .map(|(_, amount)| amount);
            let (mut stat, mut percent) = (Stat::new(0.0), 1.0);
            for (step, amount) in own.chain(amounts(count)) {
                handles.push(stat.add_modifier(match step {
                    Step::Flat => StatModifier::Flat(amount as f32),
                    Step::Multiplier => StatModifier::PercentMultiply(amount as f32),
                    // Its percentages compound, so each is given as a share of those before it.
                    _ => {
                        percent += amount;
                        StatModifier::PercentAdd((amount / (percent - amount)) as f32)
                    }
                }));
            }
            stat
        };
        Self { lists: (0..16).map(list).collect(), _handles: handles }
    }

    pub fn damage(&self, fighter: &Fighter) -> i32 {
        let Fighter { strength, level, sword, intelligence, max_health, health } = *fighter;
        let holds = [
            sword >= 25,
            health * 4 <= max_health,
            level >= 20,
            strength >= 35 && intelligence < 20,
        ];
        let list: usize =
            holds.into_iter().enumerate().map(|(bit, holds)| usize::from(holds) << bit).sum();
        let value = self.lists[list]
            .value_with_base(strength as f32 * 1.5 + (level * 2 + strength / 5 * 10) as f32);
        (value + if level >= 60 { 50.0 } else { 0.0 }).clamp(0.0, 9999.0) as i32
    }
}

/// bevy_gauge's compiled expression, on totals that its own nodes have folded. That skips its
/// entities and its propagation, which would only add time.
pub struct Gauge {
    app: App,
    entity: Entity,
    expression: Expr,
    context: AttributeContext,
    inputs: [AttributeId; 7],
}

impl Gauge {
    pub fn with(count: usize) -> Self {
        let mut app = App::new();
        app.add_plugins(AttributesPlugin);
        let entity = app.world_mut().spawn(Attributes::new()).id();
        let mut state: SystemState<AttributesMut<'_, '_>> = SystemState::new(app.world_mut());
        let mut attributes: AttributesMut<'_, '_> = state.get_mut(app.world_mut()).unwrap();
        attributes.add_modifier_with_reduce(
            entity,
            "multiplier",
            Modifier::Flat(0.0),
            ReduceFn::Product,
        );
        for (step, amount) in amounts(count) {
            attributes.add_modifier(
                entity,
                step.name(),
                (amount - f64::from(step == Step::Multiplier)) as f32,
            );
        }
        let (interner, mut context) = (Interner::global(), AttributeContext::new());
        for name in ["flat", "add_percent", "multiplier"] {
            context.set(interner.get_or_intern(name), attributes.value(entity, name));
        }
        let [flat, percent, multiplier] =
            if count > 0 { [" + flat", " + add_percent", " * multiplier"] } else { [""; 3] };
        // It has no `floor`, so the steps are one more input.
        let text = format!(
            "clamp((strength * 1.5 + level * 2 + steps * 10{flat}) \
            * (1 + 0.15 * (sword >= 25) + 0.25 * (health * 4 <= max_health){percent}) \
            * (1 + 0.5 * (level >= 20)) * (1 + 0.6 * (strength >= 35 && intelligence < 20)){multiplier} \
            + 50 * (level >= 60), 0, 9999)"
        );
        let inputs = std::array::from_fn(|position| {
            interner.get_or_intern(FIGHTER.get(position).unwrap_or(&"steps"))
        });
        Self { expression: Expr::compile(&text, None).unwrap(), app, entity, context, inputs }
    }

    pub fn damage(&mut self, fighter: &Fighter) -> i32 {
        let values = values(fighter).into_iter().chain([f64::from(fighter.strength / 5)]);
        self.inputs
            .into_iter()
            .zip(values)
            .for_each(|(id, value)| self.context.set(id, value as f32));
        self.expression.evaluate(&self.context) as i32
    }

    pub fn add_and_remove(&mut self, times: usize) {
        let mut state: SystemState<AttributesMut<'_, '_>> = SystemState::new(self.app.world_mut());
        let mut attributes: AttributesMut<'_, '_> = state.get_mut(self.app.world_mut()).unwrap();
        for _ in 0..times {
            attributes.add_modifier(self.entity, "flat", 2.25);
            attributes.remove_modifier(self.entity, "flat", &Modifier::Flat(2.25));
        }
    }
}
