//! Telling from its first bytes what a file holds.

use alloc::format;
use std::io;

const SIGNATURES: [(&[u8], &str); 9] = [
    (b"\x1f\x8b", "compressed with gzip"),
    (b"BZh91AY", "compressed with bzip2"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"\x50\x2a\x4d\x18", "compressed with zstd"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\xff\xfe\0\0", "UTF-32"),
    (b"\0\0\xfe\xff", "UTF-32"),
];

/// How a text is laid out in bytes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Units {
    Bytes,
    /// With the function that reads one unit.
    Utf16(fn([u8; 2]) -> u16),
}

const LITTLE_ENDIAN: Units = Units::Utf16(u16::from_le_bytes);
const BIG_ENDIAN: Units = Units::Utf16(u16::from_be_bytes);

fn refusal(what: &str) -> io::Error {
    let message = format!("the file is {what}, not plain text in UTF-8, UTF-16 or Latin-1");
    io::Error::new(io::ErrorKind::InvalidData, message)
}

/// The units of a file that starts with `sample`, and the length of its byte order mark.
/// Without a mark, `named` units spare a guess.
pub(super) fn identify(sample: &[u8], named: Option<Units>) -> io::Result<(Units, usize)> {
    if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| sample.starts_with(start)) {
        return Err(refusal(what));
    }
    match sample {
        [0xef, 0xbb, 0xbf, ..] => Ok((Units::Bytes, 3)),
        [0xff, 0xfe, ..] => Ok((LITTLE_ENDIAN, 2)),
        [0xfe, 0xff, ..] => Ok((BIG_ENDIAN, 2)),
        _ => match named {
            Some(units) => Ok((units, 0)),
            None => Ok((units_without_mark(sample)?, 0)),
        },
    }
}

/// In UTF-16, every other byte of Latin text is zero.
fn units_without_mark(sample: &[u8]) -> io::Result<Units> {
    let zeros_from = |first| sample.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
    let even_zeros = zeros_from(0);
    let odd_zeros = zeros_from(1);
    if even_zeros == 0 && odd_zeros * 3 > sample.len() {
        return Ok(LITTLE_ENDIAN);
    }
    if odd_zeros == 0 && even_zeros * 3 > sample.len() {
        return Ok(BIG_ENDIAN);
    }
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    if sample.iter().filter(is_control).count() * 20 > sample.len() {
        return Err(refusal("binary"));
    }
    Ok(Units::Bytes)
}
