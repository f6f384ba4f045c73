//! All the tables: opening them, finding them, and bringing them back after a restart.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use rules_core::{
    AnyGameError, Change, Coded, DiceKey, Player, Request, Settings, Snapshot, Start, Table,
};
use rules_games::Games;
use serde::Serialize;
use sha2::{Digest, Sha256};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot, watch};

use crate::Failure;
use crate::limits::Limits;
use crate::live::{Ask, LiveTable, Stored};
use crate::refusal::Refusal;
use crate::store::{Store, StoredTable, TokenHash};

/// How many requests may wait at one table before their senders have to.
const INBOX: usize = 8;

/// A table, finished or not.
#[derive(Clone)]
pub(crate) struct Handle {
    pub(crate) id: String,
    pub(crate) state: watch::Receiver<Arc<Stored>>,
    seats: Vec<TokenHash>,
    /// A table that is read back after its game has none.
    inbox: Option<mpsc::Sender<Ask>>,
}

/// What anyone may know of a table.
#[derive(Serialize)]
pub(crate) struct View {
    id: String,
    commitment: String,
    dice_key: Option<String>,
    snapshot: Snapshot,
}

/// Each unfinished table, with its share of the limit on them.
type LiveTables = HashMap<String, (Handle, Option<OwnedSemaphorePermit>)>;

pub(crate) struct Site {
    pub(crate) games: Games,
    pub(crate) store: Store,
    pub(crate) limits: Limits,
    pub(crate) free_streams: Arc<Semaphore>,
    free_tables: Arc<Semaphore>,
    live: Mutex<LiveTables>,
    secret: [u8; 32],
    started: Instant,
}

/// 128 bits from the operating system, as hexadecimal digits.
fn random_name() -> Result<String, Failure> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

impl Handle {
    pub(crate) fn stored(&self) -> Arc<Stored> {
        self.state.borrow().clone()
    }

    /// Makes a request for the player who holds `token`.
    pub(crate) async fn ask(
        &self,
        token: &str,
        request: Request<String>,
    ) -> Result<Arc<Stored>, Refusal> {
        let hash = hash(token);
        let Some(seat) = self.seats.iter().position(|seat| *seat == hash) else {
            let text = "the token is for no seat at this table";
            return Err(Refusal::new(StatusCode::FORBIDDEN, "wrong-token", text));
        };
        let inbox = self.inbox.as_ref().ok_or(AnyGameError::Over)?;
        let (reply, answer) = oneshot::channel();
        let ask = Ask { player: Player::new(seat as u8), request, reply };
        let stopped = || Failure::from(format!("table {} has stopped", self.id));
        inbox.send(ask).await.map_err(|_| stopped())?;
        answer.await.map_err(|_| stopped())?
    }
}

impl Site {
    /// Sets every unfinished table in the database running again.
    pub(crate) async fn start(
        games: Games,
        store: Store,
        limits: Limits,
    ) -> Result<Arc<Self>, Failure> {
        let mut fresh_secret = [0; 32];
        getrandom::fill(&mut fresh_secret)?;
        let site = Arc::new(Self {
            secret: store.secret(fresh_secret).await?,
            games,
            store,
            limits,
            free_streams: Arc::new(Semaphore::new(limits.max_streams as usize)),
            free_tables: Arc::new(Semaphore::new(limits.max_tables as usize)),
            live: Mutex::default(),
            started: Instant::now(),
        });
        for id in site.store.live_ids().await? {
            let Some(stored) = site.store.table(id.clone()).await? else { continue };
            // A limit that has been lowered does not end games, and one damaged game stops no other.
            let permit = site.free_tables.clone().try_acquire_owned().ok();
            match site.replay(&id, &stored) {
                Ok(table) => site.host(id, table, stored.seats, permit),
                Err(failure) => eprintln!("{failure}"),
            }
        }
        Ok(site)
    }

    /// The site's clock. Whole milliseconds keep the journal short.
    pub(crate) fn now(&self) -> Duration {
        Duration::from_millis(self.started.elapsed().as_millis() as u64)
    }

    pub(crate) fn view(&self, id: &str, table: &Table) -> View {
        View {
            id: id.into(),
            commitment: table.key().commitment(),
            dice_key: if table.game().is_over() { Some(table.key().reveal()) } else { None },
            snapshot: table.snapshot(self.now()),
        }
    }

    /// Opens a table, and gives its view and the token of each seat.
    pub(crate) async fn open(
        self: Arc<Self>,
        start: Start,
        settings: Settings,
    ) -> Result<(View, Vec<String>), Refusal> {
        // The id names the dice, so it must never come again. The database refuses one that does.
        let id = random_name()?;
        let key = DiceKey::derive(&self.secret, &id);
        let game = self.games.open(&start, settings, &mut key.dice_for_start());
        let game =
            game.map_err(|error| Refusal(StatusCode::UNPROCESSABLE_ENTITY, error.message()))?;
        let permit = self.free_tables.clone().try_acquire_owned().map_err(|_| {
            let text = "the server has no room for another table";
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too-many-tables", text)
        })?;
        let tokens: Vec<_> =
            (0..game.player_count()).map(|_| random_name()).collect::<Result<_, _>>()?;
        let seats: Vec<_> = tokens.iter().map(|token| hash(token)).collect();
        let save = serde_json::to_string(&game.save()).map_err(Failure::from)?;

        let mut table = Table::new(game, key, self.now());
        let changes = table.take_changes();
        let is_over = table.game().is_over();
        let stored = StoredTable { save, seats: seats.clone(), changes, is_over };
        self.store.create(id.clone(), stored).await?;
        let view = self.view(&id, &table);
        if !is_over {
            self.host(id, table, seats, Some(permit));
        }
        Ok((view, tokens))
    }

    pub(crate) async fn find(self: &Arc<Self>, id: String) -> Result<Handle, Refusal> {
        if let Some((handle, _)) = self.live().get(&id) {
            return Ok(handle.clone());
        }
        let Some(stored) = self.store.table(id.clone()).await? else {
            let text = "there is no such table";
            return Err(Refusal::new(StatusCode::NOT_FOUND, "unknown-table", text));
        };
        if !stored.is_over {
            return Err(Failure::from(format!("table {id} is unfinished but not running")).into());
        }
        let site = self.clone();
        let read_back = move || {
            let table = site.replay(&id, &stored)?;
            let (_, state) = watch::channel(Arc::new(Stored { table, latest: Vec::new() }));
            Ok(Handle { id, state, seats: stored.seats, inbox: None })
        };
        tokio::task::spawn_blocking(read_back).await.map_err(Failure::from)?
    }

    /// The changes that lead from number `after` to `stored`.
    pub(crate) async fn changes(
        &self,
        id: &str,
        stored: &Stored,
        after: u64,
    ) -> Result<Vec<Change>, Refusal> {
        let last = stored.table.game().last_change();
        let Some(count) = last.checked_sub(after) else {
            let text = format!("there is no change {after}: the last is {last}");
            return Err(Refusal::new(StatusCode::BAD_REQUEST, "unknown-change", text));
        };
        if let Some(skipped) = stored.latest.len().checked_sub(count as usize) {
            return Ok(stored.latest[skipped..].to_vec());
        }
        let mut changes = self.store.changes(id.into(), after).await?;
        changes.truncate(count as usize);
        Ok(changes)
    }

    /// Drops a finished table from memory.
    pub(crate) fn forget(&self, id: &str) {
        self.live().remove(id);
    }

    fn live(&self) -> MutexGuard<'_, LiveTables> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn replay(&self, id: &str, stored: &StoredTable) -> Result<Table, Failure> {
        let load = || -> Result<_, Failure> {
            let mut game = self.games.load(&serde_json::from_str(&stored.save)?)?;
            for change in &stored.changes {
                game.apply(change)?;
            }
            Ok(game)
        };
        let game = load().map_err(|failure| format!("table {id} is damaged: {failure}"))?;
        Ok(Table::new(game, DiceKey::derive(&self.secret, id), self.now()))
    }

    fn host(
        self: &Arc<Self>,
        id: String,
        table: Table,
        seats: Vec<TokenHash>,
        permit: Option<OwnedSemaphorePermit>,
    ) {
        let (sender, state) = watch::channel(Arc::new(Stored { table, latest: Vec::new() }));
        let (inbox, asks) = mpsc::channel(INBOX);
        let handle = Handle { id: id.clone(), state, seats, inbox: Some(inbox) };
        self.live().insert(id.clone(), (handle, permit));
        let table = LiveTable { site: self.clone(), id, state: sender, waiting_since: self.now() };
        tokio::spawn(table.run(asks));
    }
}
