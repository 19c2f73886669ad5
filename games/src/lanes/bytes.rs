//! A number, or a yes or no, for each lane. Every vector instruction is named here, once.

use std::ops::{Add, BitAnd, BitOr, Index, IndexMut, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Bytes as _, mask8x64, u8x16, u8x64};

use super::{LANES, LaneSet};

/// A number from 0 to 255 in each lane. `+` and `-` wrap around.
#[derive(Clone, Copy, Debug)]
pub struct Bytes<S: Simd>(u8x64<S>);

/// A yes or no in each lane. It combines with `&`, `|` and `!`.
#[derive(Clone, Copy, Debug)]
pub struct Mask<S: Simd>(mask8x64<S>);

/// [`Bytes`], or one `u8` that stands for itself in every lane.
pub trait Operand<S: Simd>: Copy {
    /// Its value in each lane.
    fn in_lanes(self, simd: S) -> Bytes<S>;
}

impl<S: Simd> Operand<S> for Bytes<S> {
    #[inline(always)]
    fn in_lanes(self, _: S) -> Self {
        self
    }
}

impl<S: Simd> Operand<S> for u8 {
    #[inline(always)]
    fn in_lanes(self, simd: S) -> Bytes<S> {
        Bytes(u8x64::splat(simd, self))
    }
}

/// Methods of [`Bytes`] that take an [`Operand`], each from one method of the vector type.
macro_rules! lane_by_lane {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident -> $result:ident = $vector:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        $visibility fn $name(self, other: impl Operand<S>) -> $result<S> {
            $result(self.0.$vector(other.in_lanes(self.simd()).0))
        }
    )*};
}

impl<S: Simd> Bytes<S> {
    lane_by_lane! {
        /// The difference, or 0 where `other` is the larger.
        pub fn saturating_sub -> Bytes = saturating_sub;
        /// The sum, or 255 where that is less.
        pub fn saturating_add -> Bytes = saturating_add;
        /// The smaller of the two.
        pub fn min -> Bytes = min;
        /// The larger of the two.
        pub fn max -> Bytes = max;
        /// Where it is `other`.
        pub fn equals -> Mask = simd_eq;
        /// Where it is less than `other`.
        pub fn below -> Mask = simd_lt;
        /// Where it is more than `other`.
        pub fn above -> Mask = simd_gt;
        /// Where it is `other` or less.
        pub fn at_most -> Mask = simd_le;
        /// Where it is `other` or more.
        pub fn at_least -> Mask = simd_ge;
    }

    /// Itself in the lanes of `mask`, and 0 in the others.
    #[inline(always)]
    #[must_use]
    pub fn only(self, mask: Mask<S>) -> Self {
        self & mask.ones()
    }

    /// One more in the lanes of `mask`.
    #[inline(always)]
    #[must_use]
    pub fn plus_one(self, mask: Mask<S>) -> Self {
        self - mask.ones()
    }

    /// One less in the lanes of `mask`.
    #[inline(always)]
    #[must_use]
    pub fn minus_one(self, mask: Mask<S>) -> Self {
        self + mask.ones()
    }

    /// The entry of `table` at each lane's number, or 0 where that is past its end.
    #[inline(always)]
    #[must_use]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        let table = u8x64::block_splat(u8x16::load_array_ref(self.simd(), table));
        Self(table.swizzle_dyn_within_blocks(self.0)).only(self.at_most(15))
    }

    /// Each lane's number, for work that is easier one game at a time.
    #[inline(always)]
    pub fn to_array(self) -> [u8; LANES] {
        self.0.to_array()
    }

    #[inline(always)]
    pub(crate) fn simd(self) -> S {
        self.0.simd
    }
}

impl<S: Simd> Mask<S> {
    /// `yes` in the lanes that say yes, and `no` in the others.
    #[inline(always)]
    pub fn pick(self, yes: impl Operand<S>, no: impl Operand<S>) -> Bytes<S> {
        let simd = self.simd();
        Bytes(self.0.select(yes.in_lanes(simd).0, no.in_lanes(simd).0))
    }

    /// Whether some lane says yes. It serves to skip work that no game needs.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline(always)]
    pub(crate) fn of(simd: S, lanes: LaneSet) -> Self {
        Self(mask8x64::from_bitmask(simd, lanes.0))
    }

    /// The lanes that say yes, lowest first, for work that is easier one game at a time.
    #[inline(always)]
    pub fn yeses(self) -> impl Iterator<Item = usize> {
        self.lanes().iter()
    }

    #[inline(always)]
    pub(crate) fn lanes(self) -> LaneSet {
        LaneSet(self.0.to_bitmask())
    }

    #[inline(always)]
    pub(crate) fn simd(self) -> S {
        self.0.token()
    }

    /// All bits for a yes, which is −1, and none for a no.
    #[inline(always)]
    fn ones(self) -> Bytes<S> {
        Bytes(self.0.to_vector().bitcast())
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd, Other: Operand<S>> $operator<Other> for Bytes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Other) -> Self {
                Self(self.0.$method(other.in_lanes(self.simd()).0))
            }
        }
    )*};
}

operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor);

impl<S: Simd> BitAnd for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd> BitOr for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// [`Bytes`] at rest: the same for all instruction sets, and indexed by lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Row(pub [u8; LANES]);

impl Row {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Bytes<S> {
        Bytes(u8x64::load_array_ref(simd, &self.0))
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, bytes: Bytes<S>) {
        bytes.0.store_array(&mut self.0);
    }

    /// Sets the lanes of `mask`, and leaves the others.
    #[inline(always)]
    pub fn set_in<S: Simd>(&mut self, mask: Mask<S>, value: impl Operand<S>) {
        self.set(mask.pick(value, self.get(mask.simd())));
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, bytes: Bytes<S>) {
        self.set(self.get(bytes.simd()) + bytes);
    }

    /// Takes away as much of `bytes` as there is.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, bytes: Bytes<S>) {
        self.set(self.get(bytes.simd()).saturating_sub(bytes));
    }

    #[inline(always)]
    pub fn add_one<S: Simd>(&mut self, mask: Mask<S>) {
        self.set(self.get(mask.simd()).plus_one(mask));
    }

    #[inline(always)]
    pub fn take_one<S: Simd>(&mut self, mask: Mask<S>) {
        self.set(self.get(mask.simd()).minus_one(mask));
    }
}

impl Index<usize> for Row {
    type Output = u8;

    #[inline(always)]
    fn index(&self, lane: usize) -> &u8 {
        &self.0[lane]
    }
}

impl IndexMut<usize> for Row {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut u8 {
        &mut self.0[lane]
    }
}
