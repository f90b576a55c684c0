//! Both sheets beside their models, and the history that they go through.

use fastrand::Rng;
use statblock::prelude::*;
use statblock::{Keep, Per};

use super::sheets::{Army, Element, Hero};
use crate::generator::{self, one_in, pick};
use crate::layout::Side;
use crate::operations::Mirror;
use crate::spelling::{CLASSES, Class, build};
use crate::tally::{note, note_if};
use crate::totals::derive;
use crate::values::{MILLION, Val, Values, ratio, whole};

const STEPS_IN_A_HISTORY: usize = 60;

pub fn run_history(rng: &mut Rng) {
    let (mut world, favourites) = (World::new(), generator::favourites(rng));
    world.change_fields(rng);
    for _ in 0..STEPS_IN_A_HISTORY {
        world.step(rng, &favourites);
        world.compare(rng);
    }
    world.own.pass_a_year(&mut world.hero.modifiers);
    world.shared.pass_a_year(&mut world.army.modifiers);
}

#[derive(Clone)]
pub struct World {
    pub hero: Hero,
    pub army: Army,
    pub own: Mirror,
    pub shared: Mirror,
}

impl World {
    fn new() -> Self {
        let (own, shared) = (Mirror::new(Side::Hero), Mirror::new(Side::Army));
        Self { hero: Hero::default(), army: Army::default(), own, shared }
    }

    fn change_fields(&mut self, rng: &mut Rng) {
        let Self { hero, army, .. } = self;
        // Tenths land on the bounds and steps, where a float's own type matters.
        let tenths = |rng: &mut Rng| {
            if one_in(rng, 12) { f64::NAN } else { f64::from(rng.i32(-10..40)) / 10.0 }
        };
        (hero.level, hero.health, hero.moving) = (rng.i32(-1..24), rng.i32(-3..50), rng.bool());
        (hero.heat, hero.pace) = (tenths(rng) / pick(rng, &[1.0, 1.0, 0.7]), tenths(rng) as f32);
        hero.luck = Decimal::from_millionths(rng.i64(-10..40) * pick(rng, &[100_000, 123_457]));
        (hero.class, hero.disguise) =
            (pick(rng, &CLASSES).1, rng.bool().then(|| pick(rng, &CLASSES).1));
        (hero.charges, hero.blessed) =
            (rng.bool().then(|| rng.i32(-1..6)), rng.bool().then(|| rng.bool()));
        hero.affinity = Per::from_fn(|_| rng.i32(-3..9));
        (army.banners, army.at_war) = (rng.i32(-1..8), rng.bool());
    }

    pub fn values(&self) -> Values {
        let Self { hero, army, .. } = self;
        let variant =
            |class: Class| Val::Variant(CLASSES.iter().find(|known| known.1 == class).unwrap().0);
        let fields = [
            ("level", whole(hero.level.clamp(1, 20))),
            ("health", whole(hero.health)),
            ("moving", Val::Bool(hero.moving)),
            ("luck", Val::Exact(ratio(hero.luck.millionths(), MILLION))),
            ("heat", Val::Float(hero.heat)),
            ("pace", Val::Single(hero.pace)),
            ("class", variant(hero.class)),
            ("charges", hero.charges.map_or(Val::None, whole)),
            ("blessed", hero.blessed.map_or(Val::None, Val::Bool)),
            ("disguise", hero.disguise.map_or(Val::None, variant)),
            ("affinity.fire", whole(hero.affinity[Element::Fire])),
            ("affinity.ice", whole(hero.affinity[Element::Ice])),
            ("banners", whole(army.banners)),
            ("at_war", Val::Bool(army.at_war)),
        ];
        derive(fields.into(), &self.own.held, &self.shared.held)
    }

    fn step_keeping(&mut self, rng: &mut Rng, favourites: &[String]) {
        let most = |world: &Self| world.values()["max_health"].float() as i32;
        let (keep, old) = (pick(rng, &[Keep::Value, Keep::Share, Keep::Missing]), most(self));
        let health = self.hero.health.clamp(0, old);
        self.hero.keeping(keep, |hero| self.own.step(&mut hero.modifiers, rng, favourites));
        let new = most(self);
        let kept = match keep {
            Keep::Share if old == 0 => new,
            Keep::Share => ((2 * health * new + old) / (2 * old)).max(health.min(1)),
            Keep::Missing => new - (old - health),
            _ => health,
        };
        let mattered =
            if keep == Keep::Value { old != new } else { kept.clamp(0, new) != health.min(new) };
        note_if(mattered, &format!("keep {keep:?}"));
        self.expect(
            &format!("{health} of {old} after {keep:?}"),
            self.hero.health,
            &whole(kept.clamp(0, new)),
        );
    }

    fn step(&mut self, rng: &mut Rng, favourites: &[String]) {
        match rng.u8(..20) {
            0..=1 => self.change_fields(rng),
            2..=7 => self.shared.step(&mut self.army.modifiers, rng, favourites),
            8..=15 => self.step_keeping(rng, favourites),
            16 => {
                let (mut other, item) =
                    (self.clone(), generator::item(rng, Side::Hero, favourites));
                let tried = self.hero.trying(build(&item));
                assert_eq!(tried.is_ok(), other.own.add(&mut other.hero.modifiers, item));
                if let Ok(hero) = tried {
                    Self { hero, ..other }.compare(rng);
                    note("trying");
                }
            }
            17 => {
                let mut other = self.clone();
                (other.hero.modifiers, other.army.modifiers) =
                    (self.own.shuffled(rng), self.shared.shuffled(rng));
                other.compare(rng);
            }
            _ => self.own.step(&mut self.hero.modifiers, rng, favourites),
        }
    }
}
