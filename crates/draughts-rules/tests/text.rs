//! Positions, moves and files as text, and their serde forms.

use crate::common::{after, moves, position, refusal};
use draughts_rules::pdn::{self, Pdn, Reader, Record, Score};
use draughts_rules::prelude::*;
use rules_core::testing::Sampler;

fn fault(text: &str) -> String {
    text.parse::<Position>().unwrap_err().to_string()
}

fn read(file: &str) -> Result<Record, String> {
    Reader::new(file.as_bytes()).next().unwrap().map_err(|error| error.to_string())
}

#[test]
fn every_start_is_where_its_rule_book_has_it() {
    for (variant, fen) in [
        (Variant::International, "W:W31-50:B1-20"),
        (Variant::Russian, "W:W21-32:B1-12"),
        (Variant::Pool, "B:W21-32:B1-12"),
        (Variant::Italian, "W:W21-32:B1-12"),
        (Variant::Spanish, "W:W1-12:B21-32"),
        (Variant::Canadian, "W:W43-72:B1-30"),
        (Variant::Frysk, "W:W46-50:B1-5"),
    ] {
        assert_eq!(Position::new(variant), position(&format!("{fen} {variant}")));
    }
    assert!(Position::new(Variant::Turkish).fen().starts_with("W:Wa2,b2,c2,d2,e2,f2,g2,h2,a3,"));
}

#[test]
fn names_are_those_of_serde_and_lead_back_to_their_variants() {
    for &variant in Variant::ALL {
        assert_eq!(format!("{variant:?}").to_lowercase(), variant.name());
        assert_eq!(Pdn::variant_of(&variant.game_type().to_string()), Some(variant));
    }
}

#[test]
fn mirrored_boards_are_numbered_from_their_own_corners() {
    let name = |variant: Variant, letters: &str| variant.square(letters.parse().unwrap());
    assert_eq!(name(Variant::Italian, "a8"), Square::new(1));
    assert_eq!(name(Variant::Spanish, "h1"), Square::new(1));
    assert_eq!(name(Variant::Spanish, "b1"), Square::new(4));
    assert_eq!(name(Variant::Pool, "b8"), Square::new(1));
}

#[test]
fn fen_is_read_as_programs_write_it() {
    let plain = position("W:W31,K46:B5");
    for text in ["W:B05:WK46,31.", " w: W31, K46 :B5 ", "W:W31,K46:B5:H0:F1", "W:W31,K46:B5:+0+0"] {
        assert_eq!(position(text), plain, "{text}");
    }
}

#[test]
fn faulty_position_names_its_fault() {
    for (text, expected) in [
        ("W:W51:B1", "there is no square 51 in international draughts"),
        ("W:Wa2:Bb8 russian", "there is no square a2 in russian draughts"),
        ("W:W21:B9 turkish", "there is no square 21 in turkish draughts"),
        ("W:W20:B20", "square 20 is named twice"),
        ("W:W29:B21 spanish", "White's man on 29 stands on its king row"),
        ("W:W30-50:B1", "White has more than 20 pieces"),
        ("W:W50-31:B1", "the range `50-31`"),
        ("W:Wa2-h2:Ba7 turkish", "the range `a2-h2`"),
        ("?:W31:B1", "the side to move"),
        ("W:W31:B1 martian", "`martian` is not a variant"),
        ("W:W21:B1 russian pool", "`pool` is one word too many"),
        ("W:W31:B1 quiet=1 quiet=2", "`quiet=2` is one word too many"),
        ("W:W31:B1 quiet=x", "`quiet=x` is not a count"),
        ("W:W31:B1 endgame=2", "the count `endgame` does not run"),
        ("W:WK28,46:B1 wrun=28:1", "only Frisian"),
        ("W:WK28,46:B1 frisian brun=28:1", "where Black has no king"),
        ("W:WK28,46:B1 frisian wrun=28:4", "1 to 3 steps"),
        ("W:WK28:B1 frisian wrun=28:1", "White has no man"),
        ("W:WK28:B1 breakthrough", "has already won"),
    ] {
        assert!(fault(text).contains(expected), "{text}: {}", fault(text));
    }
}

#[test]
fn moves_are_read_with_any_sign_and_either_name() {
    let start = Position::new(Variant::Russian).to_string();
    for text in ["c3d4", "22-18", "C3 x D4!", "c3–d4"] {
        assert_eq!(after(&start, text.replace(' ', "").as_str()), after(&start, "c3-d4"), "{text}");
    }
    assert!(refusal(&start, "c3").contains("is not a move"));
    assert_eq!(refusal(&start, "a2-b3"), "there is no square a2 on this board");
}

#[test]
fn captures_with_the_same_ends_are_written_in_full() {
    let text = "W:WK47:B14,19,29,31,42";
    assert_eq!(moves(text), ["47x38x20x9x36", "47x38x24x13x36"]);
    assert_eq!(after(text, "47x33x24x13x36"), "B:WK36:B14");
    let expected = "the capture is ambiguous: write 47x38x20x9x36 or 47x38x24x13x36";
    assert_eq!(refusal(text, "47x36"), expected);
    assert_eq!(refusal(text, "47x24x36"), expected);
}

#[test]
fn game_type_goes_by_its_number_and_before_a_variant_tag() {
    let variant =
        |tags: &str| read(&format!("{tags}\n*")).map(|it| it[it.root()].position().rules());
    assert_eq!(variant("[GameType \"20,W,10,10,N1,0\"]"), Ok(Variant::International));
    assert_eq!(variant("[GameType \"25\"]\n[Variant \"Frisian\"]"), Ok(Variant::Russian));
    assert_eq!(variant("[Variant \"Turkish draughts\"]"), Ok(Variant::Turkish));
    assert_eq!(variant("[Variant \"Antidraughts\"]"), Ok(Variant::Antidraughts));
    assert!(variant("[GameType \"21\"]").unwrap_err().contains("game type `21` is not supported"));
}

#[test]
fn result_is_read_in_both_spellings_and_written_in_the_variants_own() {
    for (game_type, result, written) in [
        (20, "1-0", "2-0"),
        (20, "1/2-1/2", "1-1"),
        (98, "0-1", "0-2"),
        (25, "2-0", "1-0"),
        (40, "1-1", "1/2-1/2"),
        (20, "4-6", "4-6"),
    ] {
        let record =
            read(&format!("[GameType \"{game_type}\"]\n[Result \"{result}\"]\n*")).unwrap();
        assert!(pdn::write(&record).contains(&format!("[Result \"{written}\"]")), "{result}");
    }
    let pool = read("[GameType \"23\"]\n[Result \"Black wins\"]\n1. 11-15 *").unwrap();
    assert_eq!(pool.score(), Score::FirstWins);
}

#[test]
fn replay_goes_on_past_a_draw() {
    let record =
        read("[FEN \"W:WK47:BK4\"]\n[Counts \"endgame=9\"]\n1. 47-42 4-9 2. 42-47 *").unwrap();
    assert_eq!(record[record.end()].position().fen(), "B:WK47:BK9");
}

#[test]
fn sampled_games_survive_pdn() {
    for line in Sampler::<Position>::new().lines(3).take(400) {
        let mut record = Record::new(*line.start());
        let mut node = record.root();
        for &mv in line.moves() {
            node = record.add_move(node, mv).unwrap();
        }
        let text = pdn::write(&record);
        let back = read(&text).unwrap();
        assert_eq!(back[back.end()].position(), line.position(), "{text}");
        assert_eq!(back.warnings(), [], "{text}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_forms_never_change() {
    let start = position("W:Wc3:Bd4,f6 russian");
    let mv = start.legal_moves()[0];
    let json = r#"{"variant":"russian","from":"c3","to":"g7","victims":["f6","d4"]}"#;
    assert_eq!(serde_json::to_string(&start).unwrap(), r#""W:W22:B11,18 russian""#);
    assert_eq!(serde_json::to_string(&mv).unwrap(), json);
    assert_eq!(serde_json::from_str::<Move>(json).unwrap(), mv);
    assert!(serde_json::from_str::<Move>(&json.replace("g7", "g8")).is_err());
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&mv).unwrap()), Ok(mv));
}

#[cfg(feature = "std")]
#[test]
fn a_control_character_in_the_result_tag_is_a_space() {
    use draughts_rules::pdn::{Reader, Score};

    let file = "[Result \"2\0-0\"]\n1. 32-28 *";
    let record = Reader::new(file.as_bytes()).next().unwrap().unwrap();
    assert_eq!(record.score(), Score::FirstWins);
}
