//! A table's time: what is charged, what is forgiven as lag, and what happens at a deadline.
//!
//! Lag is forgiven within a quota that each move partly refills, as on Lichess. The forgiven time is
//! charged to nobody.

use core::time::Duration;

use super::Table;
use crate::referee::Fact;
use crate::{Player, Request};

/// Which limit the table is waiting out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Limit {
    Seeds,
    Flag,
    Patience,
}

impl Table {
    /// When the table next acts by itself, on the host's clock: a flag falls, or a limit of the
    /// [rules](crate::TableRules) is reached. Call [`tick`](Self::tick) then, which has an example.
    pub fn deadline(&self) -> Option<Duration> {
        let (left, _) = self.next_limit()?;
        self.charged.checked_add(left)?.checked_add(self.grace())
    }

    /// Does what is due if the [deadline](Self::deadline) has come. Otherwise nothing changes.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use rules_core::{DiceKey, Game, Settings, Table};
    ///
    /// let settings = Settings::default().with_time_control("sudden-death 60".parse()?);
    /// let game = Game::with_settings(chess_rules::Position::default(), settings);
    /// let now = Duration::from_secs(1_000);
    /// let mut table = Table::new(Box::new(game), DiceKey::derive(&[7; 32], "table 1"), now);
    ///
    /// // White never comes.
    /// let deadline = table.deadline().unwrap();
    /// assert_eq!(deadline, Duration::from_secs(1_060));
    /// table.tick(deadline);
    /// assert!(table.game().is_aborted());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tick(&mut self, now: Duration) {
        self.enforce_limit(now.saturating_sub(self.grace()), now);
    }

    /// The time from `charged` to the first limit.
    fn next_limit(&self) -> Option<(Duration, Limit)> {
        if self.game.is_over() || self.game.is_paused() {
            return None;
        }
        if self.awaits_seeds {
            return Some((self.rules.seed_wait.saturating_sub(self.waited), Limit::Seeds));
        }
        let flag = self.game.time_until_flag().map(|left| (left, Limit::Flag));
        let patience = self.patience().map(|it| (it.saturating_sub(self.waited), Limit::Patience));
        flag.into_iter().chain(patience).min_by_key(|&(left, _)| left)
    }

    fn awaits_first_move(&self) -> bool {
        self.rules.first_move_limit.is_some() && !self.game.has_arrived(self.mover())
    }

    fn limit_per_turn(&self) -> Option<Duration> {
        self.game.clock()?.control().limit_per_turn()
    }

    /// How long the present move may take, whatever the clocks show.
    fn patience(&self) -> Option<Duration> {
        if self.awaits_first_move() {
            return self.rules.first_move_limit.max(self.limit_per_turn());
        }
        self.rules.idle_limit
    }

    /// Acts on the limit that had been reached at `judged_at`, if one had.
    pub(super) fn enforce_limit(&mut self, judged_at: Duration, now: Duration) {
        let Some((left, limit)) = self.next_limit() else { return };
        if self.charged.checked_add(left).is_none_or(|due| judged_at < due) {
            return;
        }
        let mover = self.mover();
        let strikes = self.game.seats()[mover.index()].strikes.saturating_add(1);
        // A clock for the whole game has nothing left for another turn.
        let is_one_turn = limit == Limit::Patience || self.limit_per_turn().is_some();
        if limit == Limit::Patience {
            self.charge(self.charged + left);
        }
        if limit == Limit::Seeds {
            self.awaits_seeds = false;
        } else if self.awaits_first_move() {
            self.abort();
        } else if is_one_turn && self.game.player_count() > 2 && strikes < self.rules.strikes {
            self.game.establish(Fact::Strikes(mover, strikes));
            self.absent = Some(mover);
        } else if limit == Limit::Flag {
            self.charge(now);
        } else {
            let ruling = self.game.abandon(mover);
            debug_assert!(ruling.is_ok(), "the mover is in a game that is running");
        }
        self.begin_wait(now);
        self.play_on(now);
    }

    pub(super) fn is_clock_running(&self) -> bool {
        self.game.is_clock_running() && !self.awaits_seeds
    }

    /// A game without clocks is not told the time, which keeps its journal to the moves.
    pub(super) fn uncharged(&self, until: Duration) -> Duration {
        if self.game.clock().is_none() || self.awaits_seeds {
            return Duration::ZERO;
        }
        until.saturating_sub(self.charged)
    }

    pub(super) fn charge(&mut self, until: Duration) {
        self.game.elapse(self.uncharged(until));
        self.count_as_charged(until);
    }

    pub(super) fn count_as_charged(&mut self, until: Duration) {
        if !self.game.is_paused() {
            self.waited = self.waited.saturating_add(until.saturating_sub(self.charged));
        }
        self.charged = self.charged.max(until);
    }

    /// Charges the time up to `now`, but drops no flag while a move may be on its way.
    pub(super) fn catch_up(&mut self, now: Duration) {
        let is_late = self.game.time_until_flag().is_some_and(|left| self.uncharged(now) >= left);
        self.charge(if is_late { now.saturating_sub(self.grace()) } else { now });
    }

    pub(super) fn begin_wait(&mut self, now: Duration) {
        self.charged = self.charged.max(now);
        self.waited = Duration::ZERO;
    }

    fn lag_used(&self, player: Player) -> Option<Duration> {
        self.game.seats()[player.index()].lag_used
    }

    /// How long a move may be on its way. Only a player who has reported lag is waited for.
    pub(super) fn grace(&self) -> Duration {
        match self.lag_used(self.mover()) {
            Some(used) if self.is_clock_running() => self.rules.lag_quota.saturating_sub(used),
            _ => Duration::ZERO,
        }
    }

    /// The part of a move's lag that its player is not charged for.
    pub(super) fn forgiven<M>(&self, request: &Request<M>, now: Duration) -> Duration {
        if !self.is_clock_running() {
            return Duration::ZERO;
        }
        let used = self.lag_used(self.mover()).unwrap_or_default();
        let quota = self.rules.lag_quota.saturating_sub(used);
        Duration::from_millis(request.lag_ms).min(quota).min(self.uncharged(now))
    }

    /// What the mover will have used of the quota after a move that is forgiven this much.
    pub(super) fn lag_used_after(&self, forgiven: Duration) -> Duration {
        let used = self.lag_used(self.mover()).unwrap_or_default();
        used.saturating_add(forgiven).saturating_sub(self.rules.lag_regained())
    }

    pub(super) fn record_lag(&mut self, player: Player, used: Duration) {
        if self.lag_used(player) != Some(used) {
            self.game.establish(Fact::LagUsed(player, used));
        }
    }
}
