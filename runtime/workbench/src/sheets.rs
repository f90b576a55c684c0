//! A user's sheet, with its type erased.

use std::any::{Any, TypeId};

use serde::Deserialize;
use serde_json::Value as Json;
use statblock::__private::lent::{Datum, GetLent, Lend, Lent};
use statblock::__private::{Callable, DynamicSheet, Form, Groups};
use statblock::{Group, Modifier, Sheet, SheetInfo, Stat, Value};

pub trait AnySheet: Any {
    fn copy(&self) -> Box<dyn AnySheet>;
    fn info(&self) -> SheetInfo;
    fn lent(&self) -> &'static Lent;
    fn neighbours(&self) -> &'static [GetLent];
    fn datum(&self) -> Datum<'_>;
    fn stats(&self) -> &'static [Callable];
    fn forms(&self) -> &'static [Form];
    /// Returns the type of the sheet's groups, and their names.
    fn groups(&self) -> (TypeId, Vec<String>);
    fn percent_groups(&self) -> Vec<String>;
    fn readable(&self) -> Vec<&'static str>;
    /// Returns the ids of this field, which are several for an array, with their values.
    fn ids(&self, field: &str) -> Vec<(String, Value)>;
    fn put(&mut self, id: &str, value: Value) -> Result<(), String>;
    /// Returns a field's value as rules read it, clamped to its range.
    fn clamped(&self, id: &str) -> Option<Value>;
    fn field(&mut self, name: &str) -> Option<&mut dyn Any>;
    fn add(&mut self, definition: &Json) -> Result<(), String>;
    /// Empties its store, and gives a definition for each stack that was switched on.
    fn take_modifiers(&mut self) -> Result<Vec<Json>, String>;
}

pub fn definition<G: Group>(modifier: &Modifier<G>) -> Result<Json, String> {
    modifier.check().map_err(|error| error.to_string())?;
    serde_json::to_value(modifier).map_err(|error| error.to_string())
}

impl<S: Sheet + DynamicSheet + Clone + 'static> AnySheet for S {
    fn copy(&self) -> Box<dyn AnySheet> {
        Box::new(self.clone())
    }

    fn info(&self) -> SheetInfo {
        S::INFO
    }

    fn lent(&self) -> &'static Lent {
        <S as Lend>::lent()
    }

    fn neighbours(&self) -> &'static [GetLent] {
        S::NEIGHBOURS
    }

    fn datum(&self) -> Datum<'_> {
        Datum::Sheet(self)
    }

    fn stats(&self) -> &'static [Callable] {
        S::STATS
    }

    fn forms(&self) -> &'static [Form] {
        S::FORMS
    }

    fn groups(&self) -> (TypeId, Vec<String>) {
        (TypeId::of::<S::Group>(), S::Group::ALL.iter().map(ToString::to_string).collect())
    }

    fn percent_groups(&self) -> Vec<String> {
        // Only these refuse a whole number.
        let takes_percentages = |group: &&S::Group| Modifier::new(**group, 1).check().is_err();
        S::Group::ALL.iter().filter(takes_percentages).map(ToString::to_string).collect()
    }

    fn readable(&self) -> Vec<&'static str> {
        S::Group::SCHEMA.readable.iter().map(|value| value.name).collect()
    }

    fn ids(&self, field: &str) -> Vec<(String, Value)> {
        let ids = S::Stat::all().filter(|id| id.name() == field);
        ids.map(|id| (id.to_string(), self.get(id))).collect()
    }

    fn put(&mut self, id: &str, value: Value) -> Result<(), String> {
        id.parse().and_then(|id| self.set(id, value)).map_err(|error| error.to_string())
    }

    fn clamped(&self, id: &str) -> Option<Value> {
        self.explain(id.parse().ok()?).lines().next()?.value()
    }

    fn field(&mut self, name: &str) -> Option<&mut dyn Any> {
        self.object(name)
    }

    fn add(&mut self, definition: &Json) -> Result<(), String> {
        let modifier = Modifier::deserialize(definition).map_err(|error| error.to_string())?;
        let store = self.__store().ok_or("this sheet has no store of modifiers")?;
        store.add(&modifier).map(drop).map_err(|error| error.to_string())
    }

    fn take_modifiers(&mut self) -> Result<Vec<Json>, String> {
        let mut taken = Vec::new();
        if let Some(store) = self.__store() {
            store.retain(&mut |held| {
                let stacks = if held.is_enabled() { held.stacks().into() } else { 0 };
                taken.extend(std::iter::repeat_n(definition(&held.to_modifier()), stacks));
                false
            });
        }
        taken.into_iter().collect()
    }
}
