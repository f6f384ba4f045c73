//! Positions and moves as text.

mod gnu_id;
mod moves;
mod position;
pub(crate) mod scan;
mod xgid;

use alloc::string::{String, ToString};

pub use gnu_id::{GnuId, Resignation};
pub use moves::ParseMoveError;
pub use position::ParsePositionError;
#[cfg(feature = "std")]
pub(crate) use position::bad;
use rules_core::{Coded, Game, GameState, MatchScore, Message, Notation, Player};
pub(crate) use xgid::Letters;

use crate::{Match, Move, OpeningRoll, Phase, Position, Rules, Side, Variant};

impl Notation for Position {
    const NAME: &'static str = "backgammon";
    const VARIANTS: &'static [&'static str] =
        &["standard", "opening-reroll", "nackgammon", "hypergammon", "cubeless"];

    type ParseMoveError = ParseMoveError;

    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        let mv = match OpeningRoll::from_digits(text.trim()) {
            Some(dice) if self.phase == Phase::Opening => Move::OpeningRoll(dice),
            _ => text.parse()?,
        };
        if let Move::Play(play) = mv {
            return self.read_play(play);
        }
        self.check(mv)?;
        Ok(mv)
    }

    fn move_text(&self, mv: Move) -> String {
        match mv {
            Move::OpeningRoll(dice) => dice.to_string(),
            _ => mv.to_string(),
        }
    }

    fn variant(name: &str) -> Option<Self> {
        let rules = Rules::default();
        Some(Self::new(match name {
            "standard" => rules,
            "opening-reroll" => rules.with_opening_reroll(true),
            "nackgammon" => rules.with_variant(Variant::Nackgammon),
            "hypergammon" => rules.with_variant(Variant::Hypergammon),
            "cubeless" => rules.with_cube(false),
            _ => return None,
        }))
    }

    fn player_name(&self, player: Player) -> String {
        Side::from_player(player).map_or_else(|| player.to_string(), |side| side.to_string())
    }

    fn refusal_message(error: &ParseMoveError) -> Message {
        error.message()
    }

    fn ending_message(ending: Self::Ending) -> Message {
        ending.message()
    }

    fn match_score(game: &Game<Self>) -> Option<MatchScore> {
        let mut contest = Match::from_position(game.start());
        // A game without a winner leaves the score as it was.
        contest.add_game(game).ok();
        let points = Side::ALL.map(|side| contest.score(side));
        Some(MatchScore::new(contest.rules().match_length(), points.into()))
    }
}

#[cfg(feature = "serde")]
rules_core::serde_as_text!(Position, Move, crate::Point, crate::Cell, crate::Roll, Rules, GnuId);
