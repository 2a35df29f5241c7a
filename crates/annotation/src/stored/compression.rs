//! Values as single zstd frames.

use bincode::Encode;
use lexcat_artifact::Block;

/// The fastest of zstd's usual levels.
pub(super) const USUAL_LEVEL: i32 = 1;
/// At its usual levels, zstd takes a fifth of the time of the learned tagger.
pub(super) const FAST_LEVEL: i32 = -4;

pub(super) fn pack(value: &impl Encode, level: i32) -> Vec<u8> {
    let encoded = Block::encode(value);
    zstd::bulk::compress(encoded.bytes(), level).expect("compressing in memory cannot fail")
}

/// The encoded bytes of what was packed.
pub(super) fn unpack(frame: &[u8]) -> Option<Vec<u8>> {
    let size = zstd::zstd_safe::get_frame_content_size(frame).ok()??;
    zstd::bulk::decompress(frame, size as usize).ok()
}
