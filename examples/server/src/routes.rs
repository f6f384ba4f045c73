//! The routes.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::header::{AUTHORIZATION, CONTENT_DISPOSITION, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use rules_core::{Coded, Settings, Start};
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, as_message};
use crate::site::{Site, View};
use crate::{Failure, events};

type Shared = State<Arc<Site>>;
type Answer = Result<Response, Refusal>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Opening {
    start: Start,
    #[serde(default)]
    settings: Settings,
}

#[derive(Serialize)]
struct Opened {
    tokens: Vec<String>,
    #[serde(flatten)]
    view: View,
}

#[derive(Deserialize)]
struct After {
    #[serde(default)]
    after: u64,
}

pub(crate) fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/games", get(games))
        .route("/tables", post(open))
        .route("/tables/{id}", get(view))
        .route("/tables/{id}/requests", post(request))
        .route("/tables/{id}/changes", get(changes))
        .route("/tables/{id}/events", get(events))
        .route("/tables/{id}/save", get(save))
        .route("/tables/{id}/file", get(file))
        .layer(DefaultBodyLimit::max(site.limits.max_request))
        .layer(map_response(as_message))
        .with_state(site)
}

async fn games(State(site): Shared) -> Response {
    Json(site.games.games().collect::<Vec<_>>()).into_response()
}

async fn open(State(site): Shared, body: Bytes) -> Answer {
    let Opening { start, settings } = serde_json::from_slice(&body).map_err(Refusal::malformed)?;
    // In a task of its own, so that a client that hangs up leaves no table stored but not running.
    let (view, tokens) =
        tokio::spawn(site.open(start, settings)).await.map_err(Failure::from)??;
    Ok((StatusCode::CREATED, Json(Opened { tokens, view })).into_response())
}

async fn view(State(site): Shared, Path(id): Path<String>) -> Answer {
    let table = site.find(id).await?;
    Ok(Json(site.view(&table.id, &table.stored().table)).into_response())
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    if scheme.eq_ignore_ascii_case("Bearer") { Some(token.trim()) } else { None }
}

async fn request(
    State(site): Shared,
    Path(id): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Answer {
    let Some(token) = bearer_token(&headers) else {
        let text = "send the seat's token as `Authorization: Bearer TOKEN`";
        let refusal = Refusal::new(StatusCode::UNAUTHORIZED, "no-token", text);
        return Ok(([(WWW_AUTHENTICATE, "Bearer")], refusal).into_response());
    };
    let request = serde_json::from_slice(&body).map_err(Refusal::malformed)?;
    let table = site.find(id).await?;
    let stored = table.ask(token, request).await?;
    Ok(Json(site.view(&table.id, &stored.table)).into_response())
}

async fn changes(
    State(site): Shared,
    Path(id): Path<String>,
    Query(After { after }): Query<After>,
) -> Answer {
    let table = site.find(id).await?;
    Ok(Json(site.changes(&table.id, &table.stored(), after).await?).into_response())
}

async fn events(
    State(site): Shared,
    Path(id): Path<String>,
    Query(After { after }): Query<After>,
    headers: HeaderMap,
) -> Answer {
    let table = site.find(id).await?;
    let Some(header) = headers.get("Last-Event-ID") else {
        return events::follow(site, table, after).await;
    };
    let seen = header.to_str().ok().and_then(|number| number.parse().ok());
    let seen = seen.ok_or_else(|| Refusal::malformed("`Last-Event-ID` must be a number"))?;
    let stored = table.stored();
    let game = stored.table.game();
    if game.is_over() && seen == game.last_change() {
        // Only this status stops a browser from connecting again.
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    events::follow(site, table, seen).await
}

fn download(id: &str, extension: &str, body: impl IntoResponse) -> Response {
    let name = format!("attachment; filename=\"{id}.{extension}\"");
    ([(CONTENT_DISPOSITION, name)], body).into_response()
}

async fn save(State(site): Shared, Path(id): Path<String>) -> Answer {
    let table = site.find(id).await?;
    Ok(download(&table.id, "json", Json(table.stored().table.game().save())))
}

async fn file(State(site): Shared, Path(id): Path<String>) -> Answer {
    let table = site.find(id).await?;
    let file = site.games.export(table.stored().table.game());
    let file = file.map_err(|error| Refusal(StatusCode::NOT_FOUND, error.message()))?;
    Ok(download(&table.id, file.extension, file.text))
}
