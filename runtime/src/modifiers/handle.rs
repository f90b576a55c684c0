use core::fmt;
use core::marker::PhantomData;

/// The id of one modifier in the store that gave it out.
///
/// The store never gives it out again, and it stays good across a save. It means nothing to any
/// other store, except a clone.
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     #[derive(Clone, Default)]
/// #     struct Hero { modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { group armor: i32 = sum; }
/// # }
/// let mut hero = Hero::default();
/// let shield = hero.modifiers.add(Modifier::new(HeroGroup::Armor, 2))?;
/// assert!(hero.modifiers.remove(shield));
/// assert!(!hero.modifiers.remove(shield));
/// # Ok::<(), statblock::ModifierError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle<G>(pub(super) u64, PhantomData<G>);

impl<G> Handle<G> {
    pub(super) const fn new(raw: u64) -> Self {
        Self(raw, PhantomData)
    }
}

impl<G> fmt::Debug for Handle<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.0).finish()
    }
}
