//! A play entered one step at a time.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use rules_core::GameState;

use crate::generate::{self, lookup};
use crate::{Board, IllegalMove, Move, MoveList, Play, Point, Position, Roll, Step};

/// A turn that a player enters die by die, as on a real board.
///
/// It offers and accepts only steps that can end in a legal play, so it never leads into a dead
/// end. In a position with no dice to play it offers nothing.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10".parse()?;
/// let eight = "8".parse()?;
/// let six = "6".parse()?;
/// let five = "5".parse()?;
///
/// let mut turn = MoveBuilder::new(&position);
/// assert!(turn.targets(eight).contains(&five));
/// turn.step(eight, five)?;
/// assert_eq!(turn.dice_left(), [1]);
/// turn.step(six, five)?;
/// assert_eq!(turn.finish()?.to_string(), "8/5 6/5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveBuilder {
    position: Position,
    playable: usize,
    steps: ArrayVec<Step, 4>,
}

/// Whether all of `dice` can be played, in this order.
fn can_play(board: &Board, dice: &[u8]) -> bool {
    dice.split_first().is_none_or(|(&die, rest)| {
        generate::steps(board, die).any(|step| can_play(&step.apply(board), rest))
    })
}

fn play_of(steps: &[Step]) -> Play {
    steps.iter().fold(Play::EMPTY, |play, &step| play.with(step))
}

impl MoveBuilder {
    /// A turn in `position` with no step made yet.
    pub fn new(position: &Position) -> Self {
        let playable = position.roll().map_or(0, |roll| lookup::playable(&position.board(), roll));
        Self { position: *position, playable: playable.into(), steps: ArrayVec::new() }
    }

    /// The steps made so far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The board after the steps made so far, seen by the mover.
    pub fn board(&self) -> Board {
        self.steps.iter().fold(self.position.board(), |board, step| step.apply(&board))
    }

    /// The numbers not yet used, the higher first, including any that cannot be played.
    pub fn dice_left(&self) -> Vec<u8> {
        let Some(roll) = self.position.roll() else { return Vec::new() };
        if self.steps.is_empty() {
            return roll.dice().to_vec();
        }
        let order = self.order(roll, &self.steps).unwrap_or_else(|| roll.dice());
        order[self.steps.len()..].to_vec()
    }

    /// The places from which a checker can move now, from the back.
    pub fn sources(&self) -> Vec<Point> {
        let steps = self.next_steps();
        Point::all().filter(|&from| steps.iter().any(|step| step.from == from)).collect()
    }

    /// Where one die can take a checker from `from` now, the nearest first.
    pub fn targets(&self, from: Point) -> Vec<Point> {
        let steps = self.next_steps();
        Point::all().filter(|&to| steps.iter().any(|s| (s.from, s.to) == (from, to))).collect()
    }

    /// Moves a checker by one die, and returns the step with its victim.
    ///
    /// # Errors
    ///
    /// The rule that the step breaks, or that every play starting with it would. Nothing changes.
    pub fn step(&mut self, from: Point, to: Point) -> Result<Step, IllegalMove> {
        let roll = self.position.expect_roll()?;
        let found = self.next_steps().into_iter().find(|step| (step.from, step.to) == (from, to));
        let step = found.ok_or_else(|| self.refusal(roll, from, to))?;
        self.steps.push(step);
        Ok(step)
    }

    /// Takes back the last step and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        self.steps.pop()
    }

    /// Whether the steps make a whole play. That is so from the start if nothing can be played.
    pub fn is_complete(&self) -> bool {
        self.position.roll().is_some()
            && (self.steps.len() == self.playable || self.board().is_all_off())
    }

    /// The move that the steps make, which is [`Move::Pass`] if nothing can be played.
    ///
    /// # Errors
    ///
    /// If the play is not complete, or the position has no dice to play.
    pub fn finish(&self) -> Result<Move, IllegalMove> {
        let roll = self.position.expect_roll()?;
        if self.is_complete() {
            Ok(play_of(&self.steps).into_move())
        } else if self.steps.is_empty() {
            Err(IllegalMove::MustPlay(roll))
        } else if roll.is_double() {
            Err(IllegalMove::MoreDice {
                played: self.steps.len() as u8,
                playable: self.playable as u8,
            })
        } else {
            Err(IllegalMove::BothDice)
        }
    }

    /// Adds every play that goes on with a step from `from`.
    fn complete_from(&mut self, from: Point, plays: &mut Vec<Move>) {
        for step in self.next_steps().into_iter().filter(|step| step.from == from) {
            self.steps.push(step);
            plays.extend(self.finish());
            for next in self.sources() {
                self.complete_from(next, plays);
            }
            self.steps.pop();
        }
    }

    fn next_steps(&self) -> Vec<Step> {
        let Some(roll) = self.position.roll() else { return Vec::new() };
        if self.steps.len() >= self.playable {
            return Vec::new();
        }
        let board = self.board();
        let steps = generate::steps(&board, roll.high()).chain(generate::steps(&board, roll.low()));
        steps
            .filter(|&step| {
                let mut longer = self.steps.clone();
                longer.push(step);
                self.order(roll, &longer).is_some()
            })
            .collect()
    }

    /// An order of the dice in which `steps` are the start of a legal play.
    fn order(&self, roll: Roll, steps: &[Step]) -> Option<ArrayVec<u8, 4>> {
        lookup::orders(roll).find(|dice| self.can_begin_with(roll, steps, dice))
    }

    /// Whether `steps`, one for each of the first of `dice`, are the start of a legal play.
    fn can_begin_with(&self, roll: Roll, steps: &[Step], dice: &[u8]) -> bool {
        let start = self.position.board();
        let mut board = start;
        for (&step, &die) in steps.iter().zip(dice) {
            if !generate::steps(&board, die).any(|legal| legal == step) {
                return false;
            }
            board = step.apply(&board);
        }
        // The last checker may come straight off if a detour by the other die ends alike.
        if board.is_all_off() {
            return lookup::find(&start, roll, play_of(steps)).is_some();
        }
        let skips_higher_die =
            self.playable == 1 && dice[0] < roll.high() && can_play(&start, &[roll.high()]);
        !skips_higher_die && can_play(&board, &dice[steps.len()..self.playable])
    }

    fn refusal(&self, roll: Roll, from: Point, to: Point) -> IllegalMove {
        let board = self.board();
        let dice = self.dice_left();
        let back = board.back_point();
        let pips = from.0.saturating_sub(to.0);
        let bears_off = to == Point::OFF && dice.iter().any(|&die| die >= pips);
        if back == Point::BAR && from != Point::BAR {
            IllegalMove::EnterFirst
        } else if from == Point::OFF || board.checkers(from) == 0 {
            IllegalMove::NoChecker(from)
        } else if !bears_off && !dice.contains(&pips) {
            IllegalMove::WrongDice(roll)
        } else if board.opposing(to) > 1 {
            IllegalMove::Blocked(to)
        } else if bears_off && back.0 > 6 {
            IllegalMove::NotAllHome(back)
        } else if back > from && !dice.contains(&pips) {
            IllegalMove::HigherChecker(back)
        } else if self.playable == 1 {
            IllegalMove::HigherDie(roll.high())
        } else {
            IllegalMove::BothDice
        }
    }
}

/// Entering a move.
impl Position {
    /// The legal plays that can begin with a checker from `point`, in the mover's numbering.
    pub fn moves_from(&self, point: Point) -> MoveList {
        let mut moves = MoveList::default();
        let mut turn = MoveBuilder::new(self);
        if turn.targets(point).is_empty() {
            return moves;
        }
        if self.roll().is_some_and(Roll::is_double) {
            // A double's play has one set of steps. With two dice, equal plays can start apart.
            let leaves = |mv: &Move| match mv {
                Move::Play(play) => play.steps().any(|step| step.from == point),
                _ => false,
            };
            moves.0.extend(self.legal_moves().into_iter().filter(leaves));
        } else {
            let mut plays = Vec::new();
            turn.complete_from(point, &mut plays);
            moves.0.extend(self.legal_moves().into_iter().filter(|mv| plays.contains(mv)));
        }
        moves
    }

    /// The steps of a legal play, one for each die and in an order that can be played. Any other
    /// move has none.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10".parse()?;
    /// let steps = position.steps("24/13".parse()?);
    /// assert_eq!(format!("{} {}", steps[0], steps[1]), "24/18 18/13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, mv: Move) -> Vec<Step> {
        let (Some(roll), Move::Play(play)) = (self.roll(), mv) else { return Vec::new() };
        lookup::find(&self.board, roll, play).into_iter().flat_map(|play| play.steps()).collect()
    }
}
