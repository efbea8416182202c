//! The search and the mate solver beside other engines, which the caller names. It reads the reference data.
//!
//! `KOMADAI_PEER` is an engine that finds `engines/kp256/nn.bin` through `EvalDir`, and `KOMADAI_MATE_PEER` is
//! KomoringHeights.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use komadai_core::shogi::Position;
use komadai_search::mate::{self, Effort};
use komadai_search::nnue::Network;
use komadai_search::{Limits, Searcher, Settings};

struct Peer {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Peer {
    fn start(program: &Path, options: &[(&str, &str)]) -> Result<Self> {
        let mut process = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(process.stdout.take().context("no pipe")?).lines();
        let mut peer = Self { process, lines };
        for (name, value) in [("Threads", "1"), ("PvInterval", "0")].iter().chain(options) {
            peer.ask(&format!("setoption name {name} value {value}\nusi"), "usiok")?;
        }
        peer.ask("isready", "readyok")?;
        Ok(peer)
    }

    /// The lines up to the one that begins with `end`, and how long they took.
    fn ask(&mut self, commands: &str, end: &str) -> Result<(Vec<String>, Duration)> {
        let started = Instant::now();
        writeln!(self.process.stdin.as_mut().context("no pipe")?, "{commands}")?;
        let mut lines = Vec::<String>::new();
        while !lines.last().is_some_and(|line| line.starts_with(end)) {
            lines.push(self.lines.next().context("the peer has ended")??);
        }
        Ok((lines, started.elapsed()))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Nodes a second, at every fourth move from the 20th to the 100th of some amateurs' games.
fn speed(shared: &Path, program: &Path) -> Result<()> {
    let folder = shared.join("engines/kp256").canonicalize()?;
    let options = [("EvalDir", &*folder.to_string_lossy()), ("USI_Hash", "16"), ("BookFile", "no_book")];
    let mut peer = Peer::start(program, &options)?;
    let [mut hand_made, mut with_network] = [(); 2].map(|()| Searcher::new(Settings::default()));
    with_network.use_network(Some(Arc::new(Network::open(&folder)?)));
    let limits = Limits { nodes: Some(100_000), ..Limits::default() };
    let mut totals = [(0, Duration::ZERO); 3];
    for line in std::fs::read_to_string(shared.join("study/amateur-games.jsonl"))?.lines().rev().take(4) {
        let game: serde_json::Value = serde_json::from_str(line)?;
        let moves: Vec<_> = game["moves"].as_str().context("no moves")?.split(' ').collect();
        for ply in (20..moves.len().min(101)).step_by(4) {
            let position = format!("startpos moves {}", moves[..ply].join(" "));
            let (lines, time) = peer.ask(&format!("position {position}\ngo nodes 100000"), "bestmove")?;
            let nodes = lines
                .iter()
                .rev()
                .find_map(|line| line.split(" nodes ").nth(1)?.split(' ').next()?.parse().ok());
            let mut results = vec![(nodes.unwrap_or(0), time)];
            for searcher in [&mut with_network, &mut hand_made] {
                let started = Instant::now();
                let mut nodes = 0;
                searcher.search(&position.parse()?, &limits, |report| nodes = report.nodes);
                results.push((nodes, started.elapsed()));
            }
            for (total, (nodes, time)) in totals.iter_mut().zip(results) {
                *total = (total.0 + nodes, total.1 + time);
            }
        }
    }
    let [theirs, ours, hand_made] = totals.map(|(nodes, time)| nodes as f64 / time.as_secs_f64());
    println!(
        "nodes a second: {ours:.0}, the peer {theirs:.0} ({:.2}x), hand-made {hand_made:.0}",
        ours / theirs
    );
    Ok(())
}

/// The time to any mate, in two seconds at most.
fn classics(shared: &Path, program: &Path) -> Result<()> {
    const TIME: Duration = Duration::from_secs(2);
    let mut peer = Peer::start(program, &[("USI_Hash", "256"), ("PostSearchLevel", "None")])?;
    let mut solved = [0; 2];
    let mut by_both = 0;
    let mut times = [Duration::ZERO; 2];
    for line in std::fs::read_to_string(shared.join("study/classic-mates.tsv"))?.lines() {
        let sfen = line.split('\t').nth(1).context("no position")?;
        peer.ask("isready", "readyok")?;
        let (lines, their_time) =
            peer.ask(&format!("position sfen {sfen}\ngo mate {}", TIME.as_millis()), "checkmate")?;
        let they_mate =
            lines.last().is_some_and(|line| !line.contains("timeout") && !line.contains("nomate"));
        let started = Instant::now();
        let result =
            mate::solve_position(&Position::from_sfen(sfen)?, Effort::ANY, &|| started.elapsed() > TIME);
        let time = started.elapsed();
        let we_mate = result.into_moves().is_some();
        solved = [solved[0] + u32::from(we_mate), solved[1] + u32::from(they_mate)];
        if we_mate && they_mate {
            by_both += 1;
            times = [times[0] + time, times[1] + their_time];
        }
    }
    let [ours, theirs] = times;
    println!("classics solved: {}, the peer {}", solved[0], solved[1]);
    println!(
        "the {by_both} that both solve: {ours:.1?}, the peer {theirs:.1?} ({:.2}x)",
        theirs.div_duration_f64(ours)
    );
    Ok(())
}

fn main() -> Result<()> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let shared = std::env::var_os("KOMADAI_SHARED").map_or_else(beside, PathBuf::from);
    for (name, part) in
        [("KOMADAI_PEER", speed as fn(&Path, &Path) -> Result<()>), ("KOMADAI_MATE_PEER", classics)]
    {
        match std::env::var_os(name) {
            Some(program) => part(&shared, program.as_ref())?,
            None => println!("{name} names no engine."),
        }
    }
    Ok(())
}
