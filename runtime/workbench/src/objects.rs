//! Inputs that are not numbers: enums, tags and dice.

use std::any::Any;
use std::fmt::Debug;
use std::rc::Rc;

use statblock::{Dice, Tags};

use crate::input::Control;

type Parse = dyn Fn(&str) -> Result<Box<dyn Any>, String>;

#[derive(Clone)]
pub struct ObjectType {
    pub control: Control,
    /// The text that a parameter starts with.
    pub start: String,
    pub parse: Rc<Parse>,
    pub text: fn(&dyn Any) -> Option<String>,
    /// A function that copies its first argument into its second.
    pub copy: fn(&dyn Any, &mut dyn Any),
}

fn copy<T: Copy + 'static>(from: &dyn Any, to: &mut dyn Any) {
    if let (Some(from), Some(to)) = (from.downcast_ref::<T>(), to.downcast_mut::<T>()) {
        *to = *from;
    }
}

impl ObjectType {
    pub fn choice<T: Copy + Debug + 'static>(variants: Vec<T>) -> Self {
        let options = Vec::from_iter(variants.iter().map(|variant| format!("{variant:?}")));
        Self {
            start: options.first().cloned().unwrap_or_default(),
            control: Control::Choice { options },
            parse: Rc::new(move |text| {
                match variants.iter().find(|variant| format!("{variant:?}") == text) {
                    Some(&variant) => Ok(Box::new(variant)),
                    None => Err(format!("{text:?} is not one of its choices")),
                }
            }),
            text: |variant| Some(format!("{:?}", variant.downcast_ref::<T>()?)),
            copy: copy::<T>,
        }
    }

    /// Returns the type of tags, which are typed as names with commas between.
    pub fn tags() -> Self {
        Self {
            control: Control::Text { hint: "none" },
            start: String::new(),
            parse: Rc::new(|text| {
                let mut names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
                let tags = names.try_fold(Tags::NONE, Tags::with);
                Ok(Box::new(tags.map_err(|error| error.to_string())?))
            }),
            text: |tags| Some(Vec::from_iter(tags.downcast_ref::<Tags>()?.iter()).join(", ")),
            copy: copy::<Tags>,
        }
    }

    pub fn dice() -> Self {
        Self {
            control: Control::Text { hint: "such as 2d6+3" },
            start: "1d6".into(),
            parse: Rc::new(|text| {
                Ok(Box::new(text.parse::<Dice>().map_err(|error| error.to_string())?))
            }),
            text: |dice| Some(dice.downcast_ref::<Dice>()?.to_string()),
            copy: copy::<Dice>,
        }
    }
}
