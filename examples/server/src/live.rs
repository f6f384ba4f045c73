//! One unfinished table, as a task that takes its requests in turn and watches its clocks.
//!
//! Each step is made on a copy of the table, which replaces it only once the changes are stored. So
//! no one ever sees what the database lacks, and a client that hangs up cannot break off a step.

use std::sync::Arc;
use std::time::Duration;

use rules_core::{AnyGameError, Change, Player, Request, Table};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::sleep;

use crate::Failure;
use crate::refusal::Refusal;
use crate::site::Site;

/// How long a timer waits before it tries again to store what it has ruled.
const RETRY: Duration = Duration::from_secs(1);

/// A table as it is stored.
pub(crate) struct Stored {
    pub(crate) table: Table,
    /// The changes of the last step, which spare most followers a look in the database.
    pub(crate) latest: Vec<Change>,
}

pub(crate) struct Ask {
    pub(crate) player: Player,
    pub(crate) request: Request<String>,
    pub(crate) reply: oneshot::Sender<Result<Arc<Stored>, Refusal>>,
}

pub(crate) struct LiveTable {
    pub(crate) site: Arc<Site>,
    pub(crate) id: String,
    pub(crate) state: watch::Sender<Arc<Stored>>,
    /// When the present turn began, on the site's clock.
    pub(crate) waiting_since: Duration,
}

impl LiveTable {
    /// Serves the table until nobody is left who could ask.
    pub(crate) async fn run(mut self, mut inbox: mpsc::Receiver<Ask>) {
        loop {
            let state = self.stored();
            let wait = self.alarm(&state.table).saturating_sub(self.site.now());
            tokio::select! {
                ask = inbox.recv() => {
                    let Some(Ask { player, request, reply }) = ask else { return };
                    let answer = self.serve(player, request).await;
                    reply.send(answer).ok();
                }
                () = sleep(wait), if !state.table.game().is_over() => {
                    if let Err(failure) = self.ring().await {
                        eprintln!("table {}: {failure}", self.id);
                        sleep(RETRY).await;
                    }
                }
            }
        }
    }

    fn stored(&self) -> Arc<Stored> {
        self.state.borrow().clone()
    }

    fn end_of_patience(&self, table: &Table) -> Duration {
        self.waiting_since + self.site.limits.patience(table.game())
    }

    /// When the table next changes by itself.
    fn alarm(&self, table: &Table) -> Duration {
        self.end_of_patience(table).min(table.deadline().unwrap_or(Duration::MAX))
    }

    async fn serve(
        &mut self,
        player: Player,
        request: Request<String>,
    ) -> Result<Arc<Stored>, Refusal> {
        let now = self.site.now();
        let mut table = self.stored().table.clone();
        let verdict = table.request(player, request, now);
        if !table.game().is_over() && table.game().plies() >= self.site.limits.max_plies {
            table.host(now, |game| game.abort())?;
        }
        // Even a refused request may have found that a flag has fallen.
        self.commit(table, now).await?;
        verdict?;
        Ok(self.stored())
    }

    /// Lets a flag fall, or gives up on the player whose turn it is.
    async fn ring(&mut self) -> Result<(), Failure> {
        let now = self.site.now();
        let mut table = self.stored().table.clone();
        if table.deadline().is_some_and(|deadline| deadline <= now) {
            table.tick(now);
        } else if self.end_of_patience(&table) <= now {
            give_up(&mut table, now)?;
        }
        self.commit(table, now).await
    }

    async fn commit(&mut self, mut table: Table, now: Duration) -> Result<(), Failure> {
        let latest = table.take_changes();
        if latest.is_empty() {
            return Ok(());
        }
        let stored = self.stored();
        let before = stored.table.game();
        let game = table.game();
        let store = &self.site.store;
        store.append(self.id.clone(), before.last_change(), latest.clone(), game.is_over()).await?;
        // An offer is no move, and buys no time.
        if game.plies() != before.plies() || game.turn() != before.turn() {
            self.waiting_since = now;
        }
        if game.is_over() {
            self.site.forget(&self.id);
        }
        self.state.send_replace(Arc::new(Stored { table, latest }));
        Ok(())
    }
}

fn give_up(table: &mut Table, now: Duration) -> Result<(), AnyGameError> {
    table.host(now, |game| {
        if game.has_started() { game.abandon(game.turn().player()) } else { game.abort() }
    })
}
