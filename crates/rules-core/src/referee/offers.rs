//! Offers of a draw, of resignation and of a takeback.
//!
//! A player makes each offer once, and then waits for another player's move. That bounds how many
//! events there can be between two moves, whatever the clients send.

use alloc::vec::Vec;

use super::rulings::Ruling;
use super::{Event, Game, GameError, Reason, ResignationOffer};
use crate::rules::player::{MAX_PLAYERS, Players};
use crate::{GameState, Player};

/// What one player has offered since another player last moved.
#[derive(Clone, Copy, Debug, Default)]
struct Made {
    draw: bool,
    takeback: bool,
    resignation_level: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Takeback {
    /// Whose move would be taken back.
    pub(super) player: Player,
    pub(super) agreed: Players,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offers {
    /// The players who want a draw.
    pub(super) draw: Players,
    pub(super) resignation: Option<ResignationOffer>,
    pub(super) takeback: Option<Takeback>,
    made: [Made; MAX_PLAYERS],
    takebacks_granted: [u8; MAX_PLAYERS],
}

impl Offers {
    /// Withdraws every standing offer. They may be made again at once, which is bounded: a player
    /// finishes or leaves only once, and takebacks are counted.
    pub(super) fn lapse(&mut self) {
        *self = Self { takebacks_granted: self.takebacks_granted, ..Self::default() };
    }

    pub(super) fn note_move(&mut self, mover: Player) {
        if !self.draw.contains(mover) {
            self.draw = Players::default();
        }
        self.resignation = None;
        self.takeback = None;
        let own = self.made[mover.index()];
        self.made = [Made::default(); MAX_PLAYERS];
        // After a new move, a takeback is of that move, and so is a new offer.
        self.made[mover.index()] = Made { takeback: false, ..own };
    }
}

impl<P: GameState> Game<P> {
    pub(super) fn offer_draw(&mut self, player: Player) -> Ruling<P> {
        if !self.position().allows_agreed_draw() {
            return Err(GameError::NoAgreedDraws);
        }
        self.expect_no_early_draw()?;
        let is_limited = self.rulings().limits_offers();
        let offers = &mut self.status.offers;
        if offers.draw.contains(player) {
            return Err(GameError::AlreadyOffered(player));
        }
        if offers.draw.is_empty() {
            if offers.made[player.index()].draw && is_limited {
                return Err(GameError::RepeatedOffer(player));
            }
            offers.made[player.index()].draw = true;
        }
        self.agree_to_draw(player);
        Ok(())
    }

    pub(super) fn answer_draw(&mut self, player: Player, accepts: bool) -> Ruling<P> {
        let agreed = self.status.offers.draw;
        if agreed.is_empty() || agreed.contains(player) {
            return Err(GameError::NoOffer);
        }
        if accepts {
            self.expect_no_early_draw()?;
            self.agree_to_draw(player);
        } else {
            self.status.offers.draw = Players::default();
        }
        Ok(())
    }

    fn expect_no_early_draw(&self) -> Ruling<P> {
        let is_by_law =
            self.start().forbids_early_draws() && self.rulings().lets_the_game_forbid_early_draws();
        let is_forbidden = is_by_law || self.settings.no_early_draws;
        if is_forbidden && !self.has_started() { Err(GameError::EarlyDraw) } else { Ok(()) }
    }

    fn agree_to_draw(&mut self, player: Player) {
        self.status.offers.draw.insert(player);
        if self.status.offers.draw.includes(self.playing()) {
            self.status.outcome = self.shared(None, Reason::Agreement);
        }
    }

    pub(super) fn offer_resignation(&mut self, player: Player, level: u8) -> Ruling<P> {
        let points = self.position().resignation_points(player, level);
        let points = points.ok_or(GameError::ResignationLevel(level))?;
        let is_limited = self.rulings().limits_offers();
        let offers = &mut self.status.offers;
        let earlier_level = &mut offers.made[player.index()].resignation_level;
        if *earlier_level >= Some(level) && is_limited {
            return Err(GameError::RepeatedOffer(player));
        }
        *earlier_level = Some(level);
        offers.resignation = Some(ResignationOffer { player, level, points });
        Ok(())
    }

    pub(super) fn answer_resignation(&mut self, player: Player, accepts: bool) -> Ruling<P> {
        let offer = self.status.offers.resignation.take().filter(|offer| offer.player != player);
        let offer = offer.ok_or(GameError::NoOffer)?;
        if accepts {
            let outcome = self.shared(Some(offer.player), Reason::Resignation);
            self.status.outcome = outcome.map(|outcome| outcome.with_points(offer.points));
        }
        Ok(())
    }

    pub(super) fn offer_takeback(&mut self, player: Player) -> Ruling<P> {
        let offers = &self.status.offers;
        if offers.takebacks_granted[player.index()] >= self.settings.takebacks {
            return Err(GameError::NoTakebacks(player));
        }
        if let Some(standing) = offers.takeback {
            return Err(GameError::AlreadyOffered(standing.player));
        }
        if offers.made[player.index()].takeback {
            return Err(GameError::RepeatedOffer(player));
        }
        self.move_to_take_back(player)?;
        self.status.offers.made[player.index()].takeback = true;
        let agreed = Players::from_iter([player]);
        self.status.offers.takeback = Some(Takeback { player, agreed });
        Ok(())
    }

    pub(super) fn answer_takeback(&mut self, player: Player, accepts: bool) -> Ruling<P> {
        let offer = self.status.offers.takeback.take();
        let mut offer =
            offer.filter(|offer| !offer.agreed.contains(player)).ok_or(GameError::NoOffer)?;
        if accepts {
            offer.agreed.insert(player);
            self.status.offers.takeback = Some(offer);
        }
        Ok(())
    }

    /// The index in the log of the player's last move that was not a forced pass.
    fn move_to_take_back(&self, player: Player) -> Result<usize, GameError<P::Illegal>> {
        // While the game is rewound, the log runs ahead of the status.
        let entries = self.log.entries().iter().take(self.status.events);
        for (index, entry) in entries.enumerate().rev() {
            let Event::Act(mover, action) = entry.event else { continue };
            let Some(&mv) = action.played() else { continue };
            let then = self.trail.get(entry.position);
            if mover != player || then.is_pass(mv) {
                continue;
            }
            let now = self.position();
            let mut players = Player::all(now.player_count());
            return match players.find(|&other| then.place(other) != now.place(other)) {
                Some(gone) => Err(GameError::WouldBringBack(gone)),
                None => Ok(index),
            };
        }
        Err(GameError::NothingToTakeBack(player))
    }

    pub(super) fn count_takeback(&mut self, player: Player) -> Ruling<P> {
        self.expect_playing(player)?;
        let granted = &mut self.status.offers.takebacks_granted[player.index()];
        if *granted >= self.settings.takebacks {
            return Err(GameError::NoTakebacks(player));
        }
        *granted += 1;
        // An offer that stood before the move was turned down by it, and does not come back.
        self.status.offers.lapse();
        Ok(())
    }

    /// Carries out a takeback that everyone has agreed to. The move and all after it leave the log,
    /// but for the time that the host added and the marks of earlier takebacks, which keep the count.
    pub(super) fn take_back_if_agreed(&mut self) -> Ruling<P> {
        let Some(Takeback { player, agreed }) = self.status.offers.takeback else { return Ok(()) };
        if !agreed.includes(self.playing()) {
            return Ok(());
        }
        let index = self.move_to_take_back(player)?;
        let removed = self.log.entries()[index..].iter().map(|entry| entry.event);
        let keeps_time = self.rulings().keeps_added_time_at_a_takeback();
        let stays = |event: &Event<P::Move>| match event {
            Event::Takeback(_) => true,
            Event::AddTime(..) => keeps_time,
            _ => false,
        };
        let mut marks: Vec<_> = removed.filter(stays).collect();
        marks.push(Event::Takeback(player));
        self.rewind(index);
        marks.into_iter().try_for_each(|mark| self.append(mark))
    }
}
