//! Who reviewed a position, and how hard. It stands in the record, so that a later review can skip the position.

use std::fmt;

/// Written as `Suisho [ms=300 lines=3]`. The limits combine: the first that is reached ends a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub engine: String,
    pub milliseconds: Option<u64>,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    /// If there are several.
    pub lines: Option<u64>,
    /// A checksum of the options that were set, if any were.
    pub options: Option<u64>,
    /// The engine's score for a win rate of 73%, if that is not the usual one.
    pub scale: Option<u64>,
}

const KEYS: [&str; 6] = ["ms", "nodes", "depth", "lines", "options", "scale"];

impl Signature {
    /// How the built-in engine signs when it evaluates with a network.
    pub fn engine_with(engine: &str, network: &str) -> String {
        format!("{engine} ({network})")
    }

    /// The last signature in `text`, which has the name once and then the limits of each review that it satisfies.
    /// A name with no limits after it is of a review whose effort is unknown.
    pub(super) fn parse(text: &str) -> Self {
        Self::parse_all(text).swap_remove(0)
    }

    /// All of them, the last first.
    pub(super) fn parse_all(mut text: &str) -> Vec<Self> {
        let mut efforts = Vec::new();
        while let Some((rest, effort)) = Self::last_effort(text) {
            efforts.push(effort);
            text = rest;
        }
        if efforts.is_empty() {
            efforts.push(Self::default());
        }
        efforts.into_iter().map(|effort| Self { engine: text.to_owned(), ..effort }).collect()
    }

    fn last_effort(text: &str) -> Option<(&str, Self)> {
        let (rest, effort) = text.strip_suffix(']')?.rsplit_once(" [")?;
        let mut values = [None; KEYS.len()];
        for word in effort.split(' ') {
            let (key, value) = word.split_once('=')?;
            values[KEYS.iter().position(|&known| known == key)?] = Some(value.parse().ok()?);
        }
        let [milliseconds, nodes, depth, lines, options, scale] = values;
        Some((rest, Self { engine: String::new(), milliseconds, nodes, depth, lines, options, scale }))
    }

    /// `text` with this signature's limits as well, for lines that have turned out to be the deeper.
    pub(super) fn added_to(&self, text: &str) -> String {
        let limits = Self { engine: String::new(), scale: None, ..self.clone() }.to_string();
        if text.contains(&limits) { text.to_owned() } else { [text, &limits].concat() }
    }

    pub(super) fn has_same_engine(&self, other: &Self) -> bool {
        (&self.engine, self.options) == (&other.engine, other.options)
    }

    /// Whether a search as `wanted` could add nothing to this one.
    pub(super) fn covers(&self, wanted: &Self) -> bool {
        let limits = [
            (self.milliseconds, wanted.milliseconds),
            (self.nodes, wanted.nodes),
            (self.depth, wanted.depth),
        ];
        self.has_same_engine(wanted)
            && self.lines >= wanted.lines
            && limits.iter().any(|(own, _)| own.is_some())
            && limits.iter().all(|&(own, wanted)| own.is_none() || wanted.is_some() && own >= wanted)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = [self.milliseconds, self.nodes, self.depth, self.lines, self.options, self.scale];
        let words: Vec<_> =
            KEYS.iter().zip(values).filter_map(|(key, value)| Some(format!("{key}={}", value?))).collect();
        if words.is_empty() {
            f.write_str(&self.engine)
        } else {
            write!(f, "{} [{}]", self.engine, words.join(" "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_review_covers_only_one_that_is_no_deeper_by_the_same_engine() {
        let covers = |done: &str, wanted: &str| Signature::parse(done).covers(&Signature::parse(wanted));
        for wanted in ["A [ms=300]", "A [ms=100 lines=2]", "A [ms=300 nodes=5]"] {
            assert!(covers("A [ms=300 lines=2]", wanted), "{wanted}");
        }
        for wanted in
            ["A [ms=301]", "A [ms=300 lines=3]", "A [nodes=5]", "B [ms=300]", "A [ms=300 options=7]"]
        {
            assert!(!covers("A [ms=300 lines=2]", wanted), "{wanted}");
        }
        assert!(!covers("A", "A [ms=1]"));
    }

    #[test]
    fn brackets_in_a_name_stay_part_of_it() {
        for (text, engine) in [("A [avx2]", "A [avx2]"), ("A [avx2] [ms=300 depth=9]", "A [avx2]")] {
            let signature = Signature::parse(text);
            assert_eq!((&*signature.engine, signature.to_string()), (engine, text.to_owned()));
        }
    }
}
