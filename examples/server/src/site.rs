//! All the tables: opening them, finding them, and bringing them back after a restart.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use rules_core::{Change, Coded, DiceKey, Player, Settings, Start};
use rules_games::Games;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Failure;
use crate::limits::Limits;
use crate::live::{LiveTable, News};
use crate::refusal::Refusal;
use crate::store::{Store, TokenHash};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Opening {
    start: Start,
    #[serde(default)]
    settings: Settings,
    #[serde(default)]
    names: Vec<String>,
    #[serde(default)]
    tags: BTreeMap<String, String>,
}

/// How many whole games may be read from the database at once. The other threads are left to the moves.
const READS_AT_ONCE: usize = 16;

/// Each unfinished table, with its share of the limit on them.
type LiveTables = HashMap<String, (Arc<LiveTable>, Option<OwnedSemaphorePermit>)>;

pub(crate) struct Site {
    pub(crate) games: Games,
    pub(crate) store: Store,
    pub(crate) limits: Limits,
    pub(crate) free_streams: Arc<Semaphore>,
    pub(crate) free_reads: Arc<Semaphore>,
    free_tables: Arc<Semaphore>,
    live: Mutex<LiveTables>,
    secret: [u8; 32],
    started: Instant,
}

/// 128 bits from the operating system, as hexadecimal digits. A table's name decides its dice, so it
/// must never come again. The database refuses one that does.
pub(crate) fn random_name() -> Result<String, Failure> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

pub(crate) fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

fn unprocessable(error: impl Coded) -> Refusal {
    Refusal(StatusCode::UNPROCESSABLE_ENTITY, error.message())
}

impl Site {
    /// Sets every unfinished table in the database running again.
    pub(crate) fn start(games: Games, store: Store, limits: Limits) -> Result<Arc<Self>, Failure> {
        let mut fresh_secret = [0; 32];
        getrandom::fill(&mut fresh_secret)?;
        let site = Arc::new(Self {
            secret: store.secret(fresh_secret)?,
            games,
            store,
            limits,
            free_streams: Arc::new(Semaphore::new(limits.max_streams as usize)),
            free_reads: Arc::new(Semaphore::new(READS_AT_ONCE)),
            free_tables: Arc::new(Semaphore::new(limits.max_tables as usize)),
            live: Mutex::default(),
            started: Instant::now(),
        });
        for id in site.store.live_ids()? {
            let Some((seats, _)) = site.store.seats(&id)? else { continue };
            // A limit that has been lowered does not end games.
            site.host(&mut site.live(), &id, seats, site.room());
        }
        Ok(site)
    }

    /// The site's clock. Whole milliseconds keep the journal short.
    pub(crate) fn now(&self) -> Duration {
        Duration::from_millis(self.started.elapsed().as_millis() as u64)
    }

    pub(crate) fn key(&self, id: &str) -> DiceKey {
        DiceKey::derive(&self.secret, id)
    }

    /// Runs `work` off the async workers. A client that hangs up does not break it off.
    pub(crate) async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Arc<Self>) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let site = self.clone();
        tokio::task::spawn_blocking(move || work(&site)).await.map_err(Failure::from)?
    }

    /// Opens a table, and gives it with the token of each seat. It blocks.
    pub(crate) fn open(
        self: &Arc<Self>,
        opening: Opening,
    ) -> Result<(Arc<LiveTable>, Vec<String>), Refusal> {
        let id = random_name()?;
        let settings = self.limits.tighten(opening.settings);
        let mut dice = self.key(&id).dice_for_start();
        let mut game =
            self.games.open(&opening.start, settings, &mut dice).map_err(unprocessable)?;
        for (seat, name) in (0..=u8::MAX).zip(&opening.names) {
            game.set_name(Player::new(seat), name).map_err(unprocessable)?;
        }
        for (name, value) in &opening.tags {
            game.set_tag(name, value).map_err(unprocessable)?;
        }
        let permit = self.room().ok_or_else(|| {
            let text = "the server has no room for another table";
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too-many-tables", text)
        })?;
        let tokens: Vec<_> =
            (0..game.player_count()).map(|_| random_name()).collect::<Result<_, _>>()?;
        let seats: Vec<_> = tokens.iter().map(|token| hash(token)).collect();
        let save = serde_json::to_string(&game.save()).map_err(Failure::from)?;
        self.store.create(id.clone(), save, seats.clone())?;
        Ok((self.host(&mut self.live(), &id, seats, Some(permit)), tokens))
    }

    pub(crate) async fn find(self: &Arc<Self>, id: String) -> Result<Arc<LiveTable>, Refusal> {
        if let Some((table, _)) = self.live().get(&id) {
            return Ok(table.clone());
        }
        self.blocking(move |site| match site.store.seats(&id)? {
            Some((seats, true)) => Ok(LiveTable::new(site.clone(), id, seats)),
            Some((seats, false)) => Ok(site.host(&mut site.live(), &id, seats, site.room())),
            None => {
                Err(Refusal::new(StatusCode::NOT_FOUND, "unknown-table", "there is no such table"))
            }
        })
        .await
    }

    /// The changes that lead from number `after` to `news`.
    pub(crate) async fn changes(
        self: &Arc<Self>,
        news: &News,
        after: u64,
    ) -> Result<Vec<Change>, Refusal> {
        let last = news.view.snapshot.last_change;
        let Some(count) = last.checked_sub(after) else {
            let text = format!("there is no change {after}: the last is {last}");
            return Err(Refusal::new(StatusCode::BAD_REQUEST, "unknown-change", text));
        };
        if let Some(skipped) = news.changes.len().checked_sub(count as usize) {
            return Ok(news.changes[skipped..].to_vec());
        }
        let id = news.view.id.clone();
        let _permit = self.free_reads.acquire().await.map_err(Failure::from)?;
        self.blocking(move |site| Ok(site.store.changes(&id, after, last)?)).await
    }

    /// Drops a finished table from memory, and gives its room to the next game of its match.
    pub(crate) fn replace(self: &Arc<Self>, id: &str, next: Option<&str>, seats: &[TokenHash]) {
        let mut live = self.live();
        if let (Some((_, permit)), Some(next)) = (live.remove(id), next) {
            self.host(&mut live, next, seats.to_vec(), permit);
        }
    }

    fn room(&self) -> Option<OwnedSemaphorePermit> {
        self.free_tables.clone().try_acquire_owned().ok()
    }

    fn live(&self) -> MutexGuard<'_, LiveTables> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The running table of this name, which is started if there is none.
    fn host(
        self: &Arc<Self>,
        live: &mut LiveTables,
        id: &str,
        seats: Vec<TokenHash>,
        permit: Option<OwnedSemaphorePermit>,
    ) -> Arc<LiveTable> {
        let (table, _) = live.entry(id.into()).or_insert_with(|| {
            let table = LiveTable::new(self.clone(), id.into(), seats);
            tokio::spawn(table.clone().keep_time());
            (table, permit)
        });
        table.clone()
    }
}
