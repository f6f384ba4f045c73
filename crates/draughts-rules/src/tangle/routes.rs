//! The first route of each capture, from one depth-first search that visits no state twice.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::graph::Jump;
use super::states::{Cursor, States};
use crate::board::Found;
use crate::geometry::Bit;

/// The squares on which a capture lands.
pub(super) type Routes = BTreeMap<Found<u128>, Vec<Bit>>;

struct Search<'a> {
    jumps: &'a [Vec<Jump>],
    /// The states that lead to a capture and are still to be visited.
    states: States,
    landings: Vec<Bit>,
    routes: &'a mut Routes,
    /// How many routes there are once this piece's are all found.
    wanted: usize,
}

/// Adds the routes of `captures`, which are all the legal ones of the piece that has `reached` states.
pub(super) fn add(reached: States, captures: &[Found<u128>], routes: &mut Routes) {
    let states = reached.leading_to(captures.iter().copied());
    let jumps = &states.graph.jumps.clone();
    let wanted = routes.len() + captures.len();
    Search { jumps, states, landings: Vec::new(), routes, wanted }.visit(Cursor::START);
}

impl Search<'_> {
    fn visit(&mut self, cursor: Cursor) {
        let mut is_over = true;
        for &jump in self.jumps[cursor.stop].iter().filter(|jump| jump.is_open(cursor.taken)) {
            if self.routes.len() == self.wanted {
                return;
            }
            is_over = false;
            if let Some(next) = self.states.remove_next(cursor, jump) {
                self.landings.push(self.states.graph.stops[next.stop].at);
                self.visit(next);
                self.landings.pop();
            }
        }
        if is_over {
            let graph = &self.states.graph;
            let to = graph.stops[cursor.stop].at;
            let found = Found { from: graph.start(), to, victims: graph.squares(cursor.taken) };
            self.routes.entry(found).or_insert_with(|| self.landings.clone());
        }
    }
}
