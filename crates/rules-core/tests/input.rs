//! Bytes become text.
#![cfg(feature = "encodings")]

use std::io::{self, BufRead, Read};

use rules_core::input::{Lines, TextReader, WarningKind};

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

/// Gives at most this many bytes at a time.
struct Pieces<'a>(&'a [u8], u64);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

fn guessed(bytes: &[u8]) -> String {
    io::read_to_string(TextReader::new(bytes)).unwrap()
}

/// A game with this name and comment, as text and in an encoding.
fn game(label: &str, name: &str, comment: &str) -> (String, Vec<u8>) {
    let text = format!("[Event \"Open\"]\r\n[White \"{name}\"]\r\n\r\n1. e4 {{{comment}}} *\r\n");
    let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0.into();
    (text, bytes)
}

fn games() -> Vec<(String, Vec<u8>)> {
    vec![
        game("windows-1251", "Таль, Михаил", "хороший ход"),
        game("latin1", "Hübner", "good"),
        game("shift_jis", "東地区の代表", "中央のマスを取ります"),
        game("utf-8", "Réti", "Таль"),
        game("windows-1250", "Družstvo přátel šachu", "tah pěšcem"),
        game("gbk", "第一中学代表队", "白方首先占领中心"),
        game("koi8-r", "Ботвинник, Михаил", "обычное начало партии"),
    ]
}

#[test]
fn each_source_of_a_joined_file_has_its_own_guess_however_it_is_read() {
    let (texts, files): (Vec<_>, Vec<_>) = games().into_iter().unzip();
    for (text, file) in texts.iter().zip(&files) {
        assert_eq!(&guessed(file), text);
    }
    let file = files.concat().repeat(300);
    for size in [1, 7, 5_000, 1 << 20] {
        let text = io::read_to_string(TextReader::new(Pieces(&file, size))).unwrap();
        assert!(text == texts.concat().repeat(300), "in pieces of {size}");
    }
}

#[test]
fn a_letter_or_two_are_latin_1_unless_the_rest_of_the_file_says_otherwise() {
    for name in ["Bodø Bymesterskap", "« Ann »", "e4 ±"] {
        let (text, bytes) = game("latin1", name, "");
        assert_eq!(guessed(&bytes.repeat(50)), text.repeat(50));
    }
    let (short_text, short) = game("windows-1250", "Dvořák", "");
    let (long_text, long) = game("windows-1250", "Přebor středních škol", "tah pěšcem");
    assert_eq!(guessed(&[short, long].concat()), short_text + &long_text);
}

#[test]
fn misleading_names_follow_the_games_on_both_sides() {
    let usual = game("latin1", "Hübner", "très égal à la fin, garçon");
    let odd = game("latin1", "Hübner Bodø", "Guðmundsson Pérez");
    let file = [usual.1.repeat(3), odd.1, usual.1.repeat(3)].concat();
    assert_eq!(guessed(&file), [usual.0.repeat(3), odd.0, usual.0.repeat(3)].concat());
}

#[test]
fn each_line_of_epd_has_its_own_guess() {
    let file = b"8/8 w - - id \"\xd2\xe0\xeb\xfc\";\n8/8 w - - id \"R\xe9ti\";\n";
    assert_eq!(guessed(file), "8/8 w - - id \"Таль\";\n8/8 w - - id \"Réti\";\n");
}

#[test]
fn wrapping_twice_changes_nothing() {
    for (text, bytes) in games() {
        assert_eq!(io::read_to_string(TextReader::new(TextReader::new(&bytes[..]))).unwrap(), text);
    }
}

#[test]
fn marks_of_joined_files_are_dropped() {
    let file = "\u{feff}a\n\u{feff}b *\u{feff}[c] 1-0\u{feff}1. e4";
    let utf_16: Vec<u8> = file.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [file.as_bytes(), &utf_16] {
        assert_eq!(guessed(bytes), "a\nb *[c] 1-0 1. e4");
    }
    assert_eq!(guessed("\u{feff}".as_bytes()), "");
}

#[test]
fn long_line_is_not_cut_inside_a_character() {
    let text = format!("a{}", "将".repeat(100_000));
    assert!(guessed(text.as_bytes()) == text);
    let (text, bytes) = game("shift_jis", "", &"中央のマスを取ります ".repeat(10_000));
    assert!(guessed(&bytes) == text);
}

#[test]
fn text_before_a_failure_is_handed_out_first() {
    let cut_utf_16 = b"\xff\xfea\0\n\0b\0c";
    let mut text = Vec::new();
    let error = TextReader::new(&cut_utf_16[..]).read_to_end(&mut text).unwrap_err();
    assert_eq!(text, b"a\nb");
    assert_eq!(error.to_string(), "the text near byte 9 is not valid UTF-16LE");
}

#[test]
fn offset_counts_the_bytes_of_the_input() {
    let mut reader = TextReader::new(&b"\xef\xbb\xbfa\nR\xe9ti Ren\xe9 end"[..]);
    let offsets = [(); 3].map(|()| reader.skip_until(b' ').map(|_| reader.offset()).unwrap());
    assert_eq!(offsets, [10, 15, 18]);
}

#[test]
fn line_is_given_with_its_guess_without_waiting_for_the_next() {
    struct Silent;

    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the other end waits for an answer");
        }
    }

    let mut lines = Lines::new(b"\xd2\xe0\xeb\xfc\nplain\n".chain(Silent));
    assert_eq!(lines.next().unwrap().unwrap(), "Таль");
    assert_eq!(lines.warning().unwrap().kind(), WarningKind::GuessedEncoding("windows-1251"));
    assert_eq!(lines.next().unwrap().unwrap(), "plain");
    assert_eq!(lines.warning(), None);
}
