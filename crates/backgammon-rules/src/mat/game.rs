//! Between records and refereed games.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use rules_core::{Action, Game, GameError, Reason, Settings, TagError};

use super::header::{RULE_TAGS, tags_of};
use super::{Entry, Record};
use crate::matches::loses_match;
use crate::{IllegalMove, Move, Position, Side};

/// A game's `Date` is called this in match text.
const EVENT_DATE: &str = "EventDate";

/// Why a [`Record`] cannot become a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ToGameError {
    /// The entry with this index is an illegal play that stood.
    #[error("entry {0} is an illegal play that stood, which a refereed game cannot hold")]
    IllegalPlay(usize),
    /// The game refused an entry or the result.
    #[error(transparent)]
    Refused(#[from] GameError<IllegalMove>),
    /// The game refused a name or a tag.
    #[error(transparent)]
    Tag(#[from] TagError),
}

fn is_dead_cube_action(before: &Position, entry: Entry) -> bool {
    matches!(entry, Entry::Move(Move::Double | Move::NoDouble))
        && before.with_dead_cube_offered().is_some()
}

fn states_rules(key: &str) -> bool {
    RULE_TAGS.iter().any(|known| known.eq_ignore_ascii_case(key))
}

impl Record {
    /// The game, replayed under a referee, with its names and tags.
    ///
    /// ```
    /// use backgammon_rules::mat::Reader;
    /// use backgammon_rules::prelude::*;
    ///
    /// let text = " 1 point match\n Game 1\n Ann : 0      Bob : 0\n 1) 31: 8/5 6/5\n";
    /// let game = Reader::new(text.as_bytes()).next().unwrap()?.to_game()?;
    /// assert_eq!(game.plies(), 2);
    /// assert_eq!(game.turn().player(), Side::X.player());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an illegal play stood.
    pub fn to_game(&self) -> Result<Game<Position>, ToGameError> {
        let mut game = self.replayed()?;
        self.hand_over_tags(&mut game)?;
        Ok(game)
    }

    fn replayed(&self) -> Result<Game<Position>, ToGameError> {
        let has_dead_cube =
            self.entries().any(|(before, entry)| is_dead_cube_action(&before, entry));
        if has_dead_cube {
            return Game::played_in_format_2(self.start, Settings::default(), |game| {
                self.play(game)
            });
        }
        let mut game = Game::new(self.start);
        self.play(&mut game)?;
        Ok(game)
    }

    fn play(&self, game: &mut Game<Position>) -> Result<(), ToGameError> {
        for (index, &entry) in self.entries.iter().enumerate() {
            let Entry::Move(mv) = entry else { return Err(ToGameError::IllegalPlay(index)) };
            if is_dead_cube_action(game.position(), entry) {
                game.act(game.turn().player(), Action::Move(mv))?;
            } else {
                game.play(mv)?;
            }
        }
        if game.is_over() {
            return Ok(());
        }
        match (self.outcome, self.concession()) {
            (Some(outcome), Some((winner, win))) if *outcome.reason() == Reason::Resignation => {
                game.act(winner.opponent().player(), Action::OfferResignation(win.level()))?;
                game.act(winner.player(), Action::AcceptResignation)?;
            }
            (Some(outcome), Some((winner, _))) if *outcome.reason() == Reason::Abandonment => {
                game.abandon(winner.opponent().player())?;
            }
            // The file has no clocks, so a loss on time is a forfeit too.
            (Some(outcome), Some((winner, _))) if loses_match(outcome.reason()) => {
                game.forfeit(winner.opponent().player())?;
            }
            (Some(outcome), _) => game.adjudicate(outcome.map_reason(drop))?,
            (None, _) if self.is_aborted => game.abort()?,
            (None, _) => {}
        }
        Ok(())
    }

    /// A key's spaces become `_`, since a game's tags have none.
    fn hand_over_tags(&self, game: &mut Game<Position>) -> Result<(), TagError> {
        for side in Side::ALL.into_iter().filter(|&side| self.name(side) != side.to_string()) {
            game.set_name(side.player(), self.name(side))?;
        }
        let has_date = self.tag("Date").is_some();
        for (key, value) in self.tags().filter(|(key, _)| !key.is_empty() && !states_rules(key)) {
            let is_foreign =
                |letter: char| !letter.is_ascii_alphanumeric() && !"+#=:-".contains(letter);
            let key = if key == EVENT_DATE && !has_date { "Date" } else { key };
            game.set_tag(&key.replace(is_foreign, "_"), value)?;
        }
        Ok(())
    }

    /// A record for `game` and for each game before it in its match, oldest first. All have the
    /// names and tags of `game`, so a [`Writer`](super::Writer) makes one match of them.
    ///
    /// ```
    /// use backgammon_rules::mat::Record;
    /// use backgammon_rules::prelude::*;
    ///
    /// let mut contest = Match::new(Rules::default().with_match_length(7));
    /// let mut first = Game::new(contest.next_game().unwrap());
    /// first.act(Player::FIRST, Action::Resign)?;
    /// let second = contest.continue_after(&first)?.unwrap();
    /// assert_eq!(Record::of_match(&second).len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_match(game: &Game<Position>) -> Vec<Self> {
        let mut last = Self::from(game);
        let mut records = Vec::new();
        for earlier in game.earlier_games() {
            records.push(Self {
                header: Arc::clone(&last.header),
                opens_match: records.is_empty(),
                names: last.names.clone(),
                ..Self::from(earlier)
            });
            last.opens_match = false;
        }
        records.push(last);
        records
    }
}

fn header(game: &Game<Position>) -> Vec<String> {
    let has_event_date = game.tags().iter().any(|(key, _)| key == EVENT_DATE);
    let tags = game.tags().iter().filter(|(key, _)| !states_rules(key)).map(|(key, value)| {
        let key = if key == "Date" && !has_event_date { EVENT_DATE } else { key };
        format!("[{} \"{value}\"]", key.replace('_', " "))
    });
    tags.chain(tags_of(game.start().rules)).collect()
}

impl From<&Game<Position>> for Record {
    /// The names, tags, moves and result of one game. A player without a name is called `X` or `O`.
    /// Clocks and declined resignations are not kept.
    fn from(game: &Game<Position>) -> Self {
        let start = *game.start();
        let name = |side: Side| match &*game.names()[side.player().index()] {
            "" => side.to_string(),
            name => name.into(),
        };
        Self {
            header: header(game).into(),
            opens_match: start.score == [0; 2] && start.rules.match_length().is_some(),
            number: None,
            names: Side::ALL.map(name),
            comments: Vec::new(),
            start,
            entries: game.moves().map(|(_, mv)| Entry::Move(mv)).collect(),
            position: *game.position(),
            outcome: game.outcome(),
            is_aborted: game.is_aborted(),
            stated_points: None,
            warnings: Vec::new(),
        }
    }
}
