//! Keeps page faults off a request's path.

use std::hint::black_box;

/// About what the active edition and a first command take.
const FIRST_REQUEST_BYTES: usize = 512 << 10;
/// Small, so that a reply of the database is not kept waiting.
const BLOCK_BYTES: usize = 32 << 10;

/// glibc gives free memory back to the kernel once it passes twice the largest block yet freed.
/// Freeing one large, untouched block saves each request from faulting its buffers in again.
pub fn keep_when_freed() {
    drop(black_box(Vec::<u8>::with_capacity(1 << 20)));
}

/// Touches the memory that the first request will need, and leaves it to the allocator.
pub async fn fault_in() {
    let mut blocks = Vec::new();
    for _ in 0..FIRST_REQUEST_BYTES / BLOCK_BYTES {
        tokio::task::yield_now().await;
        blocks.push(black_box(vec![1_u8; BLOCK_BYTES]));
    }
}
