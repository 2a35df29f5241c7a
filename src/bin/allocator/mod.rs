//! The programs choose an allocator, so that the library does not.

// Several times faster than the system's with threads, and it asks for huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
