//! Numbers and sets with a place for each problem of a group.

/// Sixteen `f32` fill a cache line. Wider groups fetch as many lines but can skip fewer rows.
pub const LANES: usize = 16;

/// One number for each problem in a group.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Lanes(pub [f32; LANES]);

/// One bit a lane.
pub(crate) type LaneSet = u16;

#[inline(always)]
pub(crate) fn has_lane(set: LaneSet, lane: usize) -> bool {
    set >> lane & 1 == 1
}
