//! Assertions that several targets share.

use rules_core::testing::{Line, check_diagram, check_notation};
use rules_core::{Diagram, Notation, Player};
use rules_record::{Format, Reader, Record};

/// Shows `visit` each position of the line with the move played there, which must read back. The last
/// position must pass the conformance kit, and so must the one after a player leaves it.
pub fn follow<P: Notation + Diagram>(line: &Line<P>, mut visit: impl FnMut(&P, P::Move)) {
    for (position, &mv) in line.positions().zip(line.moves()) {
        assert_eq!(position.parse_move(&position.move_text(mv)).ok(), Some(mv), "{line}");
        assert_eq!(position.to_string().parse().ok().as_ref(), Some(&position), "{line}");
        visit(&position, mv);
    }
    let end = line.position();
    let leaver = Player::new((line.moves().len() % usize::from(end.player_count())) as u8);
    let ends = || [end.clone()].into_iter().chain(end.after_leaving(leaver));
    assert_eq!(check_notation(ends()), Ok(()), "{line}");
    assert_eq!(check_diagram(ends()), Ok(()), "{line}");
}

/// Reads the first line as a position, or else takes the default, and each other line as a move.
/// Whatever is accepted must be legal and must read back.
pub fn position_and_moves<P: Notation + Default>(text: &str) {
    let mut lines = text.lines();
    let mut position: P = lines.next().and_then(|line| line.parse().ok()).unwrap_or_default();
    for line in lines {
        assert_eq!(position.to_string().parse::<P>().unwrap(), position);
        match position.parse_move(line) {
            Ok(mv) => {
                assert!(position.legal_moves().contains(&mv), "{line} in {position}");
                assert_eq!(position.parse_move(&position.move_text(mv)).unwrap(), mv);
                position = position.play(mv).unwrap();
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}

/// A game that follows lets the reader take its short cut, which it checks in a debug build.
const NEXT_GAME: &[u8] =
    b"\n\n[Event \"long enough that the game before it ends more than a block from the end\"] *";

/// The games of a file are the same however it is cut up, and a reader can start at any of them.
fn raw_games<F: Format + Default>(bytes: &[u8]) {
    let mut reader = Reader::<_, F>::new(bytes);
    let mut next_offset = None;
    while let Some(Ok(game)) = reader.raw_game() {
        // Other input has another length than its text.
        assert!(!bytes.is_ascii() || next_offset.is_none_or(|offset| offset == game.offset()));
        next_offset = Some(game.offset() + game.bytes().len() as u64);
        // Offsets in UTF-16 count UTF-8, and a reader judges a file by its first bytes.
        let rest = bytes.get(game.offset() as usize..).unwrap_or_default();
        let is_plain = rest.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\r'));
        if is_plain && rest.starts_with(game.bytes()) {
            let mut sought = Reader::<_, F>::new(rest);
            if let Ok(again) = sought.raw_game().unwrap() {
                assert_eq!(again.bytes(), game.bytes());
            }
        }
    }
}

/// All ways of reading agree, and writing a valid game keeps its moves and is a fixed point.
pub fn records<F: Format + Default>(bytes: &[u8]) {
    raw_games::<F>(bytes);
    raw_games::<F>(&[bytes, NEXT_GAME].concat());
    let mut checker = Reader::<_, F>::new(bytes);
    for game in Reader::<_, F>::new(bytes) {
        let checked = checker.check_game().unwrap();
        let record = match game {
            Ok(record) => record,
            Err(error) => {
                assert_eq!(error.to_string(), checked.unwrap_err().to_string());
                continue;
            }
        };
        let checked = checked.unwrap();
        assert_eq!(&checked.position, record[record.end()].position());
        assert_eq!(checked.warnings, record.warnings());
        let text = F::default().write(&record);
        let again: Vec<_> = Reader::<_, F>::new(text.as_bytes()).collect();
        let [Ok(again)] = &again[..] else { panic!("{text} reads as {again:?}") };
        assert_eq!(F::default().write(again), text);
        assert_eq!(again.score(), record.score());
        assert_eq!(again.walk().count(), record.walk().count());
        for (old, new) in record.walk().zip(again.walk()) {
            let (old, new) = (&record[old], &again[new]);
            assert_eq!((old.position(), &old.nags), (new.position(), &new.nags));
            assert_eq!(old.comments.len(), new.comments.len());
        }
        if let Ok(game) = record.to_game() {
            let back = Record::from(&game).to_game().unwrap();
            assert_eq!((back.position(), back.is_over()), (game.position(), game.is_over()));
        }
        for node in record.walk() {
            let _ = record[node].evaluation();
        }
    }
    assert!(checker.check_game().is_none());
}

/// A position or variant on the first line and moves on the others: all that is accepted keeps the
/// conformance kit's promises, and `check` judges any move value as the list does.
pub fn conforming_text<P>(text: &str)
where
    P: Notation<Move: std::str::FromStr + std::fmt::Display> + Default,
{
    let mut lines = text.lines();
    let first = lines.next().unwrap_or("");
    let start = first.parse::<P>().ok().or_else(|| P::variant(first));
    let mut position: P = start.clone().unwrap_or_default();
    if start.is_some() {
        check_notation([position.clone()]).unwrap();
    }
    for line in lines.take(32) {
        if let Ok(mv) = line.parse::<P::Move>() {
            assert_eq!(mv.to_string().parse().ok(), Some(mv));
            assert_eq!(position.check(mv).is_ok(), position.legal_moves().contains(&mv));
        }
        if let Ok(mv) = position.parse_move(line) {
            assert!(position.legal_moves().contains(&mv));
            position = position.play_unchecked(mv);
        }
    }
    assert_eq!(position.to_string().parse().ok(), Some(position));
}
