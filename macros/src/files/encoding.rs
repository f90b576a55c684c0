//! The text of a spreadsheet's file, in the encodings that they are saved in.
//!
//! A crate that knows every encoding would add a tenth to each user's clean build.

use super::Fault;

/// Windows-1252 from 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

fn windows_1252(byte: u8) -> char {
    let special = byte.checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at.into()));
    special.unwrap_or(byte.into())
}

fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let broken = odd.iter().map(|_| char::REPLACEMENT_CHARACTER as u16);
    String::from_utf16_lossy(&pairs.iter().copied().map(unit).chain(broken).collect::<Vec<u16>>())
}

/// With `\n` at the end of each line.
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(Fault::at(None, "this is a workbook, not a CSV file")
                .help("export the sheet as CSV"));
        }
        [0xef, 0xbb, 0xbf, text @ ..] => String::from_utf8_lossy(text).into(),
        [0xff, 0xfe, text @ ..] | text @ [_, 0, ..] => utf_16(text, u16::from_le_bytes),
        [0xfe, 0xff, text @ ..] | text @ [0, ..] => utf_16(text, u16::from_be_bytes),
        _ if let Ok(text) = str::from_utf8(bytes) => text.into(),
        _ => bytes.iter().copied().map(windows_1252).collect(),
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    #[test]
    fn every_byte_of_windows_1252() {
        let bytes = (0..=255).collect::<Vec<_>>();
        let ours = bytes.iter().copied().map(super::windows_1252).collect::<String>();
        assert_eq!(ours, WINDOWS_1252.decode_without_bom_handling(&bytes).0);
    }
}
