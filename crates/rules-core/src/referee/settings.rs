//! How a game is refereed.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use crate::referee::clock::{Seconds, read_seconds};
use crate::rules::player::MAX_PLAYERS;
use crate::{Clock, Player, TableRules, TimeControl};

/// How a [`Game`](crate::Game) is refereed. The default has no clocks and no takebacks, leaves
/// claims to the players, and draws a dead position.
///
/// In serde, settings are a list of lines for what differs from the default. Each method names its
/// line, and `off` after the line of a switch turns it off.
///
/// ```
/// use std::time::Duration;
/// use rules_core::{Player, Settings};
///
/// let armageddon = Settings::default()
///     .with_time_control("sudden-death 300".parse()?)
///     .with_starting_time(Player::SECOND, Duration::from_secs(240))
///     .with_free_first_turns();
/// # #[cfg(feature = "serde")]
/// assert_eq!(
///     serde_json::to_string(&armageddon)?,
///     r#"["sudden-death 300","starting-time 1 240","free-first-turns"]"#
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settings {
    /// The players' time, if it is limited.
    pub time_control: Option<TimeControl>,
    /// Whether a draw that could be claimed ends the game at once.
    pub automatic_claims: bool,
    /// Whether a player's clock starts only after that player's first turn.
    pub free_first_turns: bool,
    /// Whether a draw can be offered only once every player has moved, whatever the rules say.
    pub no_early_draws: bool,
    /// Whether a player may abort the game until every player has moved.
    pub aborts: bool,
    /// Whether a game looks beyond the material for a player who can no longer win. It does by
    /// default.
    pub dead_positions: bool,
    /// How many takebacks each player may be granted.
    pub takebacks: u8,
    /// What a table does by itself.
    pub table: TableRules,
    starting_times: [Option<Duration>; MAX_PLAYERS],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time_control: None,
            automatic_claims: false,
            free_first_turns: false,
            no_early_draws: false,
            aborts: false,
            dead_positions: true,
            takebacks: 0,
            table: TableRules::default(),
            starting_times: [None; MAX_PLAYERS],
        }
    }
}

impl Settings {
    /// These settings with clocks. The line is the control's text, such as `increment 180 2`.
    #[must_use]
    pub const fn with_time_control(mut self, control: TimeControl) -> Self {
        self.time_control = Some(control);
        self
    }

    /// These settings with every claimable draw made automatic: `automatic-claims`.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut game =
    ///     Game::with_settings(Position::default(), Settings::default().with_automatic_claims());
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Rules(Ending::ThreefoldRepetition))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_automatic_claims(mut self) -> Self {
        self.automatic_claims = true;
        self
    }

    /// These settings with each player's first turn off the clock, so that it costs no time and
    /// earns no increment: `free-first-turns`.
    #[must_use]
    pub const fn with_free_first_turns(mut self) -> Self {
        self.free_first_turns = true;
        self
    }

    /// These settings with no agreed draw until every player has moved: `no-early-draws`. Chess has
    /// that [rule](crate::GameState::forbids_early_draws) anyway.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    /// use rules_core::GameError;
    ///
    /// let mut game =
    ///     Game::with_settings(Position::default(), Settings::default().with_no_early_draws());
    /// assert_eq!(game.act(Player::FIRST, Action::OfferDraw), Err(GameError::EarlyDraw));
    /// ```
    #[must_use]
    pub const fn with_no_early_draws(mut self) -> Self {
        self.no_early_draws = true;
        self
    }

    /// These settings with [`Action::Abort`](crate::Action::Abort) allowed: `aborts`.
    #[must_use]
    pub const fn with_aborts(mut self) -> Self {
        self.aborts = true;
        self
    }

    /// These settings with rulings by [proof](crate::GameState::is_proved_unable_to_win), as the
    /// default has them: `dead-positions`. The game is drawn once nobody can win, and a player who
    /// cannot win gets only a draw when the other resigns, forfeits or runs out of time.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start: Position = "4k3/8/8/p2p2p1/P2P4/6P1/8/4K3 w - - 0 1".parse()?;
    /// let mut game = Game::with_settings(start, Settings::default().with_dead_positions());
    /// game.play(start.parse_move("g4")?)?;
    /// assert_eq!(game.outcome(), Some(Outcome::draw(Reason::DeadPosition)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn with_dead_positions(mut self) -> Self {
        self.dead_positions = true;
        self
    }

    /// These settings with up to `count` takebacks for each player: `takebacks 3`.
    #[must_use]
    pub const fn with_takebacks(mut self, count: u8) -> Self {
        self.takebacks = count;
        self
    }

    /// These settings with time odds: the clock of `player` starts at `time`, and then follows the
    /// time control. The line is `starting-time 1 240`.
    ///
    /// # Panics
    ///
    /// If `player` is not one of the eight that a game can have.
    #[must_use]
    pub const fn with_starting_time(mut self, player: Player, time: Duration) -> Self {
        self.starting_times[player.index()] = Some(time);
        self
    }

    /// What the player's clock starts at, if that was [set](Self::with_starting_time).
    pub fn starting_time(&self, player: Player) -> Option<Duration> {
        *self.starting_times.get(player.index())?
    }

    /// The clocks at the start of a game.
    pub(super) fn clock(&self, player_count: u8) -> Option<Clock> {
        let mut clock = Clock::new(self.time_control?, player_count);
        for player in Player::all(player_count) {
            if let Some(time) = self.starting_time(player) {
                clock.set(player, time);
            }
        }
        Some(clock)
    }

    /// The switches, by the names of their lines.
    const fn switches(&mut self) -> [(&'static str, &mut bool); 5] {
        // No `..`, so that a new setting does not compile until it is saved.
        let Self {
            automatic_claims,
            free_first_turns,
            no_early_draws,
            aborts,
            dead_positions,
            time_control: _,
            takebacks: _,
            table: _,
            starting_times: _,
        } = self;
        [
            ("automatic-claims", automatic_claims),
            ("free-first-turns", free_first_turns),
            ("no-early-draws", no_early_draws),
            ("aborts", aborts),
            ("dead-positions", dead_positions),
        ]
    }

    /// A line for every setting, so that a save does not rest on any release's defaults.
    pub(super) fn lines(mut self) -> Vec<String> {
        let mut lines: Vec<String> = self.time_control.iter().map(ToString::to_string).collect();
        for (player, time) in self.starting_times.into_iter().enumerate() {
            if let Some(time) = time {
                lines.push(format!("starting-time {player} {}", Seconds(time)));
            }
        }
        for (name, is_on) in self.switches() {
            lines.push(if *is_on { name.to_string() } else { format!("{name} off") });
        }
        lines.push(format!("takebacks {}", self.takebacks));
        lines.extend(self.table.lines());
        lines
    }

    /// The error is the first line that is no setting, or gives a value for the second time.
    /// `table` has the rules for which there is no line.
    pub(super) fn from_lines(lines: &[String], table: TableRules) -> Result<Self, &str> {
        let mut settings = Self { table, ..Self::default() };
        let mut table_rules_given = Vec::new();
        for line in lines {
            let words: Vec<&str> = line.split_whitespace().collect();
            match settings.table.with_line(&words) {
                Some(_) if table_rules_given.contains(&words[0]) => return Err(line),
                Some(table) => {
                    settings.table = table;
                    table_rules_given.push(words[0]);
                }
                None => settings = settings.with_line(line).ok_or(line.as_str())?,
            }
        }
        Ok(settings)
    }

    fn with_line(mut self, line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_named = |(name, _): &(&str, _)| words == [*name] || words == [name, "off"];
        let switch = self.switches().into_iter().find(is_named);
        if let Some((_, is_on)) = switch {
            *is_on = words.len() == 1;
            return Some(self);
        }
        match words[..] {
            ["takebacks", count] if self.takebacks == 0 => {
                Some(self.with_takebacks(count.parse().ok()?))
            }
            ["starting-time", player, time] => {
                let player = Player::new(player.parse().ok()?);
                if self.starting_times.get(player.index())?.is_some() {
                    return None;
                }
                Some(self.with_starting_time(player, read_seconds(time)?))
            }
            _ => {
                if self.time_control.is_some() {
                    return None;
                }
                Some(self.with_time_control(line.parse().ok()?))
            }
        }
    }
}

#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;
    use alloc::vec::Vec;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::Settings;
    use crate::support::excerpt;
    use crate::{LoadError, TableRules};

    impl Serialize for Settings {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let defaults = Self::default().lines();
            let mut lines = self.lines();
            lines.retain(|line| !defaults.contains(line));
            lines.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Settings {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let lines = Vec::<String>::deserialize(deserializer)?;
            Self::from_lines(&lines, TableRules::default())
                .map_err(|line| de::Error::custom(LoadError::Setting(excerpt(line))))
        }
    }
}
