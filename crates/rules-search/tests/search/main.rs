//! The searches against plain minimax, solved positions and random players.

mod cube;
mod solving;
#[cfg(all(feature = "syzygy", target_arch = "x86_64"))]
mod syzygy;

use std::collections::HashSet;
use std::ops::ControlFlow;

use rules_core::prelude::*;
use rules_core::support::mix;
use rules_search::{
    AlphaBeta, Arena, Bot, Budget, Evaluated, Evaluator, Guide, Heuristic, History, Judgement,
    MonteCarlo, POINT, Playouts, RandomBot, Score,
};
use tictactoe_rules::Position as TicTacToe;

fn after_random_plies<P: GameState>(start: &P, plies: u64, seed: u64) -> P {
    let mut dice = Dice::new(seed);
    let mut position = start.playout(&mut dice, plies).position;
    while position.turn().is_roll() && position.has_moves() {
        position = position.playout(&mut dice, 1).position;
    }
    position
}

/// An arbitrary evaluation, so that a wrong cut changes the value.
fn noise<P: GameState>(position: &P, _: Player) -> i64 {
    (position.key().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as i64 - 512
}

fn expectiminimax<P: GameState>(position: &P, me: Player, depth: u32) -> i64 {
    if let Some(outcome) = position.outcome() {
        return (outcome.reward(me) * POINT as f32) as i64 * i64::from(outcome.points().max(1));
    }
    if depth == 0 {
        return noise(position, me);
    }
    let after = |mv, depth| {
        let value = expectiminimax(&position.play_unchecked(mv), me, depth);
        if value.abs() > POINT * 9 / 10 { value - value.signum() } else { value }
    };
    let moves = position.legal_moves();
    let values = moves.iter().map(|&mv| after(mv, depth - 1));
    match position.turn() {
        Turn::Move(mover) if mover == me => values.max().unwrap(),
        Turn::Move(_) => values.min().unwrap(),
        Turn::Roll(_) => {
            let weight = |roll| i64::from(position.weight(roll));
            let sum: i64 = moves.iter().map(|&roll| weight(roll) * after(roll, depth)).sum();
            sum / moves.iter().map(|&roll| weight(roll)).sum::<i64>()
        }
    }
}

fn assert_equals_minimax<P: GameState>(start: P, plies: u64, depth: u32) {
    let mut search = AlphaBeta::new(noise::<P>, Budget::depth(depth)).with_table_bytes(1 << 14);
    for seed in 0..8 {
        let position = after_random_plies(&start, plies, seed);
        let Some(analysis) = search.analyze(&position, &History::new()) else { continue };
        let expected = expectiminimax(&position, position.turn().player(), depth);
        assert_eq!(analysis.value, expected, "{position:?}");
        assert!(analysis.line.iter().try_fold(position, |at, &mv| at.play(mv)).is_ok());
    }
}

fn ludo(players: u8) -> ludo_rules::Position {
    ludo_rules::Position::new(ludo_rules::Rules::default().with_players(players).unwrap())
}

#[test]
fn pruning_keeps_the_value_of_plain_minimax() {
    assert_equals_minimax(TicTacToe::default(), 2, 6);
    assert_equals_minimax(chess_rules::Position::default(), 20, 3);
    assert_equals_minimax(checkers_rules::Position::default(), 10, 4);
    assert_equals_minimax(halma_rules::Position::new(halma_rules::Variant::Star3.into()), 6, 3);
    assert_equals_minimax(backgammon_rules::Position::variant("cubeless").unwrap(), 20, 2);
    assert_equals_minimax(ludo(3), 80, 3);
}

fn unfinished_tictactoe() -> Vec<TicTacToe> {
    let mut positions = vec![TicTacToe::default()];
    let mut seen = HashSet::new();
    let mut unfinished = Vec::new();
    while let Some(position) = positions.pop() {
        if position.has_moves() && seen.insert(position.canonical().0) {
            positions.extend(position.legal_moves().iter().map(|&mv| position.play_unchecked(mv)));
            unfinished.push(position);
        }
    }
    unfinished
}

#[test]
fn both_searches_play_tictactoe_perfectly_without_knowledge() {
    let mut alpha_beta = AlphaBeta::new(|_: &TicTacToe, _: Player| 0, Budget::UNLIMITED);
    let mut monte_carlo = MonteCarlo::new(Playouts::default(), 3_000);
    let positions = unfinished_tictactoe();
    assert_eq!(positions.len(), 627);
    for position in positions {
        let analysis = alpha_beta.analyze(&position, &History::new()).unwrap();
        assert!(position.best_moves().contains(&analysis.best), "{position}");
        assert!(analysis.depth <= 9, "a solved game is not searched deeper");
        let visits = monte_carlo.analyze(&position, &History::new(), &mut Dice::new(1)).unwrap();
        assert!(position.best_moves().contains(&visits.best), "{position}");
    }
}

#[test]
fn a_budget_is_kept_and_earlier_searches_change_nothing() {
    let start = chess_rules::Position::default();
    for nodes in [0, 1, 30, 5_000] {
        let mut search = AlphaBeta::new(Heuristic, Budget::nodes(nodes));
        let first = search.analyze(&start, &History::new()).unwrap();
        assert_eq!(first.nodes, nodes);
        search.analyze(&after_random_plies(&start, 1, 0), &History::new());
        assert_eq!(search.analyze(&start, &History::new()), Some(first));
    }
}

#[test]
fn there_is_no_move_at_a_roll_or_after_the_end() {
    let mut alpha_beta = AlphaBeta::new(Heuristic, Budget::nodes(100));
    let mut monte_carlo = MonteCarlo::new(Playouts::default(), 10);
    let mut dice = Dice::new(1);
    for position in [ludo(2), ludo(2).playout(&mut dice, u64::MAX).position] {
        assert_eq!(alpha_beta.analyze(&position, &History::new()), None);
        assert_eq!(monte_carlo.analyze(&position, &History::new(), &mut dice), None);
        assert_eq!(RandomBot.choose(&Game::new(position), &mut dice), None);
    }
}

fn analyze_chess(fen: &str, depth: u32) -> (String, i64) {
    let position: chess_rules::Position = fen.parse().unwrap();
    let mut search = AlphaBeta::new(Heuristic, Budget::depth(depth)).with_table_bytes(1 << 16);
    let analysis = search.analyze(&position, &History::new()).unwrap();
    (position.move_text(analysis.best), analysis.value)
}

#[test]
fn a_side_in_check_does_not_stand_pat() {
    let (fork, value) = analyze_chess("q3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1", 1);
    assert_eq!(fork, "Nc7+");
    assert!(value > 0);
}

#[test]
fn a_quiet_promotion_is_seen_past_the_depth() {
    assert!(analyze_chess("7k/8/8/8/8/8/p7/7K w - - 0 1", 1).1 < -600);
}

#[test]
fn perpetual_check_and_the_fifty_move_rule_are_draws() {
    assert_eq!(analyze_chess("6k1/6p1/8/7Q/8/rr6/q7/7K w - - 0 1", 6), ("Qe8+".into(), 0));
    assert_eq!(analyze_chess("7k/8/8/8/8/8/8/R3K3 w - - 99 90", 2).1, 0);
}

#[test]
fn monte_carlo_takes_a_threefold_repetition_when_lost() {
    let mut game =
        Game::new("7k/8/8/8/8/8/4K3/R7 w - - 0 1".parse::<chess_rules::Position>().unwrap());
    for text in ["Rb1", "Kg8", "Ra1", "Kh8", "Rb1", "Kg8", "Ra1"] {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    let mut search = MonteCarlo::new(Evaluated::new(Heuristic, 100), 200);
    let mv = search.choose(&game, &mut Dice::new(1)).unwrap();
    assert_eq!(game.position().move_text(mv), "Kh8");
}

#[test]
fn monte_carlo_survives_a_broken_guide_and_stops_when_told() {
    let broken = |_: &TicTacToe, judgement: Judgement<'_, tictactoe_rules::Move>| {
        judgement.priors.fill(f32::NAN);
        judgement.values.fill(f32::INFINITY);
    };
    let stop = |done| if done < 90 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let visits = MonteCarlo::new(broken, u32::MAX)
        .analyze_with(&TicTacToe::default(), &History::new(), &mut Dice::new(1), stop)
        .unwrap();
    assert!(visits.candidates.iter().all(|candidate| candidate.visits == 10));
}

fn assert_beats_random<P: GameState>(start: P, games: u32, at_least: f64)
where
    Heuristic: Evaluator<P>,
{
    let mut bot = AlphaBeta::new(Heuristic, Budget::nodes(500));
    let score = Arena::new(start.clone(), 1).play(games, &mut bot, &mut RandomBot).unwrap();
    assert!(score.mean() >= at_least && score.unfinished == 0, "{score} from {start:?}");
}

#[test]
fn the_heuristic_beats_random_play() {
    assert_beats_random(chess_rules::Position::default(), 4, 1.0);
    assert_beats_random(checkers_rules::Position::default(), 4, 1.0);
    assert_beats_random(checkers_rules::Position::new(checkers_rules::Rules::GIVEAWAY), 6, 0.75);
    for &variant in chess_rules::variant::Variant::ALL {
        assert_beats_random(chess_rules::variant::Position::new(variant), 4, 0.75);
    }
    for &variant in draughts_rules::Variant::ALL {
        assert_beats_random(draughts_rules::Position::new(variant), 4, 0.75);
    }
    assert_beats_random(backgammon_rules::Position::variant("cubeless").unwrap(), 20, 0.8);
    assert_beats_random(ludo(2), 30, 0.7);
}

#[test]
fn bots_finish_halma_down_to_the_last_place() {
    for variant in [halma_rules::Variant::Square8, halma_rules::Variant::Star6] {
        let mut game = Game::new(halma_rules::Position::new(variant.into()));
        let mut bot = AlphaBeta::new(Heuristic, Budget::nodes(300));
        let mut dice = Dice::new(1);
        while let Some(mv) = bot.choose(&game, &mut dice) {
            game.play(mv).unwrap();
            assert!(game.plies() < 2_000, "stuck at {}", game.position());
        }
        assert!(game.is_over());
    }
}

#[test]
fn a_halma_bot_leaves_a_rivals_target_even_though_it_then_loses() {
    let rows = "4/44/444/4344/333..4...5555/333......555/.3.......55/33.......5/........./\
                2........6/22.......66/222......666/2222.....6666/1111/111/11/1";
    let start: halma_rules::Position = format!("star {rows} 3 6152").parse().unwrap();
    let mut game = Game::new(start);
    let mut bot = AlphaBeta::new(Heuristic, Budget::depth(2));
    while let Some(mv) = bot.choose(&game, &mut Dice::new(1)) {
        game.play(mv).unwrap();
        assert!(game.plies() < 20, "stuck at {}", game.position());
    }
    assert!(game.is_over());
}

type Checkers = checkers_rules::Position;

/// A bot that leaves nothing to chance. Each `taste` makes other moves, and all are equally strong.
fn fixed_bot(taste: u64) -> impl Bot<Checkers> {
    move |game: &Game<Checkers>, _: &mut Dice| {
        let liking = |&mv: &_| mix(mix(taste) ^ game.position().play_unchecked(mv).key());
        game.legal_moves().into_iter().max_by_key(liking)
    }
}

fn covers(score: Score, truth: f64) -> bool {
    (score.mean() - truth).abs() <= 2.0 * score.standard_error()
}

#[test]
fn repeating_the_same_games_does_not_shrink_the_error() {
    let arena = Arena::new(Checkers::default(), 1);
    let play = |games| arena.play(games, &mut fixed_bot(1), &mut fixed_bot(2)).unwrap();
    assert_eq!(play(100).openings, 2);
    assert_eq!(play(100).standard_error(), play(2).standard_error());
    assert_eq!(play(1).standard_error(), f64::INFINITY);
}

#[test]
fn the_error_covers_equal_bots_that_leave_little_to_chance() {
    for random_plies in 0..3 {
        let is_covered = |&seed: &u64| {
            let arena = Arena::new(Checkers::default(), seed).with_random_plies(random_plies);
            let score = arena.play(60, &mut fixed_bot(2 * seed), &mut fixed_bot(2 * seed + 1));
            covers(score.unwrap(), 0.5)
        };
        assert!((0..100).filter(is_covered).count() >= 92, "{random_plies} random plies");
    }
}

#[test]
fn the_error_covers_a_short_and_one_sided_match() {
    let play = |seed, games| {
        let mut bot = AlphaBeta::new(Heuristic, Budget::depth(1));
        Arena::new(TicTacToe::default(), seed).play(games, &mut bot, &mut RandomBot).unwrap()
    };
    let truth = play(1_000, 2_000).mean();
    assert!((0..200).filter(|&seed| covers(play(seed, 10), truth)).count() >= 190);
}

#[test]
fn varied_games_have_about_the_usual_standard_error() {
    let score =
        Arena::new(Checkers::default(), 3).play(200, &mut RandomBot, &mut RandomBot).unwrap();
    let mean = (f64::from(score.wins) + f64::from(score.draws) / 2.0) / 200.0;
    let squares = f64::from(score.wins) + f64::from(score.draws) / 4.0;
    let variance = (squares - 200.0 * mean * mean) / 199.0;
    assert!((score.mean() - mean).abs() < 1e-12);
    assert!((score.standard_error() / (variance / 200.0).sqrt() - 1.0).abs() < 0.05);
}

#[test]
fn a_bot_cannot_reach_the_rolls_through_its_dice() {
    let mut spy = |game: &Game<ludo_rules::Position>, dice: &mut Dice| {
        let rolls = Dice::new(5).stream(0).next_word();
        assert!((0..8).all(|number| dice.stream(number).next_word() != rolls));
        RandomBot.choose(game, dice)
    };
    Arena::new(ludo(2), 5).with_max_plies(20).play(1, &mut spy, &mut RandomBot).unwrap();
}

fn analyze_backgammon<G>(xgid: &str, mut search: MonteCarlo<G>) -> (String, f32)
where
    G: Guide<backgammon_rules::Position>,
{
    let position: backgammon_rules::Position = xgid.parse().unwrap();
    let visits = search.analyze(&position, &History::new(), &mut Dice::new(1)).unwrap();
    (position.move_text(visits.best), visits.value)
}

#[test]
fn monte_carlo_drops_a_hopeless_double_at_any_cube() {
    for (cube, value) in [("0:0", -1.0), ("3:1", -8.0)] {
        let xgid = format!("XGID=-D-----------------e------:{cube}:1:D:0:0:0:0:10");
        let by_playouts = MonteCarlo::new(Playouts::default(), 200);
        assert_eq!(analyze_backgammon(&xgid, by_playouts), ("drop".into(), value));
        let by_heuristic = MonteCarlo::new(Evaluated::new(Heuristic, 300_000), 200);
        assert_eq!(analyze_backgammon(&xgid, by_heuristic), ("drop".into(), value));
    }
}

#[test]
fn monte_carlo_takes_as_a_slight_underdog() {
    let xgid = "XGID=-b----E-C---eE---c-e----B-:2:1:1:D:0:0:0:0:10";
    let search = MonteCarlo::new(Evaluated::new(Heuristic, 300_000), 200);
    assert_eq!(analyze_backgammon(xgid, search).0, "take");
}

#[test]
fn playouts_count_a_gammon_unless_told_not_to() {
    // The cube is at its limit of 2, and O is too far back to save the gammon.
    let xgid = "XGID=-F-----o------------------:1:-1:1:21:0:0:0:0:1";
    let search = MonteCarlo::new(Playouts::default(), 3);
    assert_eq!(analyze_backgammon(xgid, search.clone()).1, 4.0);
    assert_eq!(analyze_backgammon(xgid, search.without_points()).1, 1.0);
}

#[test]
fn the_arena_reports_unfinished_games_and_bad_moves() {
    let arena = Arena::new(TicTacToe::default(), 1);
    let cut = arena.clone().with_max_plies(2).play(2, &mut RandomBot, &mut RandomBot).unwrap();
    assert_eq!(cut.to_string(), "0.500 ± 0.354 (+0 =0 -0, 2 unfinished)");

    let mut stubborn =
        |_: &Game<TicTacToe>, _: &mut Dice| Some(TicTacToe::default().legal_moves()[0]);
    let error = arena.play(1, &mut stubborn, &mut RandomBot).unwrap_err();
    assert_eq!((error.game, error.plies, error.player), (0, 2, Player::FIRST));
}

#[cfg(feature = "rayon")]
#[test]
fn threads_do_not_change_the_score() {
    let arena = Arena::new(ludo(3), 5);
    let mut bot = AlphaBeta::new(Heuristic, Budget::nodes(20));
    let parallel = arena.play_parallel(9, &bot, &RandomBot);
    assert_eq!(parallel, arena.play(9, &mut bot, &mut RandomBot));
}
