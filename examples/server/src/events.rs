//! Live updates, as server-sent events.
//!
//! A table only publishes its newest state, and each follower fetches what it has missed when its
//! connection can take more. So a slow reader holds up nobody, and has no queue that could grow.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::{OwnedSemaphorePermit, watch};

use crate::live::{LiveTable, News};
use crate::refusal::Refusal;
use crate::site::Site;

/// The id of the last view of a game. By its number, a client that has it could not be told from one
/// that has only the last change.
pub(crate) const END: &str = "end";

type Events = Vec<Result<Event, axum::Error>>;

struct Follower {
    site: Arc<Site>,
    updates: watch::Receiver<Option<Arc<News>>>,
    /// The number of the last change that it has.
    seen: u64,
    has_seen_end: bool,
    _permit: OwnedSemaphorePermit,
}

impl Follower {
    /// Each change that it lacks, and then the table as they leave it.
    async fn catch_up(&mut self, news: Arc<News>) -> Result<Events, Refusal> {
        let changes = self.site.changes(&news, self.seen).await?;
        self.seen = news.view.snapshot.last_change;
        self.has_seen_end = news.is_over();
        let id = if news.is_over() { END.into() } else { self.seen.to_string() };
        let write = move |_: &Arc<Site>| {
            let mut events: Events = Vec::new();
            for change in changes {
                let event = Event::default().event("change").id(change.number.to_string());
                events.push(event.json_data(change));
            }
            events.push(Event::default().event("table").id(id).json_data(&news.view));
            Ok(events)
        };
        self.site.blocking(write).await
    }

    /// Waits for the next events. After a failure there are none, and the client connects again.
    async fn next(mut self) -> Option<(Events, Self)> {
        if self.has_seen_end {
            return None;
        }
        let is_new = |news: &Arc<News>| news.view.snapshot.last_change > self.seen;
        let news =
            self.updates.wait_for(|news| news.as_ref().is_some_and(is_new)).await.ok()?.clone()?;
        Some((self.catch_up(news).await.ok()?, self))
    }
}

/// The events after change number `seen`, until the game is over.
pub(crate) async fn follow(
    site: Arc<Site>,
    table: Arc<LiveTable>,
    seen: u64,
) -> Result<Response, Refusal> {
    let permit = site.free_streams.clone().try_acquire_owned().map_err(|_| {
        let text = "the server has no room for another stream of events";
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too-many-streams", text)
    })?;
    let updates = table.subscribe();
    let mut follower = Follower { site, updates, seen, has_seen_end: false, _permit: permit };
    let first = follower.catch_up(table.look().await?).await?;
    let batches = stream::iter([first]).chain(stream::unfold(follower, Follower::next));
    Ok(Sse::new(batches.flat_map(stream::iter)).keep_alive(KeepAlive::new()).into_response())
}
