//! Where the [`Store`](super::store::Store)'s bytes are kept: a file, or a browser's storage.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod file;

#[cfg(target_arch = "wasm32")]
pub use browser::Shelf;
#[cfg(not(target_arch = "wasm32"))]
pub use file::Shelf;
