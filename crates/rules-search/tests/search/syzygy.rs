//! Syzygy probing, on small tables that are made up here.

use std::path::Path;
use std::{env, fs, thread};

use chess_rules::prelude::*;
use rules_search::{OpenSyzygyError, ProbeError, Syzygy, Wdl};
use tempfile::TempDir;

const KING_AND_KNIGHT: &str = "8/8/8/3k4/8/8/8/N3K3 w - - 0 1";

/// A table of king and knight against king, whose parts are described by `parts`.
fn table(magic: [u8; 4], parts: &[u8], length: usize) -> Vec<u8> {
    let mut bytes = [&magic[..], &[1, 0, 0x66, 0x22, 0xee, 0], parts].concat();
    bytes.resize(length, 0);
    bytes
}

/// A WDL table that gives one result, from 0 for a loss, to each side to move.
fn wdl_table(results: [u8; 2]) -> Vec<u8> {
    table([0x71, 0xe8, 0x23, 0x5d], &[128, results[0], 128, results[1]], 80)
}

fn dtz_table() -> Vec<u8> {
    table([0xd7, 0x66, 0x0c, 0xa5], &[128, 0], 80)
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn a_position_without_an_answer_says_why() {
    let folder = folder(&[("KNvK.rtbw", &wdl_table([2, 2])), ("notes.txt", b"")]);
    let tables = Syzygy::open(folder.path()).unwrap();
    let missing = |name: &str| ProbeError::Missing(name.into());
    for (fen, why) in [
        ("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", ProbeError::Castling),
        ("4k3/pppp4/8/8/8/8/PP6/4K3 w - - 0 1", ProbeError::TooManyMen(8)),
        ("4k3/rp6/8/8/8/8/8/2Q1K3 w - - 0 1", missing("KRPvKQ.rtbw")),
        (KING_AND_KNIGHT, missing("KNvK.rtbz")),
    ] {
        assert_eq!(tables.probe(&position(fen)), Err(why));
    }
    assert_eq!(tables.wdl_ignoring_clock(&position(KING_AND_KNIGHT)), Ok(Wdl::Draw));
    assert_eq!(tables.probe(&position("4k3/8/8/8/8/8/8/4K3 w - - 0 1")).unwrap().wdl, Wdl::Draw);
}

#[test]
fn tables_may_lie_in_several_folders() {
    let folders =
        [folder(&[("KNvK.rtbw", &wdl_table([2, 2]))]), folder(&[("KNvK.rtbz", &dtz_table())])];
    let tables = Syzygy::open(env::join_paths(folders.iter().map(TempDir::path)).unwrap()).unwrap();
    let start = position(KING_AND_KNIGHT);
    let probe = tables.probe(&start).unwrap();
    assert_eq!((probe.wdl, probe.dtz, probe.best_moves.len()), (Wdl::Draw, 0, start.count_moves()));
}

#[test]
fn threads_with_different_tables_each_get_their_own_answers() {
    thread::scope(|scope| {
        for (result, wdl) in [(2, Wdl::Draw), (3, Wdl::CursedWin), (4, Wdl::Win)] {
            scope.spawn(move || {
                let folder = folder(&[("KNvK.rtbw", &wdl_table([result, 2]))]);
                let tables = Syzygy::open(folder.path()).unwrap();
                for _ in 0..4 {
                    assert_eq!(tables.wdl_ignoring_clock(&position(KING_AND_KNIGHT)), Ok(wdl));
                    thread::yield_now();
                }
            });
        }
    });
}

#[test]
fn a_table_that_is_cut_short_anywhere_is_refused() {
    // Four blocks of 64 bytes, so that some cuts leave a length that a whole table could have.
    let part = [0, 6, 15, 0, 4, 0, 0, 0, 1, 1, 0, 0, 0, 0];
    let whole = table([0xd7, 0x66, 0x0c, 0xa5], &part, 64 + 256 + 16);
    let open = |bytes: &[u8]| Syzygy::open(folder(&[("KNvK.rtbz", bytes)]).path());
    assert!(open(&whole).is_ok());
    for length in 0..whole.len() {
        let refusal = open(&whole[..length]).unwrap_err().to_string();
        assert!(refusal.ends_with("KNvK.rtbz: the table is cut short"), "{length}: {refusal}");
    }
}

#[test]
fn a_folder_without_valid_tables_is_refused() {
    let open = |name, bytes: &[u8]| Syzygy::open(folder(&[(name, bytes)]).path()).unwrap_err();
    assert!(matches!(open("KQvK.rtbw", &wdl_table([2, 2])), OpenSyzygyError::Damaged(_)));
    assert!(matches!(open("KNvK.rtbw", b"<html>Not found</html>"), OpenSyzygyError::Damaged(_)));
    assert!(matches!(open("readme.txt", b""), OpenSyzygyError::NoTables(_)));
    assert!(matches!(Syzygy::open(""), Err(OpenSyzygyError::NoTables(_))));
    assert!(matches!(Syzygy::open(Path::new("missing")), Err(OpenSyzygyError::Io { .. })));
}
