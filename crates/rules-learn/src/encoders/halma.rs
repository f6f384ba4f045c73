use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use halma_rules::{Board, Cell, Move, MoveList, Position, Seat};
use rules_core::{GameState, Symmetric, Symmetry};

use crate::{Encoder, Learnable, Permutation};

/// No board has more rows, or more cells in a row.
const MAX_SIDE: usize = 17;
/// The axial coordinates of the star run from -8 to 8.
const STAR_RADIUS: i8 = 8;

/// Halma and Chinese checkers: one action for each cell and one more, and observations of
/// (players + 2) × n × n, where `n` is 17 for the star and otherwise the side of the board.
///
/// The board is turned so that the mover's camp lies where the first seat's does. A move is two
/// actions, the piece's cell and then the cell where it ends, so a chain of hops cannot go on for ever.
/// The cells are numbered in reading order from 0, and the last number passes.
///
/// A cell lies at its [coordinates](Board::coordinates), with 8 added on the star.
///
/// | plane | holds |
/// |---|---|
/// | one for each player, in the order of play from the mover | the pieces: 1, or 1 / (1 + place) once the player has finished |
/// | the last but one | the piece that has been picked |
/// | the last | the cells of the board: 1, or 0.5 in a player's camp, which tells unlike seats apart |
///
/// With two players there is a second symmetry, the mirror through both camps. With more, a mirror
/// would reverse the order of play.
///
/// ```
/// use halma_rules::prelude::*;
/// use rules_learn::Env;
///
/// let mut env = Env::new(Position::default(), Dice::new(1), 1_000)?;
/// env.step(env.legal_actions()[0])?;
/// assert_eq!(env.plies(), 0, "only the piece has been picked");
/// env.step(env.legal_actions()[0])?;
/// assert_eq!(env.plies(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct HalmaEncoder {
    start: Position,
    side: usize,
    tables: Arc<Tables>,
}

#[derive(Debug)]
struct Tables {
    /// By seat.
    views: Vec<View>,
    /// For each number of a cell, its index in a plane.
    inputs: Vec<usize>,
}

/// How one seat numbers the cells.
#[derive(Debug)]
struct View {
    cells: Vec<Cell>,
    /// By row and column.
    numbers: [[u8; MAX_SIDE]; MAX_SIDE],
    board_plane: Vec<f32>,
}

impl View {
    fn new(start: &Position, seat: Seat, inputs: &[usize]) -> Self {
        let rules = start.rules();
        let brings_camp_to_seat = |&turn: &Symmetry| {
            let mut images = rules.camp(Seat::FIRST).map(|cell| start.cell_image(cell, turn));
            images.all(|image| rules.camp(seat).any(|cell| cell == image))
        };
        let mut turns = (0..360).step_by(30).map(Symmetry::turn);
        let turn = turns.find(brings_camp_to_seat).unwrap_or(Symmetry::IDENTITY);
        let cells: Vec<Cell> =
            start.board().cells().map(|cell| start.cell_image(cell, turn)).collect();
        let mut numbers = [[0; MAX_SIDE]; MAX_SIDE];
        let mut board_plane = vec![0.0; usize::from(start.board().rows()).pow(2)];
        for (number, &cell) in cells.iter().enumerate() {
            board_plane[inputs[number]] = if start.seat_at(cell).is_some() { 0.5 } else { 1.0 };
            numbers[usize::from(cell.row())][usize::from(cell.column())] = number as u8;
        }
        Self { cells, numbers, board_plane }
    }

    #[inline]
    fn number(&self, cell: Cell) -> u16 {
        self.numbers[usize::from(cell.row())][usize::from(cell.column())].into()
    }
}

/// A halma position, its legal moves, and the piece that has been picked.
#[derive(Clone, Debug)]
pub struct HalmaDraft {
    position: Position,
    moves: MoveList,
    picked: Option<Cell>,
}

impl Learnable for Position {
    type Encoder = HalmaEncoder;

    fn encoder(&self) -> HalmaEncoder {
        let start = Self::new(self.rules());
        let board = start.board();
        let side = usize::from(board.rows());
        let shift = if board == Board::Star { STAR_RADIUS } else { 0 };
        let input = |(x, y): (i8, i8)| (y + shift) as usize * side + (x + shift) as usize;
        let inputs: Vec<usize> =
            board.cells().filter_map(|cell| board.coordinates(cell)).map(input).collect();
        let views = start.rules().seats().map(|seat| View::new(&start, seat, &inputs)).collect();
        HalmaEncoder { start, side, tables: Arc::new(Tables { views, inputs }) }
    }
}

impl HalmaEncoder {
    #[inline]
    fn view(&self, position: &Position) -> &View {
        &self.tables.views[position.seat_to_move().player().index()]
    }

    #[inline]
    fn pass(&self) -> u16 {
        self.tables.inputs.len() as u16
    }

    fn permutation(&self, symmetry: Symmetry) -> Option<Permutation> {
        let Tables { views, inputs: cell_inputs } = &*self.tables;
        let view = views.first()?;
        let image = |&cell| view.number(self.start.cell_image(cell, symmetry));
        let actions: Vec<u16> = view.cells.iter().map(image).chain([self.pass()]).collect();
        let mut inputs: Vec<usize> = (0..self.input_count()).collect();
        for plane_start in (0..inputs.len()).step_by(self.side * self.side) {
            for (&input, &image) in cell_inputs.iter().zip(&actions) {
                inputs[plane_start + input] = plane_start + cell_inputs[usize::from(image)];
            }
        }
        Permutation::new(symmetry, actions, inputs)
    }
}

impl Encoder<Position> for HalmaEncoder {
    type Draft = HalmaDraft;

    const VERSION: u32 = 1;

    #[inline]
    fn action_count(&self) -> usize {
        usize::from(self.pass()) + 1
    }

    #[inline]
    fn shape(&self) -> [usize; 3] {
        [self.tables.views.len() + 2, self.side, self.side]
    }

    fn draft(&self, position: &Position) -> HalmaDraft {
        HalmaDraft { position: *position, moves: position.legal_moves(), picked: None }
    }

    #[inline]
    fn redraft(&self, position: &Position, draft: &mut HalmaDraft) {
        draft.position = *position;
        draft.picked = None;
        position.generate(&mut draft.moves);
    }

    #[inline]
    fn each_action(&self, draft: &HalmaDraft, mut visit: impl FnMut(u16)) {
        let view = self.view(&draft.position);
        // Each candidate is written, and kept or not without a branch.
        let mut count = 0;
        if let Some(picked) = draft.picked {
            let mut ends = [picked; 256];
            for (from, to) in draft.moves.iter().filter_map(|mv| mv.ends()) {
                ends[count % 256] = to;
                count += usize::from(from == picked);
            }
            return ends[..count].iter().for_each(|&to| visit(view.number(to)));
        }
        let mut actions = [0; 32];
        let mut is_listed = [false; 512];
        for mv in draft.moves.iter() {
            let action = mv.from().map_or(self.pass(), |from| view.number(from));
            actions[count % 32] = action;
            count +=
                usize::from(!core::mem::replace(&mut is_listed[usize::from(action) % 512], true));
        }
        actions[..count].iter().copied().for_each(visit);
    }

    #[inline]
    fn advance(&self, draft: &mut HalmaDraft, action: u16) -> Option<Move> {
        let Some(&cell) = self.view(&draft.position).cells.get(usize::from(action)) else {
            return Some(Move::PASS);
        };
        let Some(from) = draft.picked else {
            draft.picked = Some(cell);
            return None;
        };
        Some(Move::new(from, cell))
    }

    fn observe(&self, draft: &HalmaDraft, _: u32, out: &mut [f32]) {
        let position = &draft.position;
        let view = self.view(position);
        let input = |cell| self.tables.inputs[usize::from(view.number(cell))];
        let area = self.side * self.side;
        let players = self.tables.views.len();
        let mover = position.seat_to_move().player().index();
        for seat in position.rules().seats() {
            let plane = (players + seat.player().index() - mover) % players;
            let value = 1.0 / f32::from(1 + position.place(seat.player()).unwrap_or(0));
            position.pieces_of(seat).for_each(|cell| out[plane * area + input(cell)] = value);
        }
        if let Some(picked) = draft.picked {
            out[players * area + input(picked)] = 1.0;
        }
        out[(players + 1) * area..].copy_from_slice(&view.board_plane);
    }

    fn action_text(&self, draft: &HalmaDraft, action: u16) -> String {
        let cell = self.view(&draft.position).cells.get(usize::from(action));
        cell.map_or("pass".into(), Cell::to_string)
    }

    fn suits(&self, position: &Position) -> bool {
        position.rules() == self.start.rules()
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        position.check(mv).ok()?;
        let view = self.view(position);
        match mv.ends() {
            Some((from, to)) => Some(vec![view.number(from), view.number(to)]),
            None => Some(vec![self.pass()]),
        }
    }

    fn symmetries(&self) -> Vec<Permutation> {
        let first = Seat::FIRST.player();
        let keeps_seats = |&symmetry: &Symmetry| self.start.player_image(first, symmetry) == first;
        let symmetries = self.start.symmetries().filter(keeps_seats);
        symmetries.filter_map(|symmetry| self.permutation(symmetry)).collect()
    }
}
