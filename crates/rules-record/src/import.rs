//! PGN and PDN files for a registry.

use alloc::boxed::Box;
use alloc::format;

use crate::{Format, Reader, Record};
use rules_core::{Game, ImportError, Imported, Imports, Notation};

/// [`Hosted::import`](rules_core::Hosted::import) for a game whose files are of the format `F`.
///
/// ```
/// use chess_rules::pgn::Pgn;
/// use rules_record::import_records;
///
/// let imported = import_records::<Pgn>(b"[Black \"Bob\"] 1. e4").next().unwrap()?;
/// assert_eq!(imported.names, ["", "Bob"]);
/// assert_eq!(imported.warnings.len(), 1);
/// # Ok::<(), rules_core::ImportError>(())
/// ```
pub fn import_records<F>(file: &[u8]) -> Imports<'_, Game<F::Position>>
where
    F: Format<Position: Notation> + Default + 'static,
{
    let records = Reader::<_, F>::new(file).zip(1..);
    Box::new(records.map(|(read, number)| match read {
        Ok(record) => import(&record, number),
        Err(error) => Err(ImportError::new(&error, error.position().map(|_| error.plies()))),
    }))
}

fn import<P: Notation>(record: &Record<P>, number: u64) -> Result<Imported<Game<P>>, ImportError> {
    let game = record.to_game().map_err(|why| {
        let plies = record.main_line().count() as u64;
        ImportError::new(format!("game {number}: {why}"), Some(plies))
    })?;
    let names = game.names().to_vec();
    Ok(Imported::new(game, names, record.warnings()))
}
