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

use crate::live::Stored;
use crate::refusal::Refusal;
use crate::site::{Handle, Site};

type Events = Vec<Result<Event, axum::Error>>;

struct Follower {
    site: Arc<Site>,
    id: String,
    state: watch::Receiver<Arc<Stored>>,
    /// The number of the last change that it has.
    seen: u64,
    has_seen_end: bool,
    _permit: OwnedSemaphorePermit,
}

impl Follower {
    /// Each change that it lacks, and then the table as they leave it.
    async fn catch_up(&mut self) -> Result<Events, Refusal> {
        let stored = self.state.borrow_and_update().clone();
        let changes = self.site.changes(&self.id, &stored, self.seen).await?;
        self.seen = stored.table.game().last_change();
        self.has_seen_end = stored.table.game().is_over();
        let mut events: Events = Vec::new();
        for change in changes {
            let event = Event::default().event("change").id(change.number.to_string());
            events.push(event.json_data(change));
        }
        let view = self.site.view(&self.id, &stored.table);
        events.push(Event::default().event("table").id(self.seen.to_string()).json_data(view));
        Ok(events)
    }

    /// Waits for the next events. After a failure there are none, and the client connects again.
    async fn next(mut self) -> Option<(Events, Self)> {
        if self.has_seen_end {
            return None;
        }
        self.state.changed().await.ok()?;
        Some((self.catch_up().await.ok()?, self))
    }
}

/// The events after change number `seen`, until the game is over.
pub(crate) async fn follow(site: Arc<Site>, table: Handle, seen: u64) -> Result<Response, Refusal> {
    let permit = site.free_streams.clone().try_acquire_owned().map_err(|_| {
        let text = "the server has no room for another stream of events";
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too-many-streams", text)
    })?;
    let Handle { id, state, .. } = table;
    let mut follower = Follower { site, id, state, seen, has_seen_end: false, _permit: permit };
    let first = follower.catch_up().await?;
    let batches = stream::iter([first]).chain(stream::unfold(follower, Follower::next));
    Ok(Sse::new(batches.flat_map(stream::iter)).keep_alive(KeepAlive::new()).into_response())
}
