use alloc::string::{String, ToString};
use alloc::vec::Vec;

use backgammon_rules::{Board, Cell, Move, MoveDraft, Offer, Phase, Point, Position, Side};
use rules_core::entry::{Choice, Draft, Entry};

use crate::{Encoder, Learnable};

const FIRST_NAMED: u16 = 25 * 6;
const NAMED: [&str; 8] =
    ["pass", "no-double", "double", "take", "drop", "beaver", "raccoon", "reroll"];
const NO_DOUBLE: u16 = FIRST_NAMED + 1;
const TAKE: u16 = FIRST_NAMED + 3;

/// Tesauro's four inputs for a point, by the number of checkers on it.
const POINT_INPUTS: [[f32; 4]; 16] = {
    let mut inputs = [[0.0; 4]; 16];
    let mut checkers = 1;
    while checkers < inputs.len() {
        inputs[checkers] = match checkers {
            1 => [1.0, 0.0, 0.0, 0.0],
            2 => [1.0, 1.0, 0.0, 0.0],
            _ => [1.0, 1.0, 1.0, (checkers - 3) as f32 / 2.0],
        };
        checkers += 1;
    }
    inputs
};

const BAR: usize = 96;
const OFF: usize = 97;
const SIDE_INPUTS: usize = 98;
const DICE: usize = 196;
const CUBE: usize = 202;
const CUBE_OWNER: usize = 203;
const DECISION: usize = 205;
const POINTS_TO_GO: usize = 210;
const CRAWFORD: usize = 212;

/// Backgammon in all its variants: 158 actions, and observations of 1 × 1 × 213.
///
/// An action moves one checker by one die, so a double takes up to four. It is
/// `6 * (from - 1) + distance - 1`, where the bar is point 25 and bearing off goes the distance to
/// point 0, whatever the die. From 150 come pass, no double, double, take, drop, beaver, raccoon and
/// reroll.
///
/// | input | holds |
/// |---|---|
/// | 0 to 95 | for our points 1 to 24: at least 1, 2 and 3 checkers, and half of those beyond 3 |
/// | 96, 97 | our checkers on the bar / 2, and borne off / 15 |
/// | 98 to 195 | the same for theirs, by their own numbers of the points |
/// | 196 to 201 | how many dice showing 1 to 6 are left to play |
/// | 202 | how often the cube has been doubled |
/// | 203, 204 | whether we own the cube, and whether they do |
/// | 205 to 209 | whether we may double; must answer a double, a beaver, a raccoon; may reroll |
/// | 210, 211 | the share of the match that we, and they, still have to win; 0 in money play |
/// | 212 | whether it is the Crawford game |
///
/// ```
/// use backgammon_rules::prelude::*;
/// use rules_learn::{Encoder, Learnable};
///
/// let start = Position::default();
/// let rolled = start.play(start.parse_move("65")?)?;
/// let actions = rolled.encoder().actions_for(&rolled, rolled.parse_move("24/13")?);
/// assert_eq!(actions, Some(vec![6 * 23 + 5, 6 * 17 + 4]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BackgammonEncoder;

impl Learnable for Position {
    type Encoder = BackgammonEncoder;

    fn encoder(&self) -> BackgammonEncoder {
        BackgammonEncoder
    }
}

#[inline]
fn number(side: Side, choice: Choice<Cell>) -> Option<u16> {
    match choice {
        Choice::Step { from, to } => {
            let from = u16::from(from.point(side)?.number());
            let distance = from - u16::from(to.point(side)?.number());
            Some(6 * (from - 1) + distance - 1)
        }
        Choice::Named(name) => Some(FIRST_NAMED + NAMED.iter().position(|&n| n == name)? as u16),
        _ => None,
    }
}

#[inline]
fn choice_of(side: Side, action: u16) -> Option<Choice<Cell>> {
    if action >= FIRST_NAMED {
        return NAMED.get(usize::from(action - FIRST_NAMED)).copied().map(Choice::Named);
    }
    let from = (action / 6) as u8 + 1;
    let to = from.checked_sub((action % 6) as u8 + 1)?;
    Some(Choice::step(Cell::new(side, Point::new(from)?), Cell::new(side, Point::new(to)?)))
}

#[inline]
fn observe_checkers(board: &Board, out: &mut [f32]) {
    let (points, _) = out[..BAR].as_chunks_mut::<4>();
    for (inputs, point) in points.iter_mut().zip((1..=24).filter_map(Point::new)) {
        *inputs = POINT_INPUTS[usize::from(board.checkers(point))];
    }
    out[BAR] = f32::from(board.checkers(Point::BAR)) / 2.0;
    out[OFF] = f32::from(board.checkers(Point::OFF)) / 15.0;
}

impl Encoder<Position> for BackgammonEncoder {
    type Draft = MoveDraft;

    const VERSION: u32 = 1;

    #[inline]
    fn action_count(&self) -> usize {
        usize::from(FIRST_NAMED) + NAMED.len()
    }

    #[inline]
    fn shape(&self) -> [usize; 3] {
        [1, 1, CRAWFORD + 1]
    }

    #[inline]
    fn draft(&self, position: &Position) -> MoveDraft {
        position.draft()
    }

    #[inline]
    fn each_action(&self, draft: &MoveDraft, mut visit: impl FnMut(u16)) {
        let side = draft.position().side_on_roll();
        draft.each_choice(|choice| {
            if let Some(action) = number(side, choice) {
                visit(action);
            }
        });
    }

    #[inline]
    fn random_candidates<'a>(&self, open: &'a [u16]) -> &'a [u16] {
        let plays_on = open.iter().find(|&&action| action == NO_DOUBLE || action == TAKE);
        plays_on.map_or(open, core::slice::from_ref)
    }

    #[inline]
    fn advance(&self, draft: &mut MoveDraft, action: u16) -> Option<Move> {
        draft.choose(choice_of(draft.position().side_on_roll(), action)?).ok()?
    }

    fn observe(&self, draft: &MoveDraft, _: u32, out: &mut [f32]) {
        let position = draft.position();
        let us = position.side_to_move();
        let board =
            if us == position.side_on_roll() { draft.board() } else { draft.board().flip() };
        observe_checkers(&board, out);
        observe_checkers(&board.flip(), &mut out[SIDE_INPUTS..]);
        for die in draft.dice().filter(|die| !die.used) {
            out[DICE + usize::from(die.pips) - 1] += 1.0;
        }

        out[CUBE] = position.cube().value().ilog2() as f32;
        if let Some(owner) = position.cube().owner() {
            out[CUBE_OWNER + usize::from(owner != us)] = 1.0;
        }
        match position.phase() {
            Phase::MayDouble => out[DECISION] = 1.0,
            Phase::Offered(Offer::Double) => out[DECISION + 1] = 1.0,
            Phase::Offered(Offer::Beaver) => out[DECISION + 2] = 1.0,
            Phase::Offered(Offer::Raccoon) => out[DECISION + 3] = 1.0,
            Phase::MayReroll(_) => out[DECISION + 4] = 1.0,
            _ => {}
        }
        if let Some(length) = position.rules().match_length() {
            let to_go = |side| length.saturating_sub(position.score(side)) as f32 / length as f32;
            out[POINTS_TO_GO] = to_go(us);
            out[POINTS_TO_GO + 1] = to_go(us.opponent());
        }
        out[CRAWFORD] = f32::from(position.is_crawford_game());
    }

    fn action_text(&self, draft: &MoveDraft, action: u16) -> String {
        let choice = choice_of(draft.position().side_on_roll(), action);
        choice.map(|choice| choice.to_string()).unwrap_or_default()
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        let side = position.side_on_roll();
        position.choices_for(mv)?.into_iter().map(|choice| number(side, choice)).collect()
    }
}
