//! The calls to `pyrrhic-rs`.
//!
//! It keeps its tables in globals, and writes to them when a probe finds a file missing. So the process
//! has one prober, behind a lock, which is loaded again when another [`Syzygy`](super::Syzygy) asks.

use std::string::String;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use chess_rules::{Bitboard, Move, Position, Role, Side, Square, attacks};
use pyrrhic_rs::{
    Color, DtzProbeValue, DtzResult, EngineAdapter, Piece, TableBases, WdlProbeResult,
};

use super::{Distances, Wdl};

pub(super) const IS_SUPPORTED: bool = true;

/// The prober, and the folders that it was loaded for.
static LOADED: Mutex<Option<(Weak<String>, TableBases<Attacks>)>> = Mutex::new(None);

fn with_prober<T>(
    folders: &Arc<String>,
    probe: impl FnOnce(&TableBases<Attacks>) -> Option<T>,
) -> Option<T> {
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if loaded.as_ref().is_none_or(|(owner, _)| owner.as_ptr() != Arc::as_ptr(folders)) {
        // The old prober must be gone before the new one is made.
        *loaded = None;
        *loaded = Some((Arc::downgrade(folders), TableBases::new(&**folders).ok()?));
    }
    probe(&loaded.as_ref()?.1)
}

/// Unmaps the files of `folders`, if they are the ones in use.
pub(super) fn release(folders: &Arc<String>) {
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    loaded.take_if(|(owner, _)| owner.as_ptr() == Arc::as_ptr(folders));
}

pub(super) fn wdl(folders: &Arc<String>, position: &Position) -> Option<Wdl> {
    let ([white, black], [p, n, b, r, q, k], en_passant, turn) = arguments(position);
    let wdl = with_prober(folders, |prober| {
        prober.probe_wdl(white, black, k, q, r, b, n, p, en_passant, turn).ok()
    })?;
    Some(match wdl {
        WdlProbeResult::Loss => Wdl::Loss,
        WdlProbeResult::BlessedLoss => Wdl::BlessedLoss,
        WdlProbeResult::Draw => Wdl::Draw,
        WdlProbeResult::CursedWin => Wdl::CursedWin,
        WdlProbeResult::Win => Wdl::Win,
    })
}

pub(super) fn distances(folders: &Arc<String>, position: &Position) -> Option<Distances> {
    let ([white, black], [p, n, b, r, q, k], en_passant, turn) = arguments(position);
    let root = with_prober(folders, |prober| {
        prober.probe_root(white, black, k, q, r, b, n, p, 0, en_passant, turn).ok()
    })?;
    let read = |value: &DtzProbeValue| match value {
        DtzProbeValue::DtzResult(result) => distance(result),
        _ => None,
    };
    let moves = root.moves[..root.num_moves].iter().map(read).collect::<Option<_>>()?;
    Some(Distances { own: read(&root.root).map_or(0, |(_, dtz)| dtz), moves })
}

fn distance(result: &DtzResult) -> Option<(Move, i32)> {
    let mv = Move::new(Square::new(result.from_square)?, Square::new(result.to_square)?);
    let mv = match result.promotion {
        Piece::Pawn => mv,
        piece => mv.with_promotion(Role::ALL[piece as usize]),
    };
    let is_lost = matches!(result.wdl, WdlProbeResult::Loss | WdlProbeResult::BlessedLoss);
    let plies = i32::from(result.dtz);
    Some((mv, if is_lost { -plies } else { plies }))
}

fn arguments(position: &Position) -> ([u64; 2], [u64; 6], u32, bool) {
    (
        [Side::White, Side::Black].map(|side| position.by_side(side).0),
        Role::ALL.map(|role| position.by_role(role).0),
        position.en_passant().map_or(0, |square| square.index() as u32),
        position.side_to_move() == Side::White,
    )
}

#[derive(Clone)]
struct Attacks;

fn from(square: u64, attacks: impl FnOnce(Square) -> Bitboard) -> u64 {
    Square::new(square as u8).map_or(0, |square| attacks(square).0)
}

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: Color, square: u64) -> u64 {
        let side = if color == Color::White { Side::White } else { Side::Black };
        from(square, |square| attacks::pawn(side, square))
    }

    fn knight_attacks(square: u64) -> u64 {
        from(square, attacks::knight)
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        from(square, |square| attacks::bishop(square, Bitboard(occupied)))
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        from(square, |square| attacks::rook(square, Bitboard(occupied)))
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        from(square, |square| attacks::queen(square, Bitboard(occupied)))
    }

    fn king_attacks(square: u64) -> u64 {
        from(square, attacks::king)
    }
}
