use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use ludo_rules::{Move, Position, Spot};
use rules_core::{GameState, Notation, Player};

use crate::{Encoder, Learnable};

const PASS: u16 = 0;
/// The yard, and the spots 0 to 56.
const SPOTS: usize = 58;
const DIE: usize = 4 * SPOTS;
const SIXES: usize = DIE + 6;
const PLACES: usize = SIXES + 1;

/// Ludo in all its variants: 58 actions, and observations of 1 × 1 × 243.
///
/// A move is one action: 0 passes, 1 brings a piece out of the yard, and `2 + n` moves the piece that
/// has come `n` squares. The four seats go in the order of play from the mover's, and an empty one has
/// only zeros.
///
/// | input | holds |
/// |---|---|
/// | 0 to 231 | for each seat, how many pieces are in the yard, and have come 0 to 56 squares |
/// | 232 to 237 | whether the die shows 1 to 6 |
/// | 238 | the run of sixes, under the rule `three-sixes` |
/// | 239 to 242 | for each seat, the place that it has taken / 4 |
///
/// ```
/// use ludo_rules::prelude::*;
/// use rules_learn::{Encoder, Learnable};
///
/// let start = Position::default();
/// let rolled = start.play(start.parse_move("6")?)?;
/// assert_eq!(rolled.encoder().actions_for(&rolled, rolled.parse_move("y-0")?), Some(vec![1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LudoEncoder;

impl Learnable for Position {
    type Encoder = LudoEncoder;

    fn encoder(&self) -> LudoEncoder {
        LudoEncoder
    }
}

#[inline]
fn spot_index(spot: Spot) -> u16 {
    spot.progress().map_or(0, |squares| u16::from(squares) + 1)
}

#[inline]
fn number(mv: Move) -> u16 {
    mv.from().map_or(PASS, |spot| 1 + spot_index(spot))
}

#[inline]
fn move_of(position: &Position, action: u16) -> Option<Move> {
    position.legal_moves().iter().copied().find(|&mv| number(mv) == action)
}

impl Encoder<Position> for LudoEncoder {
    type Draft = Position;

    const VERSION: u32 = 1;

    #[inline]
    fn action_count(&self) -> usize {
        58
    }

    #[inline]
    fn shape(&self) -> [usize; 3] {
        [1, 1, PLACES + 4]
    }

    #[inline]
    fn draft(&self, position: &Position) -> Position {
        *position
    }

    #[inline]
    fn each_action(&self, position: &Position, mut visit: impl FnMut(u16)) {
        for &mv in &position.legal_moves() {
            visit(number(mv));
        }
    }

    #[inline]
    fn advance(&self, position: &mut Position, action: u16) -> Option<Move> {
        move_of(position, action)
    }

    fn observe(&self, position: &Position, _: u32, out: &mut [f32]) {
        let mover = position.seat_to_move();
        for player in Player::all(position.player_count()) {
            let Some(seat) = position.rules().seat(player) else { continue };
            let nth_seat = (4 + seat.index() - mover.index()) % 4;
            for spot in position.spots(seat) {
                out[nth_seat * SPOTS + usize::from(spot_index(spot))] += 1.0;
            }
            if let Some(place) = position.place(player) {
                out[PLACES + nth_seat] = f32::from(place) / 4.0;
            }
        }
        if let Some(pips) = position.die() {
            out[DIE + usize::from(pips) - 1] = 1.0;
        }
        out[SIXES] = position.sixes().into();
    }

    fn action_text(&self, position: &Position, action: u16) -> String {
        move_of(position, action).map(|mv| position.move_text(mv)).unwrap_or_default()
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        if position.turn().is_roll() || position.check(mv).is_err() {
            return None;
        }
        Some(vec![number(mv)])
    }
}
