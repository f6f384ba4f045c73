//! A mailbox move generator that makes and undoes moves, with a switch for each classic fault.
//!
//! It shares no code with the library. Squares count from a1, and pieces are their FEN letters.

mod faults;
mod generate;
mod play;

use std::collections::HashMap;

pub(crate) use self::faults::{BUGS, Bug};

const EMPTY: u8 = b'.';

/// The rooks' corners, in the order of `KQkq`.
const CORNERS: [usize; 4] = [7, 0, 63, 56];

#[derive(Clone, Copy)]
struct Move {
    from: usize,
    to: usize,
    promotion: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    board: [u8; 64],
    is_white: bool,
    rights: [bool; 4],
    en_passant: Option<usize>,
}

pub(crate) struct Toy {
    state: State,
    bug: Option<Bug>,
    counts: HashMap<(State, u32), u64>,
}

fn square_name(square: usize) -> String {
    format!("{}{}", char::from(b'a' + square as u8 % 8), square / 8 + 1)
}

fn read_square(name: &[u8]) -> usize {
    usize::from(name[0] - b'a') + 8 * usize::from(name[1] - b'1')
}

impl Toy {
    /// Each move after `line`, with the count under it.
    pub(crate) fn divide(
        bug: Option<Bug>,
        fen: &str,
        line: &[String],
        depth: u32,
    ) -> Vec<(String, u64)> {
        let mut toy = Self::new(bug, fen);
        for text in line.iter().map(String::as_bytes) {
            let promotion = text.get(4).copied();
            toy.make(Move { from: read_square(text), to: read_square(&text[2..]), promotion });
        }
        let name = |mv: Move| {
            let letter = String::from_iter(mv.promotion.map(char::from));
            square_name(mv.from) + &square_name(mv.to) + &letter
        };
        let moves = toy.legal_moves().into_iter();
        moves.map(|mv| (name(mv), toy.count_after(mv, depth - 1))).collect()
    }

    fn new(bug: Option<Bug>, fen: &str) -> Self {
        let fields: Vec<&str> = fen.split(' ').collect();
        let mut board = Vec::new();
        for letter in fields[0].rsplit('/').flat_map(str::bytes) {
            match letter {
                b'1'..=b'8' => board.extend(vec![EMPTY; usize::from(letter - b'0')]),
                _ => board.push(letter),
            }
        }
        let has_square = fields[3] != "-" && bug != Some(Bug::FenLosesEnPassant);
        let state = State {
            board: board.try_into().unwrap(),
            is_white: fields[1] == "w",
            rights: ['K', 'Q', 'k', 'q'].map(|right| fields[2].contains(right)),
            en_passant: has_square.then(|| read_square(fields[3].as_bytes())),
        };
        Self { state, bug, counts: HashMap::new() }
    }

    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    fn count_after(&mut self, mv: Move, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let undo = self.make(mv);
        let count = self.hashed_count(depth);
        self.unmake(mv, &undo);
        count
    }

    fn hashed_count(&mut self, depth: u32) -> u64 {
        let mut key = self.state;
        match self.bug {
            Some(Bug::HashIgnoresEnPassant) => key.en_passant = None,
            Some(Bug::HashIgnoresRights) => key.rights = [false; 4],
            _ => return self.count(depth),
        }
        if let Some(&count) = self.counts.get(&(key, depth)) {
            return count;
        }
        let count = self.count(depth);
        self.counts.insert((key, depth), count);
        count
    }

    fn count(&mut self, depth: u32) -> u64 {
        self.legal_moves().into_iter().map(|mv| self.count_after(mv, depth - 1)).sum()
    }
}
