//! Whether a side can still mate, and the rulings that follow.

use std::collections::HashSet;
use std::time::Duration;

use chess_rules::prelude::*;
use chess_rules::{CanMate, Setup};
use rules_core::support::mix;
use rules_core::testing::{Sampler, one_in, pick};

const LOCKED: &str = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1";

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// Asserts that a line is a mate by `side`.
fn answer(position: &Position, side: Side, budget: u32) -> Option<bool> {
    match position.can_mate(side, budget) {
        CanMate::Yes(line) => {
            let end = line.into_iter().fold(*position, |position, mv| position.play(mv).unwrap());
            assert!(end.is_checkmate() && end.side_to_move() != side, "{position}");
            Some(true)
        }
        CanMate::No => Some(false),
        CanMate::Unknown => None,
    }
}

fn answers(fen: &str) -> [Option<bool>; 2] {
    Side::ALL.map(|side| answer(&position(fen), side, 200_000))
}

/// Mostly locked pawns, with gaps, and a few pieces anywhere.
fn locked_positions() -> impl Iterator<Item = Position> {
    let mut dice = Dice::new(5);
    let compose = move || {
        let mut setup = Setup::default();
        let mut put = |index: u32, side, role| {
            setup.set(Square::new(index as u8).unwrap(), Some(Piece::new(side, role)));
        };
        let rank = 1 + dice.below(4);
        for file in 0..8 {
            if one_in(&mut dice, 8) {
                continue;
            }
            let square = 8 * (rank + file % 2) + file;
            put(square, Side::White, Role::Pawn);
            put(square + if one_in(&mut dice, 12) { 16 } else { 8 }, Side::Black, Role::Pawn);
        }
        for _ in 0..dice.below(3) {
            let role = pick(&mut dice, &[Role::Bishop, Role::Bishop, Role::Pawn, Role::Rook]);
            put(dice.below(64), pick(&mut dice, &Side::ALL), role);
        }
        put(dice.below(24), Side::White, Role::King);
        put(40 + dice.below(24), Side::Black, Role::King);
        setup.side_to_move = pick(&mut dice, &Side::ALL);
        Position::from_setup(&setup).ok()
    };
    std::iter::repeat_with(compose).flatten()
}

/// Whether each side mates somewhere, by a walk with no cleverness. It is `None` if the walk was cut
/// short without finding that mate.
fn walk(start: &Position, most: usize) -> [Option<bool>; 2] {
    let mut seen = HashSet::from([start.key()]);
    let mut waiting = vec![*start];
    let mut mates = [false; 2];
    while let Some(position) = waiting.pop() {
        if position.is_checkmate() {
            mates[position.side_to_move().opponent() as usize] = true;
        }
        if seen.len() > most {
            return mates.map(|mates| mates.then_some(true));
        }
        let next = position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv));
        waiting.extend(next.filter(|next| seen.insert(next.key())));
    }
    mates.map(Some)
}

#[test]
fn locked_pawns_are_dead_unless_a_bishop_can_reach_them() {
    assert_eq!(answers(LOCKED), [Some(false); 2]);
    assert_eq!(answers("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1"), [Some(false); 2]);
    assert_eq!(answers("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4KB2 w - - 0 1"), [Some(true); 2]);
}

#[test]
fn right_to_take_en_passant_opens_a_locked_position() {
    let fen = "4k3/8/8/p1p1p1pP/P1P1P1P1/8/8/4K3 w - g6 0 1";
    assert_eq!(answers(fen), [Some(true); 2]);
}

#[test]
fn forced_line_into_the_wrong_mate_or_a_stalemate_is_a_no() {
    // White's only move takes the queen.
    assert_eq!(answers("7k/8/8/8/8/8/1q6/K7 w - - 0 1"), [Some(false); 2]);
    assert_eq!(answers("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"), [Some(false); 2]);
}

#[test]
fn side_that_has_mated_is_a_yes_without_moves() {
    let mate = position("7k/6Q1/6K1/8/8/8/8/8 b - - 0 1");
    assert_eq!(mate.can_mate(Side::White, 0), CanMate::Yes(Vec::new()));
    assert_eq!(mate.can_mate(Side::Black, 0), CanMate::No);
}

#[test]
fn knight_mates_with_the_help_of_a_pawn() {
    assert_eq!(answers("4k3/4p3/8/8/8/8/8/1N2K3 w - - 0 1"), [Some(true); 2]);
}

#[test]
fn spent_budget_is_unknown_and_counters_are_ignored() {
    assert_eq!(Position::default().can_mate(Side::White, 10), CanMate::Unknown);
    assert_eq!(answers("4k3/8/8/8/8/8/8/R3K3 w - - 149 200"), [Some(true), Some(false)]);
}

#[test]
fn no_answer_contradicts_a_plain_walk_or_the_other_proof() {
    let mut proved = 0;
    for position in locked_positions().take(300) {
        for (side, walked) in Side::ALL.into_iter().zip(walk(&position, 3000)) {
            let searched = answer(&position, side, 3000);
            let quick = position.is_proved_unable_to_win(side.player()).then_some(false);
            let known: HashSet<bool> = [walked, searched, quick].into_iter().flatten().collect();
            assert!(known.len() <= 1, "{side} in {position}");
            proved += usize::from(quick.is_some() && walked.is_some());
        }
    }
    assert!(proved > 50, "{proved}");
}

#[test]
fn quick_proof_never_denies_a_mate_that_then_comes() {
    let mut mates = 0;
    for position in
        Sampler::<Position>::new().positions(2).take(300).chain(locked_positions().take(300))
    {
        let CanMate::Yes(line) = position.can_mate(Side::White, 5000) else { continue };
        mates += 1;
        let mut position = position;
        for mv in line {
            assert!(!position.is_proved_unable_to_win(Player::FIRST), "{position}");
            position = position.play_unchecked(mv);
        }
    }
    assert!(mates > 200, "{mates}");
}

/// Saves are replayed through this proof. If this test fails, stored games would be ruled anew.
#[test]
fn quick_proof_never_changes() {
    let played = rules_core::testing::random_positions(&Position::default(), 1).take(5000);
    let mut digest = 0;
    for position in locked_positions().take(5000).chain(played) {
        for player in Player::all(2) {
            digest = mix(digest ^ u64::from(position.is_proved_unable_to_win(player)) ^ 2);
        }
    }
    assert_eq!(digest, 16_655_650_910_176_761_572);
}

#[test]
fn game_ends_in_a_dead_position() {
    let game = Game::new(position(LOCKED));
    assert_eq!(game.outcome(), Some(Outcome::draw(Reason::DeadPosition)));
    assert_eq!(Game::<Position>::load(&game.save()).unwrap().outcome(), game.outcome());
}

#[test]
fn flag_fall_and_resignation_are_draws_against_a_side_that_is_proved_unable_to_mate() {
    // Black has a pawn and bishops, but can never give the check.
    let start = position("3k4/2b5/1b4B1/8/8/6p1/6Pp/7K w - - 0 1");
    let timed = Settings::default().with_time_control("sudden-death 60".parse().unwrap());
    let mut by_material = timed;
    by_material.dead_positions = false;
    for (settings, ranks) in [(by_material, [2, 1]), (timed, [1, 1])] {
        let mut flagged = Game::with_settings(start, settings);
        flagged.elapse(Duration::from_secs(61));
        assert_eq!(flagged.outcome().unwrap().ranks(), ranks);

        let mut resigned = Game::with_settings(start, settings);
        resigned.act(Player::FIRST, Action::Resign).unwrap();
        assert_eq!(resigned.outcome().unwrap().ranks(), ranks);
    }
}
