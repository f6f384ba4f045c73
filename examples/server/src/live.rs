//! One table: its steps, its timer, and what it tells its followers.
//!
//! A step waits for the table's lock without a thread, and then runs on a blocking thread. It stores its
//! changes before anyone sees them, and a client that hangs up cannot break it off. After a step that
//! could not be stored, the table is read from the database again.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use rules_core::{Action, AnyGame, Change, Player, Request, Snapshot, Table};
use serde::Serialize;
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, timeout};

use crate::Failure;
use crate::refusal::Refusal;
use crate::site::{Site, hash, random_name};
use crate::store::{Progress, Step, TokenHash};

/// A timer whose step failed tries again after the first, and then ever later, up to the second.
const RETRIES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(600)];

/// What anyone may know of a table.
#[derive(Clone, Serialize)]
pub(crate) struct View {
    pub(crate) id: String,
    commitment: String,
    dice_key: Option<String>,
    deadline_in_ms: Option<u128>,
    next: Option<String>,
    pub(crate) snapshot: Snapshot,
}

/// A table as its last step left it.
pub(crate) struct News {
    pub(crate) view: View,
    /// The changes of that step, which spare most followers a look in the database.
    pub(crate) changes: Vec<Change>,
    deadline: Option<Duration>,
}

impl News {
    pub(crate) fn is_over(&self) -> bool {
        self.view.snapshot.turn.is_none()
    }
}

struct Loaded {
    table: Table,
    stored: Progress,
}

pub(crate) struct LiveTable {
    site: Arc<Site>,
    id: String,
    seats: Vec<TokenHash>,
    loaded: Arc<Mutex<Option<Loaded>>>,
    news: watch::Sender<Option<Arc<News>>>,
}

/// A session for money has no last game, so only a match goes on by itself.
fn is_in_a_match(game: &dyn AnyGame) -> bool {
    game.match_score().is_some_and(|score| score.length.is_some())
}

impl LiveTable {
    /// The table is read from the database at its first step.
    pub(crate) fn new(site: Arc<Site>, id: String, seats: Vec<TokenHash>) -> Arc<Self> {
        Arc::new(Self { site, id, seats, loaded: Arc::default(), news: watch::Sender::new(None) })
    }

    /// The player who holds `token`.
    pub(crate) fn player(&self, token: &str) -> Result<Player, Refusal> {
        let hash = hash(token);
        let seat = self.seats.iter().position(|seat| *seat == hash).ok_or_else(|| {
            let text = "the token is for no seat at this table";
            Refusal::new(StatusCode::FORBIDDEN, "wrong-token", text)
        })?;
        Ok(Player::new(seat as u8))
    }

    /// The news of each step that stores something.
    pub(crate) fn subscribe(&self) -> watch::Receiver<Option<Arc<News>>> {
        self.news.subscribe()
    }

    /// Calls `work` with the table and the time, and answers once all that it changed is stored.
    pub(crate) async fn step<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Table, Duration) -> T + Send + 'static,
    ) -> Result<(T, Arc<News>), Failure> {
        let mut slot = self.loaded.clone().lock_owned().await;
        let was_loaded = slot.is_some();
        let reads = self.site.free_reads.clone();
        let permit = if was_loaded { None } else { Some(reads.acquire_owned().await?) };
        let this = self.clone();
        let step = move || {
            let mut loaded = slot.take().map_or_else(|| this.load(), Ok)?;
            drop(permit);
            let now = this.site.now();
            let answer = work(&mut loaded.table, now);
            let news = this.commit(&mut loaded, now)?;
            if !was_loaded || !news.changes.is_empty() {
                this.news.send_replace(Some(news.clone()));
            }
            *slot = Some(loaded);
            Ok((answer, news))
        };
        tokio::task::spawn_blocking(step).await?
    }

    /// The table as it now stands.
    pub(crate) async fn look(self: &Arc<Self>) -> Result<Arc<News>, Failure> {
        Ok(self.step(Table::tick).await?.1)
    }

    /// Ticks at each deadline, until the game is over.
    pub(crate) async fn keep_time(self: Arc<Self>) {
        let mut updates = self.subscribe();
        let mut retry = RETRIES[0];
        loop {
            updates.mark_unchanged();
            let mut news = match self.look().await {
                Ok(news) => Some(news),
                Err(failure) => {
                    eprintln!("the timer of {} failed: {failure}", self.id);
                    sleep(retry).await;
                    retry = RETRIES[1].min(retry * 2);
                    continue;
                }
            };
            retry = RETRIES[0];
            while let Some(latest) = news {
                if latest.is_over() {
                    return;
                }
                let wait = latest.deadline.unwrap_or(Duration::MAX).saturating_sub(self.site.now());
                let has_news = timeout(wait, updates.changed()).await.is_ok();
                news = if has_news { updates.borrow_and_update().clone() } else { None };
            }
        }
    }

    fn load(&self) -> Result<Loaded, Failure> {
        let (save, changes, stored) = self.site.store.table(&self.id)?;
        let replay = || -> Result<_, Failure> {
            let mut game = self.site.games.load(&serde_json::from_str(&save)?)?;
            for change in &changes {
                game.apply(change)?;
            }
            Ok(game)
        };
        let game = replay().map_err(|cause| format!("table {} is damaged: {cause}", self.id))?;
        let now = self.site.now();
        let mut table = Table::new(game, self.site.key(&self.id), now);
        for (player, text) in &stored.premoves {
            table.request(*player, Request::new(Action::Premove(text.clone()), None), now)?;
        }
        Ok(Loaded { table, stored })
    }

    fn commit(&self, loaded: &mut Loaded, now: Duration) -> Result<Arc<News>, Failure> {
        let Loaded { table, stored } = loaded;
        let changes = table.take_changes();
        let game = table.game();
        let premove = |player| Some((player, table.premove(player)?.to_string()));
        let mut progress = Progress {
            is_over: game.is_over(),
            premoves: Player::all(game.player_count()).filter_map(premove).collect(),
            next: stored.next.clone(),
        };
        let mut next_save = None;
        if game.is_over()
            && !stored.is_over
            && is_in_a_match(game)
            && let Ok(next) = self.site.games.next_game(game)
        {
            progress.next = Some(random_name()?);
            next_save = Some(serde_json::to_string(&next.save())?);
        }
        if !changes.is_empty() || progress != *stored {
            let step = Step { changes: changes.clone(), progress: progress.clone(), next_save };
            self.site.store.append(self.id.clone(), step)?;
            *stored = progress;
        }
        if stored.is_over {
            self.site.replace(&self.id, stored.next.as_deref(), &self.seats);
        }
        let deadline = table.deadline();
        let view = View {
            id: self.id.clone(),
            commitment: table.key().commitment(),
            dice_key: game.is_over().then(|| table.key().reveal()),
            deadline_in_ms: deadline.map(|deadline| deadline.saturating_sub(now).as_millis()),
            next: stored.next.clone(),
            snapshot: table.snapshot(now),
        };
        Ok(Arc::new(News { view, changes, deadline }))
    }
}
