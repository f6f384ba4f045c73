//! `rules replay`, and the files that the command writes.

mod common;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use common::{Run, rules, rules_in};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};
use tempfile::tempdir;

const VALID: &str = "[White \"Ann\"]\n\n1. e4 e5 1-0\n\n";
const FAULTY: &str = "[White \"Bob\"]\n\n1. e4 e4 0-1\n\n";
const CUT_SHORT: &str = "[White \"Cy\"]\n\n1. d4\n\n";

/// Replays `bytes` as a file with this name.
fn replay(name: &str, bytes: impl AsRef<[u8]>, flags: &str) -> Run {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    rules_in(folder.path(), format!("replay {name} --json {flags}").trim(), "")
}

fn field(run: &Run, name: &str) -> Value {
    run.lines().iter().map(|line| line[name].clone()).collect()
}

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rules"));
    command.args(args.split(' ')).current_dir(folder).stderr(Stdio::null());
    command
}

fn save() -> String {
    let folder = tempdir().unwrap();
    rules_in(folder.path(), "play tictactoe --seats human,human", "b2\nresign\nsave a.jsonl");
    fs::read_to_string(folder.path().join("a.jsonl")).unwrap().trim().into()
}

#[test]
fn warning_is_a_fault_only_when_strict() {
    let file = [VALID, CUT_SHORT].concat();
    let warning = "no result ends the game, so it may be cut short";
    let lenient = replay("a.pgn", &file, "");
    assert_eq!(field(&lenient, "warnings"), json!([[], [format!("line 7: {warning}")]]));
    assert_eq!((lenient.status, field(&lenient, "result")), (0, json!(["1-0", "*"])));
    assert_eq!(field(&lenient, "ranks"), json!([[1, 2], null]));

    let strict = replay("a.pgn", &file, "--strict --output b.pgn");
    assert_eq!(field(&strict, "error"), json!([null, { "line": 7, "message": warning }]));
    assert!(strict.status == 1 && strict.err.contains("1 written"), "{}", strict.err);
    assert!(rules("replay -", &file).err.contains("line 7, game 2: warning: no result"));
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), [VALID, FAULTY, CUT_SHORT].concat().repeat(1_500))
        .unwrap();
    let [one, five] = [1, 5].map(|threads| {
        let args = format!("replay a.pgn --json --output b.pgn --threads {threads}");
        let run = rules_in(folder.path(), &args, "");
        (run.out, run.err, fs::read(folder.path().join("b.pgn")).unwrap())
    });
    assert!(one == five && one.1.contains("4500 games checked: 3000 valid"), "{}", one.1);
}

#[test]
fn chosen_games_keep_their_numbers() {
    let file = [VALID, FAULTY, VALID].concat();
    let run = replay("a.pgn", &file, "--where white=Ann");
    assert_eq!((run.status, field(&run, "game")), (0, json!([1, 3])));
    assert_eq!(replay("a.pgn", &file, "--where White=Ann --where Black=Bob").out, "");
    assert_eq!(replay("a.json", save(), "--where White=Ann").status, 2);
}

#[test]
fn compressed_files_are_read_in_all_their_parts() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(VALID.as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap().repeat(2);
    let skippable = b"\x53\x2a\x4d\x18\x02\0\0\0hi";
    let frame = compress_to_vec(VALID.as_bytes(), CompressionLevel::Fastest);
    let zstd = [skippable, &frame[..]].concat().repeat(2);
    let padded = [&gzip[..], &[0; 512]].concat();
    assert_eq!(field(&replay("a.pgn.gz", padded, ""), "plies"), json!([2, 2]));
    for (name, bytes) in [("a.pgn.gz", gzip), ("a.zst", zstd)] {
        assert_eq!(field(&replay(name, &bytes, ""), "plies"), json!([2, 2]));
        let cut = replay(name, &bytes[..bytes.len() - 5], "");
        assert!(cut.status == 1 && cut.err.contains("cannot decompress"), "{}", cut.err);
    }
}

#[test]
fn output_is_left_as_it_was_if_the_input_breaks_off() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(VALID.repeat(10_000).as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.pgn.gz"), &gzip[..gzip.len() / 2]).unwrap();
    fs::write(folder.path().join("b.pgn"), "old").unwrap();
    let run = rules_in(folder.path(), "replay a.pgn.gz --output b.pgn", "");
    assert!(run.status == 1 && run.out.contains("left as it was"), "{}", run.out);
    assert_eq!(fs::read_to_string(folder.path().join("b.pgn")).unwrap(), "old");
}

#[test]
fn named_encoding_and_variant_apply() {
    let file = b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *";
    let named = replay("a.pgn", file, "--encoding windows-1251 --where White=Таль");
    assert_eq!(field(&named, "warnings"), json!([[]]));
    assert!(replay("a.pgn", file, "").out.contains("not UTF-8"));

    let giveaway = replay("a.pdn", "[FEN \"B:W14:B9\"] 9x18 *", "--variant giveaway");
    assert_eq!(field(&giveaway, "ranks"), json!([[2, 1]]));
    assert_eq!(replay("a.pgn", VALID, "--variant bughouse").status, 2);
}

#[test]
fn epd_lines_are_games_of_no_plies() {
    let folder = tempdir().unwrap();
    let file = "# two\n4k3/8/8/8/8/8/8/R3K3 w KQ - bm a1a8\n4k3/8 w - -\n";
    let run = rules_in(folder.path(), "replay - --json --output a.epd", file);
    assert_eq!(
        (field(&run, "plies"), &run.lines()[1]["error"]["line"]),
        (json!([0, 0]), &json!(3))
    );
    let written = fs::read_to_string(folder.path().join("a.epd")).unwrap();
    assert_eq!(written, "4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+;\n");
    assert_eq!(replay("a.pgn", VALID, "--output a.epd").status, 2);
}

#[test]
fn saves_are_read_in_arrays_and_after_broken_ones() {
    let save = save();
    let cut = &save[..save.len() / 2];
    for (file, winners) in [
        (format!("[{save},{save}]\r\n\x1a"), json!([0, 0])),
        (format!("{save}{save}\u{feff}{save}"), json!([0, 0, 0])),
        (format!("{cut}\n{save}\nnonsense\n{{}}\n{save}"), json!([null, 0, null, null, 0])),
        (format!("[\n  {cut}\n  {save},\n"), json!([null, 0, null])),
    ] {
        assert_eq!(field(&replay("games", &file, ""), "winner"), winners, "{file}");
    }
}

#[test]
fn backgammon_ranks_are_the_same_in_both_formats() {
    let folder = tempdir().unwrap();
    let text = " 5 point match\n\n Game 1\n a : 0                          b : 0\n  \
                1) 31: 8/5 6/5\n      Wins 1 point\n";
    let mat = rules_in(folder.path(), "replay - --json --output a.json", text);
    let saved = rules_in(folder.path(), "replay a.json --json", "");
    assert!(field(&mat, "ranks")[0].is_array());
    assert_eq!(field(&mat, "ranks"), field(&saved, "ranks"));
}

#[test]
fn closed_pipe_changes_neither_the_status_nor_the_output() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), VALID.repeat(500) + FAULTY).unwrap();
    fs::write(folder.path().join("a.txt"), ".../.../... ;D1 8").unwrap();
    for args in
        ["replay a.pgn", "replay a.pgn --json --output b.pgn", "perft tictactoe --suite a.txt"]
    {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(command(folder.path(), args).stdout(writer).status().unwrap().code(), Some(1));
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("b.pgn")).unwrap().matches("Ann").count(),
        500
    );
}

#[test]
fn input_is_not_replaced_through_standard_input() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.pgn");
    fs::write(&path, [VALID, FAULTY].concat()).unwrap();
    let mut replay = command(folder.path(), "replay - --output a.pgn");
    assert_eq!(replay.stdin(File::open(&path).unwrap()).status().unwrap().code(), Some(2));
    assert_eq!(fs::read_to_string(&path).unwrap(), [VALID, FAULTY].concat());
}

#[test]
fn killed_command_leaves_no_file() {
    let folder = tempdir().unwrap();
    let mut replay = command(folder.path(), "replay - --output a.pgn");
    let mut child = replay.stdin(Stdio::piped()).spawn().unwrap();
    // Far more than a pipe holds, so the command is well under way when this returns.
    child.stdin.as_mut().unwrap().write_all(VALID.repeat(20_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn play_refuses_a_wrong_extension_and_shows_no_escape_codes() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("bad.json"),
        r#"{"version": 1, "events": "\u001b[2J", "\u001b": 1}"#,
    )
    .unwrap();
    fs::write(
        folder.path().join("typed"),
        "save a.pdn\nresume bad.json\nresume \x1b[2J and more words\n",
    )
    .unwrap();
    let mut play = command(folder.path(), "play chess");
    play.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let out = play.stdin(File::open(folder.path().join("typed")).unwrap()).output().unwrap().stdout;
    let out = String::from_utf8(out).unwrap();
    assert!(
        out.contains("PDN cannot hold a game of chess") && out.contains("bad.json: game 1, line 1"),
        "{out}"
    );
    assert!(!out.contains("\x1b[2J") && !folder.path().join("a.pdn").exists());
}

#[test]
fn each_game_of_a_pdn_file_goes_to_checkers_or_draughts_by_its_tags() {
    let file = "[GameType \"21\"]\n1. 11-15 *\n\n[GameType \"20\"]\n1. 32-28 *\n\n1. c3-d4 *\n";
    let untagged = replay("a.pdn", file, "");
    let errors = field(&untagged, "error");
    assert_eq!(errors, json!([null, null, null]));
    assert!(field(&untagged, "warnings")[2][0].as_str().unwrap().ends_with("the variant russian"));

    let named = replay("a.pdn", file, "--variant brazilian");
    assert_eq!((named.status, field(&named, "plies")), (0, json!([1, 1, 1])));
    assert!(field(&named, "position")[2].as_str().unwrap().ends_with(" brazilian"));
}

#[test]
fn mixed_pdn_file_survives_being_saved_and_written_again() {
    let folder = tempdir().unwrap();
    let file = "1. 11-15 1-0\n\n[GameType \"20\"]\n1. 32-28 1-0\n";
    fs::write(folder.path().join("a.pdn"), file).unwrap();
    for args in ["replay a.pdn --output b.jsonl", "replay b.jsonl --output c.pdn"] {
        assert_eq!(rules_in(folder.path(), args, "").status, 0, "{args}");
    }
    let copy = fs::read_to_string(folder.path().join("c.pdn")).unwrap();
    for part in ["[GameType \"21\"]", "[Result \"1-0\"]", "[GameType \"20\"]", "[Result \"2-0\"]"] {
        assert!(copy.contains(part), "{copy}");
    }
}

#[test]
fn what_a_file_holds_is_told_from_more_than_its_signature() {
    let xz = replay("a.pgn.xz", b"\xfd7zXZ\0\0\x04", "");
    assert!(xz.err.contains("compressed with xz"), "{}", xz.err);

    let titled = format!("“Best games”\n\n{VALID}");
    let utf_16: Vec<u8> = titled.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(field(&replay("a.pgn", utf_16, ""), "plies"), json!([2]));
}

#[test]
fn summary_says_that_an_output_of_no_games_is_left_and_shows_no_escape_codes() {
    let folder = tempdir().unwrap();
    let run = rules_in(folder.path(), "replay - --where White=Di --output a\u{9b}.pgn", VALID);
    assert!(run.out.contains("0 written to a\u{fffd}.pgn, which is left as it was"), "{}", run.out);
}

#[test]
fn long_string_in_the_wrong_field_of_a_save_is_cut_in_the_message() {
    let save = json!({ "version": 2, "event_count": "x".repeat(100_000) });
    let errors = field(&replay("a.json", save.to_string(), ""), "error");
    let message = errors[0]["message"].as_str().unwrap();
    assert!(message.len() < 100 && message.ends_with("expected u64"), "{message}");
}
