//! Bad requests and limits.

use serde_json::json;

use crate::client::View;
use crate::{act, refusal, start};

#[tokio::test]
async fn bad_opening_gets_a_message() {
    let (client, _server) = start(&[]);
    for (body, expected) in [
        ("", "400 malformed"),
        (r#"{"start": "#, "400 malformed"),
        (r#"{"start": {"game": "chess"}, "setings": []}"#, "400 malformed"),
        (r#"{"start": {"game": "chess"}, "settings": ["fast"]}"#, "400 malformed"),
        (r#"{"start": {"game": "go"}}"#, "422 unknown-game"),
        (r#"{"start": {"game": "chess", "players": 3}}"#, "422 player-count"),
        (r#"{"start": {"game": "chess", "position": "?"}}"#, "422 invalid-position"),
        (&" ".repeat(4097), "413 too-large"),
    ] {
        assert_eq!(refusal(client.post("/tables", body).await), expected, "{body}");
    }
}

#[tokio::test]
async fn bad_address_gets_a_message() {
    let (client, _server) = start(&[]);
    let table = client.open("chess", &[]).await;
    for (path, expected) in [
        ("/".into(), "404 unknown-route"),
        ("/tables".into(), "405 wrong-method"),
        ("/tables/7".into(), "404 unknown-table"),
        ("/tables/%ff".into(), "400 malformed"),
        (table.path("/changes?after=x"), "400 malformed"),
        (table.path("/changes?after=18446744073709551615"), "400 unknown-change"),
        (table.path("/events?after=1"), "400 unknown-change"),
    ] {
        assert_eq!(refusal(client.get(&path).await), expected, "{path}");
    }
    let resume = client.request("GET", &table.path("/events")).header("Last-Event-ID", "soon");
    assert_eq!(refusal(client.send(resume, "").await.unwrap()), "400 malformed");
}

#[tokio::test]
async fn token_opens_only_its_own_seat() {
    let (client, _server) = start(&[]);
    let table = client.open("chess", &[]).await;
    let e4 = json!({ "move": "e4" });
    let unsigned = client.post(&table.path("/requests"), json!({ "action": e4 })).await;
    assert_eq!(refusal(unsigned), "401 no-token");
    let stranger = View { tokens: client.open("chess", &[]).await.tokens, ..table.clone() };
    assert_eq!(refusal(act(&client, &stranger, 0, e4.clone()).await), "403 wrong-token");
    assert_eq!(refusal(act(&client, &table, 1, e4).await), "409 out-of-turn");
    assert!(!client.get(&table.path("")).await.body.contains(&table.tokens[0]));
}

#[tokio::test]
async fn refused_action_has_the_librarys_code_and_changes_nothing() {
    let (client, _server) = start(&[]);
    let table = client.open("tictactoe", &[]).await;
    act(&client, &table, 0, json!({ "move": "b2" })).await.json::<View>();
    for (request, expected) in [
        (json!({ "action": { "move": "b2" } }), "409 occupied"),
        (json!({ "action": { "move": "a1" }, "seen": 0 }), "409 stale"),
        (json!({ "action": "accept-draw" }), "409 no-offer"),
        (json!({ "action": "forfeit" }), "400 malformed"),
        (json!({ "action": "resign", "player": 0 }), "400 malformed"),
    ] {
        assert_eq!(refusal(client.ask(&table, 1, &request).await.unwrap()), expected);
    }
    assert_eq!(client.get(&table.path("")).await.json::<View>().snapshot.last_change, 1);
}

#[tokio::test]
async fn finished_table_makes_room_and_stays_readable() {
    let (client, _server) = start(&["--max-tables", "1"]);
    let table = client.open("chess", &[]).await;
    let opening = json!({ "start": { "game": "ludo" } });
    assert_eq!(refusal(client.post("/tables", &opening).await), "429 too-many-tables");
    let last: View = act(&client, &table, 0, json!("resign")).await.json();
    assert_eq!(client.post("/tables", &opening).await.status, 201);
    assert_eq!(client.get(&table.path("")).await.json::<View>().snapshot, last.snapshot);
    assert_eq!(refusal(act(&client, &table, 1, json!("resign")).await), "409 game-over");
}

#[tokio::test]
async fn streams_are_limited() {
    let (client, _server) = start(&["--max-streams", "1"]);
    let table = client.open("chess", &[]).await;
    let _first = client.follow(&table, None).await;
    assert_eq!(refusal(client.get(&table.path("/events")).await), "429 too-many-streams");
}
