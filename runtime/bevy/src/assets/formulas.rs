//! Formulas and rules as assets.

use std::fmt;
use std::ops::Deref;

use bevy_app::{App, Plugin};
use bevy_asset::{Asset, AssetPath};
use bevy_reflect::TypePath;
use statblock_formula::{Formula, Inputs, Library, Message, Output, Rules, Signature};

use super::{loader, type_path};

/// A file that is one formula, or a pipeline in braces. A [`FormulaPlugin`] loads it.
#[derive(Asset)]
pub struct FormulaAsset<I: Inputs + 'static, O: Output + 'static>(Formula<I, O>);

type_path!(FormulaAsset<I: Inputs, O: Output>);

/// A file of rules, breakpoint sets, tables and constants. A [`RulesPlugin`] loads it.
#[derive(Asset, TypePath, Debug)]
#[type_path = "statblock_bevy"]
pub struct RulesAsset(Rules);

/// Loads each [`FormulaAsset`] of these types with this signature. Add it after Bevy's `AssetPlugin`.
#[must_use]
pub struct FormulaPlugin<I, O>(Signature<I, O>);

/// Loads each [`RulesAsset`] with this library. Add it after Bevy's `AssetPlugin`.
#[derive(Debug, Default)]
#[must_use]
pub struct RulesPlugin(Library);

impl<I, O> FormulaPlugin<I, O> {
    /// Returns the plugin for one kind of formula.
    pub fn new(signature: Signature<I, O>) -> Self {
        Self(signature)
    }
}

impl RulesPlugin {
    /// Returns the plugin for files that may use what this library lends.
    pub fn new(library: Library) -> Self {
        Self(library)
    }
}

fn warn(path: &AssetPath<'_>, warnings: &[Message]) {
    warnings.iter().for_each(|warning| log::warn!("{path}: {warning}"));
}

impl<I: Inputs + 'static, O: Output + 'static> Plugin for FormulaPlugin<I, O> {
    fn build(&self, app: &mut App) {
        let signature = self.0.clone();
        loader::register(app, &["formula"], move |path, bytes| {
            let formula =
                signature.parse(loader::text(&bytes)?).map_err(|error| error.to_string())?;
            warn(path, formula.warnings());
            Ok(FormulaAsset(formula))
        });
    }
}

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        let library = self.0.clone();
        loader::register(app, &["rules"], move |path, bytes| {
            let rules = library.rules(loader::text(&bytes)?).map_err(|error| error.to_string())?;
            warn(path, rules.warnings());
            Ok(RulesAsset(rules))
        });
    }
}

impl<I: Inputs, O: Output> Deref for FormulaAsset<I, O> {
    type Target = Formula<I, O>;

    fn deref(&self) -> &Formula<I, O> {
        &self.0
    }
}

impl Deref for RulesAsset {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.0
    }
}

impl<I: Inputs, O: Output> fmt::Debug for FormulaAsset<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<I, O> fmt::Debug for FormulaPlugin<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FormulaPlugin").field(&self.0).finish()
    }
}
