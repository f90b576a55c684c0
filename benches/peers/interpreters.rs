//! Each interpreter in its fastest mode, with its text parsed and compiled ahead.
//!
//! Names are given in alphabetical order, which is the order that exmex takes their values in.

use std::cell::RefCell;

use evalexpr::{ContextWithMutableVariables, HashMapContext};
use exmex::{BinOp, Express, FlatEx, FloatOpsFactory, MakeOperators, Operator};
use fasteval::{Compiler, Evaler};

/// With `unsafe-vars`, the expression reads its variables through pointers.
pub fn fasteval<const N: usize>(names: [&str; N], text: &str) -> impl Fn([f64; N]) -> f64 + use<N> {
    let variables: *mut [f64; N] = Box::leak(Box::new([0.0; N]));
    let mut slab = fasteval::Slab::with_capacity(512);
    for (position, name) in names.into_iter().enumerate() {
        // SAFETY: the array is never freed.
        unsafe { slab.ps.add_unsafe_var(name.into(), &(*variables)[position]) };
    }
    let compiled = fasteval::Parser::new()
        .parse(&text.replace("trunc(", "int("), &mut slab.ps)
        .unwrap()
        .from(&slab.ps)
        .compile(&slab.ps, &mut slab.cs);
    move |values| {
        // SAFETY: nothing reads it meanwhile.
        unsafe { variables.write(values) };
        compiled.eval(&slab, &mut fasteval::EmptyNamespace).unwrap()
    }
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

pub fn exmex<const N: usize>(text: &str) -> impl Fn([f64; N]) -> f64 + use<N> {
    // Without braces, it would read the start of this name as its `max`.
    let text = text.replace("max_health", "{max_health}");
    let compiled: FlatEx<f64, Operators> = FlatEx::parse(&text).unwrap();
    move |values| compiled.eval(&values).unwrap()
}

pub fn evalexpr<const N: usize>(
    names: [&'static str; N],
    text: &str,
) -> impl Fn([f64; N]) -> f64 + use<N> {
    let tree = evalexpr::build_operator_tree(text).unwrap();
    let context: RefCell<HashMapContext> = RefCell::default();
    move |values| {
        for (name, value) in names.into_iter().zip(values) {
            context.borrow_mut().set_value(name.into(), evalexpr::Value::Float(value)).unwrap();
        }
        tree.eval_number_with_context(&*context.borrow()).unwrap()
    }
}

/// Built `unchecked`, fully optimised, and with one scope kept.
pub fn rhai<T: Copy + 'static, const N: usize>(
    names: [&'static str; N],
    text: &str,
) -> impl Fn([T; N]) -> T + use<T, N> {
    let mut engine = rhai::Engine::new();
    engine.set_optimization_level(rhai::OptimizationLevel::Full);
    let (tree, scope) = (engine.compile(text).unwrap(), RefCell::default());
    move |values| {
        let scope: &mut rhai::Scope<'static> = &mut scope.borrow_mut();
        names.into_iter().zip(values).for_each(|(name, value)| _ = scope.set_value(name, value));
        let value = engine.eval_ast_with_scope(scope, &tree).unwrap();
        scope.rewind(N);
        value
    }
}

/// The arguments are a tuple, since a list would allocate.
pub fn luajit<Tuple: mlua::IntoLuaMulti + From<[f64; N]>, const N: usize>(
    text: &str,
) -> impl Fn([f64; N]) -> f64 + use<Tuple, N> {
    let lua = Box::leak(Box::new(mlua::Lua::new()));
    let text =
        format!("local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max\n{text}");
    let function: mlua::Function = lua.load(text).eval().unwrap();
    move |values| function.call(Tuple::from(values)).unwrap()
}
