//! A best-first search for a mate, in which both sides help. It takes up each position once.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashTable;
use rules_core::support::mix;

use super::agenda::Agenda;
use super::pattern::{is_ruled_out, may_tighten_bounds};
use super::{CanMate, guide};
use crate::board::Board;
use crate::tables::NOWHERE;
use crate::{Move, MoveList, Side, generate};

struct Node {
    board: Board,
    /// The node before, and the move from there. The root has none.
    origin: Option<(u32, Move)>,
    /// Whether to try the bounds here.
    is_fresh: bool,
    is_open: bool,
}

struct Search {
    winner: Side,
    nodes: Vec<Node>,
    /// Each node's number, with the hash of its board.
    seen: HashTable<(u32, u32)>,
    agenda: Agenda,
}

fn is_same(a: &Board, b: &Board) -> bool {
    (a.men, a.us, a.castling, a.passed, a.side) == (b.men, b.us, b.castling, b.passed, b.side)
}

fn hash(board: &Board) -> u32 {
    let [low, middle, high] = board.men.0;
    mix(mix(low ^ mix(middle)) ^ mix(high ^ mix(board.us))) as u32
}

/// The table looks at both ends of its hashes.
fn spread(hash: u32) -> u64 {
    (u64::from(hash) << 32) | u64::from(hash)
}

fn is_mate_by(board: &Board, winner: Side) -> bool {
    board.side != winner && board.checkers() != 0 && generate::count(board) == 0
}

pub(super) fn run(root: &Board, winner: Side, budget: u32) -> CanMate {
    if is_mate_by(root, winner) {
        return CanMate::Yes(Vec::new());
    }
    if !root.has_mating_material(winner) || is_ruled_out(root, winner) {
        return CanMate::No;
    }
    let nodes = vec![Node { board: *root, origin: None, is_fresh: false, is_open: true }];
    let mut search = Search { winner, nodes, seen: HashTable::new(), agenda: Agenda::new() };
    let mut next = Some(0);
    while let Some(node) = next {
        if let Some(mate) = search.expand(node) {
            return CanMate::Yes(search.line(node, mate));
        }
        next = search.agenda.pop(|node| search.nodes[node as usize].is_open);
        // Expanding a node adds fewer than this, and their numbers must fit.
        let room = budget.min(u32::MAX - crate::moves::CAPACITY as u32);
        if next.is_some() && search.nodes.len() >= room as usize {
            return CanMate::Unknown;
        }
    }
    CanMate::No
}

impl Search {
    /// Adds the positions that follow a node, unless a move mates.
    fn expand(&mut self, at: u32) -> Option<Move> {
        let node = &mut self.nodes[at as usize];
        node.is_open = false;
        let board = node.board;
        if node.is_fresh && is_ruled_out(&board, self.winner) {
            return None;
        }
        // The bounds say more when it is the loser's turn.
        let is_always_fresh = at == 0 || board.checkers() != 0;
        let mut moves = MoveList::default();
        generate::list(&board, &mut moves);
        for &mv in &moves {
            let mut next = board.play(mv);
            if usize::from(next.passed) != NOWHERE && next.en_passant_sources() == 0 {
                next = next.without_en_passant();
            }
            let is_fresh = is_always_fresh || may_tighten_bounds(&board, mv);
            if is_fresh && !next.has_mating_material(self.winner) {
                continue;
            }
            let hash = hash(&next);
            let is_known = |&(node, other): &(u32, u32)| {
                other == hash && is_same(&self.nodes[node as usize].board, &next)
            };
            if self.seen.find(spread(hash), is_known).is_some() {
                continue;
            }
            if is_mate_by(&next, self.winner) {
                return Some(mv);
            }
            let node = self.nodes.len() as u32;
            self.nodes.push(Node { board: next, origin: Some((at, mv)), is_fresh, is_open: true });
            self.seen.insert_unique(spread(hash), (node, hash), |&(_, hash)| spread(hash));
            self.agenda.push(node, &next, mv, guide::distance(&next, self.winner));
        }
        None
    }

    fn line(&self, mut node: u32, last: Move) -> Vec<Move> {
        let mut line = vec![last];
        while let Some((before, mv)) = self.nodes[node as usize].origin {
            line.push(mv);
            node = before;
        }
        line.reverse();
        line
    }
}
