//! The arguments of `csv(…)`, `json(…)` and `xlsx(…)`.

use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::arguments::{Slot, bind};
use crate::files::{FileError, Format, Layout, Mark};
use crate::limits::FILE_ERRORS;
use crate::syntax::{Argument, Expr, ExprKind, Name, Source};

const LAYOUTS: [&str; 4] = ["comment", "skip_rows", "transposed", "columns"];

pub struct FileCall<'e> {
    pub format: Format,
    pub file: Name,
    pub layout: Layout,
    pub mark: Option<Mark>,
    given: Vec<(&'static str, &'e Expr)>,
    source: &'e Source,
}

impl<'e> FileCall<'e> {
    /// `own` are the arguments that the caller reads, beside those that the format has.
    pub fn new(
        format: Format,
        name: &Name,
        arguments: &'e [Argument],
        own: &[Slot<'static>],
        span: Span,
        source: &'e Source,
    ) -> Result<Self, Diagnostic> {
        let (first, layouts): (&str, &[&str]) = match format {
            Format::Csv => ("decimal", &LAYOUTS),
            Format::Json => ("rows", &[]),
            Format::Workbook => ("sheet", &LAYOUTS),
        };
        let options = [&first]
            .into_iter()
            .chain(layouts)
            .filter(|option| own.iter().all(|(name, _)| name != *option));
        let slots = Vec::from_iter(
            [("file", true)]
                .into_iter()
                .chain(own.iter().copied())
                .chain(options.map(|&option| (option, false))),
        );
        let bound = slots.iter().zip(bind(name, &slots, arguments, span)?);
        let given = bound.filter_map(|(&(slot, _), expr)| Some((slot, expr?))).collect();
        let mut call = Self {
            format,
            file: name.clone(),
            layout: Layout::default(),
            mark: None,
            given,
            source,
        };
        call.file = call.text("file")?.unwrap_or(call.file);
        call.mark = call.text("decimal")?.map(|decimal| mark(&decimal)).transpose()?;
        let texts = |names: Vec<Name>| names.into_iter().map(|name| name.text).collect();
        call.layout = Layout {
            comment: call.text("comment")?.map(|mark| mark.text),
            skip_rows: call.texts("skip_rows")?.map(texts),
            is_transposed: call.flag("transposed")?,
            columns: call.texts("columns")?.map(texts),
            part: call.text("sheet")?.or(call.text("rows")?).map(|part| part.text),
        };
        Ok(call)
    }

    pub fn get(&self, slot: &str) -> Option<&'e Expr> {
        self.given.iter().find(|(name, _)| *name == slot).map(|(_, expr)| *expr)
    }

    fn expected(&self, what: &str, found: &Expr) -> Diagnostic {
        Diagnostic::error(
            found.span,
            format!("expected {what}, found `{}`", self.source.excerpt(found.span)),
        )
    }

    fn quoted(&self, expr: &Expr) -> Result<Name, Diagnostic> {
        match &expr.bare().kind {
            ExprKind::Quoted(text) => Ok(text.clone()),
            _ => Err(self.expected("text in quotes", expr)),
        }
    }

    pub fn text(&self, slot: &str) -> Result<Option<Name>, Diagnostic> {
        self.get(slot).map(|expr| self.quoted(expr)).transpose()
    }

    /// A list of texts, or one alone.
    pub fn texts(&self, slot: &str) -> Result<Option<Vec<Name>>, Diagnostic> {
        let read = |expr: &Expr| match &expr.bare().kind {
            ExprKind::Table(rows) => {
                rows.iter().map(|row| self.quoted(row.key.as_ref().unwrap_or(&row.value))).collect()
            }
            _ => Ok(vec![self.quoted(expr)?]),
        };
        self.get(slot).map(read).transpose()
    }

    fn flag(&self, slot: &str) -> Result<bool, Diagnostic> {
        self.get(slot).map_or(Ok(false), |expr| match expr.bare().kind {
            ExprKind::Bool(flag) => Ok(flag),
            _ => Err(self.expected("`true` or `false`", expr)),
        })
    }

    pub fn error(&self, error: FileError) -> Diagnostic {
        error.diagnostic(&self.file.text, self.file.span)
    }
}

fn mark(decimal: &Name) -> Result<Mark, Diagnostic> {
    let mark = Mark::ALL.into_iter().find(|mark| *decimal.text == mark.character().to_string());
    mark.ok_or_else(|| Diagnostic::error(decimal.span, "the decimal mark is `\".\"` or `\",\"`"))
}

/// A file's mistakes from its top down, and then a count of those that nobody would read.
pub fn capped(mut errors: Vec<FileError>, file: &Name) -> Vec<Diagnostic> {
    errors.sort_by_key(|error| error.position);
    let rest = errors.split_off(errors.len().min(FILE_ERRORS)).len();
    errors.extend(
        (rest > 0)
            .then(|| FileError::at(None, format!("there are {rest} more mistakes in this file"))),
    );
    errors.into_iter().map(|error| error.diagnostic(&file.text, file.span)).collect()
}
