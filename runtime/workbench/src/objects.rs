//! Inputs that are not numbers: enums and tags.

use std::any::Any;
use std::fmt::Debug;
use std::rc::Rc;

use statblock::Tags;

type Parse = dyn Fn(&str) -> Result<Box<dyn Any>, String>;

#[derive(Clone)]
pub struct ObjectType {
    /// The choices on offer, or `None` where any text will do.
    pub options: Option<Vec<String>>,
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
        Self {
            options: Some(variants.iter().map(|variant| format!("{variant:?}")).collect()),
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
            options: None,
            parse: Rc::new(|text| {
                let mut names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
                let tags = names.try_fold(Tags::NONE, Tags::with);
                Ok(Box::new(tags.map_err(|error| error.to_string())?))
            }),
            text: |tags| Some(Vec::from_iter(tags.downcast_ref::<Tags>()?.iter()).join(", ")),
            copy: copy::<Tags>,
        }
    }
}
