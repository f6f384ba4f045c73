//! The search for captures.
//!
//! A man's jumps are followed square by square. A flying king is followed from victim to victim, with
//! all the squares on which it may have landed as one set, so their number costs nothing.
//!
//! A search that grows long gives up, and the position is then a [tangle](crate::tangle).

use smallvec::SmallVec;

use super::field::Field;
use super::grid::Grid;
use crate::board::Found;
use crate::geometry::Bit;
use crate::memo::State;
use crate::rules::{Lines, Priority};
use crate::set::Set;
use crate::tangle::{Pieces, Tangle};

/// How many jumps are followed before a position counts as a tangle. Real games stay far below.
const MOST_JUMPS: u32 = 512;

pub(super) type Captures<S> = SmallVec<[Found<S>; 32]>;

struct Search<'a, G: Grid> {
    field: &'a Field<'a, G>,
    from: Bit,
    /// With the square that the piece has left.
    empty: G::Set,
    /// For each direction, the pieces that the man or short king on `from` could jump that way.
    exposed: [G::Set; 8],
    /// The squares from which a man goes on as a king.
    crowning: G::Set,
    worth_of_man: u32,
    best_score: u32,
    /// The captures with the best score so far, perhaps more than once.
    best: &'a mut Captures<G::Set>,
    jumps: u32,
}

/// Finds the legal captures of `capturers`, ordered by start, end and victims.
#[inline(always)]
pub(super) fn find<G: Grid>(field: &Field<'_, G>, capturers: G::Set, out: &mut Captures<G::Set>) {
    if search(field, capturers, out).is_none() {
        find_in_tangle(field, out);
    }
}

#[cold]
fn find_in_tangle<G: Grid>(field: &Field<'_, G>, out: &mut Captures<G::Set>) {
    out.clear();
    let tangle = Tangle::of(Pieces::new(field.table, field.board, field.side));
    for Found { from, to, victims } in tangle.captures() {
        out.push(Found { from, to, victims: G::Set::narrowed(victims) });
    }
}

/// Does as [`find`] and returns the captures' score, unless the position is a tangle.
#[inline(never)]
pub(super) fn search<G: Grid>(
    field: &Field<'_, G>,
    capturers: G::Set,
    out: &mut Captures<G::Set>,
) -> Option<u32> {
    let mut search = Search {
        field,
        from: 0,
        empty: field.empty,
        exposed: [G::Set::EMPTY; 8],
        crowning: field.crowning_in_passing(),
        worth_of_man: field.table.priority.worth(false, 0),
        best_score: 0,
        best: out,
        jumps: 0,
    };
    let kings = capturers & field.kings;
    let is_for_kings = field.table.kings_capture_first && !kings.is_empty();
    for from in if is_for_kings { kings } else { capturers }.members() {
        search.start_from(from);
    }
    if search.has_given_up() {
        return None;
    }
    let score = search.best_score;
    if out.len() > 1 {
        out.sort_unstable();
        out.dedup();
    }
    Some(score)
}

impl<G: Grid> Search<'_, G> {
    #[inline(always)]
    fn start_from(&mut self, from: Bit) {
        let field = self.field;
        let is_king = field.kings.contains(from);
        self.from = from;
        self.empty = field.empty | G::Set::single(from);
        let score = field.table.priority.first_score(is_king);
        let start = State { victims: G::Set::EMPTY, score, at: from, direction: 0 };
        if is_king && field.table.kings_fly {
            return self.fly(start, G::Set::single(from));
        }
        for (exposed, &direction) in self.exposed.iter_mut().zip(G::JUMPS) {
            *exposed = if is_king {
                G::exposed(field.board.them, direction, self.empty)
            } else {
                field.exposed_to_men(direction, self.empty)
            };
        }
        self.hop(start, self.neighboring_victims(from));
    }

    #[inline(always)]
    fn has_given_up(&self) -> bool {
        self.jumps > MOST_JUMPS
            && !matches!(self.field.table.priority, Priority::Any | Priority::Italian)
    }

    #[inline(always)]
    fn may_go_on(&mut self) -> bool {
        self.jumps += 1;
        !self.has_given_up()
    }

    #[inline(always)]
    fn neighboring_victims(&self, at: Bit) -> G::Set {
        let here = G::Set::single(at);
        let mut victims = G::Set::EMPTY;
        for (&exposed, &direction) in self.exposed.iter().zip(G::JUMPS) {
            victims = victims | (G::step(here, direction) & exposed);
        }
        victims
    }

    /// Goes on over each of `victims` with a piece that jumps only its neighbours.
    fn hop(&mut self, state: State<G::Set>, victims: G::Set) {
        for victim in victims.members() {
            let landing = 2 * victim - state.at;
            let next = self.after(state, victim, landing);
            let further = self.neighboring_victims(landing) & !next.victims;
            if self.crowning.contains(landing) {
                self.fly(next, G::Set::single(landing));
            } else if further.is_empty() {
                self.end(next, landing);
            } else if self.may_go_on() {
                self.hop(next, further);
            }
        }
    }

    /// Goes on with a flying king that stands on any of `landings`.
    fn fly(&mut self, state: State<G::Set>, landings: G::Set) {
        let is_turkish = G::LINES == Lines::Turkish;
        // Except in Turkish draughts, victims stay in the way until the move ends.
        let empty = self.empty | state.victims.only_if(is_turkish);
        let prey = self.field.board.them & !state.victims;
        let mut goes_on = false;
        let mut reachable = [G::Set::EMPTY; 8];
        for (victims, &direction) in reachable.iter_mut().zip(G::JUMPS) {
            let ahead = G::step(G::flood(landings, direction, empty), direction);
            let turns_back = direction == -state.direction;
            *victims = (ahead & G::exposed(prey, direction, empty)).only_if(!turns_back);
            goes_on |= !victims.is_empty();
        }
        if !goes_on {
            for to in landings.members() {
                self.end(state, to);
            }
            return;
        }
        for (victims, &direction) in reachable.into_iter().zip(G::JUMPS) {
            for victim in victims.members() {
                let behind = victim.wrapping_add_signed(direction);
                let next = State { direction, ..self.after(state, victim, behind) };
                if self.may_go_on() {
                    self.fly(next, G::flood(G::Set::single(behind), direction, empty));
                }
            }
        }
    }

    #[inline(always)]
    fn after(&self, state: State<G::Set>, victim: Bit, at: Bit) -> State<G::Set> {
        let worth = if self.field.board.kings.contains(victim) {
            self.worth_of_king(state.victims)
        } else {
            self.worth_of_man
        };
        let victims = state.victims | G::Set::single(victim);
        State { victims, score: state.score + worth, at, direction: 0 }
    }

    #[inline(never)]
    fn worth_of_king(&self, earlier_victims: G::Set) -> u32 {
        self.field.table.priority.worth(true, earlier_victims.len())
    }

    #[inline(always)]
    fn end(&mut self, state: State<G::Set>, to: Bit) {
        if state.score > self.best_score {
            self.best_score = state.score;
            self.best.clear();
        }
        if state.score == self.best_score {
            self.best.push(Found { from: self.from, to, victims: state.victims });
        }
    }
}
