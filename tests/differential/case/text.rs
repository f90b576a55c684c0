//! A module as one text to load, with a few rows for each rule.

use super::{Case, applying, generator, listed};
use crate::rows::{self, Row};
use crate::tree::Role;
use crate::{generate, print};

impl Case {
    pub fn of_text(seed: u64, number: usize) -> Self {
        let rng = &mut generator(seed, number);
        let module = generate::module(rng, number, true);
        let printed = print::module(rng, &module);
        let mut case = Self {
            name: format!("text_{number}"),
            is_text: true,
            rule_count: module.rules.len(),
            rules: printed.source,
            constructs: printed.constructs,
            ..Self::default()
        };
        for mut rule in module.rules {
            // A loaded set has no entry point of its own.
            if rule.role == Role::Set {
                let set = rule;
                rule = applying(rng, &set, format!("applied_{}", set.name));
                case.rules += &format!(
                    "    fn {}({}) -> {} {{ base amount; apply {}({}); }}\n",
                    rule.name,
                    listed(&rule.params, |param| format!("{}: {}", param.name, param.rust_type())),
                    rule.result,
                    set.name,
                    listed(&set.params, |param| param.name.into()),
                );
            }
            let rows = match rule.role {
                Role::Constant => vec![Row::new()],
                _ => rows::choose_few(rng, &rule),
            };
            case.expect(rng, &[], &[rule], &rows.into());
        }
        case
    }
}
