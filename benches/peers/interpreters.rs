//! The damage rule in each interpreter, parsed and compiled ahead.

use std::cell::RefCell;

use evalexpr::{ContextWithMutableVariables, HashMapContext};
use exmex::{BinOp, Express, FlatEx, FloatOpsFactory, MakeOperators, Operator};
use fasteval::{Compiler, Evaler};

use crate::rules::Fighter;

pub type Damage = Box<dyn Fn(&Fighter) -> i32>;

/// In alphabetical order, which is the order that exmex takes them in.
pub const NAMES: [&str; 6] = ["health", "intelligence", "level", "max_health", "strength", "sword"];

pub fn values(fighter: &Fighter) -> [f64; 6] {
    [
        fighter.health,
        fighter.intelligence,
        fighter.level,
        fighter.max_health,
        fighter.strength,
        fighter.sword,
    ]
    .map(f64::from)
}

/// For languages in which a comparison is 1 or 0.
const ARITHMETIC: &str = "(strength * 1.5 + level * 2 + floor(strength / 5) * 10) \
    * (1 + 0.15 * (sword >= 25) + 0.25 * (health * 4 <= max_health)) \
    * (1 + 0.5 * (level >= 20)) * (1 + 0.6 * (strength >= 35) * (intelligence < 20)) + 50 * (level >= 60)";

/// With `unsafe-vars`, the expression reads its variables through pointers.
pub fn fasteval() -> Damage {
    let variables: *mut [f64; 6] = Box::leak(Box::new([0.0; 6]));
    let mut slab = fasteval::Slab::with_capacity(256);
    for (position, name) in NAMES.into_iter().enumerate() {
        // SAFETY: the array is never freed.
        unsafe { slab.ps.add_unsafe_var(name.into(), &(*variables)[position]) };
    }
    let text = format!("min(max({ARITHMETIC}, 0), 9999)");
    let compiled = fasteval::Parser::new()
        .parse(&text, &mut slab.ps)
        .unwrap()
        .from(&slab.ps)
        .compile(&slab.ps, &mut slab.cs);
    Box::new(move |fighter| {
        // SAFETY: nothing reads it meanwhile.
        unsafe { variables.write(values(fighter)) };
        compiled.eval(&slab, &mut fasteval::EmptyNamespace).unwrap() as i32
    })
}

/// Its float operators with comparisons added, which is faster than its dynamically typed values.
#[derive(Clone, Debug)]
struct Operators;

impl MakeOperators<f64> for Operators {
    fn make<'a>() -> Vec<Operator<'a, f64>> {
        let comparison =
            |name, apply| Operator::make_bin(name, BinOp { apply, prio: 0, is_commutative: false });
        let mut operators = FloatOpsFactory::make();
        operators.extend([
            comparison(">=", |a, b| (a >= b).into()),
            comparison("<=", |a, b| (a <= b).into()),
            comparison("<", |a, b| (a < b).into()),
        ]);
        operators
    }
}

pub fn exmex() -> Damage {
    // Without braces, it would read the start of this name as its `max`.
    let text = format!("min(max({ARITHMETIC}, 0), 9999)").replace("max_health", "{max_health}");
    let compiled: FlatEx<f64, Operators> = FlatEx::parse(&text).unwrap();
    Box::new(move |fighter| compiled.eval(&values(fighter)).unwrap() as i32)
}

pub fn evalexpr() -> Damage {
    let text = "min(max((strength * 1.5 + level * 2.0 + floor(strength / 5.0) * 10.0) \
        * (if(sword >= 25.0, 1.15, 1.0) + if(health * 4.0 <= max_health, 0.25, 0.0)) \
        * if(level >= 20.0, 1.5, 1.0) * if(strength >= 35.0 && intelligence < 20.0, 1.6, 1.0) \
        + if(level >= 60.0, 50.0, 0.0), 0.0), 9999.0)";
    let tree = evalexpr::build_operator_tree(text).unwrap();
    let context: RefCell<HashMapContext> = RefCell::default();
    Box::new(move |fighter| {
        for (name, value) in NAMES.into_iter().zip(values(fighter)) {
            context.borrow_mut().set_value(name.into(), evalexpr::Value::Float(value)).unwrap();
        }
        tree.eval_number_with_context(&*context.borrow()).unwrap() as i32
    })
}

/// Built `unchecked`, fully optimised, and with one scope kept.
pub fn rhai() -> Damage {
    let mut engine = rhai::Engine::new();
    engine.set_optimization_level(rhai::OptimizationLevel::Full);
    let text = "let value = (strength * 1.5 + level * 2.0 + (strength - strength % 5.0) * 2.0)
        * (if sword >= 25.0 { 1.15 } else { 1.0 } + if health * 4.0 <= max_health { 0.25 } else { 0.0 });
        if level >= 20.0 { value *= 1.5; }
        if strength >= 35.0 && intelligence < 20.0 { value *= 1.6; }
        if level >= 60.0 { value += 50.0; }
        if value < 0.0 { 0.0 } else if value > 9999.0 { 9999.0 } else { value }";
    let (tree, scope) = (engine.compile(text).unwrap(), RefCell::default());
    Box::new(move |fighter| {
        let scope: &mut rhai::Scope<'static> = &mut scope.borrow_mut();
        NAMES
            .into_iter()
            .zip(values(fighter))
            .for_each(|(name, value)| _ = scope.set_value(name, value));
        let value: f64 = engine.eval_ast_with_scope(scope, &tree).unwrap();
        scope.rewind(NAMES.len());
        value as i32
    })
}

pub fn luajit() -> Damage {
    let text = "local floor, min, max = math.floor, math.min, math.max
        return function(health, intelligence, level, max_health, strength, sword)
            local percent = 1
            if sword >= 25 then percent = percent + 0.15 end
            if health * 4 <= max_health then percent = percent + 0.25 end
            local value = (strength * 1.5 + level * 2 + floor(strength / 5) * 10) * percent
            if level >= 20 then value = value * 1.5 end
            if strength >= 35 and intelligence < 20 then value = value * 1.6 end
            if level >= 60 then value = value + 50 end
            return min(max(value, 0), 9999)
        end";
    let lua = Box::leak(Box::new(mlua::Lua::new()));
    let function: mlua::Function = lua.load(text).eval().unwrap();
    Box::new(move |fighter| {
        function.call::<f64>(<(f64, f64, f64, f64, f64, f64)>::from(values(fighter))).unwrap()
            as i32
    })
}
