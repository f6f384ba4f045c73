//! The database: each table's opening save, and then its changes.
//!
//! One thread owns the connection. It runs all the jobs that are waiting in one transaction, and
//! answers them after the commit. Many tables thus share one flush to the disk (group commit).

use std::fs::File;
use std::path::Path;
use std::sync::mpsc;
use std::{iter, thread};

use rules_core::Change;
use rusqlite::{Connection, OptionalExtension, params};
use tokio::sync::oneshot;

use crate::Failure;

const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    CREATE TABLE IF NOT EXISTS server (one INTEGER PRIMARY KEY, secret BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS tables (
        id TEXT PRIMARY KEY,
        save TEXT NOT NULL,
        token_hashes BLOB NOT NULL,
        is_over INTEGER NOT NULL
    );
    CREATE INDEX IF NOT EXISTS live_tables ON tables (id) WHERE NOT is_over;
    CREATE TABLE IF NOT EXISTS changes (
        table_id TEXT,
        number INTEGER,
        text TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
";

/// The SHA-256 of a seat's token.
pub(crate) type TokenHash = [u8; 32];

pub(crate) struct StoredTable {
    /// The JSON of the game before its first change.
    pub(crate) save: String,
    /// In the order of the players.
    pub(crate) seats: Vec<TokenHash>,
    pub(crate) changes: Vec<Change>,
    pub(crate) is_over: bool,
}

type Answer = Box<dyn FnOnce()>;
type Job = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Answer> + Send>;

pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    /// Keeps a second server off the same database.
    _lock: File,
}

/// Opens a file that only its owner can read, as the database holds the secret of the dice.
fn private_file(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

fn commit(connection: &mut Connection, jobs: Vec<Job>) -> rusqlite::Result<Vec<Answer>> {
    let transaction = connection.transaction()?;
    let answers = jobs.into_iter().map(|job| job(&transaction)).collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(answers)
}

fn work(mut connection: Connection, queue: &mpsc::Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let jobs = iter::once(first).chain(queue.try_iter()).collect();
        match commit(&mut connection, jobs) {
            Ok(answers) => answers.into_iter().for_each(|answer| answer()),
            Err(error) => eprintln!("the database failed: {error}"),
        }
    }
}

fn insert_changes(db: &Connection, id: &str, changes: &[Change]) -> rusqlite::Result<()> {
    let mut insert = db.prepare_cached("INSERT INTO changes VALUES (?, ?, ?)")?;
    for change in changes {
        insert.execute(params![id, change.number as i64, change.text])?;
    }
    Ok(())
}

fn select_changes(db: &Connection, id: &str, after: i64) -> rusqlite::Result<Vec<Change>> {
    db.prepare_cached(
        "SELECT number, text FROM changes WHERE table_id = ? AND number > ? ORDER BY number",
    )?
    .query_map(params![id, after], |row| {
        Ok(Change::new(row.get::<_, i64>(0)? as u64, row.get::<_, String>(1)?))
    })?
    .collect()
}

impl Store {
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        let mut lock_path = path.as_os_str().to_owned();
        lock_path.push("-lock");
        let lock = private_file(lock_path.as_ref())?;
        lock.try_lock().map_err(|error| format!("another server may be using it: {error}"))?;
        private_file(path)?;
        let connection = Connection::open(path)?;
        connection.execute_batch(SCHEMA)?;
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || work(connection, &queue));
        Ok(Self { jobs, _lock: lock })
    }

    /// Runs `job` on the database's thread, and gives its result once that is on the disk.
    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let (sender, receiver) = oneshot::channel();
        let job: Job = Box::new(|db| {
            let result = job(db)?;
            Ok(Box::new(|| drop(sender.send(result))))
        });
        self.jobs.send(job).map_err(|_| "the database's thread has stopped")?;
        Ok(receiver.await.map_err(|_| "a transaction was not committed")?)
    }

    /// The server's secret. `fresh` becomes it if the database has none yet.
    pub(crate) async fn secret(&self, fresh: [u8; 32]) -> Result<[u8; 32], Failure> {
        self.run(move |db| {
            db.execute("INSERT OR IGNORE INTO server VALUES (1, ?)", [fresh])?;
            db.query_row("SELECT secret FROM server", [], |row| row.get(0))
        })
        .await
    }

    pub(crate) async fn create(&self, id: String, table: StoredTable) -> Result<(), Failure> {
        self.run(move |db| {
            let row = params![id, table.save, table.seats.as_flattened(), table.is_over];
            db.prepare_cached("INSERT INTO tables VALUES (?, ?, ?, ?)")?.execute(row)?;
            insert_changes(db, &id, &table.changes)
        })
        .await
    }

    /// Adds the changes that follow change number `last`.
    pub(crate) async fn append(
        &self,
        id: String,
        last: u64,
        changes: Vec<Change>,
        is_over: bool,
    ) -> Result<(), Failure> {
        self.run(move |db| {
            // A commit that reported failure may have reached the disk all the same.
            db.prepare_cached("DELETE FROM changes WHERE table_id = ? AND number > ?")?
                .execute(params![id, last as i64])?;
            db.prepare_cached("UPDATE tables SET is_over = ?2 WHERE id = ?1 AND is_over != ?2")?
                .execute(params![id, is_over])?;
            insert_changes(db, &id, &changes)
        })
        .await
    }

    pub(crate) async fn changes(&self, id: String, after: u64) -> Result<Vec<Change>, Failure> {
        self.run(move |db| select_changes(db, &id, after as i64)).await
    }

    pub(crate) async fn table(&self, id: String) -> Result<Option<StoredTable>, Failure> {
        self.run(move |db| {
            let sql = "SELECT save, token_hashes, is_over FROM tables WHERE id = ?";
            let read = |row: &rusqlite::Row<'_>| {
                Ok(StoredTable {
                    save: row.get(0)?,
                    seats: row.get::<_, Vec<u8>>(1)?.as_chunks().0.to_vec(),
                    changes: select_changes(db, &id, 0)?,
                    is_over: row.get(2)?,
                })
            };
            db.prepare_cached(sql)?.query_row([&id], read).optional()
        })
        .await
    }

    pub(crate) async fn live_ids(&self) -> Result<Vec<String>, Failure> {
        self.run(|db| {
            let mut select = db.prepare("SELECT id FROM tables WHERE NOT is_over")?;
            select.query_map([], |row| row.get(0))?.collect()
        })
        .await
    }
}
