//! Checking a game's `Wins` entry: whose it is, and what the game is worth.

use rules_core::{GameState, Outcome, Reason};

use super::columns::Placed;
use super::directive::End;
use super::item::Wins;
use super::replay::Replay;
use super::{Fault, WarningKind};
use crate::matches::loses_match;
use crate::{Phase, Position, Side, Win};

/// The side that alone passes a test.
fn only_side(passes: impl Fn(Side) -> bool) -> Option<Side> {
    Side::ALL.into_iter().find(|&side| passes(side) && !passes(side.opponent()))
}

impl Replay<'_> {
    pub(super) fn wins(&mut self, entry: Placed<'_>, wins: Wins) -> Result<(), Fault> {
        let side = self.winner(entry, wins)?;
        if self.conceded == Some(side) || self.record.winner() == Some(side.opponent()) {
            return Err(Fault::Winner(side));
        }
        let stated = wins.points;
        self.infer_jacoby(stated);
        let position = self.record.position;
        // Programs differ on the points past the end of a match, so those are not compared.
        let needed = position.rules.match_length().map(|length| length - position.score(side));
        let capped = |points: u32| points.min(needed.unwrap_or(points));
        let outcome = self.record.outcome.unwrap_or_else(|| {
            let [single, gammon, backgammon] = Win::ALL.map(|win| position.conceded(win));
            let exact = [single, gammon, backgammon].into_iter().find(|&points| points == stated);
            let enough = || [single, gammon].into_iter().find(|&points| points >= capped(stated));
            let points = exact.or_else(enough).unwrap_or(backgammon);
            let reason = match self.sheet.end {
                Some(End::Lost(reason)) => reason,
                // Only a forfeit wins a match that no resignation could.
                _ if needed.is_some_and(|needed| (points + 1..=stated).contains(&needed)) => {
                    Reason::Forfeit
                }
                _ => Reason::Resignation,
            };
            Outcome::win(side.player(), reason).with_points(points)
        });
        let computed = outcome.points();
        let is_tagged_forfeit = self.sheet.end.is_some() && loses_match(outcome.reason());
        if capped(computed) != capped(stated) && !(is_tagged_forfeit && stated > computed) {
            if stated < computed || !self.may_be_overstated() {
                return Err(Fault::Points { stated, computed });
            }
            self.record.warn(entry.line, WarningKind::Overstated { stated, computed });
        }
        self.record.outcome = Some(outcome);
        self.record.stated_points = Some(stated);
        Ok(())
    }

    /// Sites pay a forfeit or a resignation more than any game is worth. For money, where there is
    /// no match to forfeit, the file must show that it is one.
    fn may_be_overstated(&self) -> bool {
        let is_match = self.record.position.rules.match_length().is_some();
        self.record.outcome.is_none() && (is_match || self.is_resigned || self.is_unplayed)
    }

    fn winner(&mut self, entry: Placed<'_>, wins: Wins) -> Result<Side, Fault> {
        // Old transcripts put the left player's result in the free cell after the last play.
        let is_beside_last_play = entry.line == self.last_turn_line
            && self.record.position.phase == Phase::BorneOff
            && self.record.winner() == Some(Side::O);
        if is_beside_last_play && entry.side == Some(Side::X) {
            self.warn_of_columns(entry.line);
            return Ok(Side::O);
        }
        let winner = entry
            .side
            .or(self.record.winner())
            .or(self.conceded.map(Side::opponent))
            .or_else(|| self.winner_by_next_score(wins))
            .or_else(|| self.winner_of_match(wins));
        winner.ok_or_else(|| Fault::NoColumn(entry.item.text.clone()))
    }

    /// The side that starts the next game with these points more.
    fn winner_by_next_score(&self, wins: Wins) -> Option<Side> {
        let next_score = self.next_score?;
        only_side(|side| {
            let mut score = self.sheet.score;
            score[side as usize] = score[side as usize].saturating_add(wins.points);
            score == next_score
        })
    }

    /// The one side for which these points win the match, if they are said to.
    fn winner_of_match(&self, wins: Wins) -> Option<Side> {
        let position = self.record.position;
        let length = position.rules.match_length()?;
        only_side(|side| wins.ends_match && wins.points >= length - position.score(side))
    }

    /// Turns the Jacoby rule on if a gammon on a centred cube is paid as a single game.
    fn infer_jacoby(&mut self, stated: u32) {
        let record = &mut self.record;
        let rules = record.start.rules.with_jacoby(true).normalized();
        let position = Position { rules, ..record.position };
        let outcome = position.outcome().map(|outcome| outcome.map_reason(Reason::Rules));
        let points = |outcome: Option<Outcome<_>>| outcome.map(|outcome| outcome.points());
        if self.sheet.may_be_jacoby
            && points(record.outcome) != Some(stated)
            && points(outcome) == Some(stated)
        {
            record.start.rules = rules;
            record.position = position;
            record.outcome = outcome;
        }
    }
}
