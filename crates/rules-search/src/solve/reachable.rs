//! Solving any game: list every position that play can reach, then work backward.

use alloc::string::ToString;
use alloc::vec::Vec;

use hashbrown::HashTable;
use rules_core::{GameState, Notation};

use super::Unsolved;
use super::graph::{self, Graph};
use super::stored::{Bytes, LoadTablesError};
use super::worth::Worth;

/// Positions that [repeat](GameState::repeats) each other are one, which leaves out counts of moves.
pub(super) struct Reachable<P> {
    positions: Vec<P>,
    /// The worths of the positions, which are all solved except during a search.
    worths: Vec<Worth>,
    numbers: HashTable<u32>,
}

impl<P: GameState> Reachable<P> {
    /// A position with its worth and its slots in the hash table.
    const POSITION_BYTES: u64 = size_of::<P>() as u64 + 12;

    pub(super) const fn new() -> Self {
        Self { positions: Vec::new(), worths: Vec::new(), numbers: HashTable::new() }
    }

    pub(super) fn worth(&mut self, position: &P, memory: u64) -> Result<Worth, Unsolved> {
        let number = self.number(position);
        if let Some(&worth) = self.worths.get(number) {
            return Ok(worth);
        }
        let solved = self.worths.len();
        match self.explore(memory) {
            Ok(graph) => self.worths.extend(graph.solve()),
            Err(Unsolved::TooLarge) if solved > 0 => {
                *self = Self::new();
                return self.worth(position, memory);
            }
            Err(why) => {
                *self = Self::new();
                return Err(why);
            }
        }
        Ok(self.worths[number])
    }

    /// The number of `position`, which is added if it is new.
    fn number(&mut self, position: &P) -> usize {
        let Self { positions, numbers, .. } = self;
        let is_same = |&number: &u32| position.repeats(&positions[number as usize]);
        let entry = numbers.entry(position.key(), is_same, |&it| positions[it as usize].key());
        let number = *entry.or_insert(positions.len() as u32).get() as usize;
        if number == positions.len() {
            positions.push(position.clone());
        }
        number
    }

    /// The graph of the unsolved positions and of all that they lead to, breadth first.
    fn explore(&mut self, memory: u64) -> Result<Graph, Unsolved> {
        let solved = self.worths.len();
        let mut graph = Graph::default();
        let mut moves = P::Moves::default();
        let mut node = 0;
        graph.grow_to(self.positions.len() - solved);
        while let Some(position) = self.positions.get(solved + node).cloned() {
            let mover = position.turn().player();
            if let Some(outcome) = position.outcome() {
                graph.add_known(node, Worth::of(&outcome, mover));
                node += 1;
                continue;
            }
            if position.turn().is_roll() {
                return Err(Unsolved::Dice);
            }
            position.generate(&mut moves);
            for &mv in moves.iter() {
                let after = position.play_unchecked(mv);
                let passes_turn = after.turn().player() != mover;
                let number = self.number(&after);
                graph.grow_to(self.positions.len() - solved);
                match self.worths.get(number) {
                    Some(worth) => graph.add_known(node, worth.before(passes_turn)),
                    None => graph.add_move(node, number - solved, passes_turn),
                }
            }
            if !self.fits(&graph, memory) {
                return Err(Unsolved::TooLarge);
            }
            node += 1;
        }
        Ok(graph)
    }

    fn fits(&self, graph: &Graph, memory: u64) -> bool {
        let positions = self.positions.len() as u64;
        let moves = graph.moves() as u64;
        let bytes =
            positions * (Self::POSITION_BYTES + graph::NODE_BYTES) + moves * graph::MOVE_BYTES;
        // A vector may have room for twice its length.
        2 * bytes <= memory && positions.max(moves) < graph::CAPACITY
    }
}

impl<P: Notation> Reachable<P> {
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        for (position, worth) in self.positions.iter().zip(&self.worths) {
            let text = position.to_string();
            out.extend(worth.code().to_le_bytes());
            out.extend((text.len() as u32).to_le_bytes());
            out.extend(text.as_bytes());
        }
    }

    pub(super) fn read(&mut self, bytes: &mut Bytes<'_>) -> Result<(), LoadTablesError> {
        while !bytes.is_empty() {
            let worth = Worth::from_code(bytes.number()?);
            let length = bytes.number()?;
            let text = str::from_utf8(bytes.take(length.into())?).ok();
            let position = text.and_then(|text| text.parse::<P>().ok());
            match worth.zip(position) {
                Some((worth, position)) if self.number(&position) == self.worths.len() => {
                    self.worths.push(worth);
                }
                _ => return Err(LoadTablesError::Damaged),
            }
        }
        Ok(())
    }
}
