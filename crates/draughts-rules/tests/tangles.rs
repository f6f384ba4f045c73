//! Composed positions whose captures have too many routes to follow one by one.

use std::collections::BTreeSet;

use crate::common::{position, refusal};
use draughts_rules::prelude::*;

const FRISIAN: &str = "W:WK6,K45,K46:BK2,K8,K11,K12,K15,K17,K19,K20,K23,K24,K26,K28,K31,K32,K39,\
                       K41-44,K48 frisian";
const TURKISH: &str =
    "W:WKd8:BKc1,Kf1,Ke2,Ka3,Kd3,Kc4,Kh4,Kb5,Ke5,Kc6,Kf6,Ka7,Kd7,Kg7,Kc8,Ke8 turkish";
const CANADIAN: &str = "W:WK1,K3,K6,10,K11,K22,K31,K72:B5,K8,K9,K12,18,K19-21,K24,28,K29,32,K40,\
                        K41,K44,45,K56,K57,K59,K61 canadian";

/// Each with its number of moves.
const TANGLES: [(&str, usize); 3] = [(FRISIAN, 149), (TURKISH, 64), (CANADIAN, 10)];

#[test]
fn each_capture_of_a_tangle_has_a_text_of_its_own_that_reads_back() {
    for (text, count) in TANGLES {
        let tangle = position(text);
        let listed = tangle.legal_move_texts();
        assert_eq!(listed.iter().map(|(_, text)| text).collect::<BTreeSet<_>>().len(), count);
        assert_eq!(tangle.count_moves(), count);
        for (mv, text) in listed {
            assert_eq!(tangle.move_text(mv), text);
            assert_eq!(tangle.parse_move(&text), Ok(mv));
        }
    }
}

#[test]
fn each_capture_of_a_tangle_can_be_entered_jump_by_jump() {
    for (text, _) in TANGLES {
        let tangle = position(text);
        let start = tangle.draft();
        for mv in tangle.legal_moves() {
            let mut draft = start.clone();
            let mut entered = None;
            for choice in tangle.choices_for(mv).unwrap() {
                assert!(draft.choices().contains(&choice));
                entered = draft.choose(choice).unwrap();
            }
            assert_eq!(entered, Some(mv));
        }
    }
}

#[test]
fn every_jump_that_is_offered_in_a_tangle_leads_to_a_legal_capture() {
    let mut dice = Dice::new(1);
    for (text, _) in TANGLES {
        let tangle = position(text);
        let start = tangle.draft();
        for _ in 0..50 {
            let mut draft = start.clone();
            let mv = loop {
                let choices = draft.choices();
                let choice = choices[dice.below(choices.len() as u32) as usize];
                if let Some(mv) = draft.choose(choice).unwrap() {
                    break mv;
                }
            };
            assert_eq!(tangle.check(mv), Ok(()));
        }
    }
}

#[test]
fn lesser_capture_in_a_tangle_is_refused_with_a_legal_one() {
    let unfinished = "the capture cannot end on d2, since it can go on: d8xa8";
    assert_eq!(refusal(TURKISH, "d8xd6xd2"), unfinished);
    assert_eq!(refusal(FRISIAN, "6x45"), "the capture of the greatest value is compulsory: 6x1");
    let tangle = position(FRISIAN);
    let mv = tangle.legal_moves()[0];
    let lesser = Move::new(mv.variant(), mv.from(), mv.to(), mv.victims().skip(1)).unwrap();
    assert!(tangle.check(lesser).is_err());
}

#[test]
fn tangle_does_not_answer_for_the_next_with_the_same_pieces() {
    let frysk = position(&FRISIAN.replace("frisian", "frysk"));
    let with_a_man = position(&FRISIAN.replace("K23", "23"));
    for other in [frysk, with_a_man] {
        let alone = std::thread::spawn(move || other.legal_move_texts()).join().unwrap();
        position(FRISIAN).legal_moves();
        assert_eq!(other.legal_move_texts(), alone);
    }
}

#[test]
#[cfg(feature = "std")]
fn file_may_give_every_capture_of_a_tangle_as_a_variation() {
    let tangle = position(FRISIAN);
    let listed = tangle.legal_move_texts();
    let variations: Vec<_> = listed[1..].iter().map(|(_, text)| format!("(1. {text})")).collect();
    let (fen, first, variations) = (tangle.fen(), &listed[0].1, variations.join(" "));
    let file = format!("[GameType \"40\"] [FEN \"{fen}\"] 1. {first} {variations} *");
    let record = draughts_rules::pdn::Reader::new(file.as_bytes()).next().unwrap().unwrap();
    let written = draughts_rules::pdn::write(&record);
    assert!(listed.iter().all(|(_, text)| written.contains(text)));
}
