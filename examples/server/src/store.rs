//! The database: each table's opening save, and then its changes.
//!
//! One thread does all the writing. It runs all the jobs that are waiting in one transaction, and
//! answers them after the commit. Many tables thus share one flush to the disk (group commit).
//! Reads have connections of their own, so a long one holds up no move. Every call blocks.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};
use std::{iter, thread};

use rules_core::{Change, Player};
use rusqlite::{Connection, OptionalExtension, params};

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
    CREATE TABLE IF NOT EXISTS premoves (
        table_id TEXT,
        player INTEGER,
        text TEXT NOT NULL,
        PRIMARY KEY (table_id, player)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS sequels (table_id TEXT PRIMARY KEY, next_id TEXT NOT NULL);
";

const MAX_IDLE_READERS: usize = 8;

/// The SHA-256 of a seat's token.
pub(crate) type TokenHash = [u8; 32];

/// What is stored of a table beside its save and its changes.
#[derive(Clone, PartialEq)]
pub(crate) struct Progress {
    pub(crate) is_over: bool,
    pub(crate) premoves: Vec<(Player, String)>,
    /// The table of the next game of the match.
    pub(crate) next: Option<String>,
}

/// What one step stores, all or nothing.
pub(crate) struct Step {
    pub(crate) changes: Vec<Change>,
    pub(crate) progress: Progress,
    /// The opening save of the next game, if this step has made it.
    pub(crate) next_save: Option<String>,
}

type Answer = Box<dyn FnOnce()>;
type Job = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Answer> + Send>;

pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    path: PathBuf,
    idle_readers: Mutex<Vec<Connection>>,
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

fn select_changes(
    db: &Connection,
    id: &str,
    after: i64,
    last: i64,
) -> rusqlite::Result<Vec<Change>> {
    db.prepare_cached(
        "SELECT number, text FROM changes
         WHERE table_id = ? AND number > ? AND number <= ? ORDER BY number",
    )?
    .query_map(params![id, after, last], |row| {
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
        Ok(Self { jobs, path: path.into(), idle_readers: Mutex::default(), _lock: lock })
    }

    /// Runs `job` on the database's thread, and gives its result once that is on the disk.
    fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let (sender, receiver) = mpsc::channel();
        let job: Job = Box::new(move |db| {
            let result = job(db)?;
            Ok(Box::new(move || drop(sender.send(result))))
        });
        self.jobs.send(job).map_err(|_| "the database's thread has stopped")?;
        Ok(receiver.recv().map_err(|_| "a transaction was not committed")?)
    }

    fn read<T>(&self, job: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Failure> {
        let idle = || self.idle_readers.lock().unwrap_or_else(PoisonError::into_inner);
        let reader = idle().pop();
        let mut reader = reader.map_or_else(|| Connection::open(&self.path), Ok)?;
        let result = job(&*reader.transaction()?)?;
        let mut idle = idle();
        if idle.len() < MAX_IDLE_READERS {
            idle.push(reader);
        }
        Ok(result)
    }

    /// The server's secret. `fresh` becomes it if the database has none yet.
    pub(crate) fn secret(&self, fresh: [u8; 32]) -> Result<[u8; 32], Failure> {
        self.write(move |db| {
            db.execute("INSERT OR IGNORE INTO server VALUES (1, ?)", [fresh])?;
            db.query_row("SELECT secret FROM server", [], |row| row.get(0))
        })
    }

    /// `save` is the JSON of the game before its first change.
    pub(crate) fn create(
        &self,
        id: String,
        save: String,
        seats: Vec<TokenHash>,
    ) -> Result<(), Failure> {
        self.write(move |db| {
            let row = params![id, save, seats.as_flattened()];
            db.prepare_cached("INSERT INTO tables VALUES (?, ?, ?, FALSE)")?.execute(row)?;
            Ok(())
        })
    }

    pub(crate) fn append(&self, id: String, step: Step) -> Result<(), Failure> {
        self.write(move |db| {
            let run =
                |sql, values: &[&dyn rusqlite::ToSql]| db.prepare_cached(sql)?.execute(values);
            let Step { changes, progress, next_save } = step;
            for Change { number, text, .. } in changes {
                run("INSERT INTO changes VALUES (?, ?, ?)", params![id, number as i64, text])?;
            }
            run("DELETE FROM premoves WHERE table_id = ?", params![id])?;
            for (player, text) in progress.premoves {
                run(
                    "INSERT INTO premoves VALUES (?, ?, ?)",
                    params![id, player.index() as u8, text],
                )?;
            }
            if progress.is_over {
                run("UPDATE tables SET is_over = TRUE WHERE id = ?", params![id])?;
            }
            if let (Some(next), Some(save)) = (progress.next, next_save) {
                let sql =
                    "INSERT INTO tables SELECT ?, ?, token_hashes, FALSE FROM tables WHERE id = ?";
                run(sql, params![next, save, id])?;
                run("INSERT INTO sequels VALUES (?, ?)", params![id, next])?;
            }
            Ok(())
        })
    }

    pub(crate) fn changes(&self, id: &str, after: u64, last: u64) -> Result<Vec<Change>, Failure> {
        self.read(|db| select_changes(db, id, after as i64, last as i64))
    }

    /// The seats of a table in the order of the players, and whether its game is over.
    pub(crate) fn seats(&self, id: &str) -> Result<Option<(Vec<TokenHash>, bool)>, Failure> {
        self.read(|db| {
            db.prepare_cached("SELECT token_hashes, is_over FROM tables WHERE id = ?")?
                .query_row([id], |row| {
                    Ok((row.get::<_, Vec<u8>>(0)?.as_chunks().0.to_vec(), row.get(1)?))
                })
                .optional()
        })
    }

    /// A table's opening save, and all that has come of it.
    pub(crate) fn table(&self, id: &str) -> Result<(String, Vec<Change>, Progress), Failure> {
        self.read(|db| {
            let premoves = db
                .prepare_cached(
                    "SELECT player, text FROM premoves WHERE table_id = ? ORDER BY player",
                )?
                .query_map([id], |row| Ok((Player::new(row.get(0)?), row.get(1)?)))?
                .collect::<Result<_, _>>()?;
            let sql = "SELECT save, is_over, next_id FROM tables
                       LEFT JOIN sequels ON table_id = id WHERE id = ?";
            db.prepare_cached(sql)?.query_row([id], |row| {
                let progress = Progress { is_over: row.get(1)?, premoves, next: row.get(2)? };
                Ok((row.get(0)?, select_changes(db, id, 0, i64::MAX)?, progress))
            })
        })
    }

    pub(crate) fn live_ids(&self) -> Result<Vec<String>, Failure> {
        self.read(|db| {
            let mut select = db.prepare("SELECT id FROM tables WHERE NOT is_over")?;
            select.query_map([], |row| row.get(0))?.collect()
        })
    }
}
