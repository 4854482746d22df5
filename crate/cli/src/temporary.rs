//! Temporary files, and what Ctrl-C does.
//!
//! While a program runs for us, Ctrl-C and SIGTERM go to its supervisor, and the command ends in its own time. At any
//! other moment they end it at once, after the temporary files have been removed.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

const POLL: Duration = Duration::from_millis(10);

pub struct State {
    paths: Vec<PathBuf>,
    /// The last signal that has not been answered, once signals are listened for.
    received: Option<Arc<AtomicUsize>>,
    /// How many supervised programs are running.
    pub supervised: usize,
    is_interrupted: bool,
}

static STATE: Mutex<State> =
    Mutex::new(State { paths: Vec::new(), received: None, supervised: 0, is_interrupted: false });

/// While this is held, no signal ends the command. Once one does, this never returns.
pub fn hold() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    pub fn listen(&mut self) -> io::Result<()> {
        if self.received.is_some() {
            return Ok(());
        }
        let received = self.received.insert(Arc::default());
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, received.clone(), signal as usize)?;
        }
        let listener = || {
            loop {
                thread::sleep(POLL);
                hold().is_interrupted();
            }
        };
        thread::Builder::new().spawn(listener).map(drop)
    }

    /// Answers a signal that has come, which may end the command.
    pub fn is_interrupted(&mut self) -> bool {
        let signal = self.received.as_ref().map_or(0, |received| received.swap(0, Ordering::Relaxed));
        if signal != 0 && self.supervised == 0 {
            self.remove_all();
            _ = low_level::emulate_default_handler(signal as i32);
        }
        self.is_interrupted |= signal != 0;
        self.is_interrupted
    }

    fn remove_all(&self) {
        self.paths.iter().for_each(|path| _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path)));
    }
}

/// For a command that must end now, perhaps in the middle of [`hold`].
pub fn remove_if_free() {
    STATE.try_lock().iter().for_each(|state| state.remove_all());
}

/// A file or folder that removes itself when it is dropped, and now also when the command is ended.
pub struct Temporary<T>(T, Listed);

struct Listed(PathBuf);

impl<T: AsRef<Path>> Temporary<T> {
    pub fn new(make: impl FnOnce() -> io::Result<T>) -> io::Result<Self> {
        let mut state = hold();
        state.listen()?;
        let made = make()?;
        let path = made.as_ref().to_owned();
        state.paths.push(path.clone());
        Ok(Self(made, Listed(path)))
    }

    pub fn finish<R>(self, last: impl FnOnce(T) -> R) -> R {
        let Self(made, _listed) = self;
        last(made)
    }
}

impl<T> Deref for Temporary<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        hold().paths.retain(|path| *path != self.0);
    }
}
