//! The words of a line, read in place.

pub struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self(line)
    }

    /// All that has not been read.
    pub fn rest(&self) -> &'a [u8] {
        self.0.trim_ascii()
    }

    /// Reads the next word if it is `id=N`, and otherwise leaves it.
    pub fn id(&mut self) -> Option<u64> {
        let mut ahead = Self(self.0.trim_ascii_start().strip_prefix(b"id=")?);
        let id = ahead.number()?;
        *self = ahead;
        Some(id)
    }

    /// Reads the next word if it is a number, and otherwise leaves it.
    pub fn number(&mut self) -> Option<u64> {
        let mut ahead = Self(self.0);
        let number = number(ahead.next()?)?;
        *self = ahead;
        Some(number)
    }
}

/// Decimal digits as a number, or the largest number if they do not fit.
pub(super) fn number(digits: &[u8]) -> Option<u64> {
    digits.first()?;
    digits.iter().try_fold(0_u64, |sum, digit| {
        digit.is_ascii_digit().then(|| sum.saturating_mul(10).saturating_add(u64::from(digit - b'0')))
    })
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let text = self.0.trim_ascii_start();
        let (word, rest) = text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }
}
