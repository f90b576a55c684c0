//! One control on the page: a field, a parameter, or an item of an array.

use serde::Serialize;
use statblock::__private::{Form, KeyTable};
use statblock::{Decimal, InputInfo, Value};

use crate::objects::ObjectType;

/// A slider stops here, although a larger number can be typed.
pub const SLIDER_LIMIT: f64 = 1e12;

/// The choice that stands for `None`. A key may well be `None` itself.
pub const NO_CHOICE: &str = "(none)";

/// No parameter can have this name.
const ROW: &str = "chosen row";

#[derive(Serialize)]
pub struct Input {
    /// A key that is unique in its subject, such as `target.armor`.
    pub key: String,
    pub label: String,
    pub docs: &'static str,
    pub range: Option<&'static str>,
    pub start: String,
    pub control: Control,
    /// The position of the sheet that it is a field of.
    pub holder: Option<usize>,
    /// Whether its range moves with other values.
    pub is_pool: bool,
    /// The name of the field or parameter.
    #[serde(skip)]
    pub name: &'static str,
    #[serde(skip)]
    pub object: Option<ObjectType>,
    /// Whether it may be left empty.
    pub is_optional: bool,
    #[serde(skip)]
    pub keys: Option<&'static KeyTable>,
}

#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Control {
    /// A number. `min` and `max` are for a slider, and `fits` is what the type holds.
    Number {
        min: f64,
        max: f64,
        is_whole: bool,
        #[serde(skip)]
        fits: [f64; 2],
    },
    Flag,
    Choice {
        options: Vec<String>,
    },
    Text {
        /// What the box shows while it is empty.
        hint: &'static str,
    },
    /// An enum whose variants were not listed.
    Fixed,
}

/// Returns the least and greatest values of an integer type.
fn whole_limits(element: &str) -> Option<[f64; 2]> {
    let bits = |sign| element.strip_prefix(sign)?.parse().ok();
    let signed = |bits| [-2_f64.powi(bits - 1), 2_f64.powi(bits - 1) - 1.0];
    bits('i').map(signed).or(bits('u').map(|bits| [0.0, 2_f64.powi(bits) - 1.0]))
}

impl Input {
    fn new(key: String, label: String, info: InputInfo, start: String, control: Control) -> Self {
        let is_pool = info.dependencies().next().is_some();
        Self {
            key,
            label,
            docs: info.docs(),
            range: info.range(),
            start,
            control,
            holder: None,
            is_pool,
            name: info.name(),
            object: None,
            is_optional: false,
            keys: None,
        }
    }

    /// Creates an input for a number or a bool. A parameter has no `start` of its own.
    pub fn plain(
        key: String,
        label: String,
        info: InputInfo,
        form: Form,
        start: Option<Value>,
    ) -> Self {
        let is_none = form.is_optional && start.is_none_or(Value::is_none);
        let flags = (form.is_optional && form.scalar == "bool")
            .then_some(["false", "true"])
            .into_iter()
            .flatten();
        let options = Vec::from_iter(
            form.keys.iter().flat_map(|keys| keys.all()).chain(flags).map(String::from),
        );
        let mut input = match options.first() {
            None => Self::scalar(key, label, info, form.scalar, start.filter(|_| !is_none)),
            Some(first) => {
                let start = start.map_or(first.clone(), |start| start.to_string());
                let options =
                    form.is_optional.then(|| NO_CHOICE.into()).into_iter().chain(options).collect();
                Self::new(key, label, info, start, Control::Choice { options })
            }
        };
        if is_none {
            input.start =
                if let Control::Choice { .. } = input.control { NO_CHOICE } else { "" }.into();
        }
        Self { is_optional: form.is_optional, keys: form.keys, ..input }
    }

    pub fn scalar(
        key: String,
        label: String,
        info: InputInfo,
        element: &str,
        start: Option<Value>,
    ) -> Self {
        if element == "bool" {
            let start = start.unwrap_or(false.into());
            return Self::new(key, label, info, start.to_string(), Control::Flag);
        }
        let whole = whole_limits(element);
        let most = if element == "Decimal" { Decimal::MAX.to_f64() } else { f64::INFINITY };
        let fits = whole.unwrap_or([-most, most]);
        let start = start.unwrap_or_else(|| {
            let raised = info.min().filter(|min| min.to_f64() > 10.0).unwrap_or(10.into());
            info.max().filter(|max| max.to_f64() < raised.to_f64()).unwrap_or(raised)
        });
        // A bound that is only the type's own would make a slider useless.
        let [min, max] =
            [info.min(), info.max()].map(|end| Some(end?.to_f64()).filter(|end| end.abs() < 2e9));
        let least_room = if whole.is_some() { 100.0 } else { 10.0 };
        let room = (start.to_f64().abs() * 4.0).min(SLIDER_LIMIT).max(least_room);
        let min = min.unwrap_or(if start.to_f64() < 0.0 { -room } else { 0.0 }).max(fits[0]);
        let max = max.unwrap_or(room.max(min * 2.0)).min(fits[1]).max(min);
        let control = Control::Number { min, max, is_whole: whole.is_some(), fits };
        Self::new(key, label, info, start.to_string(), control)
    }

    /// Creates the input that chooses a table's row.
    pub fn row(keys: &'static KeyTable) -> Self {
        let options = Vec::from_iter(keys.all().map(String::from));
        Self {
            key: ROW.into(),
            label: ROW.into(),
            docs: "",
            range: None,
            start: keys.key(0).into(),
            control: Control::Choice { options },
            holder: None,
            is_pool: false,
            name: "self",
            object: None,
            is_optional: false,
            keys: Some(keys),
        }
    }

    /// Creates an input for an enum, tags or dice.
    pub fn object(key: String, info: InputInfo, start: String, object: Option<ObjectType>) -> Self {
        let control = object.as_ref().map_or(Control::Fixed, |object| object.control.clone());
        Self { object, ..Self::new(key, info.name().into(), info, start, control) }
    }

    /// Parses the text of a number or a bool.
    pub fn read(&self, text: &str) -> Result<Value, String> {
        let value = text.trim().parse::<Value>().ok();
        match (&self.control, value) {
            _ if self.is_optional && matches!(text.trim(), "" | NO_CHOICE) => Ok(Value::NONE),
            _ if let Some(keys) = self.keys => keys
                .find(text)
                .map(|index| Value::__key(keys.key(index)))
                .map_err(|error| error.to_string()),
            (Control::Choice { .. }, Some(flag))
                if self.is_optional && flag.as_bool().is_some() =>
            {
                Ok(flag)
            }
            (Control::Flag, Some(flag)) if flag.as_bool().is_some() => Ok(flag),
            (Control::Flag, _) => Err(format!("{text:?} is not true or false")),
            (Control::Number { .. }, None) if text.trim().is_empty() => Err("type a number".into()),
            (Control::Number { is_whole, fits: [lo, hi], .. }, Some(number))
                if number.as_bool().is_none() =>
            {
                match number {
                    _ if *is_whole && number.as_integer().is_none() => {
                        Err(format!("{text} is not a whole number"))
                    }
                    _ if !(*lo..=*hi).contains(&number.to_f64()) => {
                        Err(format!("{text} does not fit in its type"))
                    }
                    _ => Ok(number),
                }
            }
            _ => Err(format!("{text:?} is not a number")),
        }
    }
}
