//! Ends the command with advice when memory runs out.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

const MESSAGE: &str = "error: out of memory. Leave out tests and generated code with --exclude, or analyse only what \
                       some entry points reach with --entry.\n";
const POLL: Duration = Duration::from_millis(50);
/// A run takes less than this between two looks.
const RESERVE: u64 = 48 << 20;

/// It may be called by the allocator, so the message comes first and needs no memory.
#[cold]
pub fn give_up() -> ! {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    if IS_ENDING.swap(true, Ordering::Relaxed) {
        // Another thread is cleaning up, or this one has failed to.
        thread::sleep(Duration::from_secs(1));
    } else {
        _ = io::stderr().write_all(MESSAGE.as_bytes());
        crate::temporary::remove_if_free();
    }
    process::exit(crate::BAD_INPUT.into())
}

/// Linux grants memory that it does not have, and kills without a word once that is used. So a thread watches.
pub fn watch() {
    let watcher = || {
        let mut system = System::new();
        loop {
            thread::sleep(POLL);
            if is_exhausted(&mut system) == Some(true) {
                give_up();
            }
        }
    };
    if cfg!(target_os = "linux") {
        _ = thread::Builder::new().spawn(watcher);
    }
}

/// Whether the machine or the container is full, and this process holds most of it.
fn is_exhausted(system: &mut System) -> Option<bool> {
    let own = sysinfo::get_current_pid().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
    let process = system.process(own)?;
    let (mut total, mut room) = (system.total_memory(), system.available_memory() + system.free_swap());
    if let Some(group) = process.cgroup_limits() {
        total = group.total_memory;
        room = room.min(total.saturating_sub(group.rss) + group.free_swap);
    }
    Some(room < RESERVE && process.memory() > total / 2)
}
