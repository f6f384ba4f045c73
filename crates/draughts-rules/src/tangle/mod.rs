//! Tangles: positions whose captures have too many routes to follow one by one.
//!
//! Routes multiply much faster than sets of victims, so the work here is bounded by those
//! sets: each piece's [jumps](graph) are listed once, and its [states] are filled in by whole
//! words. Real games do not come here.
//!
//! That needs a capture's legality to follow from its piece and its victims, whatever the route. In
//! Russian, pool and Italian draughts it does not, but on the diagonals of 8×8 the routes are few.

mod graph;
mod routes;
mod states;

use alloc::sync::Arc;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use core::cell::Cell;

use self::graph::Graph;
use self::routes::Routes;
pub(crate) use self::states::States;
use crate::Side;
use crate::board::{Board, Found};
use crate::geometry::Bit;
use crate::rules::RuleSet;
use crate::set::Set;

/// All that decides the captures.
#[derive(Clone, Copy)]
pub(crate) struct Pieces {
    table: &'static RuleSet,
    side: Side,
    us: u128,
    them: u128,
    kings: u128,
}

impl Pieces {
    pub(crate) fn new<S: Set>(table: &'static RuleSet, board: &Board<S>, side: Side) -> Self {
        let [us, them, kings] = [board.us, board.them, board.kings].map(S::widened);
        Self { table, side, us, them, kings }
    }

    /// The states of the piece on `from` that lead to one of its `captures`.
    pub(crate) fn leading_to(
        self,
        from: Bit,
        captures: impl IntoIterator<Item = Found<u128>>,
    ) -> States {
        self.reached(from).leading_to(captures)
    }

    /// The states of the piece on `from` that lead to a landing on `to`.
    pub(crate) fn leading_to_square(self, from: Bit, to: Bit) -> States {
        self.reached(from).leading_to_square(to)
    }

    fn reached(self, from: Bit) -> States {
        States::reached(Graph::new(self, from))
    }
}

/// The legal captures of a tangle, each with its first route.
pub(crate) struct Tangle(Routes);

impl Tangle {
    /// Reading a move, checking it and writing it each ask about the same position, as does each
    /// variation of a file. So a thread keeps its last tangle.
    #[cfg(feature = "std")]
    pub(crate) fn of(pieces: Pieces) -> Arc<Self> {
        type Key = (u8, Side, [u128; 3]);
        std::thread_local! {
            static LAST: Cell<Option<(Key, Arc<Tangle>)>> = const { Cell::new(None) };
        }

        let key = (pieces.table.game_type, pieces.side, [pieces.us, pieces.them, pieces.kings]);
        let tangle = match LAST.try_with(Cell::take) {
            Ok(Some((last, tangle))) if last == key => tangle,
            _ => Arc::new(Self::search(pieces)),
        };
        // A thread that is ending keeps nothing.
        LAST.try_with(|last| last.set(Some((key, Arc::clone(&tangle))))).ok();
        tangle
    }

    #[cfg(not(feature = "std"))]
    pub(crate) fn of(pieces: Pieces) -> Arc<Self> {
        Arc::new(Self::search(pieces))
    }

    fn search(pieces: Pieces) -> Self {
        let mut best_score = 0;
        let mut best = Vec::new();
        for from in pieces.us.members() {
            let reached = pieces.reached(from);
            let (score, captures) = reached.best();
            if score > best_score {
                best_score = score;
                best.clear();
            }
            if score == best_score {
                best.push((reached, captures));
            }
        }
        let mut routes = Routes::new();
        for (reached, mut captures) in best {
            captures.sort_unstable();
            captures.dedup();
            routes::add(reached, &captures, &mut routes);
        }
        Self(routes)
    }

    /// Ordered by start, end and victims.
    pub(crate) fn captures(&self) -> impl Iterator<Item = Found<u128>> {
        self.0.keys().copied()
    }

    /// The squares on which a capture lands, or none if it is not legal.
    pub(crate) fn landings(&self, capture: Found<u128>) -> &[Bit] {
        self.0.get(&capture).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use rules_core::GameState;
    use rules_core::testing::Sampler;

    use super::*;
    use crate::route::Walk;
    use crate::rules::Priority;
    use crate::{Move, Position, Variant};

    /// Positions with captures, which the plain search can also solve.
    fn samples() -> impl Iterator<Item = Position> {
        let fits =
            |it: &&Variant| !matches!(it.table().priority, Priority::Any | Priority::Italian);
        let of_variant = |&it| Sampler::new().with_start(Position::new(it)).positions(1).take(600);
        let positions = Variant::ALL.iter().filter(fits).flat_map(of_variant);
        positions.filter(|position| position.can_capture() && !position.is_tangle())
    }

    #[test]
    fn captures_and_routes_are_those_of_the_plain_search() {
        for position in samples() {
            let tangle = Tangle::search(position.tangled_pieces());
            let moves = position.legal_moves();
            assert!(tangle.captures().eq(moves.iter().map(|mv| mv.found())), "{position}");
            for mv in moves {
                assert_eq!(position.legs(mv, Some(&tangle)), position.steps(mv), "{position}");
            }
        }
    }

    fn compare_jumps(position: &Position, walk: Walk, states: &States, captures: &[Move]) {
        for next in position.jumps(walk) {
            assert_eq!(states.contains(&next), position.can_finish(next, captures), "{position}");
            if next.state.victims.len() < 3 {
                compare_jumps(position, next, states, captures);
            }
        }
    }

    #[test]
    fn states_that_lead_to_a_capture_are_those_of_the_plain_search() {
        for position in samples() {
            let captures = position.legal_moves();
            let from = captures[0].found().from;
            let own = captures.iter().map(|mv| mv.found()).filter(|found| found.from == from);
            let states = position.tangled_pieces().leading_to(from, own);
            compare_jumps(&position, position.walk_from(from), &states, &captures);
        }
    }
}
