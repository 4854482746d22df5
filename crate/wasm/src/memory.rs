//! The allocator, and room for it.

/// Quicker than the default allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

const PAGE_BYTES: usize = 1 << 16;
/// About what the lightest algorithms need.
const BYTES_PER_BYTE_OF_SOURCE: usize = 20;
const MOST_BYTES: usize = 512 << 20;

/// Grows the memory in one go. The allocator would ask for a page at a time, and each request is slow in a browser.
pub fn make_room_for(source_bytes: usize) {
    let wanted = source_bytes.saturating_mul(BYTES_PER_BYTE_OF_SOURCE).min(MOST_BYTES);
    let lacking = wanted.saturating_sub(core::arch::wasm32::memory_size(0).saturating_mul(PAGE_BYTES));
    let mut room = Vec::<u8>::new();
    _ = room.try_reserve_exact(lacking);
    std::hint::black_box(room);
}
