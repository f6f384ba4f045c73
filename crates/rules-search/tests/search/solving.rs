//! The solver against a naive one, and against known values.

use std::collections::HashMap;
use std::fmt;

use checkers_rules::Position as Checkers;
use draughts_rules::{Position as Draughts, Variant};
use rules_core::prelude::*;
use rules_search::{LoadTablesError, Solver, Unsolved, Value};

type Answer = (Value, Option<u32>);

/// Lists what `start` can reach, and in round `n` finds all that is decided in `n` plies.
/// `plain` takes the counts of moves out of a position.
fn naive<P: GameState>(start: &P, plain: impl Fn(P) -> P) -> Vec<(P, Answer)> {
    let mut positions = vec![start.clone()];
    let mut numbers = HashMap::from([(start.clone(), 0)]);
    let mut children: Vec<Vec<(usize, bool)>> = Vec::new();
    while let Some(position) = positions.get(children.len()).cloned() {
        let moves = position.legal_moves().into_iter();
        let moves = moves.filter(|_| position.automatic_draw(1).is_none()).map(|mv| {
            let after = plain(position.play_unchecked(mv));
            let is_same_player = after.turn() == position.turn();
            let number = *numbers.entry(after.clone()).or_insert_with(|| {
                positions.push(after);
                positions.len() - 1
            });
            (number, is_same_player)
        });
        children.push(moves.collect());
    }
    let at_end = |position: &P| match position.outcome().and_then(|outcome| outcome.winner()) {
        Some(winner) if winner == position.turn().player() => (Value::Win, Some(0)),
        Some(_) => (Value::Loss, Some(0)),
        None => (Value::Draw, None),
    };
    let mut answers: Vec<Answer> = positions.iter().map(at_end).collect();
    for plies in 1.. {
        let before = answers.clone();
        for (answer, children) in answers.iter_mut().zip(&children).filter(|it| it.0.1.is_none()) {
            let values =
                children.iter().map(|&(child, is_same)| match (before[child].0, is_same) {
                    (Value::Win, false) => Value::Loss,
                    (Value::Loss, false) => Value::Win,
                    (value, _) => value,
                });
            if let Some(value @ (Value::Win | Value::Loss)) = values.max() {
                *answer = (value, Some(plies));
            }
        }
        if answers == before {
            break;
        }
    }
    positions.into_iter().zip(answers).collect()
}

fn answer<P: GameState>(solver: &mut Solver<P>, position: &P) -> Answer {
    let solution = solver.solve(position).unwrap();
    (solution.value, solution.plies)
}

/// Compares every `step`th position that `start` can reach.
fn compare<P: GameState>(start: &P, step: usize, plain: impl Fn(P) -> P) {
    let mut solver = Solver::new();
    for (position, expected) in naive(start, plain).into_iter().step_by(step) {
        assert_eq!(answer(&mut solver, &position), expected, "{position:?}");
    }
}

/// `pieces` are White's and Black's, each as its row, its place in that row and whether it is a king.
fn compare_draughts(variant: Variant, pieces: [&[(u8, usize, bool)]; 2], step: usize) {
    use draughts_rules::{Piece, Role, Setup, Side};

    let mut setup = Setup::new(variant);
    for (side, pieces) in [Side::White, Side::Black].into_iter().zip(pieces) {
        for &(row, place, is_king) in pieces {
            let mut squares = (0..variant.board_size()).filter_map(|it| variant.square_at(row, it));
            let role = if is_king { Role::King } else { Role::Man };
            setup.pieces.push((squares.nth(place).unwrap(), Piece::new(side, role)));
        }
    }
    compare(&Draughts::from_setup(&setup).unwrap(), step, |position| {
        let mut setup = position.to_setup();
        setup.quiet_plies = 0;
        setup.endgame_plies = 0;
        Draughts::from_setup(&setup).unwrap()
    });
}

#[test]
fn two_pieces_of_every_draughts_variant_agree_with_the_naive_solver() {
    for &variant in Variant::ALL {
        compare_draughts(variant, [&[(6, 1, false)], &[(1, 2, false)]], 5);
    }
}

#[test]
fn three_pieces_of_italian_draughts_agree_with_the_naive_solver() {
    compare_draughts(Variant::Italian, [&[(1, 1, false), (7, 0, true)], &[(6, 3, false)]], 7);
}

#[test]
#[ignore = "slow unless optimised"]
fn three_pieces_of_every_draughts_variant_agree_with_the_naive_solver() {
    for &variant in Variant::ALL {
        compare_draughts(variant, [&[(2, 0, false), (3, 3, false)], &[(4, 1, false)]], 1);
    }
}

#[test]
fn turkish_men_may_step_to_and_fro_and_one_piece_each_is_a_draw() {
    let mut solver = Solver::new();
    let mut of = |text: &str| answer(&mut solver, &text.parse::<Draughts>().unwrap());
    assert_eq!(of("W:Wa2:Bh7 turkish"), (Value::Draw, None));
    assert_eq!(of("W:Wa2:Ba3 turkish"), (Value::Win, Some(1)));
    assert_eq!(of("W:WKa2,Kh1:Ba3 turkish"), (Value::Win, Some(1)));
}

#[test]
fn three_pieces_of_checkers_agree_with_the_naive_solver_under_all_rules() {
    for rules in ["", " giveaway", " optional-capture"] {
        let start: Checkers = format!("W:W9,K30:B22{rules}").parse().unwrap();
        compare(&start, 7, |position| {
            let mut setup = position.to_setup();
            setup.quiet_plies = 0;
            Checkers::from_setup(&setup).unwrap()
        });
    }
}

#[test]
fn tic_tac_toe_agrees_with_the_naive_solver() {
    compare(&tictactoe_rules::Position::default(), 1, |position| position);
}

#[test]
fn best_moves_end_the_game_in_the_plies_that_were_promised() {
    let mut solver = Solver::new();
    let mut game = Game::new("W:WK6:B19,K20".parse::<Checkers>().unwrap());
    assert_eq!(answer(&mut solver, game.position()), (Value::Loss, Some(38)));
    while let Some(&mv) = solver.solve(game.position()).unwrap().best_moves.last() {
        game.play(mv).unwrap();
    }
    assert_eq!((game.plies(), game.outcome().unwrap().winner()), (38, Some(Player::FIRST)));
}

#[test]
#[ignore = "slow unless optimised"]
fn the_longest_win_of_four_pieces_takes_109_plies() {
    let longest: Checkers = "B:W29,30:B8,20".parse().unwrap();
    let mut solver = Solver::new().with_memory(100_000_000);
    solver.solve_all(&longest).unwrap();
    assert_eq!(answer(&mut solver.with_memory(0), &longest), (Value::Win, Some(109)));
}

#[test]
fn a_count_of_moves_does_not_change_the_value() {
    let late: Checkers = "B:WK8:B1,10 quiet=79".parse().unwrap();
    assert_eq!(answer(&mut Solver::new(), &late), (Value::Win, Some(33)));
}

/// Players take one or two from a heap, and the last to take wins. Whoever leaves 3, 10, 17 and so on
/// moves again, and a heap of 25, 75 or 125 may be passed on as it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heap(u32, Player);

impl GameState for Heap {
    type Move = u32;
    type Moves = Vec<u32>;
    type Illegal = fmt::Error;
    type Ending = &'static str;

    fn player_count(&self) -> u8 {
        2
    }

    fn turn(&self) -> Turn {
        Turn::Move(self.1)
    }

    fn generate(&self, out: &mut Vec<u32>) {
        *out = (0..3).filter(|&taken| self.check(taken).is_ok()).collect();
    }

    fn check(&self, taken: u32) -> Result<(), fmt::Error> {
        let is_legal = self.0 > 0 && taken <= self.0.min(2) && (taken > 0 || self.0 % 50 == 25);
        if is_legal { Ok(()) } else { Err(fmt::Error) }
    }

    fn play_unchecked(&self, taken: u32) -> Self {
        let left = self.0 - taken;
        Self(left, if left % 7 == 3 { self.1 } else { self.1.next(2) })
    }

    fn outcome(&self) -> Option<Outcome<&'static str>> {
        if self.0 == 0 { Some(Outcome::win(self.1.next(2), "empty")) } else { None }
    }
}

#[test]
fn a_game_of_ones_own_may_have_cycles_and_two_moves_in_a_row() {
    let mut solver = Solver::new();
    // From the smallest up, so that each question builds on the answers before it.
    for (position, expected) in naive(&Heap(130, Player::FIRST), |it| it).into_iter().rev() {
        assert_eq!(answer(&mut solver, &position), expected, "{position:?}");
    }
    compare(&Heap(130, Player::FIRST), 1, |position| position);
}

#[test]
fn what_cannot_be_solved_says_why() {
    let mut solver = Solver::new().with_memory(100_000);
    assert_eq!(solver.solve(&Heap(u32::MAX, Player::FIRST)), Err(Unsolved::TooLarge));
    assert_eq!(answer(&mut solver, &Heap(2, Player::FIRST)), (Value::Win, Some(1)));

    let five: Checkers = "B:W21,22:B1,2,3".parse().unwrap();
    assert_eq!(Solver::new().solve(&five), Err(Unsolved::TooLarge));
    assert_eq!(Solver::new().solve(&backgammon_rules::Position::default()), Err(Unsolved::Dice));
    assert_eq!(Solver::new().solve(&ludo_rules::Position::default()), Err(Unsolved::Players(4)));
}

#[test]
fn saved_tables_answer_without_memory_and_damaged_ones_are_refused() {
    let positions = ["B:W30:B1", "B:W30:B1 giveaway"].map(|it| it.parse::<Checkers>().unwrap());
    let mut solver = Solver::new();
    let solutions = positions.map(|position| solver.solve(&position));
    let mut bytes = solver.save();
    let mut loaded = Solver::load(&bytes).unwrap().with_memory(0);
    assert_eq!(positions.map(|position| loaded.solve(&position)), solutions);

    let other = Solver::<Draughts>::load(&bytes).unwrap_err().to_string();
    assert!(other.contains("checkers") && other.contains("draughts"), "{other}");
    for length in (20..bytes.len()).step_by(997) {
        assert_eq!(
            Solver::<Checkers>::load(&bytes[..length]).err(),
            Some(LoadTablesError::Damaged)
        );
    }
    bytes[500] ^= 1;
    assert_eq!(Solver::<Checkers>::load(&bytes).err(), Some(LoadTablesError::Damaged));

    let start = tictactoe_rules::Position::default();
    let mut solver = Solver::new();
    let solution = solver.solve(&start);
    assert_eq!(Solver::load(&solver.save()).unwrap().with_memory(0).solve(&start), solution);
}

#[test]
fn a_proved_draw_is_saved_and_can_be_undone() {
    let mut game = Game::new("B:WK32:BK1".parse::<Checkers>().unwrap());
    assert!(Solver::new().rule_draw(&mut game));
    assert!(!Solver::new().rule_draw(&mut game), "the game is over");

    let mut loaded = Game::<Checkers>::load(&game.save()).unwrap();
    assert_eq!(loaded.outcome(), Some(Outcome::draw(Reason::ProvedDraw)));
    loaded.undo_event();
    assert!(!loaded.is_over());
    assert!(!Solver::new().rule_draw(&mut Game::new(Checkers::default())));
}
