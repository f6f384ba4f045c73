//! Backgammon against the `bkgm` crate. Both sides give the board after every play of a roll, seen
//! by the next player.

use std::collections::BTreeSet;
use std::hint::black_box;

use backgammon_rules::prelude::*;
use bkgm::{ClassicRules, State as _, legal_positions_with};
use rules_benches::backgammon::{boards, rolls};

use crate::race::{Versus, contender};

pub(crate) fn run(versus: &Versus<'_>) {
    let boards = boards(2000);
    let convert = |board: &Board| bkgm::Position::<15>::try_from(board.to_points());
    let positions: Vec<_> = boards.iter().map(|board| convert(board).expect("a board")).collect();
    for (task, rolls) in rolls().into_iter().chain([("rolls", Roll::ALL.into())]) {
        if !versus.wants(task) {
            continue;
        }
        let convert = |roll: &Roll| bkgm::Dice::new(roll.high().into(), roll.low().into());
        let dice: Vec<_> = rolls.iter().map(convert).collect();
        for (board, position) in boards.iter().zip(&positions) {
            for (&roll, dice) in rolls.iter().zip(&dice) {
                let ours: BTreeSet<_> =
                    board.successors(roll).iter().map(Board::to_points).collect();
                let theirs = legal_positions_with::<ClassicRules, 15>(*position, dice);
                let theirs = theirs.into_iter().map(Into::into).collect();
                assert_eq!(ours, theirs, "the two disagree on {board:?} with {roll}");
            }
        }

        let done = (boards.len() * rolls.len()) as u64;
        let mut results = BoardList::default();
        let ours = || {
            for board in &boards {
                for &roll in &rolls {
                    black_box(board).generate(black_box(roll), &mut results);
                    black_box(&results[..]);
                }
            }
            done
        };
        // The peer's fastest public call. It has none that reuses a vector.
        let peer = || {
            for position in &positions {
                for dice in &dice {
                    let position = *black_box(position);
                    let dice = black_box(dice);
                    black_box(&legal_positions_with::<ClassicRules, 15>(position, dice)[..]);
                }
            }
            done
        };
        versus.race(task, "rolls", vec![contender("ours", ours), contender("bkgm", peer)]);
    }
    playout(versus);
}

/// Random games without the cube. Both sides throw the same kind of dice, and count turns.
fn playout(versus: &Versus<'_>) {
    const GAMES: usize = 200;

    let start = <Position as Notation>::variant("cubeless").expect("there is such a variant");
    let ours = || {
        let mut dice = Dice::new(1);
        (0..GAMES).map(|_| black_box(&start).playout(&mut dice, u64::MAX).plies / 2).sum()
    };
    let peer = || {
        let mut dice = Dice::new(1);
        let mut turns = 0;
        for _ in 0..GAMES {
            let mut position =
                bkgm::Position::<15>::try_from(Board::default().to_points()).unwrap();
            while position.game_state() == bkgm::GameState::Ongoing {
                let throw = dice.below(36) as usize;
                let roll = bkgm::Dice::new(throw / 6 + 1, throw % 6 + 1);
                let plays = legal_positions_with::<ClassicRules, 15>(position, &roll);
                position = plays[dice.below(plays.len() as u32) as usize];
                turns += 1;
            }
        }
        turns
    };
    versus.race("playout", "turns", vec![contender("ours", ours), contender("bkgm", peer)]);
}
