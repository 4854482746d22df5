//! Runs other programs within a time limit, and stops them on Ctrl-C.

use std::io::{self, IsTerminal};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::temporary;

/// How long a program has to end after each request.
const GRACE: Duration = Duration::from_secs(2);
/// The tracer takes the first as Ctrl-C, which a program may catch. At the second it writes its result and exits.
const REQUESTS: usize = 3;
const POLL: Duration = Duration::from_millis(2);

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    Interrupted,
}

/// The user pressed Ctrl-C, and there is no result to give.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// While it runs a program, Ctrl-C and SIGTERM stop that one instead of this one.
pub struct Supervisor {
    limit: Option<Duration>,
}

impl Supervisor {
    pub fn new(limit: Option<Duration>) -> io::Result<Self> {
        temporary::hold().listen()?;
        Ok(Self { limit })
    }

    /// For a program that does not talk to the user. What it started ends with it.
    pub fn run(&self, command: &mut Command) -> io::Result<Ending> {
        Ok(self.measure(command)?.0)
    }

    /// The same, with the peak memory of the largest of its processes, unless it had to be killed.
    pub fn measure(&self, command: &mut Command) -> io::Result<(Ending, Option<u64>)> {
        let mut process = Process::spawn(command, true)?;
        Ok((self.supervise(&mut process)?, process.peak_bytes))
    }

    /// For a program that may read from the terminal, which it can do only in our own process group.
    pub fn run_attached(&self, command: &mut Command) -> io::Result<Ending> {
        self.supervise(&mut Process::spawn(command, !io::stdin().is_terminal())?)
    }

    fn supervise(&self, process: &mut Process) -> io::Result<Ending> {
        let start = Instant::now();
        let ending = loop {
            let status = process.poll()?;
            match (status, self.limit) {
                _ if temporary::hold().is_interrupted() => break Ending::Interrupted,
                (Some(status), _) => return Ok(Ending::Exited(status)),
                (None, Some(limit)) if start.elapsed() >= limit => break Ending::TimedOut(limit),
                (None, _) => thread::sleep(POLL),
            }
        };
        // In our group, it has had the terminal's Ctrl-C already.
        if matches!(ending, Ending::Interrupted) && !process.has_own_group && process.ends_within(GRACE)? {
            return Ok(ending);
        }
        for _ in 0..REQUESTS {
            process.signal(false);
            if process.ends_within(GRACE)? {
                return Ok(ending);
            }
        }
        process.signal(true);
        process.child.wait().map(|_| ending)
    }
}

struct Process {
    child: Child,
    has_own_group: bool,
    status: Option<ExitStatus>,
    peak_bytes: Option<u64>,
}

impl Process {
    fn spawn(command: &mut Command, has_own_group: bool) -> io::Result<Self> {
        #[cfg(unix)]
        if has_own_group {
            std::os::unix::process::CommandExt::process_group(command, 0);
        }
        let mut state = temporary::hold();
        let child = command.spawn()?;
        state.supervised += 1;
        Ok(Self { child, has_own_group, status: None, peak_bytes: None })
    }

    fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none()
            && let Some(ended) = self.child.try_wait4()?
        {
            (self.status, self.peak_bytes) = (Some(ended.status), Some(ended.rusage.maxrss));
        }
        Ok(self.status)
    }

    fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        let start = Instant::now();
        while self.poll()?.is_none() {
            if start.elapsed() >= time {
                return Ok(false);
            }
            thread::sleep(POLL);
        }
        Ok(true)
    }

    /// It fails only if the process has ended, which is the aim.
    #[cfg(unix)]
    fn signal(&mut self, is_forced: bool) {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};
        let (pid, signal) = (Pid::from_child(&self.child), if is_forced { Signal::KILL } else { Signal::TERM });
        let _ = if self.has_own_group { kill_process_group(pid, signal) } else { kill_process(pid, signal) };
    }

    #[cfg(not(unix))]
    fn signal(&mut self, _is_forced: bool) {
        let _ = self.child.kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.has_own_group {
            self.signal(true);
        }
        temporary::hold().supervised -= 1;
    }
}

impl Ending {
    /// As in "the program was stopped after 10 s".
    pub fn words(self) -> String {
        match self {
            Self::Exited(status) => match status.code() {
                Some(code) => format!("exited with code {code}"),
                None => format!("was ended by {status}"),
            },
            Self::TimedOut(limit) => format!("was stopped after {} s", limit.as_secs_f64()),
            Self::Interrupted => "was interrupted".to_owned(),
        }
    }
}
