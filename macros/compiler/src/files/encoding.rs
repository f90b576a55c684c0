//! The text of a spreadsheet's file, in the encodings that spreadsheets are saved in.
//!
//! encoding_rs would do most of this in one call, but it adds nearly a tenth to a small game's clean build.

use yore::code_pages::CP1252;

fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    // An odd last byte must not vanish, or a number could lose a digit unnoticed.
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
    String::from_utf16_lossy(&Vec::from_iter(units))
}

pub fn decode(bytes: &[u8]) -> String {
    match bytes {
        [0xef, 0xbb, 0xbf, text @ ..] => String::from_utf8_lossy(text).into(),
        [0xff, 0xfe, text @ ..] | text @ [_, 0, ..] => utf_16(text, u16::from_le_bytes),
        [0xfe, 0xff, text @ ..] | text @ [0, ..] => utf_16(text, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| CP1252.decode(bytes).into(), String::from),
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    #[test]
    fn every_byte_of_windows_1252() {
        let bytes = Vec::from_iter((0..=255).rev().skip(2).chain([254, 255]));
        assert_eq!(super::decode(&bytes), WINDOWS_1252.decode_without_bom_handling(&bytes).0);
    }
}
