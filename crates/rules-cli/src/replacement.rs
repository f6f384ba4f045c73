//! A file that takes the place of another only once it is whole.
//!
//! It has no name while it is written, so a signal or a crash leaves nothing behind.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Context, Result};

pub(crate) struct Replacement {
    /// As the user gave it.
    pub(crate) name: String,
    path: PathBuf,
    text: BufWriter<File>,
}

impl Replacement {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        // Writing through a link must change the file it leads to, not replace the link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(&path).is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err("it is read-only, or not an ordinary file")
                .at(format!("cannot write {name}"));
        }
        let text = tempfile::tempfile_in(folder(&path)).at(format!("cannot write {name}"))?;
        Ok(Self { name, path, text: BufWriter::new(text) })
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<()> {
        self.text.write_all(text.as_bytes()).at(format_args!("cannot write {}", self.name))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.replace().at(format_args!("cannot write {}", self.name))
    }

    fn replace(&mut self) -> io::Result<()> {
        // `File::create_new` honours the umask, where a plain temporary file would be private.
        let mut named =
            tempfile::Builder::new().make_in(folder(&self.path), |name| File::create_new(name))?;
        if let Ok(old) = fs::metadata(&self.path) {
            named.as_file().set_permissions(old.permissions())?;
        }
        self.text.rewind()?;
        io::copy(self.text.get_mut(), named.as_file_mut())?;
        named.as_file().sync_all()?;
        named.persist(&self.path)?;
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
