//! The one place where a position loses its type. Whatever is built on it is compiled once.

use std::any::Any;
use std::fmt;
use std::io::Read;
use std::sync::Arc;

use rules_core::perft::{Counter, Suite};
use rules_core::{AnyGame, Dice, Game, Hosted, Outcome, Player, Random, Settings, Turn, View};

use crate::counter::{AnyCounter, SuiteLine};
use crate::{AnyMoves, AnyPosition, Error, Parts};

/// The calls of [`AnyPosition`], which documents them.
pub(crate) trait Erased: fmt::Display + Send + Sync {
    fn as_any(&self) -> &dyn Any;
    fn game(&self) -> &'static str;
    fn player_count(&self) -> u8;
    fn player_name(&self, player: Player) -> String;
    fn turn(&self) -> Turn;
    fn outcome(&self) -> Option<Outcome<String>>;
    fn key(&self) -> u64;
    fn is_same(&self, other: &AnyPosition) -> bool;
    fn legal_moves(self: Arc<Self>) -> AnyMoves;
    fn must_pass(&self) -> bool;
    fn play(&self, mv: &str) -> Result<AnyPosition, Error>;
    fn random_move(&self, random: &mut dyn Random) -> Option<String>;
    fn playout(&self, dice: &mut Dice, max_plies: u64) -> (Option<Outcome<()>>, u64);
    fn move_cells(&self, mv: &str) -> Result<Vec<String>, Error>;
    fn diagram(&self, view: &View<String>) -> Result<String, Error>;
    fn svg(&self, view: &View<String>) -> Result<String, Error>;
    fn start_game(&self, settings: Settings) -> Box<dyn AnyGame>;
    fn counter(&self, table_bytes: usize) -> Result<AnyCounter, Error>;
    #[cfg(feature = "learning")]
    fn learner(&self) -> Result<Box<dyn crate::learning::Learner>, Error>;
    #[cfg(feature = "solving")]
    fn solver(&self) -> &dyn crate::solving::AnySolver;

    // These go by the game alone, whatever the position.
    fn parse(&self, text: &str) -> Result<AnyPosition, String>;
    fn position_of(&self, game: &dyn AnyGame) -> Option<AnyPosition>;
    fn suite<'a>(&'a self, input: &'a mut dyn Read) -> Box<dyn Iterator<Item = SuiteLine> + 'a>;
    #[cfg(feature = "bots")]
    fn bot(&self) -> &dyn crate::bot::AnyThinker;
}

pub(crate) struct Typed<P: Hosted> {
    pub(crate) position: P,
    pub(crate) parts: Arc<Parts<P>>,
}

impl<P: Hosted> Typed<P> {
    /// The default start of the game.
    pub(crate) fn first(parts: Parts<P>) -> AnyPosition {
        AnyPosition(Arc::new(Self { position: P::default(), parts: Arc::new(parts) }))
    }

    pub(crate) fn erase(&self, position: P) -> AnyPosition {
        AnyPosition(Arc::new(Self { position, parts: Arc::clone(&self.parts) }))
    }

    fn parse_move(&self, text: &str) -> Result<P::Move, Error> {
        self.position.parse_move(text).map_err(|why| Error::Move(P::refusal_message(&why)))
    }
}

impl<P: Hosted> fmt::Display for Typed<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.position, f)
    }
}

impl<P: Hosted> Erased for Typed<P> {
    fn as_any(&self) -> &dyn Any {
        &self.position
    }

    fn game(&self) -> &'static str {
        P::NAME
    }

    fn player_count(&self) -> u8 {
        self.position.player_count()
    }

    fn player_name(&self, player: Player) -> String {
        self.position.player_name(player)
    }

    fn turn(&self) -> Turn {
        self.position.turn()
    }

    fn outcome(&self) -> Option<Outcome<String>> {
        Some(self.position.outcome()?.map_reason(|reason| reason.to_string()))
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn is_same(&self, other: &AnyPosition) -> bool {
        other.downcast_ref() == Some(&self.position)
    }

    fn legal_moves(self: Arc<Self>) -> AnyMoves {
        AnyMoves::of(self)
    }

    fn must_pass(&self) -> bool {
        matches!(self.position.legal_moves()[..], [mv] if self.position.is_pass(mv))
    }

    fn play(&self, mv: &str) -> Result<AnyPosition, Error> {
        Ok(self.erase(self.position.play_unchecked(self.parse_move(mv)?)))
    }

    fn random_move(&self, random: &mut dyn Random) -> Option<String> {
        let mv = self.position.random_move(random, &mut P::Moves::default())?;
        Some(self.position.move_text(mv))
    }

    fn playout(&self, dice: &mut Dice, max_plies: u64) -> (Option<Outcome<()>>, u64) {
        let playout = self.position.playout(dice, max_plies);
        (playout.outcome.map(|outcome| outcome.map_reason(drop)), playout.plies)
    }

    fn move_cells(&self, mv: &str) -> Result<Vec<String>, Error> {
        Ok((self.parts.move_cells)(&self.position, self.parse_move(mv)?))
    }

    fn diagram(&self, view: &View<String>) -> Result<String, Error> {
        match self.parts.diagram {
            Some(draw) => draw(&self.position, view),
            None => Ok(self.to_string()),
        }
    }

    fn svg(&self, view: &View<String>) -> Result<String, Error> {
        let draw = self.parts.picture.ok_or(Error::MissingPart { game: P::NAME, part: "picture" });
        draw?(&self.position, view)
    }

    fn start_game(&self, settings: Settings) -> Box<dyn AnyGame> {
        Box::new(Game::with_settings(self.position.clone(), settings))
    }

    fn counter(&self, table_bytes: usize) -> Result<AnyCounter, Error> {
        Ok(AnyCounter::of(Counter::<P>::new().with_table_bytes(table_bytes)?.ignoring_counters()))
    }

    #[cfg(feature = "learning")]
    fn learner(&self) -> Result<Box<dyn crate::learning::Learner>, Error> {
        let learner =
            self.parts.learner.ok_or(Error::MissingPart { game: P::NAME, part: "encoder" });
        Ok(learner?(&self.position))
    }

    #[cfg(feature = "solving")]
    fn solver(&self) -> &dyn crate::solving::AnySolver {
        self
    }

    fn parse(&self, text: &str) -> Result<AnyPosition, String> {
        let text = rules_core::support::without_fen_tag(text);
        text.parse().map(|position| self.erase(position)).map_err(|why| format!("{why}"))
    }

    fn position_of(&self, game: &dyn AnyGame) -> Option<AnyPosition> {
        Some(self.erase(game.downcast_ref::<P>()?.position().clone()))
    }

    fn suite<'a>(&'a self, input: &'a mut dyn Read) -> Box<dyn Iterator<Item = SuiteLine> + 'a> {
        let mut suite = Suite::<_, P>::new(input);
        Box::new(std::iter::from_fn(move || {
            let case = match suite.next()? {
                Ok(case) => Ok(case.map(|position| self.erase(position))),
                Err(why) => Err(why.to_string()),
            };
            Some(SuiteLine { line: suite.line(), case })
        }))
    }

    #[cfg(feature = "bots")]
    fn bot(&self) -> &dyn crate::bot::AnyThinker {
        &*self.parts
    }
}
