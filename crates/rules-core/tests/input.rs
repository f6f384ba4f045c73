//! Text in named encodings.
#![cfg(feature = "encodings")]

use std::io::{self, Read};

use rules_core::input::TextReader;

fn reader<'a>(bytes: &'a [u8], label: &str) -> TextReader<&'a [u8]> {
    TextReader::with_encoding(bytes, label.parse().unwrap())
}

#[test]
fn named_encodings_become_utf_8() {
    for (label, bytes, text) in [
        ("windows-1250", &b"\xa3\xf3d\x9f"[..], "Łódź"),
        ("koi8-r", b"\xf4\xc1\xcc\xd8", "Таль"),
        ("latin1", b"Ren\xe9", "René"),
        ("shift_jis", b"\x8f\xab\x8a\xfb ", "将棋 "),
    ] {
        let long = bytes.repeat(20_000);
        assert_eq!(io::read_to_string(reader(&long, label)).unwrap(), text.repeat(20_000));
    }
}

#[test]
fn byte_order_mark_overrules_the_name() {
    let text = io::read_to_string(reader("\u{feff}Таль".as_bytes(), "koi8-r")).unwrap();
    assert_eq!(text, "Таль");
}

#[test]
fn invalid_byte_is_an_error_after_the_text_before_it() {
    let mut text = Vec::new();
    let error = reader(b"good \xff bad", "utf-8").read_to_end(&mut text).unwrap_err();
    assert_eq!(text, b"good ");
    assert_eq!(error.to_string(), "the text near byte 6 is not valid UTF-8");
}

#[test]
fn named_utf_16_needs_neither_a_mark_nor_latin_text() {
    let text = "Чемпионат СССР, 1957";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(io::read_to_string(reader(&little, "utf-16le")).unwrap(), text);
    assert_eq!(io::read_to_string(reader(&big, "utf-16be")).unwrap(), text);
}
