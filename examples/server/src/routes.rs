//! The routes.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::header::{AUTHORIZATION, CONTENT_DISPOSITION, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use rules_core::{Coded, Message};
use serde::{Deserialize, Serialize};

use crate::events;
use crate::live::View;
use crate::refusal::{Refusal, as_message};
use crate::site::Site;

type Shared = State<Arc<Site>>;
type Answer = Result<Response, Refusal>;

#[derive(Serialize)]
struct Opened {
    tokens: Vec<String>,
    #[serde(flatten)]
    view: View,
}

/// What one player may know of a table.
#[derive(Serialize)]
struct OwnView {
    premove: Option<String>,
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
        .route("/messages", get(([(CONTENT_TYPE, "application/json")], Message::CATALOG)))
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
    let opening = serde_json::from_slice(&body).map_err(Refusal::malformed)?;
    let (table, tokens) = site.blocking(move |site| site.open(opening)).await?;
    let view = table.look().await?.view.clone();
    Ok((StatusCode::CREATED, Json(Opened { tokens, view })).into_response())
}

async fn view(State(site): Shared, Path(id): Path<String>, headers: HeaderMap) -> Answer {
    let table = site.find(id).await?;
    let player = bearer_token(&headers).map(|token| table.player(token)).transpose()?;
    let (premove, news) =
        table.step(move |table, _| table.premove(player?).map(String::from)).await?;
    Ok(Json(OwnView { premove, view: news.view.clone() }).into_response())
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
    let player = table.player(token)?;
    let (verdict, news) = table
        .step(move |table, now| {
            table.request(player, request, now).map(|()| table.premove(player).map(String::from))
        })
        .await?;
    Ok(Json(OwnView { premove: verdict?, view: news.view.clone() }).into_response())
}

async fn changes(
    State(site): Shared,
    Path(id): Path<String>,
    Query(After { after }): Query<After>,
) -> Answer {
    let news = site.find(id).await?.look().await?;
    let changes = site.changes(&news, after).await?;
    site.blocking(|_| Ok(Json(changes).into_response())).await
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
    if header == events::END {
        // Only this status stops a browser from connecting again.
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    let seen = header.to_str().ok().and_then(|number| number.parse().ok());
    let seen =
        seen.ok_or_else(|| Refusal::malformed("`Last-Event-ID` must be a number or `end`"))?;
    events::follow(site, table, seen).await
}

fn download(id: &str, extension: &str, body: impl IntoResponse) -> Response {
    let name = format!("attachment; filename=\"{id}.{extension}\"");
    ([(CONTENT_DISPOSITION, name)], body).into_response()
}

async fn save(State(site): Shared, Path(id): Path<String>) -> Answer {
    let table = site.find(id.clone()).await?;
    let (save, _) = table.step(|table, _| Json(table.game().save()).into_response()).await?;
    Ok(download(&id, "json", save))
}

async fn file(State(site): Shared, Path(id): Path<String>) -> Answer {
    let table = site.find(id.clone()).await?;
    let (file, _) = table.step(move |table, _| site.games.export(table.game())).await?;
    let file = file.map_err(|error| Refusal(StatusCode::NOT_FOUND, error.message()))?;
    Ok(download(&id, file.extension, file.text))
}
