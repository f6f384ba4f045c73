//! Assertions that several targets share.

use rules_core::Notation;
use rules_core::record::{Format, Reader};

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
