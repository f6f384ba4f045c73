//! All that a client shows of a game, in one value.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use super::{Game, MatchScore, ResignationOffer, Seed, Settings, TakebackOffer};
use crate::{AnyGame, Message, Notation, Outcome, Player, Turn};

/// A game as it stands, with positions and moves as text, to send to players and spectators.
///
/// It does not grow with the game: the earlier moves are in the journal and in the save. Later
/// releases may add fields, so it is for showing and not for storing.
///
/// ```
/// use tictactoe_rules::prelude::*;
///
/// let mut game = Game::new(Position::default());
/// game.play("b2".parse()?)?;
/// let snapshot = game.snapshot();
/// assert_eq!(snapshot.last_move.as_deref(), Some("b2"));
/// assert_eq!(snapshot.turn, Some(Turn::Move(Player::SECOND)));
/// assert_eq!(snapshot.legal_moves.len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Snapshot {
    /// The [name](Notation::NAME) of the game.
    pub game: String,
    /// The number of the last change, for a client to send back as [`seen`](crate::Request::seen).
    pub last_change: u64,
    /// How the game is refereed.
    pub settings: Settings,
    /// The present position.
    pub position: String,
    /// How many moves and rolls have been played.
    pub plies: usize,
    /// The last move or roll.
    pub last_move: Option<String>,
    /// Who acts next, or `None` once the game is over.
    pub turn: Option<Turn>,
    /// The moves that this player can choose from. There are none while a roll is due.
    pub legal_moves: Vec<String>,
    /// The players, in order.
    pub players: Vec<PlayerSnapshot>,
    /// Whether time is being charged to the player whose turn it is.
    pub clock_running: bool,
    /// The milliseconds until that player's flag falls, free time included.
    pub flag_in_ms: Option<u64>,
    /// The draw that the player whose turn it is may claim.
    pub claimable_draw: Option<Message>,
    /// The players who have offered or agreed to the draw now on offer.
    pub draw_offers: Vec<Player>,
    /// The resignation that waits for an answer.
    pub resignation_offer: Option<ResignationOffer>,
    /// The takeback that waits for an answer.
    pub takeback_offer: Option<TakebackOffer>,
    /// The result, if there is one.
    pub outcome: Option<Outcome<Message>>,
    /// Whether the game ended without a result.
    pub aborted: bool,
    /// Who plays, in the order of the players. A name that is not known is empty.
    pub names: Vec<String>,
    /// Each tag's name and value.
    pub tags: Vec<(String, String)>,
    /// How the match stands, in a game that keeps a score.
    pub match_score: Option<MatchScore>,
    /// Whether the host has paused the game.
    #[cfg_attr(feature = "serde", serde(default))]
    pub paused: bool,
}

/// One player in a [`Snapshot`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PlayerSnapshot {
    /// What people call the player, such as `White`.
    pub name: String,
    /// The player's rank, once there is one.
    pub place: Option<u8>,
    /// The milliseconds on the player's clock, if the game has clocks.
    pub time_ms: Option<u64>,
    /// How many turns the table has played for the player, who had overrun them.
    #[cfg_attr(feature = "serde", serde(default))]
    pub strikes: u8,
    /// Whether the player has [asked](crate::Action::AutoMove) the table to make forced moves.
    #[cfg_attr(feature = "serde", serde(default))]
    pub auto_move: bool,
    /// The player's part in the dice.
    pub seed: Option<Seed>,
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

impl Snapshot {
    /// It lacks the last move and the messages, which need the game's type.
    fn of(game: &dyn AnyGame) -> Self {
        let turn = if game.is_over() { None } else { Some(game.turn()) };
        let players = Player::all(game.player_count()).zip(game.places()).zip(game.seats());
        let players = players.map(|((player, place), seat)| PlayerSnapshot {
            name: game.player_name(player),
            place,
            time_ms: None,
            strikes: seat.strikes,
            auto_move: seat.auto_move,
            seed: seat.seed,
        });
        let mut snapshot = Self {
            game: game.name().to_string(),
            last_change: game.last_change(),
            settings: game.settings(),
            position: game.position(),
            plies: game.plies(),
            last_move: None,
            turn,
            legal_moves: if game.turn().is_roll() { Vec::new() } else { game.legal_moves() },
            players: players.collect(),
            clock_running: game.is_clock_running(),
            flag_in_ms: None,
            claimable_draw: None,
            draw_offers: game.draw_offers(),
            resignation_offer: game.resignation_offer(),
            takeback_offer: game.takeback_offer(),
            outcome: None,
            aborted: game.is_aborted(),
            names: game.names().to_vec(),
            tags: game.tags().to_vec(),
            match_score: game.match_score(),
            paused: game.is_paused(),
        };
        if let Some(clock) = game.clock() {
            snapshot.show_clock(clock);
        }
        snapshot
    }

    /// Shows these clocks, which are the game's own after some more time has passed.
    pub(crate) fn show_clock(&mut self, clock: &crate::Clock) {
        let players = Player::all(self.players.len() as u8);
        for (player, shown) in players.zip(&mut self.players) {
            shown.time_ms = Some(milliseconds(clock.remaining(player)));
        }
        if let Some(turn) = self.turn
            && self.clock_running
        {
            self.flag_in_ms = clock.until_flag(turn.player()).map(milliseconds);
        }
    }
}

impl<P: Notation> Game<P> {
    /// All that a client shows of the game.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.act(Player::SECOND, Action::Resign)?;
    ///
    /// let json = serde_json::to_value(game.snapshot())?;
    /// assert_eq!(json["players"][0]["name"], "White");
    /// assert_eq!(json["outcome"]["reason"]["code"], "resignation");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::of(self);
        snapshot.last_move = self.moves().next_back().map(|(before, mv)| before.move_text(mv));
        snapshot.claimable_draw = self.claimable_draw().map(P::ending_message);
        snapshot.outcome = self.coded_outcome();
        snapshot
    }

    pub(super) fn coded_outcome(&self) -> Option<Outcome<Message>> {
        let outcome = self.outcome()?;
        Some(outcome.map_reason(|reason| reason.message_with(|&ending| P::ending_message(ending))))
    }
}
