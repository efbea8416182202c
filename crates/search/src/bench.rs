//! A fixed piece of work for the search. Its count of nodes changes only if the search does.

use std::thread;
use std::time::{Duration, Instant};

use super::tree::STACK_BYTES;
use super::{Limits, Searcher, Settings};

pub const BENCH_DEPTH: u32 = 11;

/// Openings, middle games and endings, with a handicap and an entering king.
const POSITIONS: [&str; 8] = [
    "startpos",
    "startpos moves 7g7f 3c3d 6g6f 8c8d 2h6h 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 5c5d 3i3h 6a5b 7i7h 8d8e 8h7g",
    "startpos moves 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2f 7a7b 3i3h 8e8f 8g8f 8b8f",
    "startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b 4e3d 4a3b 7i8h B*6e",
    "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "ln1g3nl/1r1s1kgs1/p2ppp1pp/2p3p2/1p5P1/2P1P1P2/PPSP1P2P/2G2S1R1/LN2KG1NL w Bb 30",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    "1+N5+Rl/2K+P5/1G+P+P2pp1/8p/9/6P2/P4+p1+pP/4g1sk1/L3+r2+n1 b BG2SN2L3Pbgsn4p 180",
];

#[derive(Clone, Copy, Debug)]
pub struct Bench {
    pub nodes: u64,
    pub time: Duration,
}

/// Searches each position to `depth` on one thread, from an empty hash table.
pub fn bench(depth: u32) -> Bench {
    let search_all = move || {
        let mut searcher = Searcher::new(Settings { seed: 1, ..Settings::default() });
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        let started = Instant::now();
        let mut total = 0;
        for position in POSITIONS {
            let mut nodes = 0;
            searcher.new_game();
            searcher.search(&position.parse().expect("the positions are legal"), &limits, |report| {
                nodes = report.nodes
            });
            total += nodes;
        }
        Bench { nodes: total, time: started.elapsed() }
    };
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(search_all);
    thread.expect("the system has a thread to spare").join().expect("the search does not panic")
}

impl std::fmt::Display for Bench {
    /// In the form that OpenBench reads.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} nodes {:.0} nps", self.nodes, self.nodes as f64 / self.time.as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    /// A change that means to alter the search gives the new count here. Any other must leave it alone.
    #[test]
    fn the_count_of_nodes_is_pinned() {
        assert_eq!(super::bench(8).nodes, 40_330);
    }
}
