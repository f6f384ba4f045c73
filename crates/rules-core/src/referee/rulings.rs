//! What each event does to a game.
//!
//! An event that fails may leave the game half changed; [`Game::append`] puts it back.

use alloc::borrow::Cow;
use core::time::Duration;

use super::{Action, Event, Game, GameError, Reason};
use crate::rules::player::{MAX_PLAYERS, Players};
use crate::{Clock, GameState, Outcome, Player};

pub(super) type Ruling<P> = Result<(), GameError<<P as GameState>::Illegal>>;

impl<P: GameState> Game<P> {
    pub(super) fn rule_on(&mut self, event: Event<P::Move>) -> Ruling<P> {
        self.expect_running()?;
        self.leave_version_1();
        match event {
            Event::Act(player, action) => self.grant(player, action)?,
            Event::Roll(roll) => self.make_roll(roll)?,
            Event::Elapse(time) => self.run_clock(time),
            Event::CallTime => self.start_grace()?,
            Event::Forfeit(player) => {
                self.expect_playing(player)?;
                self.put_out(player, Reason::Forfeit);
            }
            Event::Abandon(player) => {
                self.expect_playing(player)?;
                self.put_out(player, Reason::Abandonment);
            }
            Event::Adjudicate(verdict) => {
                if verdict.ranks().len() != usize::from(self.position().player_count()) {
                    return Err(GameError::RankCount(verdict.ranks().len()));
                }
                self.status.outcome = Some(verdict.map_reason(|()| Reason::Adjudication));
            }
            Event::ProvedDraw => self.status.outcome = self.shared(None, Reason::ProvedDraw),
            Event::Abort => self.status.aborted = true,
            Event::AddTime(player, time) => self.clock_of(player)?.add(player, time),
            Event::SetTime(player, time) => self.clock_of(player)?.set(player, time),
            Event::Takeback(player) => self.count_takeback(player)?,
            Event::Note(_) => {}
        }
        if self.rulings().flags_whenever_time_is_up() {
            self.drop_fallen_flags();
        }
        if self.is_over() {
            self.status.offers.lapse();
        }
        self.status.events += 1;
        Ok(())
    }

    pub(crate) fn expect_running(&self) -> Ruling<P> {
        if self.is_over() { Err(GameError::Over) } else { Ok(()) }
    }

    pub(super) fn expect_playing(&self, player: Player) -> Ruling<P> {
        if player.index() >= usize::from(self.position().player_count()) {
            return Err(GameError::NoSuchPlayer(player));
        }
        match self.position().place(player) {
            Some(_) => Err(GameError::NotPlaying(player)),
            None => Ok(()),
        }
    }

    fn expect_turn(&self, player: Player) -> Ruling<P> {
        let mover = self.turn().player();
        if mover == player { Ok(()) } else { Err(GameError::OutOfTurn(mover)) }
    }

    /// Whether `player` may choose a move now.
    pub(crate) fn expect_move(&self, player: Player) -> Ruling<P> {
        self.expect_running()?;
        self.expect_playing(player)?;
        self.expect_turn(player)?;
        if self.choosing_position().turn().is_roll() { Err(GameError::RollDue) } else { Ok(()) }
    }

    /// The position in which a player's move is read and played.
    pub(super) fn choosing_position(&self) -> Cow<'_, P> {
        match (self.rulings().of_game().withdrawn_choice)(self.position()) {
            Some(position) => Cow::Owned(position),
            None => Cow::Borrowed(self.position()),
        }
    }

    fn grant(&mut self, player: Player, action: Action<P::Move>) -> Ruling<P> {
        self.expect_playing(player)?;
        match action {
            Action::Move(mv) => self.make_move(player, mv),
            Action::OfferDraw => self.offer_draw(player),
            Action::AcceptDraw => self.answer_draw(player, true),
            Action::DeclineDraw => self.answer_draw(player, false),
            Action::ClaimDraw => {
                self.expect_turn(player)?;
                self.claim()
            }
            Action::ClaimDrawWith(mv) => {
                self.make_move(player, mv)?;
                if self.is_over() { Ok(()) } else { self.claim() }
            }
            Action::Resign => {
                self.put_out(player, Reason::Resignation);
                Ok(())
            }
            Action::OfferResignation(level) => self.offer_resignation(player, level),
            Action::AcceptResignation => self.answer_resignation(player, true),
            Action::DeclineResignation => self.answer_resignation(player, false),
            Action::CallTime => {
                if self.turn().player() == player {
                    return Err(GameError::CannotCallTime);
                }
                self.start_grace()
            }
            Action::OfferTakeback => self.offer_takeback(player),
            Action::AcceptTakeback => self.answer_takeback(player, true),
            Action::DeclineTakeback => self.answer_takeback(player, false),
            Action::Abort => {
                if !self.settings.aborts || self.has_started() {
                    return Err(GameError::CannotAbort);
                }
                self.status.aborted = true;
                Ok(())
            }
            Action::Premove(_) | Action::CancelPremove | Action::AutoMove(_) | Action::Seed(_) => {
                Err(GameError::NoTable)
            }
        }
    }

    fn make_move(&mut self, player: Player, mv: P::Move) -> Ruling<P> {
        self.expect_move(player)?;
        let next = self.after(&self.choosing_position(), mv)?;
        self.status.moved.insert(player);
        if !self.position().is_pass(mv) {
            self.status.chosen.insert(player);
        }
        self.status.offers.note_move(player);
        self.advance(next);
        Ok(())
    }

    fn make_roll(&mut self, roll: P::Move) -> Ruling<P> {
        if !self.turn().is_roll() {
            return Err(GameError::MoveDue);
        }
        let next = self.after(self.position(), roll)?;
        self.status.rolls += 1;
        self.advance(next);
        Ok(())
    }

    fn after(&self, position: &P, mv: P::Move) -> Result<P, GameError<P::Illegal>> {
        position.check(mv).map_err(GameError::Illegal)?;
        Ok((self.rulings().of_game().play_unchecked)(position, mv))
    }

    fn advance(&mut self, next: P) {
        let mover = self.turn().player();
        let was_playing = self.playing();
        let was_running = self.clock_runs_in_play();
        let was_nobodys_turn = self.is_nobodys_turn();
        if let Some(clock) = &mut self.status.clock {
            if was_nobodys_turn {
                clock.abandon_turn();
            } else if next.turn().player() != mover {
                clock.end_turn(mover, was_running);
            }
        }
        self.trail.push(next);
        self.status.plies += 1;
        // An offer was made for the places that were then free.
        if self.playing() != was_playing && self.rulings().lapses_offers_at_a_finish() {
            self.status.offers.lapse();
        }
        self.status.outcome = self.outcome_by_rule();
    }

    pub(super) fn outcome_by_rule(&self) -> Option<Outcome<Reason<P::Ending>>> {
        let position = self.position();
        if let Some(outcome) = (self.rulings().of_game().outcome)(position) {
            return Some(outcome.map_reason(Reason::Rules));
        }
        let mut ending = position.automatic_draw(self.occurrences());
        if ending.is_none() && self.settings.automatic_claims {
            ending = position.claimable_draw(self.occurrences());
        }
        if let Some(ending) = ending {
            return self.shared(None, Reason::Rules(ending));
        }
        if self.rules_by_proof() && !self.playing().iter().any(|it| self.can_win(it)) {
            return self.shared(None, Reason::DeadPosition);
        }
        None
    }

    fn can_win(&self, player: Player) -> bool {
        let rulings = self.rulings().of_game();
        if self.rules_by_proof() {
            !(rulings.is_proved_unable_to_win)(self.position(), player)
        } else {
            (rulings.can_win)(self.position(), player)
        }
    }

    fn claim(&mut self) -> Ruling<P> {
        let ending = self.claimable_draw().ok_or(GameError::NoClaim)?;
        self.status.outcome = self.shared(None, Reason::Rules(ending));
        Ok(())
    }

    pub(super) fn is_nobodys_turn(&self) -> bool {
        self.position().is_opening_roll() && self.rulings().stops_clocks_for_the_opening_roll()
    }

    fn clock_of(&mut self, player: Player) -> Result<&mut Clock, GameError<P::Illegal>> {
        self.expect_playing(player)?;
        self.status.clock.as_mut().ok_or(GameError::NoClock)
    }

    fn start_grace(&mut self) -> Ruling<P> {
        let mover = self.turn().player();
        let rulings = self.rulings();
        let is_running = self.clock_runs_in_play();
        let Some(clock) = &mut self.status.clock else { return Err(GameError::CannotCallTime) };
        if !is_running || !rulings.allows_call(clock, mover) {
            return Err(GameError::CannotCallTime);
        }
        if clock.call(mover) { Ok(()) } else { Err(GameError::CannotCallTime) }
    }

    /// Time beyond a flag fall is charged to nobody: the next player had no chance to move in it.
    fn run_clock(&mut self, time: Duration) {
        let mover = self.turn().player();
        let rulings = self.rulings();
        let is_running = self.clock_runs_in_play();
        let Some(clock) = &mut self.status.clock else { return };
        if !is_running {
            clock.wait(time);
            return;
        }
        let flag_falls = rulings.flags_during(time, clock, mover);
        clock.run(mover, time);
        if flag_falls {
            self.put_out(mover, Reason::Time);
        }
    }

    /// Puts out the player to move if the time is up, and so on with the next.
    pub(super) fn drop_fallen_flags(&mut self) {
        for _ in 0..MAX_PLAYERS {
            if self.time_left_in_play() != Some(Duration::ZERO) {
                return;
            }
            self.put_out(self.turn().player(), Reason::Time);
        }
    }

    fn put_out(&mut self, player: Player, reason: Reason<P::Ending>) {
        let goes_on = self.playing().len() > 2;
        let next = if goes_on { self.position().after_leaving(player) } else { None };
        let Some(next) = next else {
            self.lose(player, self.position().forfeit_points(player), reason);
            return;
        };
        let mover = self.turn().player();
        if let Some(clock) = &mut self.status.clock
            && next.turn().player() != mover
        {
            clock.abandon_turn();
        }
        self.status.offers.lapse();
        self.trail.push(next);
        self.status.outcome = self.outcome_by_rule();
    }

    /// Ends the game against `loser`. It is a draw if the one opponent left could not have won, as
    /// in the FIDE Laws for resigning (5.1.2), for time (6.9) and for a foul (7.5.5).
    pub(super) fn lose(&mut self, loser: Player, points: u32, reason: Reason<P::Ending>) {
        let playing = self.playing();
        let mut rivals = playing.iter().filter(|&rival| rival != loser);
        let needs_means = reason == Reason::Time || self.rulings().needs_the_means_for_every_win();
        if needs_means && playing.len() == 2 && !rivals.any(|rival| self.can_win(rival)) {
            self.status.outcome = self.shared(None, reason);
            return;
        }
        self.status.outcome = self.shared(Some(loser), reason).map(|outcome| {
            if outcome.winner().is_some() { outcome.with_points(points) } else { outcome }
        });
    }

    /// The players who have neither finished nor left.
    pub(super) fn playing(&self) -> Players {
        let position = self.position();
        let players = Player::all(position.player_count());
        players.filter(|&player| position.place(player).is_none()).collect()
    }

    /// The result in which `loser` takes the worst free place and the others still playing share
    /// the best. `None` only if the position reports places that no game of its size has.
    pub(super) fn shared<E>(&self, loser: Option<Player>, reason: E) -> Option<Outcome<E>> {
        let position = self.position();
        let count = position.player_count();
        let players = Player::all(count);
        let is_free = |&rank: &u8| players.clone().all(|p| position.place(p) != Some(rank));
        let best = (1..=count).find(is_free)?;
        let worst = (1..=count.max(2)).rfind(is_free)?;
        let mut ranks = [0; MAX_PLAYERS];
        for (player, rank) in players.clone().zip(&mut ranks) {
            let unplaced = if loser == Some(player) { worst } else { best };
            *rank = position.place(player).unwrap_or(unplaced);
        }
        Outcome::from_ranks(&ranks[..usize::from(count)], reason).ok()
    }
}
