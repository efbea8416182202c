//! The window's sounds.

#[cfg(not(all(windows, target_env = "gnu")))]
mod speaker;
#[cfg(not(all(windows, target_env = "gnu")))]
mod waves;

#[cfg(not(all(windows, target_env = "gnu")))]
pub(super) use speaker::speaker;

/// The sound library does not compile with MinGW, so such a build is silent.
#[cfg(all(windows, target_env = "gnu"))]
pub(super) fn speaker() -> impl FnMut(Sound, f32) {
    |_, _| {}
}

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
