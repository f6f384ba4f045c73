//! Assertions that several targets share.

use rules_core::Notation;
use rules_core::record::{Format, Reader};
use rules_core::testing::check_notation;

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

/// Both ways of reading agree, and writing a sound game keeps its moves and is a fixed point.
pub fn records<F: Format + Default>(bytes: &[u8]) {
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
        assert_eq!(&checked.unwrap().position, record[record.end()].position());
        let text = F::default().write(&record);
        let again: Vec<_> = Reader::<_, F>::new(text.as_bytes()).collect();
        let [Ok(again)] = &again[..] else { panic!("{text} reads as {again:?}") };
        assert_eq!(F::default().write(again), text);
        assert_eq!(again.walk().count(), record.walk().count());
        for (old, new) in record.walk().zip(again.walk()) {
            let (old, new) = (&record[old], &again[new]);
            assert_eq!((old.position(), &old.nags), (new.position(), &new.nags));
            assert_eq!(old.comments.len(), new.comments.len());
        }
        let _ = record.to_game();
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
