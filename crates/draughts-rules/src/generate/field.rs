//! What can be told of a position by operations on whole sets: its steps, and who can capture.

use super::grid::Grid;
use crate::Side;
use crate::board::{Board, Found};
use crate::rules::{Goal, Lines, Priority, RuleSet, is_backward};
use crate::set::Set;

/// What a [`Field`] needs of a variant's table, for one side. A loop over boards becomes vector code only
/// if it holds these by value.
#[derive(Clone, Copy)]
pub(super) struct Laws<S> {
    table: &'static RuleSet,
    side: Side,
    squares: S,
    pub(super) far_row: S,
    pub(super) priority: Priority,
    pub(super) kings_capture_first: bool,
    ends_with_first_king: bool,
    men_capture_backward: bool,
    men_capture_kings: bool,
    kings_fly: bool,
    crowns_in_passing: bool,
}

impl<S: Set> Laws<S> {
    #[inline(always)]
    pub(super) fn of(table: &'static RuleSet, side: Side) -> Self {
        Self {
            table,
            side,
            squares: S::narrowed(table.geometry.all),
            far_row: S::narrowed(table.geometry.crowning_rows[side as usize]),
            priority: table.priority,
            kings_capture_first: table.kings_capture_first,
            ends_with_first_king: table.goal == Goal::FirstKing,
            men_capture_backward: table.men_capture_backward,
            men_capture_kings: table.men_capture_kings,
            kings_fly: table.kings_fly,
            crowns_in_passing: table.crowns_in_passing,
        }
    }
}

/// A board as the side to move sees it.
pub(super) struct Field<'a, G: Grid> {
    pub(super) table: &'static RuleSet,
    pub(super) laws: Laws<G::Set>,
    pub(super) board: &'a Board<G::Set>,
    pub(super) side: Side,
    pub(super) empty: G::Set,
    pub(super) men: G::Set,
    pub(super) kings: G::Set,
    /// The pieces that a man may take.
    pub(super) prey_of_men: G::Set,
}

impl<'a, G: Grid> Field<'a, G> {
    #[inline(always)]
    pub(super) fn new(table: &'static RuleSet, board: &'a Board<G::Set>, side: Side) -> Self {
        Self::under(Laws::of(table, side), board)
    }

    #[inline(always)]
    pub(super) fn under(laws: Laws<G::Set>, board: &'a Board<G::Set>) -> Self {
        let is_over = laws.ends_with_first_king & !board.kings.is_empty();
        Self {
            table: laws.table,
            laws,
            board,
            side: laws.side,
            empty: laws.squares ^ board.occupied(),
            men: (board.us & !board.kings).only_if(!is_over),
            kings: (board.us & board.kings).only_if(!is_over),
            prey_of_men: board.them & !board.kings.only_if(!laws.men_capture_kings),
        }
    }

    #[inline(always)]
    pub(super) fn men_capture_backward(&self) -> bool {
        match G::LINES {
            Lines::Diagonal => self.laws.men_capture_backward,
            Lines::Frisian => true,
            Lines::Turkish => false,
        }
    }

    /// The pieces that a man may jump in a direction, if the squares behind them are `empty`.
    #[inline(always)]
    pub(super) fn exposed_to_men(&self, direction: i8, empty: G::Set) -> G::Set {
        let is_allowed = self.men_capture_backward() || !is_backward(direction, self.side);
        G::exposed(self.prey_of_men, direction, empty).only_if(is_allowed)
    }

    /// The squares from which a man could jump in a direction.
    #[inline(always)]
    pub(super) fn springboards(&self, direction: i8) -> G::Set {
        G::step(self.exposed_to_men(direction, self.empty), -direction)
    }

    /// The squares from which a man could jump.
    #[inline(always)]
    pub(super) fn all_springboards(&self) -> G::Set {
        let mut springboards = G::Set::EMPTY;
        for &direction in G::JUMPS {
            springboards = springboards | self.springboards(direction);
        }
        springboards
    }

    /// The kings that can capture.
    #[inline(always)]
    pub(super) fn capturing_kings(&self) -> G::Set {
        if self.kings.is_empty() {
            return G::Set::EMPTY;
        }
        let mut capturers = G::Set::EMPTY;
        for &direction in G::JUMPS {
            capturers = capturers | self.springboards_of_kings(direction);
        }
        capturers & self.kings
    }

    /// The squares from which a king could capture in a direction.
    #[inline(always)]
    pub(super) fn springboards_of_kings(&self, direction: i8) -> G::Set {
        let victims = G::exposed(self.board.them, direction, self.empty);
        G::step(self.slide(victims, -direction), -direction)
    }

    /// `set`, and if kings fly, all that it reaches in a direction.
    #[inline(always)]
    pub(super) fn slide(&self, set: G::Set, direction: i8) -> G::Set {
        if self.laws.kings_fly { G::flood(set, direction, self.empty) } else { set }
    }

    /// The pieces that can capture.
    #[inline(always)]
    pub(super) fn capturers(&self) -> G::Set {
        (self.men & self.all_springboards()) | self.capturing_kings()
    }

    /// Where `kings` can step in a direction.
    #[inline(always)]
    fn king_steps(&self, kings: G::Set, direction: i8) -> G::Set {
        self.slide(G::step(kings, direction) & self.empty, direction)
    }

    #[inline(always)]
    fn stepping_kings(&self) -> G::Set {
        if G::LINES == Lines::Frisian {
            self.kings & !self.board.runs[0].barred::<G::Set>()
        } else {
            self.kings
        }
    }

    /// Calls `visit` with each step: the men's by direction, and then each king's.
    #[inline(always)]
    pub(super) fn each_step(&self, mut visit: impl FnMut(Found<G::Set>)) {
        let victims = G::Set::EMPTY;
        for &direction in G::STEPS {
            if is_backward(direction, self.side) {
                continue;
            }
            for to in (G::step(self.men, direction) & self.empty).members() {
                visit(Found { from: to.wrapping_add_signed(-direction), to, victims });
            }
        }
        for from in self.stepping_kings().members() {
            let mut targets = G::Set::EMPTY;
            for &direction in G::STEPS {
                targets = targets | self.king_steps(G::Set::single(from), direction);
            }
            for to in targets.members() {
                visit(Found { from, to, victims });
            }
        }
    }

    #[inline(always)]
    pub(super) fn count_steps(&self) -> u64 {
        let mut count = 0;
        for &direction in G::STEPS {
            if !is_backward(direction, self.side) {
                count += u64::from((G::step(self.men, direction) & self.empty).len());
            }
        }
        let kings = self.stepping_kings();
        if !kings.is_empty() {
            // Kings block each other, so no square is reached twice in one direction.
            for &direction in G::STEPS {
                count += u64::from(self.king_steps(kings, direction).len());
            }
        }
        count
    }

    /// The squares on which a man is crowned in mid-capture.
    #[inline(always)]
    pub(super) fn crowning_in_passing(&self) -> G::Set {
        self.laws.far_row.only_if(G::LINES == Lines::Diagonal && self.laws.crowns_in_passing)
    }
}
