//! A sheet's store of any size, for the code that knows only that it has a [`Sheet`](crate::Sheet).

use super::error::ModifierError;
use super::event::Event;
use super::group::Group;
use super::handle::Handle;
use super::header::Flag;
use super::held::Held;
use super::modifier::Modifier;
use super::store::Modifiers;

#[doc(hidden)]
pub trait AnyStore<G> {
    fn add(&mut self, modifier: &Modifier<G>) -> Result<Handle<G>, ModifierError>;
    fn get(&self, handle: Handle<G>) -> Option<Held<'_, G>>;
    fn remove_stack(&mut self, handle: Handle<G>) -> bool;
    fn retain(&mut self, keep: &mut dyn FnMut(Held<'_, G>) -> bool);
    /// Whether time changes anything in it.
    fn is_timed(&self) -> bool;
    /// Lets a tick pass, but keeps the modifiers that run out, and returns whether any did.
    fn start_tick(&mut self, report: &mut dyn FnMut(Event<'_, G>)) -> bool;
    fn has_run_out(&self) -> bool;
}

impl<G: Group, const N: usize> AnyStore<G> for Modifiers<G, N> {
    fn add(&mut self, modifier: &Modifier<G>) -> Result<Handle<G>, ModifierError> {
        self.add(modifier)
    }

    fn get(&self, handle: Handle<G>) -> Option<Held<'_, G>> {
        self.get(handle)
    }

    fn remove_stack(&mut self, handle: Handle<G>) -> bool {
        self.remove_stack(handle)
    }

    fn retain(&mut self, keep: &mut dyn FnMut(Held<'_, G>) -> bool) {
        self.retain(keep);
    }

    fn is_timed(&self) -> bool {
        let mut headers = self.index.owners.headers.iter();
        headers.any(|header| header.is(Flag::Timed) || header.is(Flag::Pulses))
    }

    fn start_tick(&mut self, report: &mut dyn FnMut(Event<'_, G>)) -> bool {
        self.pass_time(1, report)
    }

    fn has_run_out(&self) -> bool {
        self.next_expiry() == Some(0)
    }
}
