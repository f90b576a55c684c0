//! A page for balancing a game's rules, served on this machine alone.
//!
//! Every number on it comes from the game's own compiled functions.
//!
//! ```no_run
//! use statblock::prelude::*;
//! use statblock_workbench::Workbench;
//!
//! stat! {
//!     #[derive(Clone)]
//!     struct Hero { level: i32 in 1..=60 = 1 }
//!
//!     impl Hero {
//!         fn health(&self) -> i32 { base level * 15; when level >= 20 => multiplier 1.5; }
//!     }
//! }
//!
//! fn main() -> std::io::Result<()> {
//!     let server = Workbench::new().sheet(Hero::default()).bind(7420)?;
//!     println!("{}", server.url());
//!     server.run()
//! }
//! ```

mod api;
mod axis;
mod breakdown;
mod distribution;
mod export;
mod input;
mod measure;
mod objects;
mod odds;
mod page;
mod reach;
mod registry;
mod rows;
mod sample;
mod scene;
mod server;
mod sheets;
mod subject;
mod summary;
mod sweep;
mod thresholds;
mod trial;
mod tunables;

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::io;
use std::path::PathBuf;

use statblock::__private::lent::Lent;
use statblock::__private::{DynamicRule, DynamicSheet, DynamicTable};
use statblock::{Group, Modifier, Sheet};

use api::Api;
use objects::ObjectType;
use registry::{Part, Registry};
use rows::Table;
pub use server::Server;
use tunables::Tunables;

/// A builder for the page. Name each part, and then [`bind`](Self::bind) it.
///
/// ```
/// let server = statblock_workbench::Workbench::new().bind(0)?;
/// assert!(server.url().starts_with("http://127.0.0.1:"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Workbench {
    registry: Registry,
    rules: Vec<&'static Lent>,
    tuning_file: Option<PathBuf>,
}

impl Workbench {
    /// Creates a workbench with nothing on it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sheet, which starts with these values and modifiers.
    ///
    /// Rules and stats that take such a sheet start with the first one named.
    ///
    /// ```
    /// # use statblock_workbench::Workbench;
    /// statblock::stat! {
    ///     #[derive(Clone)]
    ///     struct Hero { level: i32 in 1..=60 = 1 }
    /// }
    ///
    /// let workbench = Workbench::new().sheet(Hero { level: 20 });
    /// assert!(workbench.bind(0).is_ok());
    /// ```
    pub fn sheet<S: Sheet + DynamicSheet + Clone + 'static>(mut self, start: S) -> Self {
        self.registry.parts.push(Part::Sheet(Box::new(start)));
        self
    }

    /// Adds a free rule or a progression: `.rule::<mitigated>()`.
    ///
    /// ```
    /// # use statblock_workbench::Workbench;
    /// statblock::progression! { fn xp(level: i32 in 1..=20) -> i32 = level * 1000; }
    ///
    /// assert!(Workbench::new().rule::<xp>().bind(0).is_ok());
    /// ```
    pub fn rule<R: DynamicRule>(mut self) -> Self {
        self.registry.parts.push(Part::Rule(R::CALLABLE, R::IS_PROGRESSION));
        self.rules.push(R::lent());
        self
    }

    /// Adds a page for a table: `.table::<Weapon>()`.
    ///
    /// Beside its own columns and rules, each row shows the workbench's rules that take such a row,
    /// and the stats of the workbench's sheets that read one.
    ///
    /// ```
    /// # use statblock_workbench::Workbench;
    /// statblock::stat! { table Weapon { damage: i32 } = { Dagger { damage: 4 }, Axe { damage: 9 } }; }
    ///
    /// assert!(Workbench::new().table::<Weapon>().bind(0).is_ok());
    /// ```
    pub fn table<T: DynamicTable>(mut self) -> Self {
        self.registry.parts.push(Part::Table(Table::of::<T>()));
        self
    }

    /// Lists an enum's variants, so that fields and parameters of its type can be chosen.
    ///
    /// ```
    /// # use statblock_workbench::Workbench;
    /// #[derive(Clone, Copy, Debug)]
    /// enum Class { Warrior, Mage }
    ///
    /// statblock::stat! { fn mana(class: Class) -> i32 = if class == Mage { 50 } else { 0 }; }
    ///
    /// let workbench = Workbench::new().rule::<mana>().choices([Class::Warrior, Class::Mage]);
    /// assert!(workbench.bind(0).is_ok());
    /// ```
    pub fn choices<T: Copy + Debug + 'static>(
        mut self,
        variants: impl IntoIterator<Item = T>,
    ) -> Self {
        let choice = ObjectType::choice(variants.into_iter().collect());
        self.registry.objects.insert(TypeId::of::<T>(), choice);
        self
    }

    /// Offers one of the game's own items or buffs to the sheets that have its groups.
    ///
    /// ```
    /// # use statblock_workbench::Workbench;
    /// # use statblock::prelude::*;
    /// # stat! {
    /// #     #[derive(Clone, Default)]
    /// #     struct Hero { modifiers: Modifiers<HeroGroup, 4> }
    /// #     impl Hero { group armor: i32 = sum; }
    /// # }
    /// let offer = |modifier| Workbench::new().sheet(Hero::default()).modifier("shield", &modifier);
    /// assert!(offer(Modifier::new(HeroGroup::Armor, 2)).bind(0).is_ok());
    /// assert!(offer(Modifier::new(HeroGroup::Armor, 2.5)).bind(0).is_err());
    /// ```
    pub fn modifier<G: Group>(mut self, label: impl Into<String>, modifier: &Modifier<G>) -> Self {
        self.registry.offered.push((TypeId::of::<G>(), label.into(), sheets::definition(modifier)));
        self
    }

    /// Names the file that tunables are loaded from, whenever it changes, and that the page saves
    /// them to.
    ///
    /// ```
    /// # use statblock_workbench::Workbench;
    /// statblock::stat! { tunable LIVES: i32 in 1..=9 = 3; }
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("balance.toml");
    /// std::fs::write(&path, "LIVES = 5\n")?;
    /// let _server = Workbench::new().tuning_file(&path).bind(0)?;
    /// assert_eq!(LIVES.get(), 5);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn tuning_file(self, path: impl Into<PathBuf>) -> Self {
        Self { tuning_file: Some(path.into()), ..self }
    }

    /// Listens on `127.0.0.1` at this port, or with 0 at any free one.
    ///
    /// # Errors
    ///
    /// Fails if the port is in use, or if an [offered modifier](Self::modifier) is not valid.
    ///
    /// # Examples
    ///
    /// ```
    /// # use statblock_workbench::Workbench;
    /// let taken = std::net::TcpListener::bind("127.0.0.1:0")?;
    /// let error = Workbench::new().bind(taken.local_addr()?.port()).unwrap_err();
    /// assert_eq!(error.kind(), std::io::ErrorKind::AddrInUse);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn bind(self, port: u16) -> io::Result<Server> {
        let invalid = |message| io::Error::new(io::ErrorKind::InvalidInput, message);
        let subjects = self.registry.subjects().map_err(invalid)?;
        let tunables = Tunables::new(self.tuning_file);
        Server::bind(port, Api { subjects, rules: self.rules, tunables, odds: RefCell::default() })
    }
}

impl Debug for Workbench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workbench").finish_non_exhaustive()
    }
}
