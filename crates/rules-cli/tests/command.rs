//! The command as a user runs it.

mod common;

use std::fs;
use std::process::Command;

use common::{rules, rules_in};
use serde_json::json;
use tempfile::tempdir;

const GAMES: [&str; 7] =
    ["chess", "backgammon", "checkers", "draughts", "halma", "ludo", "tictactoe"];

#[test]
fn perft_ends_with_the_bare_count() {
    for flags in ["", " --divide", " --threads 2", " --hash 1", " --hash 1 --threads 2 --divide"] {
        assert_eq!(rules(&format!("perft chess 4{flags}"), "").out.lines().last(), Some("197281"));
    }
}

#[test]
fn suite_names_the_line_of_each_fault() {
    let suite =
        "\u{feff}# counts\r\n.../.../... ;D1 9 ;D2 71 ;D9 127872 ;id empty\r\nXXX ;D1 0\r\n";
    let run = rules("perft tictactoe --suite - --max-nodes 100", suite);
    assert_eq!((run.status, run.out.as_str()), (1, "1 right, 2 wrong, 1 skipped\n"));
    assert!(
        run.err.contains("line 2 (empty): depth 2 gives 72, not 71")
            && run.err.contains("line 3: ")
    );
}

#[test]
fn bad_input_is_status_1_and_bad_usage_2() {
    for (args, status, says) in [
        ("apply chess e4 Ke7", 1, "move 2 (`Ke7`): the king cannot move to e7"),
        ("moves tictactoe --position XXX/.../...", 1, "the sides alternate"),
        ("moves checkers --batch --syzygy tables", 2, "only for chess"),
        ("moves chess --batch --syzygy missing", 1, "--syzygy: "),
        ("replay missing.pgn", 1, "missing.pgn"),
        ("replay -", 1, "standard input is empty"),
        ("moves go", 2, "possible values"),
        ("moves ludo --variant pachisi", 2, "it has aeroplane"),
        ("moves chess --players 3", 2, "for 2 players"),
        ("perft chess 999", 2, "999"),
        ("perft checkers 99 --hash 4 --position B:WK32:BK1", 1, "the count overflows"),
        ("perft chess 2 --hash 4000000000", 1, "--hash 4000000000: there is not enough memory"),
    ] {
        let run = rules(args, "");
        assert!(
            run.status == status && run.err.contains(says) && run.out.is_empty(),
            "{args}: {}",
            run.err
        );
    }
}

#[test]
fn batch_answers_every_line() {
    let lines = rules("moves tictactoe --batch", "XOX/XOO/OX.\nnonsense\nXXX/OO./...").lines();
    assert_eq!(lines[0]["moves"], json!([{ "move": "c1", "after": "XOX/XOO/OXX" }]));
    assert!(lines[1]["error"].is_string());
    assert_eq!(lines[2]["outcome"]["ranks"], json!([1, 2]));
}

#[test]
fn every_game_is_drawn_and_listed_in_the_help() {
    let help = rules("show --help", "").out;
    for game in GAMES {
        assert!(help.contains(&format!("\n  {game} ")));
        let text = rules(&format!("show {game}"), "").out;
        assert!(text.lines().count() > 5 && !text.contains('\x1b'));
        assert!(rules(&format!("show {game} --svg"), "").out.ends_with("</svg>\n"));
    }
    assert!(rules("completions bash", "").out.contains("--variant"));
}

#[test]
fn simulation_is_the_same_on_any_number_of_threads() {
    for game in GAMES {
        let [one, three] = [1, 3].map(|threads| {
            let args = format!(
                "simulate {game} --games 300 --max-plies 200 --seed 5 --json --threads {threads}"
            );
            let mut figures = rules(&args, "").lines().remove(0);
            figures["seconds"].take();
            figures
        });
        assert!(one == three && one["plies"].as_u64() > Some(300), "{one} {three}");
    }
}

#[test]
fn play_asks_again_after_a_refusal_and_resumes_a_save() {
    let folder = tempdir().unwrap();
    let typed = "e5\ne4\nd5\nundo\ne5\nsave missing/game.json\nsave game.json\ndraw\nno\nresign\n";
    let out = rules_in(folder.path(), "play chess --seats human,human", typed).out;
    for part in
        ["no white pawn", "cannot write missing", "Black declines", "Black wins (resignation)"]
    {
        assert!(out.contains(part), "{out}");
    }
    assert!(
        rules_in(folder.path(), "play chess --resume game.json", "history").out.contains("e4, e5")
    );
    assert_eq!(rules_in(folder.path(), "play ludo --resume game.json", "").status, 1);
}

#[test]
fn play_does_not_resume_from_the_input_that_holds_its_commands() {
    let run = rules("play tictactoe --seats human,human", "b2\nresume -\nhistory");
    assert!(run.out.contains("so name a file") && run.out.contains("history\nb2"), "{}", run.out);
}

#[test]
fn undo_after_a_bots_claim_takes_back_the_persons_move() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 99 80".replace(' ', "\t");
    let args = format!("play chess --seats human,random --position {fen}");
    let out = rules(&args, "Ra2\nundo\nhistory").out;
    assert!(out.contains("50-move rule") && out.contains("There are none."), "{out}");
}

#[test]
fn draw_accepts_the_offer_that_a_resumed_game_holds() {
    use chess_rules::prelude::*;

    let mut game = Game::new("4k2r/8/8/8/8/8/8/R3K3 w - - 0 40".parse::<Position>().unwrap());
    game.act(Player::SECOND, Action::OfferDraw).unwrap();
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a.json"), serde_json::to_string(&game).unwrap()).unwrap();
    let out = rules_in(folder.path(), "play chess --resume a.json", "draw").out;
    assert!(out.contains("Draw (agreement)") && !out.contains("Refused"), "{out}");
}

#[test]
fn highlight_that_is_not_on_the_board_gets_a_warning() {
    let run = rules("show draughts --variant russian --highlight 5,c3,33", "");
    assert_eq!(run.err, "warning: this board has no cell `33` to highlight\n");
    assert_eq!(run.status, 0);
    for args in ["chess e4 --highlight e4", "backgammon --highlight X6", "halma --highlight e5"] {
        assert_eq!(rules(&format!("show {args}"), "").err, "", "{args}");
    }
}

#[test]
fn every_game_saves_what_replay_reads() {
    let folder = tempdir().unwrap();
    for game in GAMES {
        let args = format!("play {game} --seats random,human --level 1 --seed 1");
        rules_in(folder.path(), &args, &format!("save {game}.json"));
        let line =
            rules_in(folder.path(), &format!("replay {game}.json --json"), "").lines().remove(0);
        assert!(line["error"].is_null() && line["plies"].as_u64() > Some(0), "{game}: {line}");
    }
}

#[test]
fn replay_reports_a_faulty_game_and_converts_the_rest() {
    let folder = tempdir().unwrap();
    let run = |args, input| rules_in(folder.path(), args, input);
    let german =
        "[Event \"a\"]\n1. Sf3 *\n\n[Event \"b\"]\n1. e4\nKe7 *\n\n[Event \"c\"]\n1. d4 Sf6 0-1";
    let first = run("replay - --json --language de --output games.json", german);
    assert_eq!(
        (first.status, &first.lines()[1]["error"]["line"], &first.lines()[1]["plies"]),
        (1, &json!(6), &json!(1))
    );
    assert_eq!(run("replay games.json --output games.pgn", "").status, 0);
    let written = fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    assert!(written.contains("1. Nf3 *") && written.contains("1. d4 Nf6 0-1"));

    assert_eq!(run("replay games.pgn --output games.pgn", "").status, 2);
    assert_eq!(run("replay - --output games.pgn", "[Event \"x\"] 1. e5 *").status, 1);
    let misfit = run("replay games.json --output games.pdn", "");
    assert!(misfit.status == 1 && misfit.err.contains("PDN cannot hold a game of chess"));
    assert_eq!(run("replay games.pgn --output games.pdn", "").status, 2);
    assert!(!folder.path().join("games.pdn").exists());
    assert_eq!(fs::read_to_string(folder.path().join("games.pgn")).unwrap(), written);
}

#[test]
fn games_of_a_match_keep_one_header_through_json() {
    let folder = tempdir().unwrap();
    let game = |number, score| {
        format!(
            " Game {number}\n a : {score}                          b : 0\n  1) 31: 8/5 6/5\n      Wins 1 point\n\n"
        )
    };
    let text = format!(" 5 point match\n\n{}{}", game(1, 0), game(2, 1));
    assert_eq!(rules_in(folder.path(), "replay - --output m.json", &text).status, 0);
    assert_eq!(rules_in(folder.path(), "replay m.json --output m.mat", "").status, 0);
    let written = fs::read_to_string(folder.path().join("m.mat")).unwrap();
    assert!(
        written.matches("5 point match").count() == 1 && written.contains("Game 2"),
        "{written}"
    );
}

#[test]
fn closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(env!("CARGO_BIN_EXE_rules"))
        .args(["moves", "chess"])
        .stdout(writer)
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn batch_gives_the_book_moves_the_packed_form_and_who_can_mate() {
    let folder = tempfile::tempdir().unwrap();
    let entry = [0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 3, 0x1c, 0, 7, 0, 0, 0, 0];
    std::fs::write(folder.path().join("a.bin"), entry).unwrap();
    std::fs::write(folder.path().join("b.bin"), "1. e4 e5 2. Nf3 Nc6 *").unwrap();
    let input =
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\nk7/8/8/8/8/8/8/KR6 w - - 0 1";
    let run = |args| common::rules_in(folder.path(), args, input);

    let lines = run("moves chess --batch --book a.bin --can-mate").lines();
    assert_eq!(lines[0]["book"], serde_json::json!([{ "move": "e4", "weight": 7 }]));
    assert_eq!(lines[0]["polyglot_key"], "463b96181691fc9c");
    assert_eq!(lines[1]["packed"], "01000000000000036a0b");
    assert_eq!(lines[1]["can_mate"], serde_json::json!([true, false]));
    assert!(
        run("moves chess --batch --book b.bin").err.contains("b.bin: this is not a Polyglot book")
    );
    assert_eq!(run("moves ludo --batch --can-mate").status, 2);
}

#[test]
fn the_variants_of_chess_work_in_every_subcommand() {
    let out = |args: &str, input: &str| rules(args, input).out;
    assert!(out("games", "").contains("racing-kings"));
    assert_eq!(out("perft chess 4 --variant horde --hash 1", ""), "23310\n");
    assert_eq!(out("moves chess --variant racing-kings", "").lines().count(), 21);
    let drop = "chess --variant crazyhouse e4 d5 exd5 Qxd5 @e4";
    assert!(out(&format!("apply {drop}"), "").ends_with("RNBQKBNR/p b KQkq - 0 3 crazyhouse\n"));
    assert!(out(&format!("show {drop} --highlight black-pawn"), "").contains("[p:1]"));
    assert!(out(&format!("show {drop} --svg"), "").contains("data-on=\"black-pawn\""));
    let played = out("play chess --variant atomic --seats human,human", "Nf3\na6\nNe5\na5\nNxd7");
    assert!(played.contains("king exploded"), "{played}");
    assert_eq!(
        rules("simulate chess --variant antichess --games 5 --json", "").lines()[0]["games"],
        5
    );

    let position = "8/8/8/8/8/8/8/K1k5 w - - 0 1 +2+1 three-check";
    let answer = &rules("moves chess --batch --can-mate", position).lines()[0];
    assert_eq!(answer["packed"], "0000000000000005ba00000521");
    assert!(answer.get("polyglot_key").is_none());
    assert_eq!(answer["can_mate"], json!([false, false]));
    assert_eq!(rules("replay - --json", position).lines()[0]["position"], position);

    let games = "[Event \"a\"]\n\n1. e3 b5 2. Bxb5 *\n\n[Variant \"Atomic\"]\n\n1. e4 *\n";
    let reports = rules("replay - --json --variant antichess", games).lines();
    for (report, name) in reports.iter().zip(["antichess", "atomic"]) {
        assert!(report["position"].as_str().unwrap().ends_with(name), "{report}");
    }
    assert_eq!(reports.len(), 2);
}

#[test]
fn batch_gives_the_actions_of_each_move() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let lines = rules("moves chess --batch --actions", start).lines();
    let e4 = lines[0]["moves"].as_array().unwrap().iter().find(|entry| entry["move"] == "e4");
    assert_eq!(e4.unwrap()["actions"], serde_json::json!([2426]));
}

#[test]
fn observed_games_are_the_same_on_any_number_of_threads() {
    for game in GAMES {
        let run = |threads| {
            let args = "--observe --json --games 200 --max-plies 12";
            let mut figures =
                rules(&format!("simulate {game} {args} --threads {threads}"), "").lines();
            figures[0]["seconds"].take();
            figures.remove(0)
        };
        let figures = run(1);
        assert!(figures["steps"].as_u64().unwrap() >= 200, "{game}: {figures}");
        assert_eq!(figures, run(2));
    }
}

#[test]
fn solve_gives_the_value_and_the_length_or_null() {
    let positions = "B:WK8:B1,10\nB:WK32:BK1\nB:W21:B\nB:W21,22,23:B1,2,3\n";
    let lines = rules("moves checkers --batch --solve", positions).lines();
    assert_eq!(lines[0]["solved"], json!({ "value": "win", "plies": 33 }));
    assert_eq!(lines[1]["solved"], json!({ "value": "draw", "plies": null }));
    assert_eq!(lines[2]["solved"], json!({ "value": "loss", "plies": 0 }));
    assert_eq!(lines[3].get("solved"), Some(&json!(null)));

    let lines = rules("moves checkers --batch --solve --solve-memory 0", positions).lines();
    assert_eq!(lines[0].get("solved"), Some(&json!(null)));
}

#[test]
fn play_offers_a_proved_draw_and_its_save_opens() {
    let folder = tempdir().unwrap();
    let args = "play checkers --position B:WK32:BK1 --seats human,human";
    let run = rules_in(folder.path(), args, "draw\nsave tie.json\n");
    assert!(run.out.contains("Neither side can force a win") && run.out.contains("proved draw"));
    let replay = rules_in(folder.path(), "replay tie.json --json", "");
    assert_eq!(replay.lines()[0]["ranks"], json!([1, 1]));

    assert!(
        rules("play checkers --position B:WK32:BK1 --seats bot,bot", "").out.contains("proved")
    );
}

#[test]
fn the_weakest_bots_play_a_solved_ending_perfectly() {
    let run = rules("play checkers --position B:WK8:B1,10 --seats bot,bot --level 1", "");
    assert_eq!(run.out.matches(" plays ").count(), 33);
    assert!(run.out.contains("Black wins"));
}

#[test]
fn the_opening_is_the_last_named_position_of_the_main_line() {
    let folder = tempdir().unwrap();
    let games = "1. Nf3 Nc6 2. e4 e5 3. Bb5 h5 (3... a6) *\n\n[ECO \"X\"]\n\n1. e4 *\n\n\
        [Variant \"Atomic\"]\n\n1. e4 *\n";
    for flags in ["", " --output copy.pgn --opening-tags"] {
        let lines = rules_in(folder.path(), &format!("replay - --json{flags}"), games).lines();
        assert_eq!(lines[0]["opening"], json!({ "eco": "C60", "name": "Ruy Lopez" }));
        assert_eq!(lines[2].get("opening"), Some(&json!(null)));
    }
    let copy = fs::read_to_string(folder.path().join("copy.pgn")).unwrap();
    assert!(copy.contains("[Opening \"Ruy Lopez\"]") && copy.contains("[ECO \"X\"]"));
    assert_eq!(copy.matches("[Opening").count(), 1);

    let sicilian = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    assert_eq!(rules("moves chess --batch", sicilian).lines()[0]["opening"]["eco"], "B20");
}

#[test]
fn dice_are_checked_against_the_key_the_seeds_and_the_commitment() {
    use rules_core::{Action, Dice, DiceKey, Player, Settings, Start, Table};

    let now = std::time::Duration::ZERO;
    let key = DiceKey::derive(&[7; 32], "table 1");
    let start = Start::new("backgammon");
    let games = rules_games::Games::all();
    let mut game = games.open(&start, Settings::default(), &mut Dice::new(1)).unwrap();
    game.act(Player::SECOND, Action::Seed(99)).unwrap();
    let mut table = Table::new(game, key.clone(), now);
    let check = |table: &Table, key: &DiceKey, more: &str| {
        let save = serde_json::to_string(&table.game().save()).unwrap();
        rules(&format!("dice - --key {}{more}", key.reveal()), &save)
    };

    let fair = check(&table, &key, &format!(" --commitment {}", key.commitment()));
    assert_eq!(fair.status, 0, "{}", fair.err);
    assert!(fair.out.contains("seed 99, from roll 0\nevery roll is right: 1 checked"));

    let other_key = check(&table, &DiceKey::derive(&[7; 32], "table 2"), "");
    let other_promise = check(&table, &key, " --commitment 00");
    table.host(now, |game| game.undo());
    let thrown_again = check(&table, &key, "");
    for (run, fault) in [
        (other_key, "roll 0 does not come from this key"),
        (other_promise, "not the one that was promised"),
        (thrown_again, "the host undid roll 0"),
        (rules(&format!("dice - --key {}", key.reveal()), "1. e4"), "is not a save"),
    ] {
        assert_eq!(run.status, 1, "{fault}");
        assert!(run.err.contains(fault), "{}", run.err);
    }
}
