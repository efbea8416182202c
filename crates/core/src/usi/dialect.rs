//! How one engine departs from USI, and how a search is put to it all the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Extension, Extensions, Extra, Go, Identity, Times};
use crate::shogi::{ByColor, Color};
use crate::tr;

/// Something that an engine gets wrong, and that can be worked around.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Quirk {
    NoByoyomi,
    NoIncrement,
    NoMovetime,
    NoNodes,
    NoDepth,
    NoSearchmoves,
    NoPonder,
    SwappedClocks,
    /// It reads the same one of `btime` and `wtime`, whichever side it plays.
    OneClock,
    /// It writes and reads `B@4e` for `B*4e`.
    AtDrops,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dialect {
    pub quirks: BTreeSet<Quirk>,
    /// Those that are not worked around, though the engine is known for them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub denied: BTreeSet<Quirk>,
    /// The extensions that are used, or not used, whatever the engine announces.
    pub switches: BTreeMap<Extension, bool>,
}

impl Quirk {
    pub const ALL: [Self; 10] = [
        Self::NoByoyomi,
        Self::NoIncrement,
        Self::NoMovetime,
        Self::NoNodes,
        Self::NoDepth,
        Self::NoSearchmoves,
        Self::NoPonder,
        Self::SwappedClocks,
        Self::OneClock,
        Self::AtDrops,
    ];

    /// The name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::NoByoyomi => "no_byoyomi",
            Self::NoIncrement => "no_increment",
            Self::NoMovetime => "no_movetime",
            Self::NoNodes => "no_nodes",
            Self::NoDepth => "no_depth",
            Self::NoSearchmoves => "no_searchmoves",
            Self::NoPonder => "no_ponder",
            Self::SwappedClocks => "swapped_clocks",
            Self::OneClock => "one_clock",
            Self::AtDrops => "at_drops",
        }
    }
}

/// What is done about it.
impl fmt::Display for Quirk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::NoByoyomi => tr!("quirk-no-byoyomi"),
            Self::NoIncrement => tr!("quirk-no-increment"),
            Self::NoMovetime => tr!("quirk-no-movetime"),
            Self::NoNodes => tr!("quirk-no-nodes"),
            Self::NoDepth => tr!("quirk-no-depth"),
            Self::NoSearchmoves => tr!("quirk-no-searchmoves"),
            Self::NoPonder => tr!("quirk-no-ponder"),
            Self::SwappedClocks => tr!("quirk-swapped-clocks"),
            Self::OneClock => tr!("quirk-one-clock"),
            Self::AtDrops => tr!("quirk-at-drops"),
        })
    }
}

impl Dialect {
    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// All that is worked around for an engine that has said `identity` of itself.
    pub fn quirks_of(&self, identity: &Identity) -> BTreeSet<Quirk> {
        identity.known().quirks().difference(&self.denied).chain(&self.quirks).copied().collect()
    }

    /// Has `quirk` worked around or not, or with None leaves that to what is known of the engine.
    pub fn switch_quirk(&mut self, quirk: Quirk, state: Option<bool>) {
        self.quirks.remove(&quirk);
        self.denied.remove(&quirk);
        match state {
            Some(true) => {
                self.quirks.insert(quirk);
            }
            Some(false) => {
                self.denied.insert(quirk);
            }
            None => {}
        }
    }

    /// Has `extension` used or not, or with None leaves that to the engine.
    pub fn switch(&mut self, extension: Extension, state: Option<bool>) {
        match state {
            Some(is_on) => self.switches.insert(extension, is_on),
            None => self.switches.remove(&extension),
        };
    }

    /// The extensions to use with an engine that has said `identity` of itself.
    pub fn extensions(&self, identity: &Identity) -> Extensions {
        let is_on = |extension| self.switches.get(&extension).copied().unwrap_or(identity.offers(extension));
        // Only its id tells a line of free pondering from a stale one.
        let works = |extension| extension != Extension::FreePonder || is_on(Extension::Id);
        Extension::ALL.into_iter().filter(|&extension| is_on(extension) && works(extension)).collect()
    }

    /// `go` in words that the engine takes. The session enforces the limits that are lost on the way.
    pub fn translate(&self, go: &mut Go, turn: Color) {
        if self.quirks.is_empty() || go.mate {
            return;
        }
        go.nodes.take_if(|_| self.has(Quirk::NoNodes));
        go.depth.take_if(|_| self.has(Quirk::NoDepth));
        if self.has(Quirk::NoSearchmoves) {
            go.searchmoves.clear();
        }
        if let Some(time) = go.movetime.take_if(|_| self.has(Quirk::NoMovetime)) {
            go.times.get_or_insert(Times { main: ByColor::default(), extra: Extra::Byoyomi(time) });
        }
        let Some(times) = &mut go.times else { return };
        match times.extra {
            Extra::Increment(each) if self.has(Quirk::NoIncrement) => {
                times.extra = Extra::Byoyomi(each[turn])
            }
            Extra::Byoyomi(time) if self.has(Quirk::NoByoyomi) => {
                if time.is_zero() || self.has(Quirk::NoMovetime) {
                    times.extra = Extra::Increment(ByColor::from_fn(|_| time));
                } else {
                    let share = times.main[turn] / 40 + time * 4 / 5;
                    go.movetime = Some(share.min(go.movetime.unwrap_or(Duration::MAX)));
                    go.times = None;
                    return;
                }
            }
            _ => {}
        }
        let rearranged =
            |clocks: ByColor<Duration>| match (self.has(Quirk::OneClock), self.has(Quirk::SwappedClocks)) {
                (true, _) => ByColor::from_fn(|_| clocks[turn]),
                (_, true) => clocks.swapped(),
                _ => clocks,
            };
        times.main = rearranged(times.main);
        if let Extra::Increment(each) = &mut times.extra {
            *each = rearranged(*each);
        }
    }

    /// When to stop a search whose time the engine has not been told as it is.
    pub(super) fn stop_after(&self, go: &Go, turn: Color) -> Option<Duration> {
        let is_disguised =
            |times: &Times| matches!(times.extra, Extra::Increment(_)) && self.has(Quirk::NoIncrement);
        let clock = go.times.filter(is_disguised).map(|times| times.longest_thought(turn));
        clock.into_iter().chain(go.movetime.filter(|_| self.has(Quirk::NoMovetime))).min()
    }
}

#[cfg(test)]
mod tests {
    use super::Quirk::*;
    use super::*;

    #[test]
    fn each_quirk_changes_the_words_that_it_concerns() {
        for (quirks, asked, sent) in [
            (&[NoIncrement][..], "btime 9 wtime 8 binc 2 winc 1", "btime 9 wtime 8 byoyomi 1"),
            (&[NoMovetime, NoDepth], "movetime 800 depth 3", "btime 0 wtime 0 byoyomi 800"),
            (&[NoNodes, NoSearchmoves], "nodes 5 searchmoves 3c3d", "infinite"),
            (&[SwappedClocks], "btime 9 wtime 8 binc 2 winc 1", "btime 8 wtime 9 binc 1 winc 2"),
            (&[OneClock], "btime 9 wtime 8 binc 2 winc 1", "btime 8 wtime 8 binc 1 winc 1"),
            (&[NoByoyomi], "btime 0 wtime 4000 byoyomi 1000", "movetime 900"),
            (&[NoByoyomi], "btime 9 wtime 8 byoyomi 0", "btime 9 wtime 8 binc 0 winc 0"),
            (&[NoMovetime], "mate 500", "mate 500"),
            (&[AtDrops], "btime 9 wtime 8 byoyomi 1 nodes 5", "btime 9 wtime 8 byoyomi 1 nodes 5"),
        ] {
            let mut go = Go::parse(asked);
            Dialect { quirks: quirks.iter().copied().collect(), ..Dialect::default() }
                .translate(&mut go, Color::White);
            assert_eq!(go.to_string(), format!("go {sent}"));
        }
    }
}
