use alloc::string::{String, ToString};
use alloc::vec::Vec;

use draughts_rules::{Move, MoveDraft, Position, Side, Square, Step, Variant};
use rules_core::GameState;
use rules_core::entry::{Choice, Draft, Entry};

use crate::{Encoder, Learnable};

/// In rows and columns: four along the diagonals, then four along the files and ranks.
const DIRECTIONS: [(i8, i8); 8] =
    [(-1, -1), (-1, 1), (1, -1), (1, 1), (-1, 0), (0, -1), (0, 1), (1, 0)];

const JUMPER_PLANE: usize = 4;
const JUMPED_PLANE: usize = 5;
const KING_RUN_PLANE: usize = 6;
const COUNTER_PLANES: usize = 7;
const PLANES: usize = 11;

/// Draughts on a board of side `n`: observations of 11 × n × n, and 1,800 actions in the
/// international game.
///
/// The board is turned so that the mover sits at the bottom, and row 0 is the far one. An action is a
/// step or one jump, `(square * directions + direction) * (n - 1) + distance - 1`. The squares are the
/// playable ones in reading order from 0, and the distance is in rows or columns.
///
/// The directions are forward left, forward right, back left and back right. Turkish draughts has
/// forward, left, right and back instead, and the Frisian games have all eight in that order.
///
/// | plane | holds |
/// |---|---|
/// | 0 to 3 | our men and kings, then theirs, as they stand after the jumps so far |
/// | 4 | the piece that must go on jumping |
/// | 5 | the pieces that it has jumped and that still stand in its way |
/// | 6 | on a Frisian king, its steps in a row / 3 |
/// | 7 to 10 | everywhere, the quiet, endgame, diagonal and balance plies of [`Setup`](draughts_rules::Setup) / 100 |
///
/// ```
/// use rules_learn::{Encoder, Learnable};
///
/// let international = draughts_rules::Position::default().encoder();
/// assert_eq!(international.action_count(), 50 * 4 * 9);
/// assert_eq!(international.shape(), [11, 10, 10]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DraughtsEncoder {
    variant: Variant,
    size: u8,
    /// 2 where every other square is played on, and 1 where all are.
    spacing: u8,
    directions: &'static [(i8, i8)],
}

impl Learnable for Position {
    type Encoder = DraughtsEncoder;

    fn encoder(&self) -> DraughtsEncoder {
        let variant = self.rules();
        let directions = match variant {
            Variant::Turkish => &DIRECTIONS[4..],
            Variant::Frisian | Variant::Frysk => &DIRECTIONS[..],
            _ => &DIRECTIONS[..4],
        };
        let spacing = if variant == Variant::Turkish { 1 } else { 2 };
        DraughtsEncoder { variant, size: variant.board_size(), spacing, directions }
    }
}

impl DraughtsEncoder {
    /// Takes a row and a column to the mover's view, and back.
    fn turned(&self, side: Side, (row, column): (u8, u8)) -> (u8, u8) {
        if side == Side::White {
            (row, column)
        } else {
            (self.size - 1 - row, self.size - 1 - column)
        }
    }

    fn seen_by(&self, side: Side, square: Square) -> Option<(u8, u8)> {
        Some(self.turned(side, self.variant.row_and_column(square)?))
    }

    fn square_seen_at(&self, side: Side, row: u8, column: u8) -> Option<Square> {
        if row >= self.size || column >= self.size {
            return None;
        }
        let (row, column) = self.turned(side, (row, column));
        self.variant.square_at(row, column)
    }

    fn distances(&self) -> u16 {
        u16::from(self.size - 1)
    }

    fn number(&self, side: Side, choice: Choice<Square>) -> Option<u16> {
        let Choice::Step { from, to } = choice else { return None };
        let (row, column) = self.seen_by(side, from)?;
        let (to_row, to_column) = self.seen_by(side, to)?;
        let heading = (to_row.cmp(&row) as i8, to_column.cmp(&column) as i8);
        let direction = self.directions.iter().position(|&direction| direction == heading)? as u16;
        let distance = u16::from(row.abs_diff(to_row).max(column.abs_diff(to_column)));
        let square = u16::from((row * self.size + column) / self.spacing);
        Some((square * self.directions.len() as u16 + direction) * self.distances() + distance - 1)
    }

    fn choice_of(&self, side: Side, action: u16) -> Option<Choice<Square>> {
        let distance = (action % self.distances()) as i8 + 1;
        let line = usize::from(action / self.distances());
        let (rows, columns) = self.directions[line % self.directions.len()];
        let first_cell = (line / self.directions.len()) as u8 * self.spacing;
        let row = first_cell / self.size;
        let mut column = first_cell % self.size;
        if self.square_seen_at(side, row, column).is_none() {
            column += 1;
        }
        let to_row = row.checked_add_signed(distance * rows)?;
        let to_column = column.checked_add_signed(distance * columns)?;
        let from = self.square_seen_at(side, row, column)?;
        Some(Choice::step(from, self.square_seen_at(side, to_row, to_column)?))
    }
}

impl Encoder<Position> for DraughtsEncoder {
    type Draft = MoveDraft;

    const VERSION: u32 = 1;

    fn action_count(&self) -> usize {
        let squares = usize::from(self.size * self.size / self.spacing);
        squares * self.directions.len() * usize::from(self.distances())
    }

    fn shape(&self) -> [usize; 3] {
        [PLANES, self.size.into(), self.size.into()]
    }

    fn draft(&self, position: &Position) -> MoveDraft {
        position.draft()
    }

    fn each_action(&self, draft: &MoveDraft, mut visit: impl FnMut(u16)) {
        let side = draft.position().side_to_move();
        draft.each_choice(|choice| {
            if let Some(action) = self.number(side, choice) {
                visit(action);
            }
        });
    }

    fn advance(&self, draft: &mut MoveDraft, action: u16) -> Option<Move> {
        draft.choose(self.choice_of(draft.position().side_to_move(), action)?).ok()?
    }

    fn observe(&self, draft: &MoveDraft, _: u32, out: &mut [f32]) {
        let position = draft.position();
        let us = position.side_to_move();
        let area = usize::from(self.size * self.size);
        let mut put = |plane: usize, square, value| {
            if let Some((row, column)) = self.seen_by(us, square) {
                out[plane * area + usize::from(row * self.size + column)] = value;
            }
        };
        for (square, token) in draft.pieces() {
            let first_plane = if token.player == self.variant.player(us) { 0 } else { 2 };
            match token.kind {
                "man" => put(first_plane, square, 1.0),
                "king" => put(first_plane + 1, square, 1.0),
                _ => put(JUMPED_PLANE, square, 1.0),
            }
        }
        if let Some(jumper) = draft.moving() {
            put(JUMPER_PLANE, jumper, 1.0);
        }

        for (king, steps) in Side::ALL.into_iter().filter_map(|side| position.king_run(side)) {
            put(KING_RUN_PLANE, king, f32::from(steps) / 3.0);
        }
        let counters = [
            position.quiet_plies(),
            position.endgame_plies().into(),
            position.diagonal_plies().into(),
            position.balance_plies().into(),
        ];
        for (plane, plies) in out[COUNTER_PLANES * area..].chunks_mut(area).zip(counters) {
            plane.fill(plies as f32 / 100.0);
        }
    }

    fn action_text(&self, draft: &MoveDraft, action: u16) -> String {
        let choice = self.choice_of(draft.position().side_to_move(), action);
        choice.map(|choice| choice.to_string()).unwrap_or_default()
    }

    fn suits(&self, position: &Position) -> bool {
        position.rules() == self.variant
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        let side = position.side_to_move();
        position.choices_for(mv)?.into_iter().map(|choice| self.number(side, choice)).collect()
    }

    fn legal_move_actions(&self, position: &Position) -> Vec<(Move, Vec<u16>)> {
        let side = position.side_to_move();
        let number = |step: Step| self.number(side, Choice::step(step.from, step.to));
        let with_actions = |mv| (mv, position.steps(mv).into_iter().filter_map(number).collect());
        position.legal_moves().into_iter().map(with_actions).collect()
    }

    fn ends_repetitions(&self, position: &Position) -> bool {
        // A Turkish man can go sideways and back again.
        position.quiet_plies() == 0 && self.variant != Variant::Turkish
    }
}
