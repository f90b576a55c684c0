//! Three workloads, written for each interpreter. Of sheet there is only `power`, which reads the other nine stats.

use crate::interpreters::{evalexpr, exmex, fasteval, luajit, rhai};
use crate::rules::{Character, Fighter};

pub type Call<In, Out> = Box<dyn Fn(&In) -> Out>;
pub type Scripts<In, Out> = [(&'static str, Call<In, Out>); 4];

pub const FIGHTER: [&str; 6] =
    ["health", "intelligence", "level", "max_health", "strength", "sword"];

pub fn values(fighter: &Fighter) -> [f64; 6] {
    let Fighter { strength, level, sword, intelligence, max_health, health } = *fighter;
    [health, intelligence, level, max_health, strength, sword].map(f64::from)
}

fn of_fighter(run: impl Fn([f64; 6]) -> f64 + 'static) -> Call<Fighter, i32> {
    Box::new(move |fighter| run(values(fighter)) as i32)
}

pub fn damage() -> Scripts<Fighter, i32> {
    // In these two, a comparison is 1 or 0.
    let arithmetic = "min(max((strength * 1.5 + level * 2 + floor(strength / 5) * 10) \
        * (1 + 0.15 * (sword >= 25) + 0.25 * (health * 4 <= max_health)) \
        * (1 + 0.5 * (level >= 20)) * (1 + 0.6 * (strength >= 35) * (intelligence < 20)) \
        + 50 * (level >= 60), 0), 9999)";
    let in_lua = "return function(health, intelligence, level, max_health, strength, sword)
            local percent = 1
            if sword >= 25 then percent = percent + 0.15 end
            if health * 4 <= max_health then percent = percent + 0.25 end
            local value = (strength * 1.5 + level * 2 + floor(strength / 5) * 10) * percent
            if level >= 20 then value = value * 1.5 end
            if strength >= 35 and intelligence < 20 then value = value * 1.6 end
            if level >= 60 then value = value + 50 end
            return min(max(value, 0), 9999)
        end";
    let in_rhai = "let value = (strength * 1.5 + level * 2.0 + (strength - strength % 5.0) * 2.0)
        * (if sword >= 25.0 { 1.15 } else { 1.0 } + if health * 4.0 <= max_health { 0.25 } else { 0.0 });
        if level >= 20.0 { value *= 1.5; }
        if strength >= 35.0 && intelligence < 20.0 { value *= 1.6; }
        if level >= 60.0 { value += 50.0; }
        if value < 0.0 { 0.0 } else if value > 9999.0 { 9999.0 } else { value }";
    [
        ("exmex", of_fighter(exmex(arithmetic))),
        ("fasteval", of_fighter(fasteval(FIGHTER, arithmetic))),
        ("LuaJIT", of_fighter(luajit::<(_, _, _, _, _, _), _>(in_lua))),
        ("rhai", of_fighter(rhai(FIGHTER, in_rhai))),
    ]
}

pub fn damage_in_evalexpr() -> Call<Fighter, i32> {
    let text = "min(max((strength * 1.5 + level * 2.0 + floor(strength / 5.0) * 10.0) \
        * (if(sword >= 25.0, 1.15, 1.0) + if(health * 4.0 <= max_health, 0.25, 0.0)) \
        * if(level >= 20.0, 1.5, 1.0) * if(strength >= 35.0 && intelligence < 20.0, 1.6, 1.0) \
        + if(level >= 60.0, 50.0, 0.0), 0.0), 9999.0)";
    of_fighter(evalexpr(FIGHTER, text))
}

const CHARACTER: [&str; 7] = ["gs", "gw", "iq", "ko", "level", "st", "zt"];

fn scores(character: &Character) -> [i32; 7] {
    let Character { st, gs, gw, ko, iq, zt, level } = *character;
    [gs, gw, iq, ko, level, st, zt]
}

fn of_character(run: impl Fn([f64; 7]) -> f64 + 'static) -> Call<Character, i32> {
    Box::new(move |character| run(scores(character).map(f64::from)) as i32)
}

pub fn sheet() -> Scripts<Character, i32> {
    let band = |x| format!("(({x} >= 6) + ({x} >= 21) + ({x} >= 81) + ({x} >= 96) - 2)");
    let ([attack, guard, spell], rank) =
        (["gs", "gw", "zt"].map(band), "(1 + max(floor((level - 3) / 4), 0))");
    let arithmetic = format!(
        "trunc(((floor(st / 20) + floor(gs / 30) - 2 + floor((st + gw) / 20) + {attack} \
        + (level >= 6) + 2 * (level >= 11) + 2 * (level >= 14)) \
        * ((floor(ko / 10) + floor(st / 20)) * {rank} + level * 3 + floor(ko / 4))) / 7) \
        + ({guard} + {spell}) * {rank} + floor(iq / 25)"
    );
    let in_lua = "local function band(x)
            if x <= 5 then return -2 elseif x <= 20 then return -1 elseif x <= 80 then return 0
            elseif x <= 95 then return 1 else return 2 end
        end
        return function(gs, gw, iq, ko, level, st, zt)
            local rank = 1 + max(floor((level - 3) / 4), 0)
            local tier = level <= 5 and 1 or level <= 10 and 2 or level <= 13 and 4 or 6
            local points = (floor(ko / 10) + floor(st / 20)) * rank + level * 3 + floor(ko / 4)
            local might = (floor(st / 20) + floor(gs / 30) - 3 + floor((st + gw) / 20) + band(gs) + tier) * points / 7
            return (might >= 0 and floor(might) or ceil(might)) + (band(gw) + band(zt)) * rank + floor(iq / 25)
        end";
    let band = |x| {
        format!(
            "(if {x} <= 5 {{ -2 }} else if {x} <= 20 {{ -1 }} else if {x} <= 80 {{ 0 }} else if {x} <= 95 {{ 1 }} else {{ 2 }})"
        )
    };
    let [attack, guard, spell] = ["gs", "gw", "zt"].map(band);
    let in_rhai = rhai::<i64, _>(CHARACTER, &format!(
        "let rank = 1 + (level - 3) / 4;
        let tier = if level <= 5 {{ 1 }} else if level <= 10 {{ 2 }} else if level <= 13 {{ 4 }} else {{ 6 }};
        let points = (ko / 10 + st / 20) * rank + level * 3 + ko / 4;
        let brawl = (st + gw) / 20 + {attack} + tier;
        let bands = {guard} + {spell};
        (st / 20 + gs / 30 - 3 + brawl) * points / 7 + bands * rank + iq / 25"
    ));
    [
        ("exmex", of_character(exmex(&arithmetic))),
        ("fasteval", of_character(fasteval(CHARACTER, &arithmetic))),
        ("LuaJIT", of_character(luajit::<(_, _, _, _, _, _, _), _>(in_lua))),
        ("rhai", Box::new(move |character| in_rhai(scores(character).map(i64::from)) as i32)),
    ]
}

pub fn payout() -> Scripts<[f64; 3], f64> {
    fn by_reference(run: impl Fn([f64; 3]) -> f64 + 'static) -> Call<[f64; 3], f64> {
        Box::new(move |values| run(*values))
    }
    let (names, text) = (["base", "g1", "g2"], "base * 4.0 + (g1 * g2)");
    let in_lua = format!("return function(base, g1, g2) return {text} end");
    [
        ("exmex", by_reference(exmex(text))),
        ("fasteval", by_reference(fasteval(names, text))),
        ("LuaJIT", by_reference(luajit::<(_, _, _), _>(&in_lua))),
        ("rhai", by_reference(rhai(names, text))),
    ]
}
