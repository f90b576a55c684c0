use core::borrow::Borrow;
use core::fmt::{self, Display};
use core::marker::PhantomData;

use super::contents::Run;
use super::definition::{Definition, Room};
use super::draft::{Draft, Summary};
use super::error::{ErrorKind, ModifierError};
use super::fold::cached_total;
use super::group::{Array, Group};
use super::handle::Handle;
use super::header::{Flag, Header, Reapply};
use super::held::Held;
use super::index::Index;
use super::limits::LABELS_PER_AMOUNT;
use super::modifier::Modifier;
use super::owners::Owners;
use super::records::{Role, Text, Timer, text};
use super::rows::Slot;
use crate::name::Name;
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
    pub(super) index: Index<G, N>,
    pub(super) next_handle: u64,
    /// What is taken of an inline store's room.
    used: Room,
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
        let empty = |slot| {
            let spec = G::SCHEMA.specs.get(slot);
            spec.map_or_else(Default::default, |spec| {
                cached_total(spec, Run::EMPTY, &mut Slot::default())
            })
        };
        Self {
            totals: Array::from_fn(empty),
            index: Index::new(),
            next_handle: 1,
            used: Room::default(),
        }
    }

    /// Adds a modifier, by value or by reference. One that refreshes or extends another gives that
    /// one's handle.
    ///
    /// # Errors
    ///
    /// Fails, and changes nothing, if the store is full or the modifier has a
    /// [mistake](Modifier::check).
    pub fn add(&mut self, modifier: impl Borrow<Modifier<G>>) -> Result<Handle<G>, ModifierError> {
        self.apply(&modifier.borrow().0).map(Handle::new)
    }

    fn apply(&mut self, draft: &Draft) -> Result<u64, ModifierError> {
        let (summary, reapply) = (draft.check()?, draft.options.reapply);
        if !matches!(reapply, Reapply::Add | Reapply::Replace)
            && let Some((owner, handle)) = self.earlier_cast(summary.name, reapply)
        {
            self.cast_again(owner, draft, summary.duration);
            return Ok(handle);
        }
        let replaced = summary.name.filter(|_| reapply == Reapply::Replace);
        self.check_room(draft.definition(), &summary, replaced)?;
        let handle = self.next_handle;
        self.next_handle = handle.checked_add(1).ok_or(ModifierError(ErrorKind::NoHandles))?;
        if let Some(name) = replaced {
            self.remove_labelled(Role::Name, name);
        }
        let header = Header::new(handle, draft.options, summary.duration);
        if self.push(header, draft.definition(), summary.room, summary.period) {
            self.index.refold(self.len() - 1, self.totals.as_mut());
        }
        Ok(handle)
    }

    fn earlier_cast(&self, name: Option<&[u8]>, reapply: Reapply) -> Option<(usize, u64)> {
        let earlier = self
            .labelled(Role::Name, name?)
            .find(|held| held.header.options().reapply == reapply)?;
        Some((earlier.owner, earlier.header.handle))
    }

    fn cast_again(&mut self, owner: usize, again: &Draft, duration: Option<u64>) {
        let Some(earlier) = self.held(owner) else { return };
        let (mut header, left) = (*earlier.header, earlier.remaining());
        match again.options.reapply {
            Reapply::Best => {
                header.level = header.level.max(again.options.level);
                header.set_time_left(left.zip(duration).map(|(left, duration)| left.max(duration)));
            }
            Reapply::Extend => {
                let limit = earlier.definition.head().ticks(Timer::MaxDuration).unwrap_or(0);
                header.remaining = header
                    .remaining
                    .saturating_add(duration.unwrap_or(0))
                    .min(limit)
                    .max(header.remaining);
            }
            _ => {
                header.stacks = header.stacks.saturating_add(1).min(header.max_stacks);
                header.set_time_left(earlier.duration());
            }
        }
        self.change(Some(owner), |own| *own = header);
    }

    /// Checks that a modifier fits once those named `replaced` are gone.
    #[inline]
    pub(super) fn check_room(
        &self,
        definition: Definition<'_>,
        summary: &Summary<'_>,
        replaced: Option<&[u8]>,
    ) -> Result<(), ModifierError> {
        let bytes_for = Owners::<G::Arena<N>, N>::bytes_for;
        let mut amounts = self.used.amounts + summary.room.amounts;
        let (mut labels, mut free) =
            (self.used.labels + summary.room.labels, self.index.owners.free_bytes());
        let mut owner = self.len();
        for held in replaced.into_iter().flat_map(|name| self.labelled(Role::Name, name)) {
            let room = held.definition.room();
            (amounts, labels, owner) = (amounts - room.amounts, labels - room.labels, owner - 1);
            free += bytes_for(held.definition, held.header.is(Flag::Pulses));
        }
        Err(ModifierError(match (N, summary.long_label) {
            (1.., Some(label)) => ErrorKind::LongForInline(Name::abridged(text(label))),
            (1.., _) if amounts > N => ErrorKind::NoRoomForAmounts(N),
            (1.., _) if labels > N * LABELS_PER_AMOUNT => ErrorKind::NoRoomForNames(N),
            _ if amounts > Slot::MOST_ROWS as usize => {
                ErrorKind::NoRoomForAmounts(Slot::MOST_ROWS as usize)
            }
            _ if bytes_for(definition, summary.period.is_some()) > free
                || !Index::<G, N>::PACKING.reaches(owner, definition.0.len()) =>
            {
                ErrorKind::NoRoomForBytes
            }
            _ => return Ok(()),
        }))
    }

    /// Stores a modifier, and returns whether any of its groups is stale until it is folded again.
    ///
    /// There must be room, and the handle must be the greatest.
    #[inline]
    pub(super) fn push(
        &mut self,
        header: Header,
        definition: Definition<'_>,
        room: Room,
        phase: Option<u64>,
    ) -> bool {
        let owner = self.len();
        self.used = Room {
            amounts: self.used.amounts + room.amounts,
            labels: self.used.labels + room.labels,
        };
        self.index.owners.push(header, definition, phase);
        self.index.insert_rows(owner, self.totals.as_mut())
    }

    fn position(&self, handle: Handle<G>) -> Option<usize> {
        self.index.owners.as_ref().position(handle.0)
    }

    fn change(&mut self, owner: Option<usize>, change: impl FnOnce(&mut Header)) -> bool {
        let Some((owner, before)) =
            owner.and_then(|owner| Some((owner, *self.index.owners.headers.get(owner)?)))
        else {
            return false;
        };
        let mut after = before;
        change(&mut after);
        if after.level == before.level {
            self.index.owners.headers.get_mut(owner).into_iter().for_each(|header| *header = after);
            let more = i32::from(after.copies()) - i32::from(before.copies());
            self.index.recount(owner, more, self.totals.as_mut());
        } else {
            // The rows are sorted by their amounts, so they leave and come back.
            self.silence(owner);
            self.index.refold(owner, self.totals.as_mut());
            self.index.remove_rows(&[owner as u32], false);
            self.index.owners.headers.get_mut(owner).into_iter().for_each(|header| *header = after);
            self.index.insert_rows(owner, self.totals.as_mut());
        }
        self.index.refold(owner, self.totals.as_mut());
        true
    }

    /// Makes a modifier count for nothing, which is the first step in removing it. Returns whether
    /// that leaves any group stale.
    #[inline]
    fn silence(&mut self, owner: usize) -> bool {
        let Some(header) = self.index.owners.headers.get_mut(owner) else { return false };
        let copies = i32::from(header.copies());
        header.stacks = 0;
        self.index.recount(owner, -copies, self.totals.as_mut())
    }

    /// Takes out the modifiers at these positions, which ascend.
    #[inline(always)]
    fn take_out(&mut self, gone: &[u32]) {
        let is_stale =
            gone.iter().fold(false, |is_stale, &owner| self.silence(owner as usize) | is_stale);
        for &owner in gone {
            if is_stale {
                self.index.refold(owner as usize, self.totals.as_mut());
            }
            let room =
                self.held(owner as usize).map(|held| held.definition.room()).unwrap_or_default();
            self.used = Room {
                amounts: self.used.amounts - room.amounts,
                labels: self.used.labels - room.labels,
            };
        }
        self.index.remove_rows(gone, true);
    }

    /// Removes a modifier, and returns whether it was there.
    pub fn remove(&mut self, handle: Handle<G>) -> bool {
        let Some(owner) = self.position(handle) else { return false };
        self.take_out(&[owner as u32]);
        true
    }

    /// Takes away one stack, and the modifier with its last. Returns whether it was there.
    pub fn remove_stack(&mut self, handle: Handle<G>) -> bool {
        match self.get(handle).map(|held| held.stacks()) {
            Some(2..) => self.change(self.position(handle), |header| header.stacks -= 1),
            _ => self.remove(handle),
        }
    }

    /// Removes each modifier for which `keep` is false, and returns how many that was.
    pub fn retain(&mut self, mut keep: impl FnMut(Held<'_, G>) -> bool) -> usize {
        // A pass over the rows takes out this many, whose positions it must have in a list.
        const AT_ONCE: usize = 128;
        let (before, mut next) = (self.len(), 0);
        while next < self.len() {
            let (mut gone, mut count) = ([0; AT_ONCE], 0);
            while let (Some(held), Some(place)) = (self.held(next), gone.get_mut(count)) {
                if !keep(held) {
                    (*place, count) = (next as u32, count + 1);
                }
                next += 1;
            }
            let Some(gone @ [_, ..]) = gone.get(..count) else { break };
            self.take_out(gone);
            next -= count;
        }
        before - self.len()
    }

    /// Removes every modifier from this source, and returns how many that was.
    pub fn remove_source(&mut self, source: impl Display) -> usize {
        Text::new(source).map_or(0, |source| self.remove_labelled(Role::Source, source.as_bytes()))
    }

    fn remove_labelled(&mut self, role: Role, label: &[u8]) -> usize {
        self.retain(|held| held.definition.head().label(role) != Some(label))
    }

    fn labelled<'a>(&'a self, role: Role, label: &[u8]) -> impl Iterator<Item = Held<'a, G>> {
        self.iter().filter(move |held| held.definition.head().label(role) == Some(label))
    }

    /// Switches a modifier off or on. Its time runs either way. Returns whether it is there.
    pub fn set_enabled(&mut self, handle: Handle<G>, is_enabled: bool) -> bool {
        self.change(self.position(handle), |header| header.set(Flag::Enabled, is_enabled))
    }

    /// Moves a modifier to a level. Returns whether it is there.
    pub fn set_level(&mut self, handle: Handle<G>, level: u32) -> bool {
        self.change(self.position(handle), |header| header.level = level)
    }

    #[inline]
    pub(super) fn held(&self, owner: usize) -> Option<Held<'_, G>> {
        let (header, definition) = self.index.owners.as_ref().get(owner)?;
        Some(Held { header, definition, store: &self.index, owner, groups: PhantomData })
    }

    /// Returns the modifier with this handle.
    #[must_use]
    pub fn get(&self, handle: Handle<G>) -> Option<Held<'_, G>> {
        self.held(self.position(handle)?)
    }

    /// Returns the oldest modifier with this name.
    #[must_use]
    pub fn find(&self, name: impl Display) -> Option<Held<'_, G>> {
        self.labelled(Role::Name, Text::new(name).ok()?.as_bytes()).next()
    }

    /// Returns the modifiers, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Held<'_, G>> + Clone {
        let (store, owners) = (&self.index, self.index.owners.as_ref());
        owners.headers.iter().enumerate().map(move |(owner, header)| {
            let definition =
                owners.get(owner).map_or(Definition(&[]), |(_, definition)| definition);
            Held { header, definition, store, owner, groups: PhantomData }
        })
    }

    /// Returns the number of modifiers.
    #[must_use]
    pub fn len(&self) -> usize {
        self.index.owners.headers.len()
    }

    /// Returns whether the store has no modifiers.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns a group's total from the entries that have no tags or targets and read nothing, before
    /// it is clamped to any range. An override that nothing sets is 0. The total of a key counts the
    /// entries that reach every key.
    ///
    /// [`Totals::total_of`](crate::Totals::total_of) also counts those that read the sheet.
    #[must_use]
    pub fn total(&self, group: G) -> Value {
        self.__total(group, None)
    }
}

impl<G: Group, const N: usize> Default for Modifiers<G, N> {
    fn default() -> Self {
        Self::new()
    }
}

/// Equal stores hold the same modifiers under the same handles, and will give out the same ones.
impl<G: Group, const N: usize> PartialEq for Modifiers<G, N> {
    fn eq(&self, other: &Self) -> bool {
        let state = |held: &Held<'_, G>| {
            let time = (held.remaining(), held.duration(), held.next_pulse());
            (held.handle(), held.header.options(), held.stacks(), held.is_enabled(), time)
        };
        let are_equal = |(a, b): (Held<'_, G>, Held<'_, G>)| {
            state(&a) == state(&b) && a.definition.is_like(b.definition, G::SCHEMA)
        };
        (self.next_handle, self.len()) == (other.next_handle, other.len())
            && self.iter().zip(other.iter()).all(are_equal)
    }
}

impl<G: Group, const N: usize> Eq for Modifiers<G, N> {}

impl<G: Group, const N: usize> fmt::Debug for Modifiers<G, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
