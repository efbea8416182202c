//! A hand in one word, so that two are compared at a stroke.

use komadai_core::shogi::Role;

/// A byte for each role, whose top bit is clear.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

const TOPS: u64 = 0x8080_8080_8080_8080;
const ONES: u64 = TOPS >> 7;

impl Hand {
    pub fn count(self, role: Role) -> u8 {
        (self.0 >> (8 * role as u32)) as u8
    }

    pub fn total(self) -> u8 {
        (self.0.wrapping_mul(ONES) >> 56) as u8
    }

    /// The roles that it has, from the pawn up.
    #[inline(always)]
    pub fn roles(self) -> impl Iterator<Item = Role> {
        let mut held = (self.0 + (TOPS - ONES)) & TOPS;
        std::iter::from_fn(move || {
            let role = (held != 0).then(|| Role::ALL[held.trailing_zeros() as usize / 8 % 8])?;
            held &= held - 1;
            Some(role)
        })
    }

    pub fn with(self, role: Role) -> Self {
        Self(self.0 + (1 << (8 * role as u32)))
    }

    /// One fewer of `role`, if it has any.
    pub fn without(self, role: Role) -> Self {
        Self(self.0 - (u64::from(self.count(role) > 0) << (8 * role as u32)))
    }

    /// The bytes of the roles of which it has at least as many as `other`.
    fn at_least(self, other: Self) -> u64 {
        ((((self.0 | TOPS) - other.0) & TOPS) >> 7) * 0xff
    }

    pub fn covers(self, other: Self) -> bool {
        ((self.0 | TOPS) - other.0) & TOPS == TOPS
    }

    /// The least hand that covers both.
    pub fn union(self, other: Self) -> Self {
        let own = self.at_least(other);
        Self(self.0 & own | other.0 & !own)
    }

    /// Its pieces of the roles that are in `wanted` and that `other` lacks.
    pub fn denied_to(self, other: Self, wanted: Self) -> Self {
        Self(self.0 & !other.at_least(wanted))
    }
}
