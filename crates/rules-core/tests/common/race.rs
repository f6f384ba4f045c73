//! A toy game with dice, places and leavers, which can be broken on purpose.
//!
//! A player rolls 1 (one time in four) or 2, and then advances that far or stays. Reaching 4
//! finishes, and the others play on.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};

use rules_core::prelude::*;

pub(crate) const STAY: u8 = 0;

/// The method that misbehaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bug {
    Turn,
    KeepsOldMoves,
    Duplicate,
    Count,
    AcceptsAll,
    RefusesAll,
    NoOutcome,
    ZeroWeight,
    RandomMove,
    Key,
    PositionText,
    MoveText,
    LeaverWins,
    LeavesTwice,
    TextAfterLeaving,
    MovesAfterWin,
    ReadsIllegalMoves,
    ReadingPanics,
    WritingPanics,
    CheckPanics,
    PlaysUnchecked,
    ShuffledMoves,
    HasMoves,
    Perft,
    WeightedMove,
    PlayoutMove,
    PassAmongMoves,
    OpeningMove,
    CannotWin,
    RepeatsAnything,
    GainsPlayer,
    CapitalName,
    UnknownVariant,
}

/// `BUG` is one more than a [`Bug`]'s number, or 0 for a valid game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Race<const BUG: u8 = 0> {
    mover: u8,
    die: u8,
    /// Each player's square and place, which is 0 while playing.
    runners: Vec<(u8, u8)>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("not in this race")]
pub(crate) struct Refused;

impl<const BUG: u8> Race<BUG> {
    pub(crate) fn new(players: u8) -> Self {
        Self { mover: 0, die: 0, runners: vec![(0, 0); players.into()] }
    }

    const fn has(bug: Bug) -> bool {
        BUG == bug as u8 + 1
    }

    fn free_places(&self) -> Vec<u8> {
        (1..=self.player_count()).filter(|&n| self.runners.iter().all(|r| r.1 != n)).collect()
    }

    fn right_moves(&self) -> Vec<u8> {
        if self.free_places().len() < 2 && !Self::has(Bug::MovesAfterWin) {
            return vec![];
        }
        match self.die {
            0 => vec![1, 2],
            die => vec![STAY, die],
        }
    }

    fn end_turn(mut self) -> Self {
        self.die = 0;
        loop {
            self.mover = (self.mover + 1) % self.player_count();
            if self.runners[usize::from(self.mover)].1 == 0 {
                return self;
            }
        }
    }
}

impl<const BUG: u8> GameState for Race<BUG> {
    type Move = u8;
    type Moves = Vec<u8>;
    type Illegal = Refused;
    type Ending = &'static str;

    fn player_count(&self) -> u8 {
        self.runners.len() as u8
    }

    fn turn(&self) -> Turn {
        let player = Player::new(self.mover + u8::from(Self::has(Bug::Turn)));
        if self.die == 0 { Turn::Roll(player) } else { Turn::Move(player) }
    }

    fn generate(&self, out: &mut Vec<u8>) {
        out.retain(|_| Self::has(Bug::KeepsOldMoves));
        out.extend(self.right_moves().repeat(1 + usize::from(Self::has(Bug::Duplicate))));
        if Self::has(Bug::ShuffledMoves) {
            static CALLS: AtomicU64 = AtomicU64::new(0);
            if CALLS.fetch_add(1, Ordering::Relaxed).is_multiple_of(2) {
                out.reverse();
            }
        }
    }

    fn check(&self, mv: u8) -> Result<(), Refused> {
        let legal = self.right_moves().contains(&mv) || Self::has(Bug::AcceptsAll);
        assert!(legal || !Self::has(Bug::CheckPanics));
        if legal && !Self::has(Bug::RefusesAll) { Ok(()) } else { Err(Refused) }
    }

    fn play_unchecked(&self, mv: u8) -> Self {
        let mut next = self.clone();
        if Self::has(Bug::GainsPlayer) {
            next.runners.push((0, 0));
        }
        if self.die == 0 {
            return Self { die: mv, ..next };
        }
        if self.free_places().len() < 2 {
            return next;
        }
        let best = self.free_places()[0];
        let (square, place) = &mut next.runners[usize::from(self.mover)];
        *square += mv;
        *place = if *square >= 4 { best } else { 0 };
        next.end_turn()
    }

    fn outcome(&self) -> Option<Outcome<&'static str>> {
        let [last] = self.free_places()[..] else { return None };
        let ranks: Vec<u8> =
            self.runners.iter().map(|r| if r.1 == 0 { last } else { r.1 }).collect();
        Outcome::from_ranks(&ranks, "all placed").ok().filter(|_| !Self::has(Bug::NoOutcome))
    }

    fn count_moves(&self) -> usize {
        self.legal_moves().len() + usize::from(Self::has(Bug::Count))
    }

    fn has_moves(&self) -> bool {
        self.count_moves() > 0 && !Self::has(Bug::HasMoves)
    }

    fn play(&self, mv: u8) -> Result<Self, Refused> {
        if !Self::has(Bug::PlaysUnchecked) {
            self.check(mv)?;
        }
        Ok(self.play_unchecked(mv))
    }

    fn perft(&self, depth: u32) -> u64 {
        let Some(rest) = depth.checked_sub(1) else { return u64::from(!Self::has(Bug::Perft)) };
        self.legal_moves().into_iter().map(|mv| self.play_unchecked(mv).perft(rest)).sum()
    }

    fn playout_move(&self) -> Option<u8> {
        Self::has(Bug::PlayoutMove).then_some(3)
    }

    fn is_pass(&self, mv: u8) -> bool {
        mv == STAY && Self::has(Bug::PassAmongMoves)
    }

    fn is_opening_roll(&self) -> bool {
        Self::has(Bug::OpeningMove)
    }

    fn can_win(&self, _: Player) -> bool {
        !Self::has(Bug::CannotWin)
    }

    fn repeats(&self, earlier: &Self) -> bool {
        self == earlier || Self::has(Bug::RepeatsAnything)
    }

    fn weight(&self, roll: u8) -> u32 {
        if self.die > 0 && Self::has(Bug::WeightedMove) {
            return 2;
        }
        if self.die == 0 && roll == 2 { 3 } else { u32::from(!Self::has(Bug::ZeroWeight)) }
    }

    fn random_move<R: Random + ?Sized>(&self, random: &mut R, scratch: &mut Vec<u8>) -> Option<u8> {
        if Self::has(Bug::RandomMove) {
            return self.right_moves().pop();
        }
        Plain(Race { mover: self.mover, die: self.die, runners: self.runners.clone() })
            .random_move(random, scratch)
    }

    fn key(&self) -> u64 {
        static CALLS: AtomicU64 = AtomicU64::new(0);
        let drift = if Self::has(Bug::Key) { CALLS.fetch_add(1, Ordering::Relaxed) } else { 0 };
        // A poor key on purpose: repetition must not rest on keys being distinct.
        u64::from(self.mover) + drift
    }

    fn claimable_draw(&self, occurrences: u32) -> Option<&'static str> {
        (occurrences >= 3).then_some("repetition")
    }

    fn resignation_points(&self, _: Player, level: u8) -> Option<u32> {
        (1..=2).contains(&level).then_some(level.into())
    }

    fn place(&self, player: Player) -> Option<u8> {
        self.runners.get(player.index()).map(|r| r.1).filter(|&place| place > 0)
    }

    fn after_leaving(&self, player: Player) -> Option<Self> {
        if self.place(player).is_some() && !Self::has(Bug::LeavesTwice) {
            return None;
        }
        let free = self.free_places();
        let place = if Self::has(Bug::LeaverWins) { free.first() } else { free.last() };
        let mut next = self.clone();
        next.runners[player.index()].1 = *place?;
        Some(if player.index() == usize::from(self.mover) { next.end_turn() } else { next })
    }
}

/// The race with only the required methods and its weights, so that the provided ones run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plain(pub(crate) Race);

impl GameState for Plain {
    type Move = u8;
    type Moves = Vec<u8>;
    type Illegal = Refused;
    type Ending = &'static str;

    fn player_count(&self) -> u8 {
        self.0.player_count()
    }

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn generate(&self, out: &mut Vec<u8>) {
        self.0.generate(out);
    }

    fn check(&self, mv: u8) -> Result<(), Refused> {
        self.0.check(mv)
    }

    fn play_unchecked(&self, mv: u8) -> Self {
        Self(self.0.play_unchecked(mv))
    }

    fn outcome(&self) -> Option<Outcome<&'static str>> {
        self.0.outcome()
    }

    fn weight(&self, roll: u8) -> u32 {
        self.0.weight(roll)
    }
}

impl<const BUG: u8> fmt::Display for Race<BUG> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.mover, if Self::has(Bug::PositionText) { 0 } else { self.die })?;
        self.runners.iter().try_for_each(|(square, place)| write!(f, "{square}{place}"))
    }
}

impl<const BUG: u8> FromStr for Race<BUG> {
    type Err = Refused;

    fn from_str(text: &str) -> Result<Self, Refused> {
        let digits: Option<Vec<u8>> = text.chars().map(|c| Some(c.to_digit(6)? as u8)).collect();
        let Some([mover, die, rest @ ..]) = digits.as_deref() else { return Err(Refused) };
        let runners: Vec<_> =
            rest.as_chunks().0.iter().map(|&[square, place]| (square, place)).collect();
        let fits = usize::from(*mover) < runners.len();
        fits.then_some(Self { mover: *mover, die: *die, runners }).ok_or(Refused)
    }
}

impl<const BUG: u8> Notation for Race<BUG> {
    const NAME: &'static str = if Self::has(Bug::CapitalName) { "Race" } else { "race" };
    const VARIANTS: &'static [&'static str] =
        if Self::has(Bug::UnknownVariant) { &["sprint"] } else { &[] };

    type ParseMoveError = Refused;

    fn parse_move(&self, text: &str) -> Result<u8, Refused> {
        assert!(!text.is_empty() || !Self::has(Bug::ReadingPanics));
        let is_allowed = |&mv: &u8| self.check(mv).is_ok() || Self::has(Bug::ReadsIllegalMoves);
        text.parse().ok().filter(is_allowed).ok_or(Refused)
    }

    fn move_text(&self, mv: u8) -> String {
        assert!(!Self::has(Bug::WritingPanics) || self.check(mv).is_ok());
        let has_leaver = self.runners.iter().any(|&(square, place)| square < 4 && place > 0);
        if Self::has(Bug::TextAfterLeaving) && has_leaver {
            return "nonsense".into();
        }
        if Self::has(Bug::MoveText) { "1".into() } else { mv.to_string() }
    }
}
