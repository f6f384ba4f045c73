//! Boards that are built round one rule, since scattered pieces seldom line up for it.

use rules_core::Random;
use rules_core::testing::{one_in, pick};

use super::any_square;
use crate::{Bitboard, File, Piece, Position, Rank, Role, Setup, Side, Square, attacks};

type Direction = (i8, i8);

const DIRECTIONS: [Direction; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

const NOT_KINGS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

type Scene = fn(&mut Setup, &mut dyn Random) -> Option<()>;

/// Each builds a board with White to move, or fails if a piece falls off it or on another.
const SCENES: [Scene; 11] = [
    castling,
    castling,
    castling,
    en_passant_takes_checker,
    en_passant_on_rank,
    en_passant_along_pin,
    en_passant_pinned,
    en_passant_in_check,
    pin,
    promotion,
    promotion,
];

const TRIES: usize = 20;

pub(super) fn any(random: &mut dyn Random) -> Option<Position> {
    let scene = pick(random, &SCENES);
    (0..TRIES).find_map(|_| {
        let mut setup = Setup::default();
        scene(&mut setup, random)?;
        if setup.men.kings() & setup.men_of(Side::Black) == 0 {
            put(&mut setup, any_square(random), Side::Black, Role::King)?;
        }
        let position = Position::from_setup(&setup).ok()?;
        add_bystanders(&position, &mut setup, random);
        Position::from_setup(&setup).ok()
    })
}

/// Adds pieces that give no check, and that stand on none of the scene's lines.
fn add_bystanders(scene: &Position, setup: &mut Setup, random: &mut dyn Random) {
    let king = scene.king(Side::White);
    let mut reserved = Bitboard::EMPTY;
    for square in scene.occupied() {
        reserved |= attacks::between(king, square);
    }
    if let Some(passed) = setup.en_passant {
        reserved |= [Some(passed), passed.offset(0, 1)].into_iter().flatten().collect::<Bitboard>();
    }
    for _ in 0..random.below(32) {
        let square = any_square(random);
        let role = if one_in(random, 2) { Role::Pawn } else { pick(random, &NOT_KINGS) };
        let piece = Piece::new(pick(random, &Side::ALL), role);
        let targets = attacks::piece(piece, square, Bitboard(setup.men.occupied()));
        let can_stand = role != Role::Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth);
        let gives_check = targets.contains(scene.king(piece.side.opponent()));
        if can_stand && !gives_check && !reserved.contains(square) {
            put(setup, square, piece.side, role);
        }
    }
}

fn put(setup: &mut Setup, square: Square, side: Side, role: Role) -> Option<()> {
    setup.piece_at(square).is_none().then(|| setup.set(square, Some(Piece::new(side, role))))
}

/// A square on the ray from `origin`.
fn along(origin: Square, (files, ranks): Direction, random: &mut dyn Random) -> Option<Square> {
    let at = |steps: i8| origin.offset(files * steps, ranks * steps);
    let length = (1..8).map_while(at).count() as u32;
    at(1 + random.below(length.max(1)) as i8)
}

/// White's king on one side of `shield`, and a black piece that aims at it on the other.
fn line_up(
    setup: &mut Setup,
    shield: Square,
    (files, ranks): Direction,
    random: &mut dyn Random,
) -> Option<()> {
    let slider = if files == 0 || ranks == 0 { Role::Rook } else { Role::Bishop };
    put(setup, along(shield, (-files, -ranks), random)?, Side::White, Role::King)?;
    let square = along(shield, (files, ranks), random)?;
    put(setup, square, Side::Black, pick(random, &[slider, slider, Role::Queen]))
}

/// Both rights, and a black piece that attacks a square of the back rank.
fn castling(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    put(setup, Square::E1, Side::White, Role::King)?;
    for rook in [Square::A1, Square::H1] {
        put(setup, rook, Side::White, Role::Rook)?;
        setup.castling_rooks |= Bitboard::from(rook);
    }
    let target = Square::at(pick(random, &File::ALL), Rank::First);
    let role = if one_in(random, 6) { Role::King } else { pick(random, &NOT_KINGS) };
    let sources = attacks::piece(Piece::new(Side::White, role), target, Bitboard::EMPTY);
    let source = sources.into_iter().nth(random.below(sources.len() as u32) as usize)?;
    put(setup, source, Side::Black, role)
}

/// A black pawn that has just passed a white one. Gives the white pawn, and the square behind the
/// black one.
fn double_step(setup: &mut Setup, random: &mut dyn Random) -> Option<(Square, Square)> {
    let passer = Square::at(pick(random, &File::ALL), Rank::Fifth);
    let taker = passer.offset(pick(random, &[-1, 1]), 0)?;
    put(setup, passer, Side::Black, Role::Pawn)?;
    put(setup, taker, Side::White, Role::Pawn)?;
    setup.en_passant = passer.offset(0, 1);
    Some((taker, setup.en_passant?))
}

fn en_passant_on_rank(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let (taker, _) = double_step(setup, random)?;
    line_up(setup, taker, pick(random, &DIRECTIONS[..2]), random)
}

fn en_passant_along_pin(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let (taker, passed) = double_step(setup, random)?;
    line_up(setup, taker, (passed.file() as i8 - taker.file() as i8, 1), random)
}

fn en_passant_pinned(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let (taker, _) = double_step(setup, random)?;
    line_up(setup, taker, pick(random, &DIRECTIONS[2..]), random)
}

fn en_passant_takes_checker(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let (_, passed) = double_step(setup, random)?;
    put(setup, passed.offset(pick(random, &[-1, 1]), -2)?, Side::White, Role::King)
}

/// The double step uncovers a check.
fn en_passant_in_check(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let (_, passed) = double_step(setup, random)?;
    line_up(setup, passed.offset(0, 1)?, pick(random, &DIRECTIONS), random)
}

fn pin(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let shield = any_square(random);
    put(setup, shield, Side::White, pick(random, &NOT_KINGS))?;
    line_up(setup, shield, pick(random, &DIRECTIONS), random)
}

/// A pawn about to promote, which is pinned or can answer a check.
fn promotion(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let pawn = Square::at(pick(random, &File::ALL), Rank::Seventh);
    put(setup, pawn, Side::White, Role::Pawn)?;
    if one_in(random, 2) {
        return line_up(setup, pawn.offset(0, 1)?, pick(random, &DIRECTIONS[..2]), random);
    }
    line_up(setup, pawn, pick(random, &DIRECTIONS), random)
}
