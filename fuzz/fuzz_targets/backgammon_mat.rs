//! Match text: every game that is read can be written, and reads back with the same end. With its
//! spaces collapsed, the copy has the same winners, or its games are refused.
#![no_main]

use backgammon_rules::mat::{Reader, Record, ToGameError, WarningKind, Writer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let records: Vec<_> = Reader::new(bytes).filter_map(Result::ok).collect();
    if records.is_empty() {
        return;
    }
    let mut writer = Writer::new(Vec::new());
    for record in &records {
        match record.to_game() {
            Ok(game) => assert_eq!(game.outcome(), record.outcome()),
            Err(error) => {
                assert!(matches!(error, ToGameError::IllegalPlay(_) | ToGameError::Tag(_)))
            }
        }
        writer.write(record).expect("a game that was read can be written");
    }
    let text = writer.finish().expect("a vector takes everything");
    let again: Vec<_> =
        Reader::new(&text[..]).map(|record| record.expect("our own text")).collect();
    assert_eq!(again.len(), records.len());
    for (record, again) in records.iter().zip(&again) {
        assert_eq!(again.position().board(), record.position().board());
        assert_eq!(again.outcome(), record.outcome());
    }

    // A score that does not follow from the game before is false evidence of its winner.
    let mut warnings = again.iter().flat_map(Record::warnings);
    if warnings.any(|warning| warning.kind() == WarningKind::MatchScore) {
        return;
    }
    let mut collapsed = text;
    collapsed.dedup_by(|next, last| *next == b' ' && *last == b' ');
    for (record, pasted) in records.iter().zip(Reader::new(&collapsed[..])) {
        if let Ok(pasted) = pasted {
            assert_eq!(pasted.winner(), record.winner());
        }
    }
});
