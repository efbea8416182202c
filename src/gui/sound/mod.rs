//! The window's sounds.

mod device;
mod speaker;
mod waves;

pub(super) use speaker::speaker;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// A piece is put down.
    Move,
    /// Another ten seconds of byoyomi are gone.
    Count,
    /// One of the last seconds.
    Hurry,
    /// The clock's sounds an octave lower.
    LowCount,
    LowHurry,
}

impl Sound {
    pub(super) fn lowered(self) -> Self {
        match self {
            Self::Count => Self::LowCount,
            Self::Hurry => Self::LowHurry,
            other => other,
        }
    }
}
