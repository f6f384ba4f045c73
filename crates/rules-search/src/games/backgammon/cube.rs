//! When to double and when to take.
//!
//! The doubling window opens where a double gains as much as it risks, and closes where the
//! opponent should drop. The bot doubles near its top, and plays on if a gammon is worth more than
//! cashing. In a match each result is worth the chance of winning the match that it leaves.

use backgammon_rules::{Move, Offer, Phase, Point, Position, Side, Win};

use rules_core::GameState;

use super::chances::Chances;

/// A taker who can redouble needs only this share of the wins that it would need otherwise.
const LIVE_CUBE: f32 = 0.9;
/// The share of the window, from its top, in which the bot doubles.
const DOUBLING_SHARE: f32 = 0.2;
/// A beaver is for a clear favourite, since the chances are only estimates.
const BEAVER_EQUITY: f32 = 0.2;

/// The move, if the position waits for a cube action.
pub(super) fn action(position: &Position) -> Option<Move> {
    let offer = match position.phase() {
        Phase::MayDouble => None,
        Phase::Offered(offer) => Some(offer),
        _ => return None,
    };
    let on_roll = Chances::of(&position.board());
    let side = position.side_to_move();
    let chances = if side == position.side_on_roll() { on_roll } else { on_roll.reversed() };
    let view = View { position, side, chances };
    Some(match offer {
        Some(offer) => view.answer(offer),
        None if view.doubles() => Move::Double,
        None => Move::NoDouble,
    })
}

impl Chances {
    fn reversed(self) -> Self {
        Self {
            win: 1.0 - self.win,
            our_gammons: self.their_gammons,
            their_gammons: self.our_gammons,
        }
    }
}

/// The position as one side sees it.
struct View<'a> {
    position: &'a Position,
    side: Side,
    chances: Chances,
}

impl View<'_> {
    fn doubles(&self) -> bool {
        let stake = self.position.cube().value();
        let (win, loss) = self.averages(stake, self.position.points(Win::Gammon));
        let (doubled_win, doubled_loss) = self.averages(2 * stake, 4 * stake);
        let cashed = self.worth(stake, 0);
        let risk = loss - doubled_loss;
        let gain = doubled_win - win;
        if gain <= 0.0 {
            return false;
        }
        // After the Crawford game, the trailer has nothing to lose.
        if risk <= 0.0 {
            return true;
        }
        let chance = self.chances.win;
        if chance * win + (1.0 - chance) * loss > cashed + 1e-3 {
            return false;
        }
        let opening = risk / (risk + gain);
        let taker = View { side: self.side.opponent(), chances: self.chances.reversed(), ..*self };
        let closing = 1.0 - taker.take_point(stake);
        let share = if self.is_last_chance() { 1.0 } else { DOUBLING_SHARE };
        chance >= closing - share * (closing - opening).max(0.0)
    }

    fn answer(&self, offer: Offer) -> Move {
        let stake = self.position.cube().value();
        let chance = self.chances.win;
        if chance < self.take_point(stake) {
            return Move::Drop;
        }
        let (win, loss) = self.averages(1, 2);
        let is_favourite = chance * win + (1.0 - chance) * loss > BEAVER_EQUITY;
        let redouble = if offer == Offer::Double { Move::Beaver } else { Move::Raccoon };
        if is_favourite && self.position.check(redouble).is_ok() { redouble } else { Move::Take }
    }

    /// The chance of winning at which taking a double of `stake` is as good as dropping it.
    fn take_point(&self, stake: u32) -> f32 {
        let (win, loss) = self.averages(2 * stake, 4 * stake);
        let with_dead_cube = (self.worth(0, stake) - loss) / (win - loss);
        let can_use_cube =
            self.worth(4 * stake, 0) > self.worth(2 * stake, 0) && !self.is_last_chance();
        if can_use_cube { with_dead_cube * LIVE_CUBE } else { with_dead_cube }
    }

    /// Whether the side on roll may have no further turn in which to double.
    fn is_last_chance(&self) -> bool {
        let waiting = self.position.board().flip();
        let left: u8 =
            Point::all().filter(|&point| point != Point::OFF).map(|it| waiting.checkers(it)).sum();
        left <= 2 && waiting.pip_count() <= 6
    }

    /// What the average win and the average loss are worth, given the points of each kind of game.
    fn averages(&self, single: u32, gammon: u32) -> (f32, f32) {
        let mix = |single: f32, gammon: f32, share: f32| single + share * (gammon - single);
        (
            mix(self.worth(single, 0), self.worth(gammon, 0), self.chances.our_gammons),
            mix(self.worth(0, single), self.worth(0, gammon), self.chances.their_gammons),
        )
    }

    fn worth(&self, won: u32, lost: u32) -> f32 {
        let Some(length) = self.position.rules().match_length() else {
            return won as f32 - lost as f32;
        };
        let away = |side, points| length.saturating_sub(self.position.score(side) + points);
        match_equity(away(self.side, won), away(self.side.opponent(), lost))
    }
}

/// The chance of winning a match, from the points that each side needs, by Rick Janowski's formula.
/// A large lead is squeezed, so that each further point still counts.
fn match_equity(ours: u32, theirs: u32) -> f32 {
    if ours > theirs {
        return 1.0 - match_equity(theirs, ours);
    }
    let lead = (theirs - ours) as f32;
    let equity = match ours {
        0 => return 1.0,
        _ if ours == theirs => 0.5,
        1 => 0.525 + 0.57 * lead / (theirs as f32 + 2.0),
        _ => 0.5 + 0.85 * lead / (theirs as f32 + 6.0),
    };
    if equity <= 0.9 { equity } else { 1.0 - 0.1 * libm::expf(10.0 * (0.9 - equity)) }
}
