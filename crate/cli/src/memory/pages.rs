//! Large blocks come straight from Linux. It grows one without a copy, and takes a freed one back at once.
//!
//! A solver's memory is mostly a few vectors and tables that keep doubling. Their old copies would add a third to it.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::ptr::{copy_nonoverlapping, null_mut};

use mimalloc::MiMalloc;
use rustix::mm::{MapFlags, MremapFlags, ProtFlags, mmap_anonymous, mremap, munmap};

const LARGE: usize = 1 << 20;
const SMALLEST_PAGE: usize = 4096;

pub struct PagesOrMiMalloc;

#[inline]
fn is_large(layout: Layout) -> bool {
    layout.size() >= LARGE && layout.align() <= SMALLEST_PAGE
}

#[cold]
fn map(size: usize) -> *mut u8 {
    // SAFETY: the system chooses the address, so nothing is replaced.
    let pages = unsafe { mmap_anonymous(null_mut(), size, ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE) };
    pages.map_or(null_mut(), |pages| pages.cast())
}

// SAFETY: a block goes back to where it came from, since its layout decides both. New pages are aligned, and zero.
unsafe impl GlobalAlloc for PagesOrMiMalloc {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if is_large(layout) { map(layout.size()) } else { unsafe { MiMalloc.alloc(layout) } }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if is_large(layout) { map(layout.size()) } else { unsafe { MiMalloc.alloc_zeroed(layout) } }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if is_large(layout) {
            _ = unsafe { munmap(block.cast(), layout.size()) };
        } else {
            unsafe { MiMalloc.dealloc(block, layout) }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        let new = unsafe { Layout::from_size_align_unchecked(size, old.align()) };
        match (is_large(old), is_large(new)) {
            (false, false) => unsafe { MiMalloc.realloc(block, old, size) },
            (true, true) => unsafe { mremap(block.cast(), old.size(), size, MremapFlags::MAYMOVE) }
                .map_or(null_mut(), |pages| pages.cast()),
            _ => unsafe {
                let moved = self.alloc(new);
                if !moved.is_null() {
                    copy_nonoverlapping(block, moved, size.min(old.size()));
                    self.dealloc(block, old);
                }
                moved
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::LARGE;

    #[test]
    fn a_vector_keeps_its_items_as_it_grows_large_and_shrinks() {
        let mut numbers = Vec::new();
        (0..2 * LARGE as u32).for_each(|number| numbers.push(number));
        for length in [2 * LARGE, LARGE, 100] {
            numbers.truncate(length);
            numbers.shrink_to_fit();
            assert!(numbers.iter().copied().eq(0..length as u32));
        }
    }
}
