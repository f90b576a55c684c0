//! Copied into each generated game. It turns the fields of a sheet back into cells, and prints them.

use statblock::{Key, Per};

use crate::driver::{Answer, Class, Read, print};

/// The reverse of `Read`. It leaves the cells of missing items at zero.
pub trait Write: Read {
    fn write(&self, cells: &mut [i128]);
}

impl Write for Class {
    fn write(&self, cells: &mut [i128]) {
        cells[0] = *self as i128;
    }
}

fn write_items<'a, T: Write>(items: impl IntoIterator<Item = &'a T>, cells: &mut [i128]) {
    for (index, item) in items.into_iter().enumerate() {
        item.write(&mut cells[index * T::WIDTH..]);
    }
}

impl<T: Write, const N: usize> Write for [T; N] {
    fn write(&self, cells: &mut [i128]) {
        write_items(self, cells);
    }
}

impl<K: Key, T: Write> Write for Per<K, T> {
    fn write(&self, cells: &mut [i128]) {
        for (index, key) in K::ALL.iter().enumerate() {
            self[*key].write(&mut cells[index * T::WIDTH..]);
        }
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, cells: &mut [i128]) {
        cells[0] = self.len() as i128;
        write_items(self.as_slice(), &mut cells[1..]);
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, cells: &mut [i128]) {
        cells[0] = self.is_some().into();
        write_items(self.as_slice(), &mut cells[1..]);
    }
}

pub fn written<T: Write>(sheet: T) -> Vec<i128> {
    let mut cells = vec![0; T::WIDTH];
    sheet.write(&mut cells);
    cells
}

/// Prints a line for each cell of these fields, which are given as a name, a start and a width.
#[inline(never)]
pub fn print_fields(
    sheet: &str,
    entry: &str,
    fields: &[(&str, usize, usize)],
    count: usize,
    row: &dyn Fn(usize) -> Vec<i128>,
) {
    let rows = Vec::from_iter((0..count).map(row));
    for (name, at, width) in fields {
        for index in 0..*width {
            let heading = format!("{sheet} {entry}:{name}[{index}] {entry}");
            print(&heading, &|| rows.iter().map(|row| row[at + index]).collect());
        }
    }
}

#[inline(never)]
pub fn place(fields: &[&str], name: Option<&str>) -> i128 {
    name.map(|name| fields.iter().position(|field| *field == name).unwrap() as u8).cell()
}
