//! How PDF places things on a page.

/// `a b c d e f`, as the format writes it.
#[derive(Clone, Copy)]
pub(super) struct Matrix(pub [f32; 6]);

impl Matrix {
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    /// First this, and then `outer`.
    pub fn within(self, outer: Self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        let [oa, ob, oc, od, oe, of] = outer.0;
        Self([
            a * oa + b * oc,
            a * ob + b * od,
            c * oa + d * oc,
            c * ob + d * od,
            e * oa + f * oc + oe,
            e * ob + f * od + of,
        ])
    }

    /// With its origin moved, in its own units.
    pub fn moved(self, x: f32, y: f32) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y]).within(self)
    }

    pub fn origin(self) -> [f32; 2] {
        [self.0[4], self.0[5]]
    }

    /// One unit along the line.
    pub fn along(self) -> [f32; 2] {
        [self.0[0], self.0[1]]
    }
}
