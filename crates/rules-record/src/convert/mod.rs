//! Between records and games.

mod clocks;
mod ending;
mod tags;

use alloc::vec::Vec;

use super::{Node, Ply, Record, Score};
use rules_core::{Game, GameState, Notation, Settings};

/// Why a record's main line is not a [`Game`]. Plies count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ToGameError {
    /// A game has no null moves.
    #[error("ply {0} is a null move")]
    NullMove(usize),
    /// A game has no setups after its start.
    #[error("another position is set up before ply {0}")]
    Setup(usize),
    /// The rules had already ended the game.
    #[error("ply {0} comes after the rules had ended the game")]
    AfterEnd(usize),
    /// The record has more or longer tags than a game may.
    #[error("the tags are too many or too long")]
    Tags,
}

impl<P: Notation> Record<P> {
    /// The main line as a game, with its names, tags, clocks and ending, but no comments.
    ///
    /// The clocks follow the `TimeControl` tag and each move's `[%clk]`. If there are clock times
    /// but no time control, it is taken as sudden death from the first of them.
    ///
    /// A result that the moves do not bring about is entered as the `Termination` tag says: a loss
    /// on time, a forfeit, an abandonment or an adjudication. If the tag is missing or `normal`, it
    /// is a resignation, a claim or an agreement. An abandoned game without a result is aborted.
    ///
    /// Many sites play on in a dead position, or give a win on time there. The file's moves and its
    /// result then stand.
    ///
    /// ```
    /// use chess_rules::pgn::Reader;
    ///
    /// let record = Reader::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes()).next().unwrap()?;
    /// let game = record.to_game()?;
    /// assert_eq!(game.outcome().unwrap().to_string(), "player 1 wins (checkmate)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the main line has a null move or a setup, or goes on after the game was over by rule.
    pub fn to_game(&self) -> Result<Game<P>, ToGameError> {
        let mut game = self.play()?;
        tags::read(&self.tags, &mut game).map_err(|_| ToGameError::Tags)?;
        Ok(game)
    }

    fn play(&self) -> Result<Game<P>, ToGameError> {
        let settings = match clocks::time_control(self) {
            Some(control) => Settings::default().with_time_control(control),
            None => Settings::default(),
        };
        let mut line = self.main_line().map(|node| &self[node]).peekable();
        let mut start = self[self.root()].position();
        while let Some(setup) = line.next_if(|node| node.ply() == Some(Ply::Setup)) {
            start = setup.position();
        }
        let line: Vec<&Node<P>> = line.collect();
        let termination = self.tags.get("Termination").unwrap_or("");
        let play = |game: &mut Game<P>| {
            play_line(game, &line)?;
            ending::finish(game, self.score(), termination);
            Ok(())
        };
        let mut game = Game::with_settings(start.clone(), settings);
        let is_whole = play(&mut game).is_ok();
        let is_as_filed = self.score() == Score::Unknown || ending::score(&game) == self.score();
        if is_whole && is_as_filed {
            return Ok(game);
        }
        Game::played_in_format_2(start.clone(), settings, play)
    }
}

fn play_line<P: GameState>(game: &mut Game<P>, line: &[&Node<P>]) -> Result<(), ToGameError> {
    for node in line {
        let number = game.plies() + 1;
        match node.ply() {
            Some(Ply::Move(mv)) => {
                clocks::play(game, mv, node.clock()).map_err(|_| ToGameError::AfterEnd(number))?;
            }
            Some(Ply::Setup) => return Err(ToGameError::Setup(number)),
            _ => return Err(ToGameError::NullMove(number)),
        }
    }
    Ok(())
}

/// The game's names, tags, moves and result, with its time control and clock times if it has them.
impl<P: Notation> From<&Game<P>> for Record<P> {
    fn from(game: &Game<P>) -> Self {
        let mut record = Self::new(game.start().clone());
        record.set_score(ending::score(game));
        tags::write(game, &mut record.tags);
        if let Some(control) = game.settings().time_control {
            clocks::write_time_control(control, &mut record.tags);
        }
        let stated = record.tags.remove("Termination");
        if let Some(termination) = ending::termination(game, stated.as_deref()) {
            record.tags.push("Termination", termination.into());
        }
        let mut node = record.root();
        for ((before, mv), clock) in game.moves().zip(game.clocks_after_moves()) {
            node = record.add(node, Ply::Move(mv), before.play_unchecked(mv));
            if let Some(clock) = clock {
                record[node].set_clock(clock.remaining(before.turn().player()));
            }
        }
        record
    }
}
