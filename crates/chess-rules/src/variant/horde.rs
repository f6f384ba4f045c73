//! Whether what is left of the horde can mate, with Black's help.
//!
//! A few white men cannot cover every square around the king, so black men must fill the others,
//! and none of those may be able to take the checker or step between. Each small army has one or
//! two such mates. A mate is written as a list with, for each square to fill, the men that would
//! do. Its comment is an example with the king on a1.

use super::material::{COLORS, on_one_color};
use crate::board::Board;
use crate::{Role, Side};

/// Black's men by role, each set with the pawns, which can become anything.
struct Helpers {
    pawns: u64,
    knights: u64,
    bishops: u64,
    rooks: u64,
    queens: u64,
}

impl Helpers {
    fn new(board: &Board) -> Self {
        let black = board.men_of(Side::Black);
        let pawns = black & board.men.pawns();
        let of = |role| pawns | (black & board.men.of(role));
        Self {
            pawns,
            knights: of(Role::Knight),
            bishops: of(Role::Bishop),
            rooks: of(Role::Rook),
            queens: of(Role::Queen),
        }
    }

    fn bishops_on(&self, color: u64) -> u64 {
        self.pawns | (self.bishops & color)
    }

    fn all_but_bishops(&self) -> u64 {
        self.knights | self.rooks | self.queens
    }

    /// Qc1 against Ra2, or Qc3 against Ba2 and Bb1.
    fn suit_a_queen(&self) -> bool {
        let has_two_on = |color| can_fill(&[self.bishops_on(color); 2]);
        self.rooks != 0 || COLORS.into_iter().any(has_two_on)
    }

    /// Nc2 against men on b2, b1 and a2.
    fn suit_a_knight(&self) -> bool {
        COLORS.into_iter().any(|corner| {
            can_fill(&[
                self.knights | self.bishops_on(corner),
                self.knights | self.rooks,
                self.all_but_bishops() | self.bishops_on(!corner),
            ])
        })
    }
}

/// Whether each square can have a man of its own, by Hall's marriage theorem: any `n` squares must
/// have `n` candidates between them.
fn can_fill(squares: &[u64]) -> bool {
    (1..1_u32 << squares.len()).all(|subset| {
        let chosen = squares.iter().enumerate().filter(|(index, _)| (subset >> index) & 1 == 1);
        let candidates = chosen.fold(0, |all, (_, men)| all | men);
        candidates.count_ones() >= subset.count_ones()
    })
}

pub(super) fn can_mate(board: &Board) -> bool {
    let horde = board.men_of(Side::White);
    let bishops = horde & board.men.of(Role::Bishop);
    let is_one_color_of_bishops = horde == bishops && on_one_color(bishops);
    if horde.count_ones() > 2 && !is_one_color_of_bishops {
        return true;
    }

    let black = Helpers::new(board);
    let other_color = if bishops & COLORS[0] == 0 { COLORS[0] } else { COLORS[1] };
    let opposite_bishops = black.bishops_on(other_color);
    let roles = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    match roles.map(|role| (horde & board.men.of(role)).count_ones()) {
        [0, 0, 0, 0, 0] => false,
        [1, 0, 0, 0, 0] => black.suit_a_queen() || black.suit_a_knight(),
        [0, 1, 0, 0, 0] => black.suit_a_knight(),
        // Bc3 against Ba2 and Bb1.
        [0, 0, 1, 0, 0] => can_fill(&[opposite_bishops; 2]),
        // Rc1 against Ra2 and Nb2.
        [0, 0, 0, 1, 0] => can_fill(&[black.rooks, black.knights]),
        [0, 0, 0, 0, 1] => black.suit_a_queen(),
        // Bb2 and Bc1 against men on a2 and b1.
        _ if is_one_color_of_bishops => can_fill(&[black.knights | opposite_bishops; 2]),
        // Bc3 and Bc2 against Ba2; or, with the king on b1, Ba3 and Bd3 against Na2 and Ra1.
        [0, 0, 2, 0, 0] => {
            black.bishops != 0 || can_fill(&[black.knights, black.rooks | black.queens])
        }
        // Bc3 and Nc1 against Bb1; or Bc3 and Nc2, a double check, against men on a2 and b1.
        [0, 1, 1, 0, 0] => opposite_bishops != 0 || can_fill(&[black.all_but_bishops(); 2]),
        // Nc2 and Nc3 against a man on b2.
        [0, 2, 0, 0, 0] => black.knights | black.bishops != 0,
        // Rc1 and Bc3, a double check, against a man on a2.
        [0, 0, 1, 1, 0] => black.all_but_bishops() | opposite_bishops != 0,
        _ => true,
    }
}
