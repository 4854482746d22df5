//! The allocator, which can count what one action holds, and says so when memory runs out.

pub mod exhaustion;
#[cfg(target_os = "linux")]
mod pages;

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

#[cfg(not(target_os = "linux"))]
use mimalloc::MiMalloc as Source;

#[cfg(target_os = "linux")]
use self::pages::PagesOrMiMalloc as Source;

/// Parsing and solving make millions of small allocations. The allocators that count do so always, which slows threads.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// The most bytes that the action held at once. Nothing else may be running.
pub fn peak_of(action: &mut dyn FnMut()) -> Option<u64> {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    action();
    IS_COUNTING.store(false, Relaxed);
    PEAK.load(Relaxed).try_into().ok()
}

#[inline]
fn count(freed: usize, taken: usize) {
    if IS_COUNTING.load(Relaxed) {
        let change = taken as isize - freed as isize;
        let held = HELD.fetch_add(change, Relaxed) + change;
        if held > PEAK.load(Relaxed) {
            PEAK.store(held, Relaxed);
        }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        exhaustion::give_up();
    }
    block
}

// SAFETY: each method passes its arguments on as they are, and gives back what it gets.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        granted(unsafe { Source.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        granted(unsafe { Source.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        granted(unsafe { Source.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { Source.dealloc(block, layout) }
    }
}
