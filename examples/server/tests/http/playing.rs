//! Games from their opening to their end.

use rules_core::{Change, Dice, DiceKey, Player};
use rules_games::Games;
use serde_json::{Value, json};

use crate::client::View;
use crate::{act, ending, play, refusal, start};

#[tokio::test]
async fn every_game_is_played_to_its_end_before_a_spectator() {
    let (client, _server) = start(&["--max-plies", "400"]);
    let games: Vec<Value> = client.get("/games").await.json();
    assert_eq!(json!(games), json!(Games::all().games().collect::<Vec<_>>()));
    let mut dice = Dice::new(1);
    for info in Games::all().games() {
        let table = client.open(info.name, &["increment 86400 1"]).await;
        let mut copy = Games::all().load(&client.get(&table.path("/save")).await.json()).unwrap();
        let mut events = client.follow(&table, Some(copy.last_change())).await;

        let mut view = table.clone();
        while let Some((player, request)) = view.random_move(&mut dice) {
            assert_eq!(view.dice_key, None);
            view = client.ask(&table, player, &request).await.unwrap().json();
        }
        assert_eq!(view.snapshot.aborted, view.snapshot.outcome.is_none());
        assert!(!view.snapshot.aborted || view.snapshot.plies == 400);

        // The spectator has read nothing so far, and held nobody up.
        while let Some(event) = events.next().await {
            if event.name == "change" {
                copy.apply(&serde_json::from_str(&event.data).unwrap()).unwrap();
                assert_eq!(event.id, Some(copy.last_change()));
            }
        }
        assert_eq!(copy.snapshot(), view.snapshot, "{}", info.name);

        let key: DiceKey = view.dice_key.unwrap().parse().unwrap();
        assert_eq!(key.commitment(), table.commitment);
        assert_eq!(key.first_false_roll(&*copy), None);

        let file = client.get(&table.path("/file")).await;
        match Games::all().export(&*copy) {
            Ok(expected) => assert_eq!(file.body, expected.text),
            Err(_) => assert_eq!(refusal(file), "404 cannot-export"),
        }
    }
}

#[tokio::test]
async fn follower_gets_each_move_live_and_resumes_where_it_stopped() {
    let (client, _server) = start(&[]);
    let table = client.open("chess", &[]).await;
    let mut events = client.follow(&table, None).await;
    assert_eq!(events.next().await.unwrap().name, "table");
    play(&client, &table, &["f3", "e5", "g4"]).await;
    assert_eq!(events.next().await.unwrap().data, r#"{"number":1,"text":"0 move f3"}"#);
    drop(events);

    let mut events = client.follow(&table, Some(1)).await;
    assert_eq!(events.next().await.unwrap().id, Some(2));
    act(&client, &table, 1, json!({ "move": "Qh4" })).await.json::<View>();
    assert_eq!(ending(&events.last_view().await), Some(("checkmate", 1)));

    let changes: Vec<Change> = client.get(&table.path("/changes?after=2")).await.json();
    assert_eq!(changes, [Change::new(3, "0 move g4"), Change::new(4, "1 move Qh4#")]);

    // A connection can break between the last change and the last view.
    assert_eq!(
        ending(&client.follow(&table, Some(4)).await.last_view().await),
        Some(("checkmate", 1))
    );
    let again = client.request("GET", &table.path("/events")).header("Last-Event-ID", "end");
    assert_eq!(client.send(again, "").await.unwrap().status, 204);
}

#[tokio::test]
async fn only_one_of_two_requests_at_the_same_change_is_granted() {
    let (client, _server) = start(&[]);
    let table = client.open("chess", &[]).await;
    let [e4, d4] = ["e4", "d4"].map(|text| json!({ "action": { "move": text }, "seen": 0 }));
    let (first, second) = tokio::join!(client.ask(&table, 0, &e4), client.ask(&table, 0, &d4));
    let mut statuses = [first.unwrap().status, second.unwrap().status];
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409]);
}

#[tokio::test]
async fn flag_falls_without_a_request() {
    let (client, _server) = start(&[]);
    let table = client
        .open("chess", &["sudden-death 0.2", "starting-time 0 86400", "free-first-turns"])
        .await;
    play(&client, &table, &["e4", "e5", "Nf3"]).await;
    let last = client.follow(&table, None).await.last_view().await;
    assert_eq!(ending(&last), Some(("time", 0)));
}

#[tokio::test]
async fn table_that_nobody_starts_is_aborted_and_makes_room() {
    let (client, _server) = start(&["--start-timeout", "0", "--max-tables", "1"]);
    for _ in 0..2 {
        let table = client.open("ludo", &[]).await;
        assert!(client.follow(&table, None).await.last_view().await.snapshot.aborted);
    }
}

#[tokio::test]
async fn idle_player_abandons_the_game_whatever_the_clocks_show() {
    for (flag, settings) in
        [("--idle-timeout", &[][..]), ("--turn-timeout", &["sudden-death 999999999"])]
    {
        let (client, _server) = start(&[flag, "0"]);
        let table = client.open("chess", settings).await;
        play(&client, &table, &["e4", "e5"]).await;
        let last = client.follow(&table, None).await.last_view().await;
        assert_eq!(ending(&last), Some(("abandonment", 1)));
    }
}

#[tokio::test]
async fn game_that_is_over_at_its_start_takes_no_room() {
    let (client, _server) = start(&["--max-tables", "1"]);
    let opening = json!({ "start": { "game": "tictactoe", "position": "XXX/OO./..." } });
    let table: View = client.post("/tables", &opening).await.json();
    assert!(client.get(&table.path("")).await.json::<View>().dice_key.is_some());
    assert_eq!(client.post("/tables", opening).await.status, 201);
}

#[tokio::test]
async fn every_variant_is_served() {
    let (client, _server) = start(&[]);
    for game in Games::all().games() {
        for variant in &game.variants {
            let opening = json!({ "start": { "game": game.name, "variant": variant.name } });
            let table: View = client.post("/tables", opening).await.json();
            let (player, request) = table.random_move(&mut Dice::new(1)).unwrap();
            let view: View = client.ask(&table, player, &request).await.unwrap().json();
            assert!(view.snapshot.plies > table.snapshot.plies, "{}", variant.name);
        }
    }
    let catalog: Value = client.get("/messages").await.json();
    assert_eq!(catalog["common"]["stale"]["args"], json!(["change"]));
}

#[tokio::test]
async fn match_goes_on_at_new_tables_and_its_file_has_every_game_and_the_names() {
    let (client, _server) = start(&["--max-tables", "1"]);
    let start = json!({ "game": "backgammon", "options": ["match=7"] });
    let opening =
        json!({ "start": start, "names": ["Ann", "Bob"], "tags": { "Event": "Club night" } });
    let mut table: View = client.post("/tables", opening).await.json();
    let mut last: View = act(&client, &table, 1, json!("resign")).await.json();
    while let Some(next) = last.next {
        table.id = next;
        let commitment = last.commitment;
        last = act(&client, &table, 1, json!("resign")).await.json();
        assert_ne!(last.commitment, commitment);
    }
    let score = last.snapshot.match_score.unwrap();
    assert_eq!((score.winner, score.results.len()), (Some(Player::FIRST), 3));
    let file = client.get(&table.path("/file")).await.body;
    for part in ["Ann", "Bob", "Club night", "Game 1", "Game 3"] {
        assert!(file.contains(part), "{part} is not in {file}");
    }
}

#[tokio::test]
async fn first_roll_waits_for_the_seeds() {
    let (client, _server) = start(&[]);
    let table = client.open("backgammon", &["seed-wait 600"]).await;
    let first: View = act(&client, &table, 0, json!({ "seed": 11 })).await.json();
    let second: View = act(&client, &table, 1, json!({ "seed": 22 })).await.json();
    assert_eq!((first.snapshot.plies, second.snapshot.plies), (0, 1));
}
