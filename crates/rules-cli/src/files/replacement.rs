//! A file that takes the place of another only once it is whole.
//!
//! It has no name while it is written, so a signal or a crash leaves nothing behind.

use std::fmt;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::failure::{Context, Result};

#[derive(Debug)]
pub(crate) struct Replacement {
    /// As the user gave it.
    name: String,
    path: PathBuf,
    /// Those of the file that is replaced.
    permissions: Option<Permissions>,
    file: BufWriter<File>,
}

impl Replacement {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        // Writing through a link must change the file it leads to, not replace the link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err("it is read-only, or not an ordinary file").at(Place(&name));
        }
        let file = BufWriter::new(tempfile::tempfile_in(folder(&path)).at(Place(&name))?);
        Ok(Self { name, path, permissions: old.map(|old| old.permissions()), file })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).at(Place(&self.name))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.replace().at(Place(&self.name))
    }

    fn replace(&mut self) -> io::Result<()> {
        self.file.flush()?;
        let file = self.file.get_mut();
        let folder = folder(&self.path);
        let permissions = self.permissions.as_ref();
        let named = link(file, folder, permissions).or_else(|_| copy(file, folder, permissions))?;
        Ok(named.persist(&self.path)?)
    }
}

/// What a message about the file starts with.
struct Place<'a>(&'a str);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write {}", self.0)
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives the file itself a name, in the way that open(2) describes for `O_TMPFILE`.
#[cfg(target_os = "linux")]
fn link(file: &File, folder: &Path, permissions: Option<&Permissions>) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    if let Some(permissions) = permissions {
        file.set_permissions(permissions.clone())?;
    }
    file.sync_all()?;
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    Ok(tempfile::Builder::new().make_in(folder, link)?.into_temp_path())
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path, _: Option<&Permissions>) -> io::Result<TempPath> {
    Err(io::ErrorKind::Unsupported.into())
}

fn copy(file: &mut File, folder: &Path, permissions: Option<&Permissions>) -> io::Result<TempPath> {
    // `File::create_new` honours the umask, where a plain temporary file would be private.
    let mut named = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        named.as_file().set_permissions(permissions.clone())?;
    }
    file.rewind()?;
    io::copy(file, named.as_file_mut())?;
    named.as_file().sync_all()?;
    Ok(named.into_temp_path())
}

#[test]
fn copy_holds_all_that_was_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = tempfile::tempfile_in(folder.path()).unwrap();
    file.write_all(b"1. e4 *").unwrap();
    assert_eq!(fs::read(copy(&mut file, folder.path(), None).unwrap()).unwrap(), b"1. e4 *");
}
