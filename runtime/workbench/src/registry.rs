//! Builds the subjects from the parts that the user named.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt::Display;

use serde_json::Value as Json;
use statblock::__private::{Callable, Shape, Slot};
use statblock::{Dice, InputInfo, Tags};

use crate::input::Input;
use crate::measure::Measure;
use crate::objects::ObjectType;
use crate::rows::Table;
use crate::sheets::AnySheet;
use crate::subject::{Argument, Holder, Output, Subject};

/// All the parts that the user named.
#[derive(Default)]
pub struct Registry {
    pub parts: Vec<Part>,
    pub objects: HashMap<TypeId, ObjectType>,
    /// Modifiers, each with the type of its groups and its label.
    pub offered: Vec<(TypeId, String, Result<Json, String>)>,
}

pub enum Part {
    Sheet(Box<dyn AnySheet>),
    /// A free rule, or a progression if the flag is set.
    Rule(Callable, bool),
    Table(Table),
}

impl Registry {
    pub fn subjects(mut self) -> Result<Vec<Subject>, String> {
        self.objects.insert(TypeId::of::<Tags>(), ObjectType::tags());
        self.objects.entry(TypeId::of::<Dice>()).or_insert_with(ObjectType::dice);
        let mut subjects = Vec::new();
        let mut seen = HashMap::new();
        for part in &self.parts {
            let mut subject = self.subject(part)?;
            let count = seen.entry(subject.name.clone()).or_insert(0);
            *count += 1;
            if *count > 1 {
                subject.name = format!("{} {count}", subject.name);
            }
            subjects.push(subject);
        }
        Ok(subjects)
    }

    fn subject(&self, part: &Part) -> Result<Subject, String> {
        let (name, kind, docs) = match part {
            Part::Sheet(sheet) => (sheet.info().name(), "sheet", sheet.info().docs()),
            Part::Rule(rule, true) => (rule.info.name(), "progression", rule.info.docs()),
            Part::Rule(rule, false) => (rule.info.name(), "rule", rule.info.docs()),
            Part::Table(table) => (table.info.name(), "table", table.info.docs()),
        };
        let (inputs, holders, outputs, reads, table) = Default::default();
        let subject =
            Subject { name: name.into(), kind, docs, inputs, holders, outputs, reads, table };
        let mut layout = Layout { registry: self, subject, parameters: Vec::new() };
        match part {
            Part::Rule(rule, _) => layout.add_output(*rule, rule.info.name(), None)?,
            Part::Table(table) => layout.add_table(table)?,
            Part::Sheet(sheet) => {
                let own = layout.add_holder(&**sheet, "", "", None)?;
                for field in sheet.info().fields() {
                    let reads = Vec::from_iter(field.dependencies().map(String::from));
                    if !reads.is_empty() {
                        layout.subject.reads.push((field.name().into(), reads));
                    }
                }
                for stat in sheet.stats() {
                    layout.add_output(*stat, stat.info.name(), Some((0, own.clone())))?;
                }
            }
        }
        layout.subject.follow_other_sheets();
        Ok(layout.subject)
    }

    fn sheet_of(&self, wanted: TypeId) -> Option<&dyn AnySheet> {
        self.parts.iter().find_map(|part| match part {
            Part::Sheet(sheet) if Any::type_id(&**sheet as &dyn Any) == wanted => Some(&**sheet),
            _ => None,
        })
    }
}

struct Layout<'a> {
    registry: &'a Registry,
    subject: Subject,
    /// Stats share a parameter that has the same name and type.
    parameters: Vec<(&'static str, Slot, Argument)>,
}

impl Layout<'_> {
    fn add_holder(
        &mut self,
        sheet: &dyn AnySheet,
        key: &str,
        name: &'static str,
        row_field: Option<&'static str>,
    ) -> Result<Argument, String> {
        let (mut start, info) = (sheet.copy(), sheet.info());
        let holder = self.subject.holders.len();
        let keyed = |id: &str| if key.is_empty() { id.into() } else { format!("{key}.{id}") };
        let fields = info.fields().zip(sheet.forms());
        for (field, &form) in fields.filter(|(field, _)| Some(field.name()) != row_field) {
            for (id, value) in sheet.ids(field.name()) {
                let input = match start.field(field.name()) {
                    None => Input::plain(keyed(&id), id, field, form, Some(value)),
                    Some(object) => {
                        let ty = self.registry.objects.get(&Any::type_id(object));
                        let text = ty.and_then(|ty| (ty.text)(object));
                        let text = text.unwrap_or_else(|| value.to_string());
                        Input::object(keyed(&id), field, text, ty.cloned())
                    }
                };
                self.subject.inputs.push(Input { holder: Some(holder), ..input });
            }
        }
        let (group_type, groups) = sheet.groups();
        let offered = self.registry.offered.iter().filter(|(of, ..)| *of == group_type);
        let offered = offered.map(|(_, label, definition)| match definition {
            Ok(definition) => Ok((label.clone(), definition.clone())),
            Err(error) => Err(format!("the modifier {label:?} is not valid: {error}")),
        });
        self.subject.holders.push(Holder {
            key: key.into(),
            name,
            sheet: info.name(),
            percent_groups: sheet.percent_groups(),
            groups,
            readable: sheet.readable(),
            row_field,
            modifiers: start.take_modifiers()?,
            offered: offered.collect::<Result<_, String>>()?,
            start,
        });
        Ok(Argument::Holder(holder))
    }

    /// The row goes to the table's own rules, to the rules that take one, and to the sheets that hold one.
    fn add_table(&mut self, table: &Table) -> Result<(), String> {
        self.subject.table = Some(table.clone());
        self.subject.inputs.push(Input::row(table.keys));
        let row = || Argument::Inputs(vec![0]);
        for rule in table.rules {
            self.add_output(*rule, rule.info.name(), Some((0, row())))?;
        }
        for part in &self.registry.parts {
            match part {
                Part::Rule(rule, _) if let Some(position) = table.parameter_of(rule) => {
                    let name = self.unique(rule.info.name().into());
                    self.add_output(*rule, name, Some((position, row())))?;
                }
                Part::Sheet(sheet) if let Some((field, stats)) = table.readers_in(&**sheet) => {
                    let owner = self.unique(sheet.info().name().into());
                    let own = self.add_holder(&**sheet, owner, owner, Some(field))?;
                    for stat in stats {
                        let name = self.unique(format!("{owner}.{}", stat.info.name()));
                        self.add_output(stat, name, Some((0, own.clone())))?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Returns a name that no output or sheet has yet. Like theirs, it lasts as long as the program.
    fn unique(&self, mut name: String) -> &'static str {
        let Subject { outputs, holders, .. } = &self.subject;
        let taken = outputs
            .iter()
            .map(|output| output.name)
            .chain(holders.iter().map(|holder| holder.name));
        while taken.clone().any(|taken| taken == name) {
            name.push('\'');
        }
        name.leak()
    }

    /// `given` is an argument that needs no input of its own, with its position.
    fn add_output(
        &mut self,
        callable: Callable,
        name: &'static str,
        given: Option<(usize, Argument)>,
    ) -> Result<(), String> {
        let info = callable.info;
        let receivers = callable.parameters.len().saturating_sub(info.inputs().count());
        let mut arguments =
            Vec::from_iter(given.iter().take(receivers).map(|(_, own)| own.clone()));
        let slots = &callable.parameters[receivers..];
        let mut problem = (slots.len() < info.inputs().count())
            .then(|| "it has a parameter of a type that the workbench cannot make".into());
        for (parameter, &slot) in info.inputs().zip(slots) {
            let argument = match &given {
                Some((position, given)) if *position == arguments.len() => Some(given.clone()),
                _ => self.parameter(parameter, slot)?,
            };
            match argument {
                Some(argument) => arguments.push(argument),
                None => {
                    let ty = parameter.type_name();
                    problem = Some(match ty.strip_prefix('&') {
                        Some(sheet) => format!("give the workbench a `{sheet}` with `.sheet(…)`"),
                        None => {
                            format!("give the workbench the variants of `{ty}` with `.choices(…)`")
                        }
                    });
                }
            }
        }
        let plain =
            info.inputs().filter(|input| !input.type_name().starts_with('&')).map(InputInfo::name);
        let (docs, formula) = (info.docs(), info.formula());
        let reads = plain.chain(info.dependencies()).map(String::from).collect();
        self.subject.reads.push((name.into(), reads));
        let measure = callable.odds.map(|_| Measure::of(callable.result));
        let output = Output { name, docs, formula, problem, measure, callable, arguments };
        self.subject.outputs.push(output);
        Ok(())
    }

    /// Returns the argument for a parameter, or `None` if the user did not name its type.
    fn parameter(&mut self, info: InputInfo, slot: Slot) -> Result<Option<Argument>, String> {
        let name = info.name();
        let namesakes = || self.parameters.iter().filter(|(known, ..)| *known == name);
        if let Some((.., argument)) = namesakes().find(|(_, known, _)| *known == slot) {
            return Ok(Some(argument.clone()));
        }
        // No field has a dot in its name, so these keys are apart from a sheet's own.
        let prefix = if self.subject.kind == "sheet" { "with." } else { "" };
        let key = format!("{prefix}{name}{}", "'".repeat(namesakes().count()));
        // A block's own enum needs no `.choices(…)`, and is given by its key.
        let object = self.registry.objects.get(&slot.0).filter(|_| slot.2.keys.is_none());
        let item = |at: &dyn Display| {
            Input::plain(format!("{key}[{at}]"), format!("{name}[{at}]"), info, slot.2, None)
        };
        let inputs = match (self.registry.sheet_of(slot.0), object, slot.1) {
            (Some(sheet), ..) => {
                let argument = self.add_holder(sheet, &key, name, None)?;
                self.parameters.push((name, slot, argument.clone()));
                return Ok(Some(argument));
            }
            (_, Some(object), _) => {
                vec![Input::object(key, info, object.start.clone(), Some(object.clone()))]
            }
            (.., Shape::Object) => return Ok(None),
            (.., Shape::Roller) => return Ok(Some(Argument::Roller)),
            (.., Shape::Plain) => vec![Input::plain(key, name.into(), info, slot.2, None)],
            (.., Shape::Array(length)) => (0..length).map(|index| item(&index)).collect(),
            (.., Shape::Per(keys)) => keys.all().map(|key| item(&key)).collect(),
        };
        let first = self.subject.inputs.len();
        self.subject.inputs.extend(inputs);
        let argument = Argument::Inputs((first..self.subject.inputs.len()).collect());
        self.parameters.push((name, slot, argument.clone()));
        Ok(Some(argument))
    }
}
