//! What survives a crash or a failing database.

use std::process::Command;

use rules_core::{Change, Dice, DiceKey};
use rules_games::Games;
use serde_json::json;
use tempfile::TempDir;
use tokio::sync::mpsc;

use crate::client::{Client, View};
use crate::{PROGRAM, act, ending, play, refusal, start_in};

fn change_database(folder: &TempDir, sql: &str) {
    let database = rusqlite::Connection::open(folder.path().join("test.db")).unwrap();
    database.execute_batch(sql).unwrap();
}

/// Plays until the game or the server ends, and gives every view that was acknowledged.
async fn keep_playing(client: Client, table: View, moved: mpsc::UnboundedSender<()>) -> Vec<View> {
    let mut dice = Dice::new(2);
    let mut views = vec![client.get(&table.path("")).await.json::<View>()];
    while let Some((player, request)) = views.last().unwrap().random_move(&mut dice)
        && let Some(answer) = client.ask(&table, player, &request).await
    {
        views.push(answer.json());
        if views.len() == 10 {
            moved.send(()).unwrap();
        }
    }
    views
}

#[tokio::test]
async fn crash_in_mid_play_loses_no_acknowledged_move_and_keeps_the_dice() {
    let folder = TempDir::new().unwrap();
    let mut server = start_in(&folder, &[]);
    let mut tables = Vec::new();
    for start in [
        json!({ "game": "backgammon", "options": ["cube=off"] }),
        json!({ "game": "ludo", "players": 2 }),
        json!({ "game": "halma", "players": 2 }),
    ] {
        let opening = json!({ "start": start, "settings": ["increment 86400 1"] });
        let table: View = server.client.post("/tables", opening).await.json();
        let save = server.client.get(&table.path("/save")).await.json();
        tables.push((table, Games::all().load(&save).unwrap()));
    }

    for _ in 0..3 {
        let (moved, mut progress) = mpsc::unbounded_channel();
        let mut players = Vec::new();
        for (table, _) in &tables {
            let player = keep_playing(server.client.clone(), table.clone(), moved.clone());
            players.push(tokio::spawn(player));
        }
        drop(moved);
        for _ in &tables {
            progress.recv().await;
        }
        drop(server);
        let mut acknowledged = Vec::new();
        for player in players {
            acknowledged.push(player.await.unwrap());
        }

        server = start_in(&folder, &[]);
        for ((table, copy), views) in tables.iter_mut().zip(acknowledged) {
            let path = table.path(&format!("/changes?after={}", copy.last_change()));
            let mut changes = server.client.get(&path).await.json::<Vec<Change>>().into_iter();
            for view in views {
                while copy.last_change() < view.snapshot.last_change {
                    copy.apply(&changes.next().expect("an acknowledged change is lost")).unwrap();
                }
                assert_eq!(copy.position(), view.snapshot.position);
            }
            // A move may have been stored without its answer getting out.
            changes.for_each(|change| copy.apply(&change).unwrap());
        }
    }

    for (table, copy) in &tables {
        act(&server.client, table, 0, json!("resign")).await;
        let view: View = server.client.get(&table.path("")).await.json();
        let key: DiceKey = view.dice_key.unwrap().parse().unwrap();
        assert_eq!(key.commitment(), table.commitment);
        assert_eq!(key.first_false_roll(&**copy), None);
        assert!(copy.plies() >= 27);
    }
}

#[tokio::test]
async fn flag_falls_after_a_restart() {
    let folder = TempDir::new().unwrap();
    let server = start_in(&folder, &[]);
    let table = server.client.open("chess", &["sudden-death 86400"]).await;
    drop(server);
    let sql = format!(
        "INSERT INTO changes VALUES ('{0}', 1, '0 move e4'), ('{0}', 2, '1 move e5'), ('{0}', 3, 'elapse 86399.8')",
        table.id
    );
    change_database(&folder, &sql);

    let server = start_in(&folder, &[]);
    let last = server.client.follow(&table, None).await.last_view().await;
    assert_eq!(ending(&last), Some(("time", 1)));
}

#[tokio::test]
async fn move_that_cannot_be_stored_is_not_made() {
    let folder = TempDir::new().unwrap();
    drop(start_in(&folder, &[]));
    change_database(
        &folder,
        "CREATE TRIGGER full_disk BEFORE INSERT ON changes WHEN NEW.text = '1 move e5'
         BEGIN SELECT RAISE(FAIL, 'the disk is full'); END",
    );
    let server = start_in(&folder, &[]);
    let client = &server.client;
    let table = client.open("chess", &[]).await;
    play(client, &table, &["e4"]).await;
    assert_eq!(refusal(act(client, &table, 1, json!({ "move": "e5" })).await), "503 unavailable");
    assert_eq!(client.get(&table.path("")).await.json::<View>().snapshot.plies, 1);

    act(client, &table, 1, json!({ "move": "c5" })).await.json::<View>();
    let changes: Vec<Change> = client.get(&table.path("/changes")).await.json();
    assert_eq!(changes, [Change::new(1, "0 move e4"), Change::new(2, "1 move c5")]);
}

#[tokio::test]
async fn damaged_table_stops_no_other() {
    let folder = TempDir::new().unwrap();
    let server = start_in(&folder, &[]);
    let damaged = server.client.open("chess", &[]).await;
    let sound = server.client.open("chess", &[]).await;
    drop(server);
    change_database(&folder, &format!("INSERT INTO changes VALUES ('{}', 1, '?')", damaged.id));

    let server = start_in(&folder, &[]);
    assert_eq!(refusal(server.client.get(&damaged.path("")).await), "503 unavailable");
    play(&server.client, &sound, &["e4"]).await;
}

#[tokio::test]
async fn database_holds_no_token() {
    let folder = TempDir::new().unwrap();
    let server = start_in(&folder, &[]);
    let table = server.client.open("chess", &[]).await;
    drop(server);
    let files = folder.path().read_dir().unwrap();
    let bytes: Vec<u8> =
        files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    let stored = String::from_utf8_lossy(&bytes);
    assert!(stored.contains(&table.id));
    assert!(!table.tokens.iter().any(|token| stored.contains(token)));
}

#[tokio::test]
async fn second_server_on_the_same_database_is_refused() {
    let folder = TempDir::new().unwrap();
    let _first = start_in(&folder, &[]);
    let second = Command::new(PROGRAM)
        .args(["--address", "127.0.0.1:0", "--database"])
        .arg(folder.path().join("test.db"))
        .output()
        .unwrap();
    assert!(!second.status.success());
    assert!(String::from_utf8_lossy(&second.stderr).contains("another server"));
}

#[tokio::test]
async fn premove_is_secret_and_outlives_a_crash() {
    let folder = TempDir::new().unwrap();
    let server = start_in(&folder, &[]);
    let table = server.client.open("chess", &[]).await;
    let own: View = act(&server.client, &table, 1, json!({ "premove": "c7c5" })).await.json();
    assert_eq!(own.premove.as_deref(), Some("c7c5"));
    drop(server);

    let server = start_in(&folder, &[]);
    for route in ["", "/changes", "/save", "/file"] {
        let answer = server.client.get(&table.path(route)).await;
        assert!(answer.status == 200 && !answer.body.contains("c7c5"), "{answer:?}");
    }
    let view: View = act(&server.client, &table, 0, json!({ "move": "e4" })).await.json();
    assert_eq!(view.snapshot.last_move.as_deref(), Some("c5"));
}
