//! Bounds on the future: for each man, the squares on which it might ever stand.
//!
//! Each set starts as the man's own square and grows until none changes. A man that can neither move nor
//! be taken is a wall, and the squares that it attacks are shut to the other king. Every doubt enlarges a
//! set, so what lies outside them cannot happen.

use arrayvec::ArrayVec;

use crate::board::{Board, back_rank};
use crate::tables::{FILE_A, knight_attacks, sideways};
use crate::{Bitboard, Role, Side, Square};

#[derive(Clone, Copy)]
pub(super) struct Man {
    pub(super) role: Role,
    pub(super) start: Square,
    /// For a pawn, only while it is one.
    pub(super) squares: u64,
    /// Where a pawn might stand after its promotion.
    pub(super) promoted: u64,
    can_be_taken: bool,
}

impl Man {
    pub(super) const fn all_squares(&self) -> u64 {
        self.squares | self.promoted
    }

    pub(super) const fn is_fixed(&self) -> bool {
        self.squares == self.start.bit()
    }

    const fn is_wall(&self) -> bool {
        self.is_fixed() && !self.can_be_taken
    }

    /// Whether it is a pawn that stays one, and stays on its file.
    const fn holds_its_file(&self) -> bool {
        let file = FILE_A << (self.start.index() % 8);
        matches!(self.role, Role::Pawn) && !self.can_be_taken && self.squares & !file == 0
    }
}

pub(super) struct Reach {
    /// By side. The king is first.
    pub(super) men: [ArrayVec<Man, 16>; 2],
    pub(super) walls: u64,
}

pub(super) const fn ahead(set: u64, side: Side) -> u64 {
    match side {
        Side::White => set << 8,
        Side::Black => set >> 8,
    }
}

/// The squares one step from `set`. A slider gets anywhere by such steps.
pub(super) const fn steps(role: Role, side: Side, set: u64) -> u64 {
    let upright = (set << 8) | (set >> 8);
    match role {
        Role::Pawn => sideways(ahead(set, side)),
        Role::Knight => knight_attacks(set),
        Role::Bishop => sideways(upright),
        Role::Rook => sideways(set) | upright,
        Role::Queen | Role::King => sideways(set | upright) | upright,
    }
}

#[inline(always)]
fn flood(mut set: u64, open: u64, step: impl Fn(u64) -> u64) -> u64 {
    loop {
        let further = set | (step(set) & open);
        if further == set {
            return set;
        }
        set = further;
    }
}

const fn promoted_steps(set: u64) -> u64 {
    steps(Role::Queen, Side::White, set) | knight_attacks(set)
}

/// Whether a pawn of `side` might promote even if only the empty squares were open. The bounds would
/// find that too, at many times the cost, and it is so in nearly every position of a real game.
fn plainly_promotes(board: &Board, side: Side) -> bool {
    let men = &board.men;
    let enemy = side.opponent();
    let empty = !men.occupied();
    let pawns = men.pawns() & board.men_of(side);
    let behind_pawns = flood(ahead(pawns, enemy), !0, |set| ahead(set, enemy));
    let foremost = pawns & !behind_pawns;
    let mut prey = board.men_of(enemy) & !men.kings();
    for (role, pieces) in [
        (Role::Knight, men.knights()),
        (Role::Rook, men.straight()),
        (Role::Bishop, men.diagonal()),
    ] {
        prey |= flood(pieces & board.men_of(enemy), empty, |set| steps(role, enemy, set));
        let advance = |set| (ahead(set, side) & empty) | (steps(Role::Pawn, side, set) & prey);
        if flood(foremost, !0, advance) & back_rank(enemy) != 0 {
            return true;
        }
    }
    false
}

impl Reach {
    /// The bounds, unless they are of no use because a pawn of `winner` might promote. The board has no
    /// right to castle or to take en passant.
    pub(super) fn of(board: &Board, winner: Side) -> Option<Self> {
        if plainly_promotes(board, winner) {
            return None;
        }
        let men = Side::ALL.map(|side| {
            let own = board.men_of(side);
            let king = own & board.men.kings();
            let squares = Bitboard(king).into_iter().chain(Bitboard(own ^ king));
            let man = |start: Square| Man {
                role: board.men.role_at(start).unwrap_or(Role::Pawn),
                start,
                squares: start.bit(),
                promoted: 0,
                can_be_taken: false,
            };
            squares.map(man).collect()
        });
        let mut reach = Self { men, walls: board.men.occupied() };
        loop {
            let has_grown = reach.grow(winner) | reach.grow(winner.opponent());
            if reach.men[winner as usize].iter().any(|man| man.promoted != 0) {
                return None;
            }
            if !has_grown {
                return Some(reach);
            }
        }
    }

    /// Lets each man of `side` go as far as the others now allow. Returns whether anything changed.
    fn grow(&mut self, side: Side) -> bool {
        let enemy = side.opponent();
        let mut shut_to_king = 0;
        let mut prey = 0;
        for man in &self.men[enemy as usize] {
            if man.is_wall() {
                shut_to_king |= steps(man.role, enemy, man.squares);
            }
            if man.role != Role::King {
                prey |= man.all_squares();
            }
        }
        let mut has_grown = false;
        let mut strikes = 0;
        for at in 0..self.men[side as usize].len() {
            let before = self.men[side as usize][at];
            // A man is not in its own way.
            let open = !self.walls | before.start.bit();
            let mut man = before;
            match man.role {
                Role::Pawn => {
                    let open_ahead = open & !self.barrier(&man, side);
                    man.squares = flood(man.squares, !0, |set| {
                        (ahead(set, side) & open_ahead) | (steps(Role::Pawn, side, set) & prey)
                    });
                    man.promoted = flood(man.squares & back_rank(enemy), open, promoted_steps);
                    strikes |= steps(Role::Pawn, side, man.squares) | promoted_steps(man.promoted);
                }
                Role::King => {
                    let step = |set| steps(Role::King, side, set) & !shut_to_king;
                    man.squares = flood(man.squares, open, step);
                    strikes |= step(man.squares);
                }
                role => {
                    man.squares = flood(man.squares, open, |set| steps(role, side, set));
                    strikes |= steps(role, side, man.squares);
                }
            }
            has_grown |= (man.squares, man.promoted) != (before.squares, before.promoted);
            if !man.is_fixed() {
                self.walls &= !man.start.bit();
            }
            self.men[side as usize][at] = man;
        }
        for man in &mut self.men[enemy as usize][1..] {
            if !man.can_be_taken && man.all_squares() & strikes != 0 {
                man.can_be_taken = true;
                self.walls &= !man.start.bit();
                has_grown = true;
            }
        }
        has_grown
    }

    /// The squares on which a pawn that has never left its file cannot step, since it cannot pass
    /// another that holds that file.
    fn barrier(&self, pawn: &Man, side: Side) -> u64 {
        let file = FILE_A << (pawn.start.index() % 8);
        if pawn.squares & !file != 0 {
            return 0;
        }
        let in_front = flood(ahead(pawn.start.bit(), side), !0, |set| ahead(set, side));
        let is_ahead = |man: &&Man| man.start.bit() & in_front != 0 && man.holds_its_file();
        let mut barrier = 0;
        for enemy in self.men[side.opponent() as usize].iter().filter(is_ahead) {
            barrier |= enemy.start.bit();
        }
        for own in self.men[side as usize].iter().filter(is_ahead).filter(|man| man.promoted == 0) {
            let furthest = own.squares & !ahead(own.squares, side.opponent());
            barrier |= furthest;
        }
        barrier
    }
}
