//! Endings of checkers and draughts, in tables of two bytes a position.
//!
//! Only a king's step can be undone, so play can go round in circles only while the men stand still.
//! The positions with the same men and the same number of kings make a *block*, which is solved as
//! one small graph. Any other move leads to a block that cannot lead back, and that one is solved first.
//! So a question costs only the blocks that it can reach. Turkish men also step sideways, so there
//! a block is all the positions of one material.

#[cfg(feature = "checkers")]
mod checkers;
#[cfg(feature = "draughts")]
mod draughts;
mod numbering;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;

use rules_core::GameState;

use super::graph::Graph;
use super::stored::{Bytes, LoadTablesError};
use super::worth::Worth;
use super::{Endings, Unsolved};
use numbering::{Army, Block, MATERIALS, MOST_PIECES, Material, Shape, subsets};

/// The tables for `P`, if it is one of the games that have them.
pub(super) fn of_game<P: GameState>() -> Option<Box<dyn Endings<P>>> {
    fn on<B: Board, P: GameState>() -> Option<Box<dyn Endings<P>>> {
        let shelf: Box<dyn Endings<B::Position>> = Box::new(Shelf::<B>(Vec::new()));
        (&mut Some(shelf) as &mut dyn Any).downcast_mut::<Option<_>>()?.take()
    }
    let endings = None;
    #[cfg(feature = "checkers")]
    let endings = endings.or(on::<checkers::Checkers, P>());
    #[cfg(feature = "draughts")]
    let endings = endings.or(on::<draughts::Draughts, P>());
    endings
}

/// Turns the positions of one set of rules into armies, and back.
trait Board: Sized + Send + Sync + 'static {
    type Position: GameState;

    /// A number for the rules of `position`. It is stored.
    fn rules_number(position: &Self::Position) -> u32;
    fn with_rules(number: u32) -> Option<Self>;
    fn shape(&self) -> Shape;
    /// The armies of the side to move and of the other side.
    fn armies(&self, position: &Self::Position) -> [Army; 2];
    /// A position with these armies and with its counts of moves at 0, if there is one.
    fn position(&mut self, armies: &[Army; 2]) -> Option<Self::Position>;
}

/// The tables of each set of rules that has been asked about.
struct Shelf<B>(Vec<Tables<B>>);

struct Tables<B> {
    rules: u32,
    board: B,
    shape: Shape,
    /// The [codes](Worth::code) of each material, or nothing until one of its blocks is solved.
    by_material: Vec<Vec<u16>>,
}

impl<B: Board> Shelf<B> {
    /// The tables for these rules, which become the last on the shelf.
    fn open(&mut self, rules: u32) -> Option<&mut Tables<B>> {
        let tables = match self.0.iter().position(|tables| tables.rules == rules) {
            Some(index) => self.0.remove(index),
            None => {
                let board = B::with_rules(rules)?;
                Tables { rules, shape: board.shape(), board, by_material: vec![vec![]; MATERIALS] }
            }
        };
        self.0.push(tables);
        self.0.last_mut()
    }

    fn open_for(&mut self, position: &B::Position) -> Result<&mut Tables<B>, Unsolved> {
        let tables = self.open(B::rules_number(position)).ok_or(Unsolved::TooLarge)?;
        let fits = count_pieces(&tables.board.armies(position)) <= MOST_PIECES;
        if fits { Ok(tables) } else { Err(Unsolved::TooLarge) }
    }

    /// The tables for `position`, with room to fill them. Those of other rules go if they are in the way.
    fn make_room(
        &mut self,
        position: &B::Position,
        memory: u64,
    ) -> Result<&mut Tables<B>, Unsolved> {
        let tables = self.open_for(position)?;
        let needed = tables.shape.memory(count_pieces(&tables.board.armies(position)));
        let spare =
            needed.and_then(|needed| memory.checked_sub(needed)).ok_or(Unsolved::TooLarge)?;
        while self.0.iter().rev().skip(1).map(Tables::bytes).sum::<u64>() > spare {
            self.0.remove(0);
        }
        self.open_for(position)
    }
}

fn count_pieces(armies: &[Army; 2]) -> usize {
    armies.iter().map(|army| (army.men | army.kings).count_ones() as usize).sum()
}

impl<B: Board> Endings<B::Position> for Shelf<B> {
    fn worth(&mut self, position: &B::Position, memory: u64) -> Result<Worth, Unsolved> {
        let tables = self.open_for(position)?;
        let armies = tables.board.armies(position);
        let (block, offset) = tables.shape.place(&armies);
        match tables.get(block, offset) {
            Some(worth) => Ok(worth),
            None => Ok(self.make_room(position, memory)?.worth(&armies, block, offset)),
        }
    }

    fn solve_all(&mut self, position: &B::Position, memory: u64) -> Result<(), Unsolved> {
        let tables = self.make_room(position, memory)?;
        let Shape { man_squares, .. } = tables.shape;
        for Material([us, them]) in Material::up_to(count_pieces(&tables.board.armies(position))) {
            let first = |men, kings: usize| Army { men, kings: (1 << kings) - 1, run: 0 };
            for ours in subsets(us.men, man_squares) {
                for theirs in subsets(them.men, man_squares) {
                    let armies = [first(ours, us.kings), first(theirs, them.kings)];
                    let (block, offset) = tables.shape.place(&armies);
                    tables.worth(&armies, block, offset);
                }
            }
        }
        Ok(())
    }

    fn write(&self, out: &mut Vec<u8>) {
        for tables in &self.0 {
            for (codes, material) in tables.by_material.iter().zip(0_u32..) {
                if !codes.is_empty() {
                    out.extend(tables.rules.to_le_bytes());
                    out.extend(material.to_le_bytes());
                    out.extend(codes.iter().flat_map(|code| code.to_le_bytes()));
                }
            }
        }
    }

    fn read(&mut self, bytes: &mut Bytes<'_>) -> Result<(), LoadTablesError> {
        while !bytes.is_empty() {
            let tables = self.open(bytes.number()?).ok_or(LoadTablesError::Damaged)?;
            let number = bytes.number()? as usize;
            let material = Material::up_to(MOST_PIECES).find(|it| it.number() == number);
            let size = tables.shape.table_size(material.ok_or(LoadTablesError::Damaged)?);
            let (codes, _) = bytes.take(2 * size)?.as_chunks();
            tables.by_material[number] = codes.iter().copied().map(u16::from_le_bytes).collect();
        }
        Ok(())
    }
}

impl<B: Board> Tables<B> {
    fn bytes(&self) -> u64 {
        self.by_material.iter().map(|codes| 2 * codes.len() as u64).sum()
    }

    #[inline]
    fn get(&self, block: Block, offset: usize) -> Option<Worth> {
        let index = usize::try_from(block.start + offset as u64).ok()?;
        Worth::from_code((*self.by_material[block.material.number()].get(index)?).into())
    }

    /// The worth of `armies`, whose place is given.
    #[inline]
    fn worth(&mut self, armies: &[Army; 2], block: Block, offset: usize) -> Worth {
        self.get(block, offset).unwrap_or_else(|| {
            self.solve_block(armies, block);
            self.get(block, offset).expect("a solved block has a worth at every place")
        })
    }

    /// Solves the block of these armies together with its twin, in which the other side is to move.
    fn solve_block(&mut self, &[us, them]: &[Army; 2], block: Block) {
        let Material([our_force, their_force]) = block.material;
        let ours = self.shape.armies(our_force, us.men);
        let theirs = self.shape.armies(their_force, them.men);
        let size = ours.len() * theirs.len();
        let (twin, _) = self.shape.place(&[them, us]);
        let blocks = if twin == block { &[block][..] } else { &[block, twin] };

        let mut graph = Graph::default();
        graph.grow_to(blocks.len() * size);
        let mut moves = Default::default();
        let mut node = 0;
        for (movers, others) in [(&ours, &theirs), (&theirs, &ours)].into_iter().take(blocks.len())
        {
            for &mover in movers {
                for &other in others {
                    match self.board.position(&[mover, other]) {
                        Some(position) => {
                            self.link(&mut graph, node, &position, blocks, &mut moves)
                        }
                        None => graph.add_known(node, Worth::DRAW),
                    }
                    node += 1;
                }
            }
        }
        for (&block, worths) in blocks.iter().zip(graph.solve().chunks(size)) {
            self.store(block, worths);
        }
    }

    /// Adds the moves of `position` to the graph of `blocks`.
    fn link(
        &mut self,
        graph: &mut Graph,
        node: usize,
        position: &B::Position,
        blocks: &[Block],
        moves: &mut <B::Position as GameState>::Moves,
    ) {
        if let Some(outcome) = position.outcome() {
            return graph.add_known(node, Worth::of(&outcome, position.turn().player()));
        }
        // The counts are at 0, so this is a draw by material: one piece each in Turkish draughts.
        if position.automatic_draw(1).is_some() {
            return graph.add_known(node, Worth::DRAW);
        }
        position.generate(moves);
        for &mv in moves.iter() {
            let armies = self.board.armies(&position.play_unchecked(mv));
            let (block, offset) = self.shape.place(&armies);
            match blocks.iter().position(|&own| own == block) {
                Some(half) => {
                    let size = self.shape.block_size(block.material) as usize;
                    graph.add_move(node, half * size + offset, true);
                }
                None => graph.add_known(node, self.worth(&armies, block, offset).before(true)),
            }
        }
    }

    fn store(&mut self, block: Block, worths: &[Worth]) {
        let codes = &mut self.by_material[block.material.number()];
        if codes.is_empty() {
            *codes = vec![0; self.shape.table_size(block.material) as usize];
        }
        for (code, worth) in codes[block.start as usize..].iter_mut().zip(worths) {
            *code = worth.code().try_into().expect("no ending of five pieces lasts 32,000 plies");
        }
    }
}
