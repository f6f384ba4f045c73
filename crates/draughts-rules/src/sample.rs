//! Positions for tests, rich in kings, long captures and counted endgames.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rules_core::testing::{Reference, Sample, arbitrary_position, one_in, pick};
use rules_core::{Dice, GameState, Notation, Random};

use crate::draws::ENDGAME_COUNTS;
use crate::geometry::Bit;
use crate::rules::{Goal, Lines};
use crate::set::Set;
use crate::{Move, ParseMoveError, Piece, Position, Role, Side, Square, Step, Variant};

type Rare = fn(&Position, Move) -> bool;

/// Captures that strewn pieces seldom allow. One composed position in ten is searched for one.
const RARE: [Rare; 5] = [
    |_, mv| mv.from() == mv.to(),
    |position, mv| position.crowns(mv),
    |position, mv| position.moves_like(mv).count() > 1,
    Position::passes_king_row,
    Position::is_stopped_by_victims,
];

/// How many boards that search looks at.
const TRIES: usize = 60;

/// How many positions the suite has for each kind of rare capture, if the variant allows it.
const CASES: usize = 8;

impl Position {
    /// Adds up to `count` pieces on `squares`.
    fn scatter(&mut self, side: Side, count: u32, squares: u128, random: &mut dyn Random) {
        let kings_in_four = pick(random, &[0, 1, 1, 3]);
        let has_kings = self.variant.table().goal != Goal::FirstKing;
        for _ in 0..count {
            let free: Vec<Bit> = (squares & !self.board.occupied()).members().collect();
            if free.is_empty() {
                return;
            }
            let is_king = has_kings && random.below(4) < kings_in_four;
            let piece = Piece::new(side, if is_king { Role::King } else { Role::Man });
            // A man that falls on its king row is left out.
            self.put(self.variant.name_of(pick(random, &free)), piece).ok();
        }
    }

    /// Adds a king to each side, often one on the long diagonal, and a few more pieces.
    fn add_endgame(&mut self, random: &mut dyn Random) {
        let geometry = self.variant.geometry();
        let weaker = pick(random, &Side::ALL);
        let (fewer, more) = pick(random, &[(0, 0), (0, 1), (0, 2), (0, 2), (1, 1), (2, 3)]);
        // The mirrored boards have theirs the other way, where no rule speaks of it.
        let is_on_diagonal = geometry.long_diagonal != 0 && one_in(random, 2);
        let refuge = if is_on_diagonal { geometry.long_diagonal } else { geometry.all };
        for (side, squares) in [(weaker, refuge), (weaker.opponent(), geometry.all)] {
            let free: Vec<Bit> = (squares & !self.board.occupied()).members().collect();
            // In breakthrough, the side to move can have no king.
            self.put(self.variant.name_of(pick(random, &free)), Piece::new(side, Role::King)).ok();
        }
        self.scatter(weaker, fewer, geometry.all, random);
        self.scatter(weaker.opponent(), more, geometry.all, random);
    }

    /// Gives each side that can have one a run of king steps.
    fn with_runs(self, random: &mut dyn Random) -> Option<Self> {
        let mut setup = self.to_setup();
        for (side, run) in Side::ALL.into_iter().zip(&mut setup.king_runs) {
            let has_man = !self.by_piece(Piece::new(side, Role::Man)).is_empty();
            let king = self.by_piece(Piece::new(side, Role::King)).next().filter(|_| has_man);
            *run = king.map(|king| (king, pick(random, &[1, 2, 3, 3])));
        }
        Self::from_setup(&setup).ok()
    }

    /// Sets each count that runs here to about its limit.
    fn near_draws(mut self, random: &mut dyn Random) -> Self {
        for (count, limit) in self.endgame_limits().into_iter().enumerate() {
            if let Some(moves) = limit {
                self.endgame_plies[count] = 2 * moves - random.below(3) as u8;
            }
        }
        self.quiet = pick(random, &[0, 0, 0, 0, 0, 29, 39, 49, 59, 79]);
        self
    }

    /// Half of the boards have a few pieces of the mover among prey on every other row, which makes
    /// for long and circular captures. A quarter are endgames.
    fn strewn(&self, random: &mut dyn Random) -> Option<Self> {
        let table = self.variant.table();
        let geometry = table.geometry;
        let army = u32::from(table.most_pieces);
        let mover = pick(random, &Side::ALL);
        let mut position = Self::empty(self.variant, mover);
        if one_in(random, 4) {
            position.add_endgame(random);
        } else if one_in(random, 3) {
            for side in Side::ALL {
                position.scatter(side, 1 + random.below(army), geometry.all, random);
            }
        } else {
            let rows = (random.below(2) as u8..geometry.size).step_by(2);
            let prey_squares = rows.fold(0, |squares, row| squares | geometry.rows(row, 1));
            position.scatter(mover, 1 + random.below(4), geometry.all ^ prey_squares, random);
            position.scatter(mover.opponent(), 1 + random.below(army), prey_squares, random);
        }
        if table.lines == Lines::Frisian && one_in(random, 2) {
            position = position.with_runs(random)?;
        }
        Some(if one_in(random, 2) { position.near_draws(random) } else { position })
    }

    /// An endgame near the limit of a count that is chosen first, since some counts seldom run.
    fn counted_endgame(&self, random: &mut dyn Random) -> Option<Self> {
        let count = random.below(ENDGAME_COUNTS.len() as u32) as usize;
        let found = (0..TRIES).find_map(|_| {
            let mut position = Self::empty(self.variant, pick(random, &Side::ALL));
            position.add_endgame(random);
            position.endgame_limits()[count].map(|_| position)
        });
        Some(found?.near_draws(random))
    }

    /// A position with a capture that `is_wanted`, if one of so many boards has it.
    fn with_rare(
        &self,
        is_wanted: Rare,
        tries: usize,
        random: &mut dyn Random,
    ) -> Option<(Self, Move)> {
        (0..tries).find_map(|_| {
            let position = self.strewn(random).filter(Self::can_capture)?;
            let mut first_few = position.legal_moves().into_iter().take(4);
            Some((position, first_few.find(|&mv| is_wanted(&position, mv))?))
        })
    }

    /// The legal moves with the same ends as `mv`.
    fn moves_like(&self, mv: Move) -> impl Iterator<Item = Move> {
        let moves = self.legal_moves().into_iter();
        moves.filter(move |other| (other.from(), other.to()) == (mv.from(), mv.to()))
    }

    /// Whether a man lands on its king row before the end of its capture.
    fn passes_king_row(&self, mv: Move) -> bool {
        let last_row = self.variant.geometry().size - 1;
        let king_row = if self.side_to_move() == Side::White { 0 } else { last_row };
        let is_on_row = |step: &Step| {
            self.variant.row_and_column(step.from).is_some_and(|(row, _)| row == king_row)
        };
        self.piece_at(mv.from()).is_some_and(|piece| piece.role == Role::Man)
            && mv.victims().len() > 1
            && self.steps(mv).iter().any(is_on_row)
    }

    /// Whether the piece could capture again once its victims are lifted, as in the coup turc.
    fn is_stopped_by_victims(&self, mv: Move) -> bool {
        let mut lifted = Self::empty(self.variant, self.side_to_move());
        let mover = self.piece_at(mv.from()).map(|piece| (mv.to(), piece));
        let left = self.by_side(self.side_to_move().opponent());
        let left = left.filter(|&square| !mv.victims().contains(square));
        let mut pieces = left.filter_map(|at| Some((at, self.piece_at(at)?))).chain(mover);
        pieces.all(|(square, piece)| lifted.put(square, piece).is_ok()) && lifted.can_capture()
    }

    /// A line in which a man steps to where a king was captured, and is to move again. A generator
    /// that leaves the crown behind takes it for a king.
    fn man_replaces_king(&self) -> Option<Vec<Move>> {
        let has_role = |position: &Self, square, role| {
            position.piece_at(square).is_some_and(|piece| piece.role == role)
        };
        let capture = self.legal_moves().first().copied()?;
        let square = capture.victims().find(|&square| has_role(self, square, Role::King))?;
        let captured = self.play_unchecked(capture);
        let mut steps = captured.legal_moves().into_iter();
        let step =
            steps.find(|mv| mv.to() == square && has_role(&captured, mv.from(), Role::Man))?;
        let reply = captured.play_unchecked(step).legal_moves().first().copied()?;
        Some(alloc::vec![capture, step, reply])
    }

    /// Reads a capture as the Hub protocol writes it: the start, the end, and each victim.
    fn hub_capture(&self, text: &str) -> Option<Move> {
        let read = |name: &str| self.variant.square(name.parse().ok()?);
        let squares: Vec<Square> = text.split('x').map(read).collect::<Option<_>>()?;
        let [from, to, ref victims @ ..] = squares[..] else { return None };
        self.legal_moves().into_iter().find(|mv| {
            (mv.from(), mv.to(), mv.victims().len()) == (from, to, victims.len())
                && mv.victims().all(|victim| victims.contains(&victim))
        })
    }
}

impl Sample for Position {
    const PLIES: u32 = 90;

    fn sample_start(random: &mut dyn Random) -> Self {
        Self::new(pick(random, Variant::ALL))
    }

    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
        if one_in(random, 10) {
            let (position, _) = self.with_rare(pick(random, &RARE), TRIES, random)?;
            return Some(position);
        }
        if one_in(random, 12) {
            return self.counted_endgame(random);
        }
        self.strewn(random)
    }
}

arbitrary_position!(Position);

impl Reference for Position {
    /// Each kind of rare capture, played and answered. The variants differ too much for one list,
    /// so the positions are searched for, from a fixed seed.
    fn suite(&self) -> Vec<(Self, Vec<Move>)> {
        let mut dice = Dice::new(0);
        let kinds = RARE.into_iter().cycle().take(CASES * RARE.len());
        let found = kinds.filter_map(|kind| self.with_rare(kind, 5 * TRIES, &mut dice));
        let answered = |(position, mv): (Self, Move)| {
            let reply = position.play_unchecked(mv).legal_moves().first().copied();
            (position, [mv].into_iter().chain(reply).collect())
        };
        let mut suite: Vec<_> = found.map(answered).collect();
        let boards = (0..CASES * TRIES).filter_map(|_| self.strewn(&mut dice));
        let lines = boards.filter_map(|position| Some((position, position.man_replaces_king()?)));
        suite.extend(lines.take(2 * CASES));
        suite.retain(|(position, _)| position.is_fair_test());
        suite
    }

    fn is_fair_test(&self) -> bool {
        Side::ALL.into_iter().all(|side| !self.by_side(side).is_empty())
    }

    /// FEN, and only the words that decide the moves, which are those for a Frisian king's run.
    fn plain_text(&self) -> String {
        let text = self.to_string();
        let words = text.split(' ').filter(|word| word.contains(':'));
        words.collect::<Vec<_>>().join(" ")
    }

    /// Two squares may stand for any capture with those ends.
    fn meanings(&self, text: &str) -> Vec<Move> {
        let is_short = text.split(['x', 'X', '-', ':']).count() == 2;
        match self.parse_move(text) {
            Ok(mv) if is_short && mv.is_capture() => self.moves_like(mv).collect(),
            Ok(mv) => alloc::vec![mv],
            Err(ParseMoveError::Ambiguous { captures, .. }) if is_short => captures,
            Err(_) => self.hub_capture(text).into_iter().collect(),
        }
    }

    /// Routes that take the same pieces are one move.
    fn has_twins(&self, mv: Move) -> bool {
        mv.victims().len() > 1
    }
}
