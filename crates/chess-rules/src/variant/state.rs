//! The variants as a [`GameState`]. Standard chess is handed to its own position type.

use rules_core::support::{Format2, mix};
use rules_core::{GameState, Outcome, Player, Playout, Random, Turn};

use super::board::Extras;
use super::{Ending, Move, MoveList, Position, Variant, format_2};
use crate::generate::variants as generate;
use crate::state::SEVENTY_FIVE_MOVES;
use crate::{ChessPosition, IllegalMove, Side};

impl Extras {
    /// What the variant adds to the key of the board. Stored keys depend on it, so it never changes.
    fn key(&self) -> u64 {
        let [white_checks, black_checks] = self.checks.map(u64::from);
        let mut key = mix(self.variant as u64 | (white_checks << 8) | (black_checks << 16));
        if self.variant == Variant::Crazyhouse {
            for word in [self.pockets[0].0, self.pockets[1].0, self.promoted] {
                key = mix(key ^ word);
            }
        }
        key
    }
}

impl Position {
    /// The result if there is no legal move.
    fn outcome_without_moves(&self) -> Outcome<Ending> {
        let side = self.side_to_move();
        if let Some(outcome) = self.board().decision() {
            outcome
        } else if self.rules() == Variant::Antichess {
            Outcome::win(side.player(), Ending::Stalemate)
        } else if self.is_check() {
            Outcome::win(side.opponent().player(), Ending::Checkmate)
        } else {
            Outcome::draw(Ending::Stalemate)
        }
    }

    /// The result in a variant other than standard chess, by a given rule on material.
    #[inline]
    pub(super) fn outcome_by(
        &self,
        has_material: impl Fn(&Self, Side) -> bool,
    ) -> Option<Outcome<Ending>> {
        if !self.has_moves() {
            return Some(self.outcome_without_moves());
        }
        self.draw_by_rule(has_material).map(Outcome::draw)
    }

    /// The draw that ends the game though there may be legal moves.
    fn draw_by_rule(&self, has_material: impl Fn(&Self, Side) -> bool) -> Option<Ending> {
        if !Side::ALL.into_iter().any(|side| has_material(self, side)) {
            Some(Ending::InsufficientMaterial)
        } else if self.halfmove_clock() >= SEVENTY_FIVE_MOVES && self.limits_quiet_moves() {
            Some(Ending::SeventyFiveMoves)
        } else {
            None
        }
    }

    fn limits_quiet_moves(&self) -> bool {
        self.rules() != Variant::Crazyhouse
    }
}

impl GameState for Position {
    type Move = Move;
    type Moves = MoveList;
    type Illegal = IllegalMove;
    type Ending = Ending;

    const FORMAT_2: Format2<Self> = format_2::RULINGS;

    #[inline]
    fn player_count(&self) -> u8 {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        self.base.turn()
    }

    #[inline]
    fn generate(&self, out: &mut MoveList) {
        match self.as_standard() {
            Some(standard) => generate::list_standard(&standard.board, out),
            None => generate::list(&self.board(), out),
        }
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if let (Some(standard), Some(mv)) = (self.as_standard(), mv.to_standard()) {
            return standard.check(mv);
        }
        let ruling = self.board().check(mv);
        ruling.map_err(|rule| if self.has_moves() { rule } else { IllegalMove::GameOver })
    }

    #[inline(always)]
    fn play_unchecked(&self, mv: Move) -> Self {
        match self.as_standard() {
            Some(standard) => standard.play_unchecked(mv.0).into(),
            None => self.advance(mv),
        }
    }

    /// The variant's own ending comes first, then checkmate and stalemate. Insufficient material and
    /// the 75-move rule give an outcome but leave the legal moves.
    #[inline]
    fn outcome(&self) -> Option<Outcome<Ending>> {
        if let Some(standard) = self.as_standard() {
            return Some(standard.outcome()?.map_reason(Ending::from));
        }
        self.outcome_by(Self::has_winning_material)
    }

    #[inline]
    fn count_moves(&self) -> usize {
        match self.as_standard() {
            Some(standard) => standard.count_moves(),
            None => generate::count(&self.board()) as usize,
        }
    }

    #[inline]
    fn has_moves(&self) -> bool {
        match self.as_standard() {
            Some(standard) => standard.has_moves(),
            None => self.count_moves() > 0,
        }
    }

    /// The key of the standard position in standard chess. Elsewhere the variant, the pockets, the
    /// promoted pieces and the checks are mixed into it.
    #[inline]
    fn key(&self) -> u64 {
        match self.as_standard() {
            Some(standard) => standard.key(),
            None => self.base.key() ^ self.extras.key(),
        }
    }

    fn perft(&self, depth: u32) -> u64 {
        generate::perft(&self.board(), depth)
    }

    /// Generates one move list per ply.
    fn playout<R: Random + ?Sized>(&self, random: &mut R, max_plies: u64) -> Playout<Self> {
        if let Some(standard) = self.as_standard() {
            let played = standard.playout(random, max_plies);
            return Playout::new(played.position.into(), played.plies);
        }
        let mut position = *self;
        let mut plies = 0;
        let mut moves = MoveList::default();
        while plies < max_plies
            && position.draw_by_rule(Self::has_winning_material).is_none()
            && let Some(mv) = position.random_move(random, &mut moves)
        {
            position = position.advance(mv);
            plies += 1;
        }
        Playout::new(position, plies)
    }

    /// Pockets, promoted pieces and checks given must be the same too.
    #[inline]
    fn repeats(&self, earlier: &Self) -> bool {
        self.base.repeats(&earlier.base) && self.extras == earlier.extras
    }

    fn claimable_draw(&self, occurrences: u32) -> Option<Ending> {
        let draw = self.base.claimable_draw(occurrences).map(Ending::from);
        draw.filter(|&draw| draw != Ending::FiftyMoves || self.limits_quiet_moves())
    }

    fn automatic_draw(&self, occurrences: u32) -> Option<Ending> {
        self.base.automatic_draw(occurrences).map(Ending::from)
    }

    fn forbids_early_draws(&self) -> bool {
        self.fullmove_number() <= 1
    }

    fn can_win(&self, player: Player) -> bool {
        match self.as_standard() {
            Some(standard) => standard.can_win(player),
            None => Side::from_player(player).is_some_and(|side| self.has_winning_material(side)),
        }
    }

    /// Only standard chess has a proof that looks beyond the material.
    fn is_proved_unable_to_win(&self, player: Player) -> bool {
        match self.as_standard() {
            Some(standard) => standard.is_proved_unable_to_win(player),
            None => !self.can_win(player),
        }
    }
}
