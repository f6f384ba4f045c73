//! The backgammon bot's cube actions, against GNU Backgammon's.

use backgammon_rules::prelude::*;
use rules_search::{AlphaBeta, Bot, Budget, Heuristic};

fn choice(position: Position) -> Move {
    let mut bot = AlphaBeta::new(Heuristic, Budget::nodes(8_000));
    bot.choose(&Game::new(position), &mut Dice::new(1)).unwrap()
}

fn choice_in(xgid: &str) -> Move {
    choice(xgid.parse().unwrap())
}

#[test]
fn cube_actions_cost_little_against_gnu_backgammon() {
    for is_match in [false, true] {
        let mut doubling_losses = Vec::new();
        let mut taking_losses = Vec::new();
        let mut early_doubles = 0;
        for line in
            include_str!("../data/cube-actions.txt").lines().filter(|it| !it.starts_with('#'))
        {
            let (xgid, equities) = line.split_once(' ').unwrap();
            let position: Position = xgid.parse().unwrap();
            if position.rules().match_length().is_some() != is_match {
                continue;
            }
            let equities: Vec<f32> = equities.split(' ').map(|it| it.parse().unwrap()).collect();
            let [rolled, taken, dropped] = equities[..] else { panic!("{line}") };
            let doubled = taken.min(dropped);
            let doubles = choice(position) == Move::Double;
            let takes = choice(position.play(Move::Double).unwrap()) != Move::Drop;
            doubling_losses.push(rolled.max(doubled) - if doubles { doubled } else { rolled });
            taking_losses.push(if takes { taken } else { dropped } - doubled);
            early_doubles += usize::from(doubles && taken < rolled);
        }
        println!("match: {is_match}, early doubles: {early_doubles}");
        assert!(early_doubles < doubling_losses.len() / 25);
        for losses in [doubling_losses, taking_losses] {
            let mean = losses.iter().sum::<f32>() / losses.len() as f32;
            let errors = losses.iter().filter(|&&loss| loss > 0.0).count();
            println!(
                "{errors} errors in {} positions, which cost {mean:.4} a position",
                losses.len()
            );
            assert!(losses.len() > 400 && errors < losses.len() / 7 && mean < 0.03);
        }
    }
}

#[test]
fn no_opening_move_is_answered_by_a_double() {
    for roll in
        ["21", "31", "41", "51", "61", "32", "42", "52", "62", "43", "53", "63", "54", "64", "65"]
    {
        let start = Position::default();
        let rolled = start.play(start.parse_move(roll).unwrap()).unwrap();
        let played = rolled.play(choice(rolled)).unwrap();
        assert_eq!(choice(played), Move::NoDouble, "{roll}");
    }
}

#[test]
fn the_score_decides_after_the_crawford_game() {
    let start = "XGID=-b----E-C---eE---c-e----B-:0:0:1";
    assert_eq!(choice_in(&format!("{start}:00:3:6:0:7:10")), Move::Double);
    assert_eq!(choice_in(&format!("{start}:D:4:6:0:7:10")), Move::Take);
}

#[test]
fn a_favourite_doubles_on_the_last_roll() {
    assert_eq!(choice_in("XGID=--A-A-------------------a-:0:0:1:00:0:0:0:0:10"), Move::Double);
    assert_eq!(choice_in("XGID=------B-----------------a-:0:0:1:00:0:0:0:0:10"), Move::NoDouble);
}
