//! `inspect`: what records hold.

use std::path::PathBuf;

use serde::Serialize;

use super::print;
use super::record_files::{self, report};
use crate::files::InputFile;
use crate::library::naming::Names;
use crate::record::{Damage, Ending, NodeId, Reading, Record, Step};
use crate::shogi::{Color, Move};
use crate::text::one_line;
use crate::tr;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE", help = tr!("cli-records"))]
    files: Vec<PathBuf>,
}

#[derive(Serialize)]
struct GameJson<'a> {
    start_sfen: String,
    moves: Vec<Move>,
    final_sfen: String,
    ending: Option<&'a str>,
    node_count: usize,
    black: Option<&'a str>,
    white: Option<&'a str>,
    winner: Option<Color>,
    illegal_last_move: bool,
    tags: serde_json::Value,
}

impl<'a> GameJson<'a> {
    fn of(record: &'a Record) -> Self {
        let steps = || record.line_from(NodeId::ROOT).map(|node| record[node].step());
        let moves: Vec<_> = steps().filter_map(Step::mv).collect();
        let mut last = *record.start();
        for &mv in &moves {
            last.apply(mv);
        }
        Self {
            start_sfen: record.start().sfen(),
            moves,
            final_sfen: last.sfen(),
            ending: record.ending().map(Ending::id),
            node_count: record.move_count(),
            black: record.headers.player(Color::Black),
            white: record.headers.player(Color::White),
            winner: record.winner_at(record.end_of_main_line()),
            illegal_last_move: steps().any(|step| matches!(step, Step::Foul(_))),
            tags: Names::of(record).tags().json(),
        }
    }
}

#[derive(Serialize)]
struct DamageJson {
    line: usize,
    in_variation: bool,
    cause: String,
}

#[derive(Serialize)]
struct FileJson<'a> {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    content: Option<ContentJson<'a>>,
}

#[derive(Serialize)]
struct ContentJson<'a> {
    format: &'static str,
    encoding: &'static str,
    games: Vec<GameJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    damage: Vec<DamageJson>,
}

impl<'a> ContentJson<'a> {
    fn of(reading: &'a Reading) -> Self {
        let place = |damage: &Damage| DamageJson {
            line: damage.line,
            in_variation: damage.in_variation,
            cause: damage.cause.to_string(),
        };
        Self {
            format: reading.format.extension(),
            encoding: reading.encoding.name(),
            games: reading.games.iter().map(GameJson::of).collect(),
            damage: reading.damage.iter().map(place).collect(),
        }
    }
}

fn describe(file: &InputFile, reading: &Reading) -> String {
    let mut text = format!("{}: {}", file.path.display(), reading.format.label());
    for record in &reading.games {
        let game = GameJson::of(record);
        let [black, white] = Color::ALL.map(|color| record.player_name(color));
        let mut parts = vec![tr!("inspect-game", black = black, white = white, count = game.moves.len())];
        let others = game.node_count - game.moves.len();
        if others > 0 {
            parts.push(tr!("inspect-variations", count = others));
        }
        if game.illegal_last_move {
            parts.push(tr!("inspect-illegal"));
        }
        parts.extend(record.ending().map(Ending::name));
        parts.extend(game.winner.map(|winner| tr!("inspect-winner", side = record.side(winner).name())));
        // A name must not be able to steer the terminal.
        text.extend(["\n  ", &one_line(&parts.join(", ")), "\n    ", &game.final_sfen]);
    }
    text
}

impl Args {
    pub fn run(&self, json: bool) -> anyhow::Result<()> {
        let files = crate::files::find(&self.files, None);
        let progress = record_files::progress(&files);
        let mut failed = 0;
        for (at, file) in files.iter().enumerate() {
            let reading = file.open();
            let error = match &reading {
                Ok(reading) => {
                    for damage in &reading.damage {
                        report(file, &progress, &damage.to_string());
                    }
                    reading.damage.iter().find(|damage| !damage.in_variation).map(Damage::to_string)
                }
                Err(error) => {
                    report(file, &progress, error);
                    Some(error.clone())
                }
            };
            failed += usize::from(error.is_some());
            if json {
                let content = reading.as_ref().ok().map(ContentJson::of);
                let entry =
                    FileJson { file: file.path.display().to_string(), error: error.as_deref(), content };
                // The list is printed entry by entry, so that any number of files takes little memory.
                let open = if at == 0 { "[" } else { "" };
                let close = if at + 1 == files.len() { "]" } else { "," };
                let line = [open, &serde_json::to_string(&entry)?, close].concat();
                progress.suspend(|| print(line))?;
            } else if let Ok(reading) = &reading {
                progress.suspend(|| print(describe(file, reading)))?;
            }
            progress.inc(1);
        }
        progress.finish_and_clear();
        record_files::verdict(failed, &files)
    }
}
