//! The code with which a game reads a module's own types from cells, and writes sheets back.

use crate::data::{Group, MODIFIERS, TARGETS};
use crate::input::width;
use crate::tree::{Module, Sheet};
use crate::types::Type;
use crate::value::Kind;

pub fn readers(module: &Module) -> String {
    let enums = module
        .enums
        .iter()
        .map(|keys| format!("keys!({}: {});\n", keys.name, keys.variants.join(" ")));
    let stores = module.sheets.iter().filter(|sheet| !sheet.groups.is_empty()).map(store);
    enums.chain(module.sheets.iter().map(sheet)).chain(stores).collect()
}

fn reader(ty: &str, width: usize, body: &str) -> String {
    format!(
        "impl Read for {ty} {{ const WIDTH: usize = {width}; fn read(cells: &[i128]) -> Self {{ {body} }} }}\n"
    )
}

fn sheet(Sheet { name, fields, .. }: &Sheet) -> String {
    let values =
        fields.iter().map(|field| format!("{}: Read::read(&cells[{}..]), ", field.name, field.at));
    let writes: String = (fields.iter().filter(|field| field.is_written()))
        .map(|field| format!("self.{}.write(&mut cells[{}..]); ", field.name, field.at))
        .collect();
    reader(name, width(fields), &format!("Self {{ {} }}", values.collect::<String>()))
        + &format!(
            "impl Write for {name} {{ fn write(&self, cells: &mut [i128]) {{ {writes}}} }}\n"
        )
}

fn store(Sheet { groups, .. }: &Sheet) -> String {
    let body = format!(
        "let mut store = Self::new(); for cells in cells.chunks(4).take({MODIFIERS}) {{ \
         let modifier = match {TARGETS:?}[cells[0] as usize] {{ {} _ => continue }}; \
         store.add(if cells[3] == 0 {{ modifier }} else {{ modifier.with_type(cells[3]) }}).unwrap(); }} store",
        groups.iter().map(|group| modifier(group)).collect::<String>(),
    );
    reader(&Type::Store.to_string(), 4 * MODIFIERS, &body)
}

fn modifier(group: &Group) -> String {
    let camel = |name: &str| {
        name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<String>()
    };
    let name = format!("HeroGroup::{}", camel(&group.name));
    let (step, after_key) = match group.step.map(camel) {
        Some(step) => (format!("(Step::{step})"), format!(", Step::{step}")),
        None => Default::default(),
    };
    let target = match group.keys {
        Some(keys) => format!(
            "<{} as Key>::from_index(cells[1] as usize).map_or({name}All{step}, |key| {name}(key{after_key}))",
            keys.name
        ),
        None => name + &step,
    };
    let (offset, unit) = group.scale();
    let amount = match group.ty.kind() {
        Kind::Whole => "i32".into(),
        Kind::Single => format!("f32 / {unit}.0"),
        _ => format!("f64 / {unit}.0"),
    };
    format!("{} => Modifier::new({target}, (cells[2] - {offset}) as {amount}), ", group.index)
}
