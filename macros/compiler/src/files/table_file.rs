//! What a table's declaration says of its file.

use std::rc::Rc;

use super::grid::{Format, Grid, Layout, Wanted};
use super::numerals::Mark;
use super::{FileError, Files};

pub struct TableFile {
    pub format: Format,
    pub path: Rc<str>,
    pub layout: Layout,
    pub mark: Option<Mark>,
    pub names: NameColumns<Rc<str>>,
    /// One for each column that is declared.
    pub headings: Vec<Heading>,
}

/// The columns that name a row, by their headings or their positions.
pub struct NameColumns<C> {
    pub key: C,
    pub variant: Option<C>,
    pub id: Option<C>,
    pub aliases: Option<C>,
}

/// A column as its file knows it.
pub struct Heading {
    pub name: Rc<str>,
    /// Whether its cells could hold any word.
    pub is_text: bool,
    pub is_optional: bool,
    pub holds_numbers: bool,
    /// For a list, the mark between its items.
    pub split: Option<Rc<str>>,
}

impl NameColumns<Rc<str>> {
    pub fn in_grid(&self, grid: &Grid) -> Result<NameColumns<usize>, FileError> {
        let find = |name: &Option<Rc<str>>| name.as_ref().map(|name| grid.column(name)).transpose();
        Ok(NameColumns {
            key: grid.column(&self.key)?,
            variant: find(&self.variant)?,
            id: find(&self.id)?,
            aliases: find(&self.aliases)?,
        })
    }
}

impl Heading {
    /// The items in a list's cell.
    pub fn items<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let items = self.split.iter().flat_map(move |split| text.split(&**split));
        items.map(str::trim).filter(|item| !item.is_empty())
    }
}

impl TableFile {
    pub fn grid(&self, files: &mut Files) -> Result<Rc<Grid>, FileError> {
        let NameColumns { key, variant, id, aliases } = &self.names;
        let others = [variant, id, aliases].into_iter().flatten();
        let names =
            [key].into_iter().chain(others).chain(self.headings.iter().map(|each| &each.name));
        let optional = self.headings.iter().filter(|each| each.is_optional).map(|each| &each.name);
        let wanted = Wanted {
            names: names.map(|name| &**name).collect(),
            optional: optional.chain(aliases).map(|name| &**name).collect(),
            takes_all: false,
        };
        files.grid(self.format, &self.path, &self.layout, &wanted)
    }
}
