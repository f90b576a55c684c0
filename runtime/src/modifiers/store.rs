use core::borrow::Borrow;
use core::fmt::{self, Display};
use core::marker::PhantomData;

use super::bonus_types::{settle, type_hash};
use super::error::{ErrorKind, ModifierError};
use super::fold::Total;
use super::group::{Group, Totals};
use super::handle::Handle;
use super::held::Held;
use super::limits::LABELS_PER_AMOUNT;
use super::list::{List, Placeholder};
use super::modifier::Modifier;
use super::query::{GroupRows, Query};
use super::records::{
    AmountRow, Header, Label, Options, RawHandle, Reapply, Role, TypeStatus, labels_of, names,
};
use super::spec::Spec;
use crate::name::Name;
use crate::number::Number;
use crate::value::Value;

/// A sheet's store of modifiers, with the total of each of its groups kept up to date.
///
/// `Modifiers<HeroGroup, 16>` has room for 16 amounts, inline, and never allocates. A modifier
/// takes one for each level of each entry. Its names, sources, types, tags and targets share four
/// times that room. With the `alloc` feature, `Modifiers<HeroGroup>` grows on the heap as needed.
/// So does `Modifiers<HeroGroup, 0>`, which is the same type.
///
/// ```
/// use statblock::prelude::*;
///
/// stat! {
///     #[derive(Default)]
///     pub struct Hero { pub modifiers: Modifiers<HeroGroup, 16> }
///
///     impl Hero {
///         pub fn damage(&self) -> i32 { base 100; modifiable; }
///     }
/// }
///
/// let mut hero = Hero::default();
/// let rage = hero.modifiers.add(Modifier::new(HeroGroup::Damage(Step::AddPercent), "15%"))?;
/// assert_eq!(hero.damage(), 115);
/// hero.modifiers.remove(rage);
/// assert_eq!(hero.damage(), 100);
/// # Ok::<(), statblock::ModifierError>(())
/// ```
#[derive(Clone)]
pub struct Modifiers<G: Group, const N: usize = 0> {
    pub(super) totals: G::Totals,
    pub(super) next_handle: u64,
    /// The headers are sorted by handle, as are the labels.
    pub(super) headers: List<Header, N>,
    /// The rows are sorted by [`AmountRow::position`].
    pub(super) rows: List<AmountRow, N>,
    pub(super) labels: List<Label, N, LABELS_PER_AMOUNT>,
}

impl<G: Group, const N: usize> Modifiers<G, N> {
    /// Creates an empty store.
    #[must_use]
    pub fn new() -> Self {
        const {
            assert!(
                N > 0 || cfg!(feature = "alloc"),
                "a store that grows needs statblock's `alloc` feature; or give it room, as in `Modifiers<G, 16>`"
            );
        }
        let empty =
            |slot| G::SPECS.get(slot).map_or_else(Total::default, |spec| total_of(spec, &[], &[]));
        Self {
            totals: Totals::from_fn(empty),
            next_handle: 1,
            headers: List::new(),
            rows: List::new(),
            labels: List::new(),
        }
    }

    /// Adds a modifier, by value or by reference. One that refreshes another gives that one's
    /// handle.
    ///
    /// # Errors
    ///
    /// Fails, and changes nothing, if the store is full or the modifier has a
    /// [mistake](Modifier::check).
    pub fn add(&mut self, modifier: impl Borrow<Modifier<G>>) -> Result<Handle<G>, ModifierError> {
        self.apply(modifier.borrow()).map(Handle::new)
    }

    fn apply(&mut self, modifier: &Modifier<G>) -> Result<RawHandle, ModifierError> {
        modifier.check()?;
        let name = modifier.label(Role::Name);
        let refreshes = |options: Options| matches!(options.reapply, Reapply::Refresh(_));
        let earlier = self.labelled(Role::Name, name.filter(|_| refreshes(modifier.options))).find(
            |&handle| {
                self.get(Handle::new(handle)).is_some_and(|held| refreshes(held.header.options))
            },
        );
        if let Some(handle) = earlier {
            self.change(handle, |header| {
                header.stacks = header.stacks.saturating_add(1).min(header.options.max_stacks());
                header.remaining = header.options.duration.unwrap_or(0);
            });
            return Ok(handle);
        }
        let replaced = name.filter(|_| modifier.options.reapply == Reapply::Replace);
        self.check_room(modifier, replaced)?;
        let handle = RawHandle(self.next_handle);
        self.next_handle =
            self.next_handle.checked_add(1).ok_or(ModifierError(ErrorKind::NoHandles))?;
        if replaced.is_some() {
            self.remove_labelled(Role::Name, replaced);
        }
        let (options, remaining) = (modifier.options, modifier.options.duration.unwrap_or(0));
        let header = Header { handle, options, remaining, ..Header::PLACEHOLDER };
        self.insert(modifier, header);
        self.recount(|row, _| (row.handle == handle).then(|| row.copies_in(&header)));
        Ok(handle)
    }

    /// Returns whether `modifier` fits once those named `replaced` are gone.
    pub(super) fn check_room(
        &self,
        modifier: &Modifier<G>,
        replaced: Option<&Name>,
    ) -> Result<(), ModifierError> {
        let mut rows = self.rows.len() + modifier.rows.len();
        let mut labels = self.labels.len() + modifier.labels.len();
        for handle in self.labelled(Role::Name, replaced) {
            rows -= self.rows.iter().filter(|row| row.handle == handle).count();
            labels -= labels_of(&self.labels, handle).len();
        }
        match N {
            1.. if rows > N => Err(ModifierError(ErrorKind::NoRoomForAmounts(N))),
            1.. if labels > N * LABELS_PER_AMOUNT => {
                Err(ModifierError(ErrorKind::NoRoomForNames(N)))
            }
            _ => Ok(()),
        }
    }

    /// Stores a modifier's header and labels, and returns its rows, which do not count yet.
    ///
    /// There must be room, and the handle must be the greatest.
    fn register<'a>(
        &mut self,
        modifier: &'a Modifier<G>,
        header: Header,
    ) -> impl Iterator<Item = AmountRow> + use<'a, G, N> {
        let handle = header.handle;
        self.headers.push(header);
        for label in modifier.labels.iter() {
            self.labels.push(Label { handle, ..*label });
        }
        modifier.rows.iter().map(move |row| {
            let has = |role| modifier.label(role).is_some();
            let bonus_type = modifier.label(Role::Type(row.entry));
            AmountRow {
                handle,
                is_conditional: has(Role::Target) || has(Role::Tag(row.entry)),
                type_status: bonus_type.map_or(TypeStatus::Untyped, |_| TypeStatus::Unbeaten),
                type_hash: bonus_type.map_or(0, type_hash),
                ..*row
            }
        })
    }

    fn insert(&mut self, modifier: &Modifier<G>, header: Header) {
        for row in self.register(modifier, header) {
            let comes_before =
                |other: &AmountRow| other.slot <= row.slot && other.position() < row.position();
            self.rows
                .insert(self.rows.iter().rposition(comes_before).map_or(0, |last| last + 1), row);
        }
    }

    /// Appends a modifier during a load, which must end with [`Self::sort_and_recount`].
    #[cfg(feature = "serde")]
    pub(super) fn push_unsorted(&mut self, modifier: &Modifier<G>, header: Header) {
        for row in self.register(modifier, header) {
            self.rows.push(row);
        }
    }

    #[cfg(feature = "serde")]
    pub(super) fn sort_and_recount(&mut self) {
        self.rows.sort_unstable_by_key(AmountRow::position);
        self.recount(|row, headers| {
            Some(row.copies_in(headers.get(position(headers, row.handle)?)?))
        });
    }

    /// Gives rows their new numbers of copies, and folds each group in which one changed.
    fn recount(&mut self, copies: impl Fn(&AmountRow, &[Header]) -> Option<u16>) {
        // `chunk_by_mut` would link a panic.
        let mut rest: &mut [AmountRow] = &mut self.rows;
        while let Some(&AmountRow { slot, .. }) = rest.first()
            && let length = rest.iter().take_while(|row| row.slot == slot).count()
            && let Some((run, later)) = rest.split_at_mut_checked(length)
        {
            rest = later;
            let (mut is_changed, mut is_type_changed) = (false, false);
            for row in run.iter_mut() {
                if let Some(copies) = copies(row, &self.headers).filter(|&new| new != row.copies) {
                    (row.copies, is_changed) = (copies, true);
                    if row.is_typed() {
                        (row.type_status, is_type_changed) = (TypeStatus::Changed, true);
                    }
                }
            }
            if is_changed
                && let (Some(spec), Some(total)) =
                    (G::SPECS.get(slot as usize), self.totals.as_mut().get_mut(slot as usize))
            {
                if is_type_changed {
                    settle(spec, run, &self.labels);
                }
                *total = total_of(spec, run, &self.labels);
            }
        }
    }

    fn change(&mut self, handle: RawHandle, change: impl FnOnce(&mut Header)) -> bool {
        let Some(header) = position(&self.headers, handle).and_then(|at| self.headers.get_mut(at))
        else {
            return false;
        };
        change(header);
        let header = *header;
        self.recount(|row, _| (row.handle == handle).then(|| row.copies_in(&header)));
        true
    }

    /// Removes a modifier, and returns whether it was there.
    pub fn remove(&mut self, handle: Handle<G>) -> bool {
        let handle = handle.0;
        let Some(at) = self.headers.iter().rposition(|header| header.handle == handle) else {
            return false;
        };
        self.headers.remove(at);
        self.drop_records(|owner, _| owner == handle);
        true
    }

    /// Takes away one stack, and the modifier with its last. Returns whether it was there.
    pub fn remove_stack(&mut self, handle: Handle<G>) -> bool {
        match self.get(handle).map(|held| held.stacks()) {
            Some(2..) => self.change(handle.0, |header| header.stacks -= 1),
            _ => self.remove(handle),
        }
    }

    /// Removes the rows and labels of modifiers that are gone from the headers.
    fn drop_records(&mut self, is_gone: impl Fn(RawHandle, &[Header]) -> bool) {
        self.recount(|row, headers| is_gone(row.handle, headers).then_some(0));
        self.rows.retain(|row| !is_gone(row.handle, &self.headers));
        self.labels.retain(|label| !is_gone(label.handle, &self.headers));
    }

    /// Removes each modifier for which `keep` is false, and returns how many that was.
    pub fn retain(&mut self, mut keep: impl FnMut(Held<'_, G>) -> bool) -> usize {
        let before = self.len();
        self.headers.retain(|header| keep(held(header, &self.rows, &self.labels)));
        if self.len() < before {
            self.drop_records(|handle, headers| position(headers, handle).is_none());
        }
        before - self.len()
    }

    /// Removes every modifier from this source, and returns how many that was.
    pub fn remove_source(&mut self, source: impl Display) -> usize {
        self.remove_labelled(Role::Source, Name::new(source).ok().as_ref())
    }

    fn remove_labelled(&mut self, role: Role, name: Option<&Name>) -> usize {
        self.retain(|held| names(held.labels, role).all(|own| Some(own) != name))
    }

    fn labelled(&self, role: Role, name: Option<&Name>) -> impl Iterator<Item = RawHandle> {
        let labels: &[Label] = if name.is_some() { &self.labels } else { &[] };
        let is_match = move |label: &&Label| label.role == role && Some(&label.name) == name;
        labels.iter().filter(is_match).map(|label| label.handle)
    }

    /// Switches a modifier off or on. Its time runs either way. Returns whether it is there.
    pub fn set_enabled(&mut self, handle: Handle<G>, is_enabled: bool) -> bool {
        self.change(handle.0, |header| header.is_enabled = is_enabled)
    }

    /// Moves a modifier to a level. Returns whether it is there.
    pub fn set_level(&mut self, handle: Handle<G>, level: u32) -> bool {
        self.change(handle.0, |header| header.options.level = level)
    }

    /// Lets time pass, and returns how many modifiers expired.
    pub fn tick(&mut self, ticks: u64) -> usize {
        let mut any_expired = false;
        for header in self.headers.iter_mut().filter(|header| header.options.duration.is_some()) {
            header.remaining = header.remaining.saturating_sub(ticks);
            any_expired |= header.remaining == 0;
        }
        if any_expired { self.retain(|held| held.remaining() != Some(0)) } else { 0 }
    }

    /// Returns the ticks until a modifier expires. No total changes by itself before then.
    #[must_use]
    pub fn next_expiry(&self) -> Option<u64> {
        let timed = self.headers.iter().filter(|header| header.options.duration.is_some());
        timed.map(|header| header.remaining).min()
    }

    /// Returns the modifier with this handle.
    #[must_use]
    pub fn get(&self, handle: Handle<G>) -> Option<Held<'_, G>> {
        Some(held(self.headers.get(position(&self.headers, handle.0)?)?, &self.rows, &self.labels))
    }

    /// Returns the oldest modifier with this name.
    #[must_use]
    pub fn find(&self, name: impl Display) -> Option<Held<'_, G>> {
        self.get(Handle::new(self.labelled(Role::Name, Name::new(name).ok().as_ref()).next()?))
    }

    /// Returns the modifiers, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Held<'_, G>> + Clone {
        self.headers.iter().map(|header| held(header, &self.rows, &self.labels))
    }

    /// Returns the number of modifiers.
    #[must_use]
    pub fn len(&self) -> usize {
        self.headers.len()
    }

    /// Returns whether the store has no modifiers.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.headers.is_empty()
    }

    /// Returns a group's total from the modifiers that have no tags or targets, before it is
    /// clamped to any range. An override that nothing sets is 0. The total of a key counts the
    /// entries that reach every key.
    #[must_use]
    pub fn total(&self, group: G) -> Value {
        let slot = group.slot();
        let total = self.totals.as_ref().get(slot).zip(G::SPECS.get(slot));
        total.map_or(Value::from(0), |(total, spec)| match spec.every_key {
            Some(every) => self.joined_total([slot, every]).value(spec.unit),
            None => total.value(spec.unit),
        })
    }
}

#[inline]
fn position(headers: &[Header], handle: RawHandle) -> Option<usize> {
    headers.binary_search_by_key(&handle, |header| header.handle).ok()
}

fn held<'a, G>(header: &'a Header, rows: &'a [AmountRow], labels: &'a [Label]) -> Held<'a, G> {
    Held { header, rows, labels: labels_of(labels, header.handle), groups: PhantomData }
}

fn total_of<T: Number>(spec: &Spec, rows: &[AmountRow], labels: &[Label]) -> Total<T> {
    Query { spec, runs: [GroupRows { rows, labels }], tags: &[] }.total()
}

impl<G: Group, const N: usize> Default for Modifiers<G, N> {
    fn default() -> Self {
        Self::new()
    }
}

/// Equal stores hold the same modifiers under the same handles, and will give out the same ones.
impl<G: Group, const N: usize> PartialEq for Modifiers<G, N> {
    fn eq(&self, other: &Self) -> bool {
        (self.next_handle, &*self.headers, &*self.rows, &*self.labels)
            == (other.next_handle, &*other.headers, &*other.rows, &*other.labels)
    }
}

impl<G: Group, const N: usize> Eq for Modifiers<G, N> {}

impl<G: Group, const N: usize> fmt::Debug for Modifiers<G, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A store of any capacity.
#[doc(hidden)]
pub trait AnyStore<G> {
    fn add(&mut self, modifier: &Modifier<G>) -> Result<(), ModifierError>;
    fn retain(&mut self, keep: &mut dyn FnMut(Held<'_, G>) -> bool);
}

impl<G: Group, const N: usize> AnyStore<G> for Modifiers<G, N> {
    fn add(&mut self, modifier: &Modifier<G>) -> Result<(), ModifierError> {
        self.apply(modifier).map(drop)
    }

    fn retain(&mut self, keep: &mut dyn FnMut(Held<'_, G>) -> bool) {
        self.retain(keep);
    }
}
