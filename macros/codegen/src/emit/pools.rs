//! Moving a sheet's pools when their maximums change.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use statblock_compiler::model::{DefId, Limit, Member, Role, SheetId, Target, Type};
use statblock_compiler::syntax::Struct;

use super::Emitter;
use super::ids::{Id, value_type};
use super::tokens::{numbered, word};

impl Emitter<'_> {
    pub(super) fn keeping(&self, sheet: SheetId, ids: &[Id], item: &Struct) -> TokenStream {
        let runtime = self.runtime;
        // In dependency order, since one pool's maximum may read another pool.
        let pool = |&def: &DefId| {
            let Role::Bound(of, position) = self.program.defs[def].role else { return None };
            let field = &self.program.sheets[of].fields[position];
            let is_upper = matches!(&field.limits[1], Limit::Computed(bound)
                if matches!(bound.target, Target::Local(upper) if upper == def));
            let id = ids.iter().find(|id| id.member == Member::Field(of, position))?;
            // An `Option` is read within its maximum, but is not moved with it.
            value_type(&field.ty)?.scalar()?;
            let stat = id.at_index(&self.companion(&item.name, "Stat").into_token_stream());
            Some(self.pool_statements(
                sheet,
                position,
                &stat,
                def,
                field.clamp.filter(|_| is_upper)?,
            ))
        };
        let (before, after): (TokenStream, TokenStream) = self
            .program
            .order
            .iter()
            .filter_map(pool)
            .map(|[before, after]| (before, after))
            .unzip();
        quote! {
            #[inline]
            fn keeping_each<__R>(
                &mut self, __keep: impl ::core::ops::Fn(Self::Stat) -> #runtime::Keep, __change: impl ::core::ops::FnOnce(&mut Self) -> __R
            ) -> __R {
                #before
                let __result = __change(self);
                #after
                __result
            }
        }
    }

    /// What to do before the change, and after it.
    fn pool_statements(
        &self,
        sheet: SheetId,
        field: usize,
        stat: &TokenStream,
        maximum: DefId,
        clamp: DefId,
    ) -> [TokenStream; 2] {
        let (support, name, ty) = (
            self.support(),
            self.field_name(sheet, field),
            &self.program.sheets[sheet].fields[field].ty,
        );
        let name = if ty.per_key().is_some() { quote!(#name.__values) } else { quote!(#name) };
        let [maximum, clamp] = [maximum, clamp].map(|def| word(&self.program.defs[def].name.text));
        let [before, old] = ["before", "old"].map(|prefix| numbered(prefix, field));
        let moved = |index| {
            quote! {
                if let ::core::option::Option::Some(__moved) = #support::moved_pool(self.#name #index, #before #index, __keep(#stat), [#old, self.#maximum()]) {
                    self.#name #index = self.#clamp(__moved);
                }
            }
        };
        let (both, after) = match ty {
            Type::Array(..) | Type::List(_) => {
                let each = moved(quote!([__index]));
                (
                    quote!(self.#name.map(|__item| [__item, self.#clamp(__item)])),
                    quote!(for __index in 0..self.#name.len() { #each }),
                )
            }
            _ => (quote!([self.#name, self.#clamp(self.#name)]), moved(TokenStream::new())),
        };
        [quote!(let (#before, #old) = (#both, self.#maximum());), after]
    }
}
