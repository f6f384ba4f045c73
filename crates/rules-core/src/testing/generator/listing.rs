//! Matching a generator's list with the legal moves, whatever its order and spelling.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Counts, Reference};

/// A legal move that the generator named beyond doubt.
pub(super) struct Listed<M> {
    pub(super) mv: M,
    pub(super) text: String,
    pub(super) count: u64,
}

pub(super) struct Listing<M> {
    pub(super) listed: Vec<Listed<M>>,
    pub(super) missing: Vec<String>,
    pub(super) extra: Vec<String>,
}

pub(super) fn read<P: Reference>(position: &P, counts: Counts) -> Listing<P::Move> {
    let mut entries: Vec<_> =
        counts.into_iter().map(|entry| (position.meanings(&entry.0), entry)).collect();
    // A text that fits several moves takes one that the exact texts have left.
    entries.sort_by_key(|(meanings, _)| meanings.len());

    let mut unlisted = position.legal_moves().to_vec();
    let mut listed = Vec::new();
    let mut extra = Vec::new();
    for (meanings, (text, count)) in entries {
        if let Some(&mv) = meanings.iter().find(|mv| unlisted.contains(mv)) {
            strike_out(position, mv, &mut unlisted);
        } else if !meanings.iter().any(|&mv| position.has_twins(mv)) {
            extra.push(text);
            continue;
        }
        if let [mv] = meanings[..] {
            listed.push(Listed { mv, text, count });
        }
    }
    unlisted.retain(|&mv| !position.is_pass(mv));
    let missing = unlisted.into_iter().map(|mv| position.plain_move_text(mv)).collect();
    Listing { listed, missing, extra }
}

/// Removes a move and its twins.
fn strike_out<P: Reference>(position: &P, mv: P::Move, moves: &mut Vec<P::Move>) {
    moves.retain(|&other| other != mv);
    if position.has_twins(mv) {
        let after = position.play_unchecked(mv);
        moves.retain(|&other| position.play_unchecked(other) != after);
    }
}
