//! The kinds of network, by the names that YaneuraOu gives them.

use std::fmt;

use super::features::Features;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(super) features: Features,
    /// How many sums each side has.
    pub(super) width: usize,
    /// The outputs of the two hidden layers.
    pub(super) hidden: [usize; 2],
    pub(super) family: Family,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Classic,
    /// It multiplies its sums in pairs, and has a set of layers for each bucket.
    Sfnn(Buckets),
}

/// What chooses the set of layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buckets {
    /// Whether it matters in which third of the board each king stands.
    pub by_kings: bool,
    /// Into how many parts the course of a game is cut.
    pub by_progress: usize,
}

impl Buckets {
    pub(super) const PROGRESS_PARTS: [usize; 7] = [1, 2, 3, 4, 8, 16, 32];

    pub(super) fn count(self) -> usize {
        self.by_progress * if self.by_kings { 9 } else { 1 }
    }
}

impl Shape {
    pub(super) const MOST_WIDTH: usize = 8192;

    pub(super) fn buckets(&self) -> Buckets {
        match self.family {
            Family::Classic => Buckets { by_kings: false, by_progress: 1 },
            Family::Sfnn(buckets) => buckets,
        }
    }

    /// The inputs and outputs of each layer, as the file has them.
    pub(super) fn layers(&self) -> [(usize, usize); 3] {
        let [first, second] = self.hidden;
        match self.family {
            Family::Classic => [(2 * self.width, first), (first, second), (second, 1)],
            Family::Sfnn(_) => {
                [(self.width, first + usize::from(self.has_shortcut())), (2 * first, second), (second, 1)]
            }
        }
    }

    /// Whether the first layer has one more output, which goes straight to the result.
    pub(super) fn has_shortcut(&self) -> bool {
        self.family != Family::Classic && self.hidden[0] % 8 == 7
    }

    /// The bytes of one set of layers, with the hash before it.
    pub(super) fn layer_bytes(&self) -> usize {
        let bytes = self.layers().map(|(inputs, outputs)| outputs * (4 + inputs.next_multiple_of(32)));
        4 + bytes.iter().sum::<usize>()
    }

    /// What stands before the layers of a classic network, if its trainer wrote it truly.
    pub(super) fn layer_hash(&self) -> u32 {
        let mut hash = 0xec42_e90d ^ (2 * self.width as u32);
        for (_, outputs) in self.layers() {
            hash = (0xcc03_dae4 + outputs as u32) ^ hash.rotate_right(1);
            if outputs > 1 {
                hash = hash.wrapping_add(0x538d_24c7);
            }
        }
        hash
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { features, width, hidden: [first, second], family } = *self;
        let Family::Sfnn(Buckets { by_kings, by_progress }) = family else {
            return write!(f, "NNUE_{}_{width}x2_{first}_{second}", features.name());
        };
        write!(f, "SFNN_{}_{width}_{first}_{second}", features.name())?;
        if by_kings {
            f.write_str("_k3k3")?;
        }
        if by_progress > 1 {
            write!(f, "_progress{by_progress}")?;
        }
        Ok(())
    }
}
