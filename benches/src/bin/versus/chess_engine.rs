//! What a chess engine asks of its library: sliders' attacks, whether a remembered move is legal, and a
//! whole search.

use std::hint::black_box;

use chess_rules::attacks;
use chess_rules::prelude::*;
use rules_benches::chess::{PERFT, positions};
use shakmaty::Position as _;

use crate::chess::{counting, cozy, giga, shakmaty};
use crate::race::{Contender, Versus, contender};

pub(crate) fn run(versus: &Versus<'_>) {
    slider_attacks(versus);
    legal(versus);
    search(versus);
}

/// A contender that adds up what `work` gives for each item.
fn summing<'a, T>(
    name: &'static str,
    items: &'a [T],
    work: impl Fn(&T) -> u64 + 'a,
) -> Contender<'a> {
    contender(name, move || {
        black_box(black_box(items).iter().map(&work).fold(0, u64::wrapping_add));
        items.len() as u64
    })
}

/// Every bishop and every rook of the positions, queens included, with the men that block them.
fn slider_attacks(versus: &Versus<'_>) {
    use cozy_chess::{BitBoard, get_bishop_moves, get_rook_moves};

    let played = positions();
    let men = |role| -> Vec<_> {
        let of = |(position, _): &(Position, Move)| {
            let occupied = position.occupied();
            let squares = position.by_role(role) | position.by_role(Role::Queen);
            squares.into_iter().map(move |at| (at, cozy_chess::Square::index(at.index()), occupied))
        };
        played.iter().flat_map(of).collect()
    };
    let bishops = men(Role::Bishop);
    let rooks = men(Role::Rook);
    let by_bishops = vec![
        summing("ours", &bishops, |&(at, _, men)| attacks::bishop(at, men).0),
        summing("cozy-chess", &bishops, |&(_, at, men)| get_bishop_moves(at, BitBoard(men.0)).0),
    ];
    let by_rooks = vec![
        summing("ours", &rooks, |&(at, _, men)| attacks::rook(at, men).0),
        summing("cozy-chess", &rooks, |&(_, at, men)| get_rook_moves(at, BitBoard(men.0)).0),
    ];
    versus.race_parts("attacks", "look-ups", vec![by_bishops, by_rooks]);
}

/// Asks of each position about a move that was legal two plies before, as for a killer move.
fn legal(versus: &Versus<'_>) {
    let mut dice = Dice::new(3);
    let mut ours = Vec::new();
    for (earlier, played) in positions() {
        let mut moves = MoveList::default();
        let between = earlier.play_unchecked(played);
        if let Some(remembered) = earlier.random_move(&mut dice, &mut moves)
            && let Some(reply) = between.random_move(&mut dice, &mut moves)
        {
            ours.push((between.play_unchecked(reply), remembered));
        }
    }
    let as_cozy = |(position, mv): &(Position, Move)| {
        (cozy(&position.to_string()), mv.to_string().parse::<cozy_chess::Move>().unwrap())
    };
    let cozys: Vec<_> = ours.iter().map(as_cozy).collect();
    for ((position, mv), (board, theirs)) in ours.iter().zip(&cozys) {
        assert_eq!(position.is_legal(*mv), board.is_legal(*theirs), "{mv} in {position}");
    }
    let contenders = vec![
        summing("ours", &ours, |(position, mv)| position.is_legal(*mv).into()),
        summing("cozy-chess", &cozys, |(board, mv)| board.is_legal(*mv).into()),
    ];
    versus.race("legal", "moves", contenders);
}

/// A move with the key that orders it. The key is the same in every library, so the trees are too.
type Keyed<M> = (u32, M);

/// Roles are numbered from the pawn to the king, and castling goes to the rook's square.
fn key(
    from: usize,
    to: usize,
    mover: usize,
    victim: Option<usize>,
    promotion: Option<usize>,
) -> u32 {
    let gain = victim.map_or(0, |victim| 8 * (victim + 1) - mover);
    ((gain << 15) | (promotion.unwrap_or(0) << 12) | (to << 6) | from) as u32
}

/// What the search needs, in each library's own fastest way. Captures en passant count as quiet for
/// the order, and the quiescence search leaves them out.
trait Library: Sized {
    type Move: Copy;

    fn moves(&self, only_captures: bool, out: &mut Vec<Keyed<Self::Move>>);
    fn after(&self, mv: Self::Move) -> Self;
    fn in_check(&self) -> bool;
    /// The men of this role of the side to move, and those of the other side.
    fn men(&self, role: usize) -> [u64; 2];
}

impl Library for Position {
    type Move = Move;

    fn moves(&self, only_captures: bool, out: &mut Vec<Keyed<Move>>) {
        let mut moves = MoveList::default();
        if only_captures {
            self.generate_captures(&mut moves);
        } else {
            self.generate(&mut moves);
        }
        let them = self.by_side(!self.side_to_move());
        for &mv in &moves {
            let role = |square| self.role_at(square).map_or(0, Role::index);
            let takes = them.contains(mv.to());
            let promotion = mv.promotion().map(Role::index);
            let (mover, victim) =
                if takes { (role(mv.from()), Some(role(mv.to()))) } else { (0, None) };
            if takes || !only_captures {
                out.push((key(mv.from().index(), mv.to().index(), mover, victim, promotion), mv));
            }
        }
    }

    fn after(&self, mv: Move) -> Self {
        self.play_unchecked(mv)
    }

    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn men(&self, role: usize) -> [u64; 2] {
        let side = self.side_to_move();
        [side, !side].map(|side| self.by_piece(Piece::new(side, Role::ALL[role])).0)
    }
}

impl Library for cozy_chess::Board {
    type Move = cozy_chess::Move;

    fn moves(&self, only_captures: bool, out: &mut Vec<Keyed<Self::Move>>) {
        let them = self.colors(!self.side_to_move());
        self.generate_moves(|mut moves| {
            if only_captures {
                moves.to &= them;
            }
            for mv in moves {
                let victim = if them.has(mv.to) { self.piece_on(mv.to) } else { None };
                let victim = victim.map(|role| role as usize);
                let promotion = mv.promotion.map(|role| role as usize);
                let mover = moves.piece as usize;
                out.push((key(mv.from as usize, mv.to as usize, mover, victim, promotion), mv));
            }
            false
        });
    }

    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    fn men(&self, role: usize) -> [u64; 2] {
        let side = self.side_to_move();
        [side, !side].map(|side| self.colored_pieces(side, cozy_chess::Piece::ALL[role]).0)
    }
}

impl Library for shakmaty::Chess {
    type Move = shakmaty::Move;

    fn moves(&self, only_captures: bool, out: &mut Vec<Keyed<Self::Move>>) {
        let number = |role: shakmaty::Role| role as usize - 1;
        let moves = if only_captures { self.capture_moves() } else { self.legal_moves() };
        for &mv in &moves {
            let victim = mv.capture().filter(|_| !mv.is_en_passant()).map(number);
            let from = mv.from().map_or(0, usize::from);
            let promotion = mv.promotion().map(number);
            if victim.is_some() || !only_captures {
                out.push((key(from, mv.to().into(), number(mv.role()), victim, promotion), mv));
            }
        }
    }

    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn men(&self, role: usize) -> [u64; 2] {
        let of_role = self.board().by_role(shakmaty::Role::ALL[role]);
        [self.us(), self.them()].map(|side| (side & of_role).0)
    }
}

impl Library for gigachess::Board {
    type Move = gigachess::Move;

    fn moves(&self, only_captures: bool, out: &mut Vec<Keyed<Self::Move>>) {
        let mut moves = gigachess::movegen::MoveList::new();
        self.generate_moves_into(&mut moves);
        let them = self.occupied() ^ self.occ_color(self.turn());
        for &mv in moves.as_slice() {
            let role = |square| self.piece_at(square).map_or(0, |piece| piece.role as usize);
            let takes = (them >> mv.to().0) & 1 != 0;
            let promotion = mv.promotion().map(|role| role as usize);
            let (mover, victim) =
                if takes { (role(mv.from()), Some(role(mv.to()))) } else { (0, None) };
            if takes || !only_captures {
                out.push((key(mv.from().0.into(), mv.to().0.into(), mover, victim, promotion), mv));
            }
        }
    }

    fn after(&self, mv: Self::Move) -> Self {
        let mut next = *self;
        next.make_move_unchecked(mv);
        next
    }

    fn in_check(&self) -> bool {
        gigachess::Board::in_check(self)
    }

    fn men(&self, role: usize) -> [u64; 2] {
        use gigachess::Role::{Bishop, Knight, Pawn, Queen, Rook};

        let role = [Pawn, Knight, Bishop, Rook, Queen][role];
        [self.turn(), self.turn().other()].map(|side| self.piece_bb(side, role))
    }
}

/// Material, and a little for each man in the centre.
fn evaluate(board: &impl Library) -> i32 {
    const CENTRE: u64 = 0x0000_3c3c_3c3c_0000;

    let mut value = 0;
    let mut sides = [0; 2];
    for (role, worth) in [100, 300, 320, 500, 900].into_iter().enumerate() {
        let [ours, theirs] = board.men(role);
        value += worth * (ours.count_ones() as i32 - theirs.count_ones() as i32);
        sides = [sides[0] | ours, sides[1] | theirs];
    }
    let [ours, theirs] = sides.map(|men| (men & CENTRE).count_ones() as i32);
    value + 10 * (ours - theirs)
}

/// Alpha-beta with a quiescence search at depth 0. The moves of every ply share one stack.
struct Search<L: Library> {
    stack: Vec<Keyed<L::Move>>,
    nodes: u64,
}

impl<L: Library> Search<L> {
    const MATE: i32 = 100_000;

    fn nodes(board: &L, depth: u32) -> u64 {
        let mut search = Self { stack: Vec::with_capacity(4096), nodes: 0 };
        black_box(search.value(board, depth, -Self::MATE, Self::MATE));
        search.nodes
    }

    fn value(&mut self, board: &L, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if depth == 0 {
            alpha = alpha.max(evaluate(board));
            if alpha >= beta {
                return alpha;
            }
        }
        let first = self.stack.len();
        board.moves(depth == 0, &mut self.stack);
        if depth > 0 && self.stack.len() == first {
            return if board.in_check() { -Self::MATE } else { 0 };
        }
        while alpha < beta
            && let Some(best) = (first..self.stack.len()).max_by_key(|&at| self.stack[at].0)
        {
            let (_, mv) = self.stack.swap_remove(best);
            let next = board.after(mv);
            alpha = alpha.max(-self.value(&next, depth.saturating_sub(1), -beta, -alpha));
        }
        self.stack.truncate(first);
        alpha
    }
}

fn search(versus: &Versus<'_>) {
    const DEPTH: u32 = 4;

    fn searching<L: Library + 'static>(
        name: &'static str,
        nodes: u64,
        board: L,
    ) -> Contender<'static> {
        counting(name, nodes, move || Search::nodes(&board, DEPTH))
    }

    let part = |(_, fen, _): (_, &str, _)| {
        let ours = fen.parse::<Position>().unwrap();
        let nodes = Search::nodes(&ours, DEPTH);
        vec![
            searching("ours", nodes, ours),
            searching("cozy-chess", nodes, cozy(fen)),
            searching("shakmaty", nodes, shakmaty(fen)),
            searching("gigachess", nodes, giga(fen)),
        ]
    };
    versus.race_parts("search", "nodes", PERFT.into_iter().map(part).collect());
}
