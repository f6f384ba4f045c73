//! Opening books, packed positions and the index of a move.

use chess_rules::book::{Book, BookBuilder, BookError};
use chess_rules::prelude::*;
use chess_rules::{InvalidPosition, UnpackError};
use proptest::prelude::*;
use rules_core::testing::Sampler;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn bytes(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

/// A book of one position, from moves in the format's own bits.
fn book_of(position: &Position, moves: &[(u16, u16)]) -> Vec<u8> {
    let entry = |&(mv, weight): &(u16, u16)| {
        let key = position.polyglot_key().to_be_bytes();
        [&key[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0, 0, 1, 2]].concat()
    };
    moves.iter().flat_map(entry).collect()
}

fn listed(book: &[u8], position: &Position) -> Vec<String> {
    Book::new(book).moves(position).map(|entry| position.move_text(entry.mv)).collect()
}

#[test]
fn polyglot_key_counts_a_pawn_that_stands_ready_even_if_it_is_pinned() {
    let pinned = position("r1b1kb1r/ppp3pp/2N2n2/1B6/3Ppq2/8/PPP1Q1PP/R1B1K2R b KQkq d3 0 10");
    assert_eq!(pinned.polyglot_key(), 0x82fc_5018_e318_1a35);
    let unready = position("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1");
    assert_eq!(
        (unready.polyglot_key(), unready.key()),
        (0x823c_9b50_fd11_4196, 0x823c_9b50_fd11_4196)
    );
}

#[test]
fn book_move_is_castling_a_promotion_or_an_ordinary_move_by_the_position() {
    let (e1h1, e1g1, b7b8_knight) = (0o0407, 0o0406, 0o1_6171);
    let king = position("4k3/1P6/8/8/8/8/8/4K2R w K - 0 1");
    assert_eq!(listed(&book_of(&king, &[(e1h1, 1), (b7b8_knight, 1)]), &king), ["O-O", "b8=N"]);
    assert_eq!(listed(&book_of(&king, &[(e1g1, 1)]), &king), ["O-O"]);
    let rook = position("k7/8/8/8/8/8/K7/4R3 w - - 0 1");
    assert_eq!(listed(&book_of(&rook, &[(e1h1, 1)]), &rook), ["Rh1"]);
}

#[test]
fn illegal_move_in_a_book_is_neither_listed_nor_chosen() {
    let start = Position::default();
    let (e2e4, e2e5) = (0o1434, 0o1444);
    let book = book_of(&start, &[(e2e5, 60_000), (0, 9), (0o7_1434, 9), (e2e4, 1)]);
    assert_eq!(listed(&book, &start), ["e4"]);
    assert_eq!(Book::new(&book).moves(&start).next().unwrap().learn, 0x102);
    assert_eq!(Book::new(&book).choose(&start, &mut Dice::new(1)), start.parse_move("e4").ok());
}

#[test]
fn choice_follows_the_weights_and_the_seed() {
    let start = Position::default();
    let bytes = book_of(&start, &[(0o1434, 3), (0o1333, 1), (0o1232, 0)]);
    let mut dice = Dice::new(1);
    let chosen: Vec<_> =
        (0..4000).map(|_| Book::new(&bytes).choose(&start, &mut dice).unwrap()).collect();
    let share = |text| chosen.iter().filter(|&&mv| start.move_text(mv) == text).count();
    assert_eq!([share("e4"), share("d4"), share("c4")], [3024, 976, 0]);
    assert_eq!(Book::new(&book_of(&start, &[(0o1232, 0)])).choose(&start, &mut dice), None);
}

#[test]
fn check_allows_one_stray_byte_and_names_other_damage() {
    let start = Position::default();
    let book = book_of(&start, &[(0o1434, 3)]);
    assert_eq!(Book::new(&[&book[..], b"\n"].concat()).check(), Ok(()));
    assert_eq!(Book::new(&book[..9]).check(), Err(BookError::CutShort(0)));
    assert_eq!(Book::new(&[&book[..], &[0; 16]].concat()).check(), Err(BookError::Unsorted(16)));
}

#[test]
fn written_book_gives_back_every_move_of_its_games() {
    let games: Vec<_> = Sampler::<Position>::new().games(1).take(20).collect();
    let mut builder = BookBuilder::new();
    for game in &games {
        builder.add_game(game, usize::MAX);
    }
    let bytes = builder.to_bytes();
    let book = Book::new(&bytes);
    assert_eq!(book.check(), Ok(()));
    for (position, mv) in games.iter().flat_map(Game::moves) {
        assert!(book.moves(position).any(|entry| entry.mv == mv), "{mv} in {position}");
    }
}

#[test]
fn large_weights_are_scaled_and_an_illegal_move_is_not_added() {
    let start = Position::default();
    let mut builder = BookBuilder::new();
    for (text, weight) in [("d4", 1), ("e4", 1_000_000), ("c4", 500_000)] {
        builder.add(&start, start.parse_move(text).unwrap(), weight).unwrap();
    }
    assert!(builder.add(&start, Move::new(Square::E2, Square::E5), 1).is_err());
    let weights: Vec<_> =
        Book::new(&builder.to_bytes()).moves(&start).map(|it| it.weight).collect();
    assert_eq!(weights, [62_500, 31_250, 1]);
}

#[test]
fn packed_form_is_that_of_lichess() {
    for (fen, hex) in [
        (
            "7r/4P2b/4k1np/P3PpRP/P1N3P1/2Rr3B/4K3/2N1b3 w - f6 0 59",
            "8090d0f1458c1014526a472000c0063b01750074",
        ),
        (
            "1rnk2rb/p1pn2p1/4P1R1/B2q3p/1p3P1P/Pb1P4/1PP2P2/QRNK1N2 b Bgb - 2 13",
            "ce4d5089a20b262fd8a2020050100094011631e1f35e0219",
        ),
        ("k7/8/8/8/8/8/8/K7 b - - 0 1", "0100000000000001fa"),
        ("k7/8/8/8/8/8/8/K7 b - - 3 1", "0100000000000001fa03"),
    ] {
        assert_eq!(position(fen).pack(), bytes(hex), "{fen}");
        assert_eq!(Position::unpack(&bytes(hex)), Ok(position(fen)));
    }
}

#[test]
fn faulty_packed_position_names_its_fault() {
    let unpack = |hex: &str| Position::unpack(&bytes(hex));
    let kings = "0100000000000001ba";
    assert!(unpack(&format!("{kings}00000200")).is_ok());
    assert_eq!(unpack(&format!("{kings}000007")), Err(UnpackError::Variant(7)));
    assert_eq!(unpack(&format!("{kings}0000000001")), Err(UnpackError::TrailingByte(13)));
    assert_eq!(unpack(&format!("{kings}ffffffff7f")), Err(UnpackError::Counter(9)));
    assert_eq!(unpack("0100000000000101ca0b"), Err(UnpackError::PassedPawn(Square::A2)));
    let invalid = unpack("0100000000000201da0b");
    assert!(matches!(invalid, Err(UnpackError::Invalid(InvalidPosition::CastlingRight { .. }))));
}

#[test]
fn largest_counters_survive_packing() {
    let late = position("k7/8/8/8/8/8/8/K7 b - - 4294967295 4294967295");
    assert_eq!(Position::unpack(&late.pack()), Ok(late));
}

#[test]
fn index_of_a_move_never_changes() {
    let position = position("r3k3/1P6/8/8/8/8/8/4K2R w Kq - 0 1");
    let index = |text| position.move_index(position.parse_move(text).unwrap());
    assert_eq!(["Kd1", "O-O", "Rh8", "bxa8=N", "b8=Q"].map(index), [0, 4, 14, 15, 22].map(Some));
    assert_eq!(position.move_index(Move::new(Square::E1, Square::E3)), None);
}

proptest! {
    #[test]
    fn positions_and_moves_survive_packing(position: Position) {
        prop_assert_eq!(Position::unpack(&position.pack()), Ok(position));
        for mv in position.legal_moves() {
            prop_assert_eq!(position.move_index(mv).and_then(|at| position.move_at_index(at)), Some(mv));
        }
    }

    #[test]
    fn damaged_bytes_are_refused_or_give_a_valid_position(position: Position, at: usize, byte: u8) {
        let mut bytes = position.pack();
        let at = at % bytes.len();
        bytes[at] = byte;
        if let Ok(read) = Position::unpack(&bytes) {
            prop_assert_eq!(read.to_string().parse(), Ok(read));
        }
    }
}
