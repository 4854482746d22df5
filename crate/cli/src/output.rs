//! Writes a result to standard output or to a file.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::temporary::Temporary;

const BUFFER_BYTES: usize = 128 << 10;

type Buffered<'a> = BufWriter<&'a mut dyn Write>;

/// A file, or else standard output.
pub struct Destination(Option<PathBuf>);

impl Destination {
    /// Catches a mistyped path before the work is done.
    pub fn new(file: Option<PathBuf>) -> Result<Self> {
        let file = file.filter(|file| file.as_os_str() != "-");
        if let Some(file) = &file {
            let folder = folder_of(file);
            ensure!(!file.is_dir(), "cannot write {}: it is a folder", file.display());
            let is_read_only = fs::metadata(file).is_ok_and(|existing| existing.permissions().readonly());
            ensure!(!is_read_only, "cannot write {}: it is read-only", file.display());
            ensure!(folder.is_dir(), "cannot write {}: there is no folder {}", file.display(), folder.display());
        }
        Ok(Self(file))
    }

    pub fn shows_colour(&self) -> bool {
        self.0.is_none() && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    pub fn write(&self, text: &str) -> Result<()> {
        self.write_with(|out| out.write_all(text.as_bytes()))
    }

    /// For a text that is made as it is written.
    pub fn write_with(&self, content: impl FnOnce(&mut Buffered) -> io::Result<()>) -> Result<()> {
        let fill = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
            content(&mut out).and_then(|()| out.flush())
        };
        let (written, name) = match &self.0 {
            Some(file) => (replace(file, fill), file.as_path()),
            None => (fill(&mut io::stdout().lock()), Path::new("to standard output")),
        };
        match written {
            // The reader, such as `head`, has what it wanted.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            other => other.with_context(|| format!("cannot write {}", name.display())),
        }
    }
}

/// Writes beside the file and renames, so that a failure leaves the old content whole.
fn replace(file: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(file).ok();
    // A device or a pipe cannot be replaced, nor can the file behind a name like /dev/stdout.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) || folder_of(file) == Path::new("/dev") {
        return fill(&mut OpenOptions::new().append(true).open(file)?);
    }
    let file = dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned());
    // Unlike a usual temporary file, one made this way has the permissions of any new file.
    let draft =
        Temporary::new(|| tempfile::Builder::new().make_in(folder_of(&file), |path| fs::File::create_new(path)))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    fill(&mut draft.as_file())?;
    draft.finish(|draft| draft.persist(&file))?;
    Ok(())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
