//! The layouts of perft suites.

use rules_core::perft::Suite;
use tictactoe_rules::Position;

#[test]
fn every_layout_gives_the_same_counts() {
    for file in [
        ".../.../... ;D1 9 ;D2 72 ;D4 3024",
        ".../.../... D1 9; d2 72; D4: 3,024; # checked",
        ".../.../...; 1 9; 2 72; perft 4 3_024",
        "\".../.../...\",9,72,D4 3024,,\n,,,",
        ".../.../...;9;72;depth 4 3024",
        ".../.../...\t9\t72\tD4=3024",
        ".../.../...\u{a0};D1\u{a0}9 ;D2 72 ;D4 3\u{202f}024",
        "// empty\nid empty\nepd .../.../...\n\nperft 1 9\n# more\nperft 2 72\nperft 4 3024\n",
    ] {
        let cases: Vec<_> = Suite::<_, Position>::new(file.as_bytes()).collect();
        let [Ok(case)] = &cases[..] else { panic!("{file}: {cases:?}") };
        assert_eq!(case.counts, [(1, 9), (2, 72), (4, 3024)], "{file}");
    }
}

#[test]
fn digit_groups_from_a_spreadsheet_stay_one_count() {
    for line in [
        ".../.../...,9,72,504,\"3,024\"",
        ".../.../...,9,72,504,3 024 # checked",
        ".../.../...;9;72;504;3\u{a0}024",
        ".../.../...;9;72;504;3.024",
        ".../.../...\t9\t72\t504\t3,024",
        ".../.../...;1 9;2 72;3 504;4 3 024",
    ] {
        let case = Suite::<_, Position>::new(line.as_bytes()).next().unwrap().unwrap();
        assert_eq!(case.counts, [(1, 9), (2, 72), (3, 504), (4, 3024)], "{line}");
    }
}

#[test]
fn faulty_case_is_named_once_and_the_next_is_read() {
    for (text, line, says) in [
        ("epd XXX\nperft 1 9\nperft 2 72", 1, "board"),
        ("epd .../.../...\nperft 1 many\nperft 2 72", 2, "`perft 1 many`"),
        ("epd .../.../...", 1, "no count"),
        ("id lost", 1, "no `epd` line"),
        ("perft 1 9", 1, "no `epd` line"),
        (".../.../...,9,7.2", 1, "`7.2`"),
    ] {
        let file = format!("{text}\n.../.../...,9");
        let mut suite = Suite::<_, Position>::new(file.as_bytes());
        let error = suite.next().unwrap().unwrap_err().to_string();
        assert!(error.contains(says) && suite.line() == line, "{text}: {error}");
        assert_eq!(suite.next().unwrap().unwrap().counts, [(1, 9)]);
    }
}
