//! Any bytes as a packed position and as an opening book: what is accepted is valid, and legal.
#![no_main]

use chess_rules::book::Book;
use chess_rules::prelude::*;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let position = Position::unpack(bytes).unwrap_or_default();
    assert_eq!(Position::unpack(&position.pack()), Ok(position));
    assert_eq!(position.to_string().parse(), Ok(position));

    // A fuzzer cannot guess a key, so the second book has the position's before each eight bytes.
    let key = position.polyglot_key().to_be_bytes();
    let keyed: Vec<u8> = bytes.chunks(8).flat_map(|rest| [&key[..], rest].concat()).collect();
    let moves = position.legal_moves();
    for book in [Book::new(bytes), Book::new(&keyed)] {
        assert!(book.moves(&position).all(|entry| moves.contains(&entry.mv)));
        assert!(book.choose(&position, &mut Dice::new(1)).is_none_or(|mv| moves.contains(&mv)));
        assert!(book.check().err().is_none_or(|error| !error.to_string().is_empty()));
    }
});
