//! The referee. A game in progress is a start position and a log of events.

mod calls;
pub(crate) mod clock;
mod earlier_formats;
mod error;
mod event;
mod event_text;
mod journal;
mod log;
mod matches;
mod note;
mod offers;
mod roll_numbers;
mod rulings;
mod save;
#[cfg(feature = "serde")]
mod save_serde;
mod seating;
mod settings;
mod snapshot;
mod table_rules;
mod tags;
mod timing;
mod trail;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use earlier_formats::Version2;
pub use error::GameError;
pub use event::{Action, Event, Reason, ResignationOffer, TakebackOffer};
use journal::Journal;
pub use journal::{ApplyError, Change, ParseChangeError, Request};
use log::Log;
pub use matches::{MatchScore, NoNextGame};
pub use note::{Note, ParseNoteError};
use offers::Offers;
use roll_numbers::RollNumbers;
pub use save::{LoadError, SavedGame};
use seating::Seating;
pub use seating::Seed;
pub(crate) use seating::{Fact, Seat};
pub use settings::Settings;
pub use snapshot::{PlayerSnapshot, Snapshot};
pub use table_rules::TableRules;
pub use tags::TagError;
use tags::Tags;
use trail::Trail;

use crate::rules::player::{MAX_PLAYERS, Players};
use crate::{Clock, GameState, Notation, Outcome, Player, Turn};

/// All that events change, apart from the position.
#[derive(Clone, Copy, Debug)]
struct Status<E> {
    outcome: Option<Outcome<Reason<E>>>,
    aborted: bool,
    clock: Option<Clock>,
    offers: Offers,
    /// The players who have made a move.
    moved: Players,
    /// Those of them who have made one other than a pass.
    chosen: Players,
    events: usize,
    plies: usize,
    /// How many of the plies were rolls.
    rolls: u64,
}

/// A game of any kind, with its history, offers, clocks and result.
///
/// Players ask and the host decides. A player's request goes through [`act`](Self::act) or
/// [`request`](Self::request), with the player supplied by the host. Every other method that changes
/// the game is the host's own, and must not be reachable by a client. Its description begins with
/// "Host:". A refused request changes nothing, though the time that it took is still to be charged.
///
/// On average, a move or an undo costs no more as the game grows. Calls that go through the whole
/// game do, such as [`history`](Self::history), [`save`](Self::save), [`load`](Self::load) and `clone`.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::GameError;
///
/// let mut game = Game::new(Position::default());
/// let e4 = game.position().parse_move("e4")?;
/// assert_eq!(
///     game.act(Player::SECOND, Action::Move(e4)),
///     Err(GameError::OutOfTurn(Player::FIRST))
/// );
///
/// game.act(Player::FIRST, Action::Move(e4))?;
/// game.act(Player::SECOND, Action::Resign)?;
/// assert_eq!(game.outcome(), Some(Outcome::win(Player::FIRST, Reason::Resignation)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game<P: GameState> {
    settings: Settings,
    trail: Trail<P>,
    log: Log<P>,
    status: Status<P::Ending>,
    roll_numbers: RollNumbers,
    journal: Option<Journal<P>>,
    tags: Tags,
    seating: Seating,
    /// The games of the match before this one. None of them holds others.
    earlier: Vec<Arc<Self>>,
    /// For a game that began in a version 1 save, how many of its events come from there.
    version_1_events: Option<usize>,
    /// For a game that began in a save of version 1 or 2.
    version_2: Option<Version2>,
}

impl<P: GameState> Game<P> {
    /// A game from `start`, without clocks.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let endgame: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
    /// let game = Game::new(endgame);
    /// assert_eq!(*game.position(), endgame);
    /// assert!(game.clock().is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(start: P) -> Self {
        Self::with_settings(start, Settings::default())
    }

    /// A game from `start`, with clocks or other [`Settings`].
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use chess_rules::prelude::*;
    ///
    /// let blitz = Settings::default().with_time_control("increment 180 2".parse()?);
    /// let game = Game::with_settings(Position::default(), blitz);
    /// assert_eq!(game.time_until_flag(), Some(Duration::from_secs(180)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the position reports no players or more than eight.
    pub fn with_settings(start: P, settings: Settings) -> Self {
        Self::begin(start, settings, None, None)
    }

    fn begin(
        start: P,
        settings: Settings,
        version_1_events: Option<usize>,
        version_2: Option<Version2>,
    ) -> Self {
        let player_count = start.player_count();
        assert!((1..=MAX_PLAYERS).contains(&player_count.into()), "a game has 1 to 8 players");
        let status = Status {
            outcome: None,
            aborted: false,
            clock: settings.clock(player_count),
            offers: Offers::default(),
            moved: Players::default(),
            chosen: Players::default(),
            events: 0,
            plies: 0,
            rolls: 0,
        };
        let mut game = Self {
            settings,
            trail: Trail::new(start),
            log: Log::new(),
            status,
            roll_numbers: RollNumbers::default(),
            journal: None,
            tags: Tags::new(player_count),
            seating: Seating::new(player_count),
            earlier: Vec::new(),
            version_1_events,
            version_2,
        };
        // The start is judged as it was when the game began, even if no event is left from then.
        game.in_version_2(|game| {
            game.status.outcome = game.outcome_by_rule();
            if version_1_events.is_none() {
                game.drop_fallen_flags();
            }
        });
        game.version_2 = version_2;
        game
    }

    /// How the game is refereed.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let game = Game::with_settings(Position::default(), Settings::default().with_takebacks(3));
    /// let rematch = Game::with_settings(*game.start(), game.settings());
    /// assert_eq!(rematch.settings().takebacks, 3);
    /// ```
    pub const fn settings(&self) -> Settings {
        self.settings
    }

    /// The position that the game began with.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.play("b2".parse()?)?;
    /// assert_eq!(*game.start(), Position::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> &P {
        self.trail.get(0)
    }

    /// The present position.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.play("b2".parse()?)?;
    /// assert_eq!(game.position().to_string(), ".../.X./...");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self) -> &P {
        self.trail.last()
    }

    /// Who acts next. It means nothing once the game is over.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// assert_eq!(game.turn(), Turn::Roll(Player::FIRST));
    /// game.roll(&mut Dice::new(1))?;
    /// assert_eq!(game.turn(), Turn::Move(Player::FIRST));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn turn(&self) -> Turn {
        self.position().turn()
    }

    /// The result, once the game is over. An [aborted](Self::is_aborted) game has none.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// for text in ["f3", "e5", "g4", "Qh4#"] {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// let outcome = game.outcome().unwrap();
    /// assert_eq!(outcome.winner(), Some(Player::SECOND));
    /// assert_eq!(*outcome.reason(), Reason::Rules(Ending::Checkmate));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn outcome(&self) -> Option<Outcome<Reason<P::Ending>>> {
        self.status.outcome
    }

    /// Whether the game has a result or was aborted.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// while !game.is_over() {
    ///     game.play(game.legal_moves()[0])?;
    /// }
    /// assert!(game.outcome().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn is_over(&self) -> bool {
        self.status.outcome.is_some() || self.status.aborted
    }

    /// Whether the game was [ended without a result](Self::abort).
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::with_settings(Position::default(), Settings::default().with_aborts());
    /// game.act(Player::SECOND, Action::Abort)?;
    /// assert!(game.is_aborted());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn is_aborted(&self) -> bool {
        self.status.aborted
    }

    /// Whether every player still in the game has moved.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.play("b2".parse()?)?;
    /// assert!(!game.has_started());
    /// game.play("a1".parse()?)?;
    /// assert!(game.has_started());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_started(&self) -> bool {
        self.status.moved.includes(self.playing())
    }

    /// Each player's rank, for those who have one: everyone in a game with a result, and until then
    /// those who have finished or left.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// assert_eq!(game.places(), [None, None]);
    /// game.forfeit(Player::FIRST)?;
    /// assert_eq!(game.places(), [Some(2), Some(1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn places(&self) -> Vec<Option<u8>> {
        let place = |player| match &self.status.outcome {
            Some(outcome) => outcome.rank(player),
            None => self.position().place(player),
        };
        Player::all(self.position().player_count()).map(place).collect()
    }

    /// The moves or rolls that can be played now. There are none once the game is over.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// assert_eq!(game.legal_moves().len(), 20);
    /// game.act(Player::FIRST, Action::Resign)?;
    /// assert!(game.legal_moves().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> P::Moves {
        if self.is_over() { P::Moves::default() } else { self.position().legal_moves() }
    }

    /// How many moves and rolls have been played.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.roll(&mut Dice::new(1))?;
    /// game.play(game.legal_moves()[0])?;
    /// assert_eq!(game.plies(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn plies(&self) -> usize {
        self.status.plies
    }

    /// How many rolls the game has ever had, undone ones included. That is the number of the next.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// // Dice that go by the roll's number are new after an undo.
    /// let dice = Dice::new(1);
    /// let mut game = Game::new(Position::default());
    /// game.roll(&mut dice.stream(game.rolls()))?;
    /// game.undo();
    /// assert_eq!(game.rolls(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rolls(&self) -> u64 {
        self.roll_numbers.at(self.status.rolls)
    }

    /// How often the present position has occurred, this time included.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"] {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// assert_eq!(game.occurrences(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn occurrences(&self) -> u32 {
        self.trail.occurrences()
    }

    /// The draw that the player whose turn it is may claim.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// assert_eq!(game.claimable_draw(), Some(Ending::ThreefoldRepetition));
    ///
    /// game.act(Player::FIRST, Action::ClaimDraw)?;
    /// assert!(game.outcome().unwrap().is_draw());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn claimable_draw(&self) -> Option<P::Ending> {
        if self.is_over() { None } else { self.position().claimable_draw(self.occurrences()) }
    }

    /// The players who have offered or agreed to the draw now on offer.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// for text in ["e4", "e5", "Nf3"] {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// game.act(Player::FIRST, Action::OfferDraw)?;
    /// assert!(game.draw_offers().eq([Player::FIRST]));
    ///
    /// game.act(Player::SECOND, Action::DeclineDraw)?;
    /// assert_eq!(game.draw_offers().count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw_offers(&self) -> impl Iterator<Item = Player> + use<P> {
        self.status.offers.draw.iter()
    }

    /// The resignation that waits for an answer.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// let gammon = 2;
    /// game.act(Player::SECOND, Action::OfferResignation(gammon))?;
    /// assert_eq!(game.resignation_offer().unwrap().points, 2);
    ///
    /// game.act(Player::FIRST, Action::AcceptResignation)?;
    /// assert_eq!(game.outcome().unwrap().points(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn resignation_offer(&self) -> Option<ResignationOffer> {
        self.status.offers.resignation
    }

    /// The takeback that waits for an answer.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game =
    ///     Game::with_settings(Position::default(), Settings::default().with_takebacks(1));
    /// game.play("a1".parse()?)?;
    /// game.act(Player::FIRST, Action::OfferTakeback)?;
    /// assert_eq!(game.takeback_offer().unwrap().waiting_for, [Player::SECOND]);
    /// game.act(Player::SECOND, Action::AcceptTakeback)?;
    /// assert_eq!(game.plies(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn takeback_offer(&self) -> Option<TakebackOffer> {
        let offer = self.status.offers.takeback?;
        let waiting_for = self.playing().iter().filter(|&player| !offer.agreed.contains(player));
        Some(TakebackOffer { player: offer.player, waiting_for: waiting_for.collect() })
    }

    /// The log: each event, oldest first, with the position in which it happened.
    ///
    /// ```
    /// use rules_core::Event;
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.play("b2".parse()?)?;
    /// game.act(Player::SECOND, Action::Resign)?;
    ///
    /// let (position, last) = game.events().next_back().unwrap();
    /// assert_eq!(last, Event::Act(Player::SECOND, Action::Resign));
    /// assert_eq!(position.to_string(), ".../.X./...");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn events(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&P, Event<P::Move>)> + ExactSizeIterator {
        self.log.entries().iter().map(|entry| (self.trail.get(entry.position), entry.event))
    }

    /// Each move and roll, oldest first, with the position in which it was played.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// for text in ["e4", "c5"] {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// let uci: Vec<String> =
    ///     game.moves().map(|(before, mv)| before.uci(mv).to_string()).collect();
    /// assert_eq!(uci, ["e2e4", "c7c5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&P, P::Move)> {
        self.events().filter_map(|(position, event)| Some((position, *event.played()?)))
    }
}

impl<P: Notation> Game<P> {
    /// The moves and rolls so far, as players write them.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game = Game::new(Position::default());
    /// game.play(Move::new(Square::G1, Square::F3))?;
    /// game.play(Move::new(Square::D7, Square::D5))?;
    /// assert_eq!(game.history(), ["Nf3", "d5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn history(&self) -> Vec<String> {
        self.moves().map(|(position, mv)| position.move_text(mv)).collect()
    }
}

impl<P: GameState + Default> Default for Game<P> {
    fn default() -> Self {
        Self::new(P::default())
    }
}

/// Games are equal if their play is. Names, tags and the earlier games of a match do not count.
impl<P: GameState> PartialEq for Game<P> {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
            && self.start() == other.start()
            && self.events().eq(other.events())
            && self.outcome() == other.outcome()
            && self.clock() == other.clock()
    }
}

impl<P: GameState> Eq for Game<P> {}

impl<P: GameState> fmt::Debug for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("position", self.position())
            .field("plies", &self.status.plies)
            .field("outcome", &self.status.outcome)
            .finish_non_exhaustive()
    }
}
