//! How much an engine has searched, and how long that took.

use std::time::Duration;

use komadai_core::shogi::{ByColor, Color, Score};
use serde::{Deserialize, Serialize};

use super::finished::PlayedMove;

/// Sums over some of one engine's moves. Times are in microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 7]", into = "[u64; 7]")]
pub struct Effort {
    pub moves: u64,
    charged: u64,
    longest: u64,
    nodes: u64,
    /// The time in which those nodes were searched.
    searched: u64,
    /// The sum of the depths that were told, and how many they are.
    depths: u64,
    depth_count: u64,
}

impl From<[u64; 7]> for Effort {
    fn from([moves, charged, longest, nodes, searched, depths, depth_count]: [u64; 7]) -> Self {
        Self { moves, charged, longest, nodes, searched, depths, depth_count }
    }
}

impl From<Effort> for [u64; 7] {
    fn from(Effort { moves, charged, longest, nodes, searched, depths, depth_count }: Effort) -> Self {
        [moves, charged, longest, nodes, searched, depths, depth_count]
    }
}

impl Effort {
    /// Each side's in a game of `moves`, whose first is `turn`'s.
    pub(crate) fn of_game(mut turn: Color, moves: &[PlayedMove]) -> ByColor<Self> {
        let mut efforts = ByColor::<Self>::default();
        for played in moves {
            efforts[turn].add(Self::of_move(played));
            turn = !turn;
        }
        efforts
    }

    fn of_move(played: &PlayedMove) -> Self {
        let micros = |time: Duration| u64::try_from(time.as_micros()).unwrap_or(u64::MAX);
        let nodes = played.effort.nodes.unwrap_or(0);
        // An engine's last count may come well before its move, or include its pondering. Its own time goes with it.
        let searched = played.effort.time.filter(|time| !time.is_zero()).unwrap_or(played.elapsed);
        // With a mate in sight an engine runs through hundreds of depths at once.
        let is_mate = matches!(played.score, Some(Score::Mate { .. }));
        let depth = played.effort.depth.filter(|_| !is_mate).unwrap_or(0);
        Self {
            moves: 1,
            charged: micros(played.charged),
            longest: micros(played.charged),
            nodes,
            searched: if nodes > 0 { micros(searched) } else { 0 },
            depths: depth.into(),
            depth_count: (depth > 0).into(),
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        for (sum, more) in [
            (&mut self.moves, other.moves),
            (&mut self.charged, other.charged),
            (&mut self.nodes, other.nodes),
            (&mut self.searched, other.searched),
            (&mut self.depths, other.depths),
            (&mut self.depth_count, other.depth_count),
        ] {
            *sum = sum.saturating_add(more);
        }
        self.longest = self.longest.max(other.longest);
    }

    pub fn nodes_per_second(&self) -> Option<u64> {
        (self.searched > 0).then(|| (self.nodes as f64 * 1e6 / self.searched as f64).round() as u64)
    }

    pub fn mean_depth(&self) -> Option<f64> {
        (self.depth_count > 0).then(|| self.depths as f64 / self.depth_count as f64)
    }

    /// All that its clock was charged.
    pub fn time_used(&self) -> Duration {
        Duration::from_micros(self.charged)
    }

    pub fn time_per_move(&self) -> Option<Duration> {
        self.charged.checked_div(self.moves).map(Duration::from_micros)
    }

    pub fn longest_move(&self) -> Option<Duration> {
        (self.moves > 0).then(|| Duration::from_micros(self.longest))
    }
}

#[cfg(test)]
mod tests {
    use komadai_core::usi::SearchStats;

    use super::*;

    fn played(ms: u64, score: Score, effort: SearchStats) -> PlayedMove {
        let time = Duration::from_millis(ms);
        PlayedMove { mv: "7g7f".parse().unwrap(), charged: time, elapsed: time, score: Some(score), effort }
    }

    #[test]
    fn speed_goes_by_the_engines_own_time_and_depth_leaves_out_mates_and_book_moves() {
        let told = |depth, nodes, ms| SearchStats {
            depth: Some(depth),
            nodes: Some(nodes),
            time: Some(Duration::from_millis(ms)),
            seldepth: None,
        };
        let mate = Score::Mate { winner: Color::White, plies: Some(3) };
        let book = played(0, Score::Cp(0), SearchStats::default());
        let searches =
            [played(1000, Score::Cp(5), told(10, 6000, 600)), played(400, mate, told(245, 4000, 0))];
        let moves = [searches[0], book, searches[1], book, book];

        let ByColor { black, white } = Effort::of_game(Color::White, &moves);

        assert_eq!((white.nodes_per_second(), white.mean_depth()), (Some(10_000), Some(10.0)));
        assert_eq!(
            (white.time_used().as_millis(), white.longest_move()),
            (1400, Some(Duration::from_secs(1)))
        );
        assert_eq!((black.moves, black.nodes_per_second(), black.mean_depth()), (2, None, None));
    }
}
