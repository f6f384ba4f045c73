//! What each event does to a game.
//!
//! An event that fails may leave the game half changed; [`Game::record`] puts it back.

use core::time::Duration;

use super::{Action, Event, Game, GameError, Reason, ResignationOffer};
use crate::player::MAX_PLAYERS;
use crate::{GameState, Outcome, Player, Turn};

type Ruling<P> = Result<(), GameError<<P as GameState>::Illegal>>;

/// The player's place in a set of players.
pub(super) const fn bit(player: Player) -> u8 {
    1 << player.index()
}

impl<P: GameState> Game<P> {
    pub(super) fn rule_on(&mut self, event: Event<P::Move>) -> Ruling<P> {
        self.expect_running()?;
        match event {
            Event::Act(player, action) => self.grant(player, action)?,
            Event::Roll(roll) if self.turn().is_roll() => self.advance(roll)?,
            Event::Roll(_) => return Err(GameError::MoveDue),
            Event::Elapse(time) => self.run_clock(time),
            Event::CallTime => self.start_grace()?,
            Event::Forfeit(player) => {
                self.expect_playing(player)?;
                self.put_out(player, Reason::Forfeit);
            }
            Event::Adjudicate(verdict) => {
                if verdict.ranks().len() != usize::from(self.position().player_count()) {
                    return Err(GameError::RankCount(verdict.ranks().len()));
                }
                self.status.outcome = Some(verdict.map_reason(|()| Reason::Adjudication));
            }
        }
        if self.is_over() {
            self.status.agreed = 0;
            self.status.resignation = None;
        }
        Ok(())
    }

    pub(crate) fn expect_running(&self) -> Ruling<P> {
        if self.is_over() { Err(GameError::Over) } else { Ok(()) }
    }

    fn expect_playing(&self, player: Player) -> Ruling<P> {
        if player.index() >= usize::from(self.position().player_count()) {
            return Err(GameError::NoSuchPlayer(player));
        }
        match self.position().place(player) {
            Some(_) => Err(GameError::NotPlaying(player)),
            None => Ok(()),
        }
    }

    fn expect_turn(&self, player: Player) -> Ruling<P> {
        match self.turn().player() {
            mover if mover == player => Ok(()),
            mover => Err(GameError::OutOfTurn(mover)),
        }
    }

    /// Whether `player` may choose a move now.
    pub(crate) fn expect_move(&self, player: Player) -> Ruling<P> {
        self.expect_running()?;
        self.expect_playing(player)?;
        self.expect_turn(player)?;
        if self.turn() == Turn::Move(player) { Ok(()) } else { Err(GameError::RollDue) }
    }

    fn grant(&mut self, player: Player, action: Action<P::Move>) -> Ruling<P> {
        self.expect_playing(player)?;
        let has_agreed = self.status.agreed & bit(player) != 0;
        match action {
            Action::Move(mv) => self.make_move(player, mv)?,
            Action::OfferDraw if !self.position().allows_agreed_draw() => {
                return Err(GameError::NoAgreedDraws);
            }
            Action::OfferDraw if has_agreed => return Err(GameError::AlreadyOffered(player)),
            Action::AcceptDraw | Action::DeclineDraw if has_agreed || self.status.agreed == 0 => {
                return Err(GameError::NoOffer);
            }
            Action::OfferDraw | Action::AcceptDraw => {
                self.status.agreed |= bit(player);
                if self.playing().all(|other| self.status.agreed & bit(other) != 0) {
                    self.status.outcome = self.shared(None, Reason::Agreement);
                }
            }
            Action::DeclineDraw => self.status.agreed = 0,
            Action::ClaimDraw => {
                self.expect_turn(player)?;
                self.claim()?;
            }
            Action::ClaimDrawWith(mv) => {
                self.make_move(player, mv)?;
                if !self.is_over() {
                    self.claim()?;
                }
            }
            Action::Resign => self.put_out(player, Reason::Resignation),
            Action::OfferResignation(level) => {
                let points = self.position().resignation_points(player, level);
                let points = points.ok_or(GameError::ResignationLevel(level))?;
                self.status.resignation = Some(ResignationOffer { player, level, points });
            }
            Action::AcceptResignation => {
                let offer = self.take_resignation(player)?;
                let outcome = self.shared(Some(offer.player), Reason::Resignation);
                self.status.outcome = outcome.map(|outcome| outcome.with_points(offer.points));
            }
            Action::DeclineResignation => drop(self.take_resignation(player)?),
            Action::CallTime if self.turn().player() == player => {
                return Err(GameError::CannotCallTime);
            }
            Action::CallTime => self.start_grace()?,
        }
        Ok(())
    }

    fn take_resignation(&mut self, by: Player) -> Result<ResignationOffer, GameError<P::Illegal>> {
        self.status.resignation.take().filter(|offer| offer.player != by).ok_or(GameError::NoOffer)
    }

    fn make_move(&mut self, player: Player, mv: P::Move) -> Ruling<P> {
        self.expect_move(player)?;
        if self.status.agreed & bit(player) == 0 {
            self.status.agreed = 0;
        }
        self.status.resignation = None;
        self.advance(mv)
    }

    fn advance(&mut self, mv: P::Move) -> Ruling<P> {
        let mover = self.turn().player();
        let next = self.position().play(mv).map_err(GameError::Illegal)?;
        if let Some(clock) = &mut self.status.clock
            && next.turn().player() != mover
        {
            clock.end_turn(mover);
        }
        self.trail.push(next);
        self.status.outcome = self.outcome_by_rule();
        Ok(())
    }

    pub(super) fn outcome_by_rule(&self) -> Option<Outcome<Reason<P::Ending>>> {
        if let Some(outcome) = self.position().outcome() {
            return Some(outcome.map_reason(Reason::Rules));
        }
        let (position, occurrences) = (self.position(), self.occurrences());
        let ending = position.automatic_draw(occurrences).or_else(|| {
            self.settings.automatic_claims.then(|| position.claimable_draw(occurrences))?
        })?;
        self.shared(None, Reason::Rules(ending))
    }

    fn claim(&mut self) -> Ruling<P> {
        let ending = self.claimable_draw().ok_or(GameError::NoClaim)?;
        self.status.outcome = self.shared(None, Reason::Rules(ending));
        Ok(())
    }

    fn start_grace(&mut self) -> Ruling<P> {
        let mover = self.turn().player();
        let called = self.status.clock.as_mut().is_some_and(|clock| clock.call(mover));
        if called { Ok(()) } else { Err(GameError::CannotCallTime) }
    }

    /// Time beyond a flag fall is charged to nobody: the next player had no chance to move in it.
    fn run_clock(&mut self, time: Duration) {
        let mover = self.turn().player();
        let Some(clock) = &mut self.status.clock else { return };
        let flag_falls = clock.until_flag(mover).is_some_and(|left| time >= left);
        clock.run(mover, time);
        if !flag_falls {
            return;
        }
        if self.playing().count() == 2
            && !self.playing().any(|rival| rival != mover && self.position().can_win(rival))
        {
            self.status.outcome = self.shared(None, Reason::Time);
        } else {
            self.put_out(mover, Reason::Time);
        }
    }

    fn put_out(&mut self, player: Player, reason: Reason<P::Ending>) {
        let position = self.position();
        let rest = (self.playing().count() > 2).then(|| position.after_leaving(player)).flatten();
        let Some(next) = rest else {
            let points = position.forfeit_points(player);
            self.status.outcome = self.shared(Some(player), reason).map(|outcome| {
                if outcome.winner().is_some() { outcome.with_points(points) } else { outcome }
            });
            return;
        };
        let mover = self.turn().player();
        if let Some(clock) = &mut self.status.clock
            && next.turn().player() != mover
        {
            clock.abandon_turn();
        }
        self.status.agreed = 0;
        self.status.resignation = None;
        self.trail.push(next);
        self.status.outcome = self.outcome_by_rule();
    }

    fn playing(&self) -> impl Iterator<Item = Player> {
        let position = self.position();
        Player::all(position.player_count()).filter(|&player| position.place(player).is_none())
    }

    /// The result in which `loser` takes the worst free place and the others still playing share
    /// the best. `None` only if the position reports places that no game of its size has.
    fn shared<E>(&self, loser: Option<Player>, reason: E) -> Option<Outcome<E>> {
        let position = self.position();
        let count = position.player_count();
        let players = Player::all(count);
        let is_free = |&rank: &u8| players.clone().all(|p| position.place(p) != Some(rank));
        let best = (1..=count).find(is_free)?;
        let worst = (1..=count.max(2)).rfind(is_free)?;
        let mut ranks = [0; MAX_PLAYERS];
        for (player, rank) in players.clone().zip(&mut ranks) {
            *rank =
                position.place(player).unwrap_or(if loser == Some(player) { worst } else { best });
        }
        Outcome::from_ranks(&ranks[..usize::from(count)], reason).ok()
    }
}
