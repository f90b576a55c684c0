//! The text of a spreadsheet's file, in the encodings that spreadsheets are saved in.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::FileError;

/// Gives the text with `\n` at the end of each line.
pub fn decode(bytes: &[u8]) -> Result<String, FileError> {
    // A byte order mark overrides this choice.
    let encoding = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(FileError::at(None, "this is a workbook, not a CSV file")
                .help("export the sheet as CSV"));
        }
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    Ok(encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}
