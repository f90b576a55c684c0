//! Finds what a name stands for: a local, a parameter, a member of the sheet, an item or a built-in.

use std::rc::Rc;

use crate::diagnostic::{Diagnostic, loose, quoted_list};
use crate::model::{
    Callable, EnumId, EnumMember, Names, Parameter, Program, SheetId, SheetMember, Symbol,
};
use crate::syntax::Name;

/// The functions that give way even to a name that only fits loosely. Every new one goes here, since
/// a program that was written without it may have such a name.
const YIELDING_FUNCTIONS: [&str; 14] = [
    "round_half_down",
    "iroot",
    "ilog",
    "log",
    "count",
    "any",
    "all",
    "Some",
    "dice",
    "between",
    "chance",
    "pick",
    "roll",
    "average",
];

/// The names that are visible at one point of a rule.
pub struct Scope<'a, Local> {
    /// The `let`s and the variables of sums, innermost last.
    pub locals: &'a [(Rc<str>, Local)],
    pub parameters: &'a [Parameter],
    pub sheet: Option<SheetId>,
    pub table: Option<EnumId>,
    pub program: &'a Program,
    pub built_ins: &'a [&'static str],
}

#[derive(Clone)]
pub enum Resolution<Local> {
    Local(Local),
    Parameter(usize),
    Member(SheetId, SheetMember),
    Column(EnumId, EnumMember),
    Item(Symbol),
    Bool(bool),
}

pub enum Callee {
    Stat(SheetId, Rc<Callable>),
    Group(SheetId, usize),
    Method(EnumId, Rc<Callable>),
    Item(Symbol),
    BuiltIn(&'static str),
}

/// The one of `fits` that a loosely spelled name means, if any.
pub fn only_fit(name: &Name, mut fits: Vec<Rc<str>>) -> Result<Option<Rc<str>>, Diagnostic> {
    fits.sort();
    fits.dedup();
    if fits.len() < 2 {
        return Ok(fits.pop());
    }
    let message = format!("`{}` could mean {}", name.text, quoted_list(&fits, "or"));
    Err(Diagnostic::error(name.span, message).help("spell it exactly as it is declared"))
}

impl<Local: Clone> Scope<'_, Local> {
    /// What exactly this spelling reads as.
    pub fn lookup(&self, text: &str) -> Option<Resolution<Local>> {
        let local = || {
            let (_, local) = self.locals.iter().rfind(|(name, _)| &**name == text)?;
            Some(Resolution::Local(local.clone()))
        };
        let parameter = || {
            self.parameters
                .iter()
                .position(|parameter| &*parameter.name == text)
                .map(Resolution::Parameter)
        };
        let member = || {
            let sheet = self.sheet?;
            Some(Resolution::Member(sheet, self.program.sheets[sheet].members.get(text)?.clone()))
        };
        local()
            .or_else(parameter)
            .or_else(member)
            .or_else(|| Some(Resolution::Column(self.table?, self.columns()?.get(text)?.clone())))
            .or_else(|| self.program.symbols.get(text).cloned().map(Resolution::Item))
            .or_else(|| text.parse().ok().map(Resolution::Bool))
    }

    fn columns(&self) -> Option<&Names<EnumMember>> {
        self.table.map(|table| &self.program.enums[table].members)
    }

    fn is_type(&self, name: &str) -> bool {
        self.program.symbols.get(name).is_some_and(Symbol::is_type)
    }

    /// What exactly this spelling reads as, unless it is the name of a type.
    pub fn value(&self, text: &str) -> Option<Resolution<Local>> {
        self.lookup(text)
            .filter(|found| !matches!(found, Resolution::Item(symbol) if symbol.is_type()))
    }

    fn own_names(&self) -> impl Iterator<Item = &Rc<str>> {
        self.locals
            .iter()
            .map(|(name, _)| name)
            .chain(self.parameters.iter().map(|parameter| &parameter.name))
    }

    /// The declared names that a string's `name` could loosely stand for.
    pub fn names_like(&self, name: &Name) -> Vec<Rc<str>> {
        if !name.in_string {
            return Vec::new();
        }
        let wanted = loose(&name.text);

        let mut names =
            self.own_names().filter(|own| loose(own) == wanted).cloned().collect::<Vec<_>>();
        names.extend(
            self.sheet
                .iter()
                .flat_map(|&sheet| self.program.sheets[sheet].members.like(&name.text))
                .cloned(),
        );
        names.extend(self.columns().iter().flat_map(|columns| columns.like(&name.text)).cloned());
        names.extend(
            self.program
                .symbols
                .like(&name.text)
                .iter()
                .filter(|name| !self.is_type(name))
                .cloned(),
        );
        names
    }

    pub fn resolve(&self, name: &Name) -> Result<Option<Resolution<Local>>, Diagnostic> {
        let exact = self.lookup(&name.text);
        if !name.in_string || self.value(&name.text).is_some() {
            return Ok(exact);
        }
        let spelling = only_fit(name, self.names_like(name))?;
        let truth = name.text.to_lowercase().parse().ok().map(Resolution::Bool);
        Ok(spelling.and_then(|spelling| self.lookup(&spelling)).or(exact).or(truth))
    }

    /// The declared spelling of a name that has been resolved.
    pub fn declared_name(&self, name: &Name) -> Rc<str> {
        match self.value(&name.text) {
            None => self.names_like(name).pop(),
            _ => None,
        }
        .unwrap_or_else(|| name.text.clone())
    }

    /// The user's own names come first, so a function added later never changes a program.
    /// A stat gives way where its arguments do not fit: `fn speed(&self) = speed(level)`.
    fn callee(&self, text: &str, argument_count: usize) -> Option<Callee> {
        let member = self.sheet.and_then(|sheet| self.program.sheets[sheet].members.get(text));
        let stat = match self.sheet.zip(member) {
            Some((sheet, SheetMember::Stat(stat))) => {
                Some((stat.parameters.len(), Callee::Stat(sheet, stat.clone())))
            }
            Some((sheet, SheetMember::Group(group))) => return Some(Callee::Group(sheet, *group)),
            _ => match self.table.zip(self.columns().and_then(|columns| columns.get(text))) {
                Some((table, EnumMember::Rule(rule))) => {
                    Some((rule.parameters.len(), Callee::Method(table, rule.clone())))
                }
                _ => None,
            },
        };
        let other = match self.program.symbols.get(text) {
            Some(Symbol::Constant(_) | Symbol::Literal(_) | Symbol::Sheet(_) | Symbol::Enum(_))
            | None => {
                self.built_ins.iter().copied().find(|name| *name == text).map(Callee::BuiltIn)
            }
            Some(symbol) => Some(Callee::Item(symbol.clone())),
        };
        match stat {
            Some((parameters, stat)) if parameters == argument_count + 1 || other.is_none() => {
                Some(stat)
            }
            _ => other,
        }
    }

    pub fn resolve_callee(
        &self,
        name: &Name,
        argument_count: usize,
    ) -> Result<Option<Callee>, Diagnostic> {
        let exact = self.callee(&name.text, argument_count);
        let gives_way =
            matches!(exact, Some(Callee::BuiltIn(known)) if YIELDING_FUNCTIONS.contains(&known));
        if exact.is_some() && !gives_way || !name.in_string {
            return Ok(exact);
        }
        let mut fits = self.names_like(name);
        fits.retain(|fit| match self.callee(fit, argument_count) {
            Some(Callee::BuiltIn(known)) => !YIELDING_FUNCTIONS.contains(&known),
            callee => callee.is_some(),
        });
        if fits.is_empty() {
            fits.extend(
                self.built_ins
                    .iter()
                    .copied()
                    .filter(|known| loose(known) == loose(&name.text))
                    .map(Rc::from),
            );
        }
        Ok(only_fit(name, fits)?.and_then(|spelling| self.callee(&spelling, argument_count)))
    }

    pub fn own_and_column_names(&self) -> impl Iterator<Item = &str> {
        self.own_names().chain(self.columns().into_iter().flat_map(Names::all)).map(|name| &**name)
    }

    /// Every name in reach, for suggestions.
    pub fn visible_names(&self) -> impl Iterator<Item = &str> {
        let members = |&sheet: &SheetId| self.program.sheets[sheet].members.all();
        self.own_names()
            .chain(self.sheet.iter().flat_map(members))
            .chain(self.columns().into_iter().flat_map(Names::all))
            .chain(self.program.symbols.all().filter(|name| !self.is_type(name)))
            .map(|name| &**name)
    }

    pub fn callable_names(&self) -> impl Iterator<Item = &str> {
        let own = self.visible_names().filter(|name| self.callee(name, 0).is_some());
        own.chain(self.built_ins.iter().copied())
    }
}
