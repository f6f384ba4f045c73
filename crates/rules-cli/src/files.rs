//! Opening inputs, and replacing outputs without risk to the old file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Context, Result};

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).at(path.display())?))
}

/// What messages call an input.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A file that takes the place of `path` only once all of it is on the disk.
#[derive(Debug)]
pub(crate) struct Replacement {
    path: PathBuf,
    file: BufWriter<NamedTempFile>,
}

impl Replacement {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        // Writing through a link must change the file it leads to, not replace the link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err("it is read-only, or not an ordinary file").at(Self::place(&path));
        }
        // `File::create_new` honours the umask, where a plain temporary file would be private.
        let file = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |name| File::create_new(name))
            .at(Self::place(&path))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions()).at(Self::place(&path))?;
        }
        Ok(Self { path, file: BufWriter::new(file) })
    }

    fn place(path: &Path) -> String {
        format!("cannot write {}", path.display())
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).at(Self::place(&self.path))
    }

    pub(crate) fn finish(self) -> Result<()> {
        let place = Self::place(&self.path);
        let file = self.file.into_inner().at(&place)?;
        file.as_file().sync_all().at(&place)?;
        file.persist(&self.path).at(&place)?;
        Ok(())
    }
}
