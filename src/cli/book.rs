//! `book`: the moves that an opening book has for a position.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::arguments::PositionArg;
use super::{print, remark};
use crate::book::{Book, BookMove};
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Color, History};
use crate::text::one_line;
use crate::tr;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = tr!("cli-book-file"))]
    file: PathBuf,
    #[command(flatten)]
    position: PositionArg,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let history = self.position.history()?;
        let moves = Book::open(&self.file)?.moves(history.position())?;
        if json {
            return print(
                moves.iter().map(|entry| to_json(entry, history.position().turn())).collect::<Value>(),
            );
        }
        if moves.is_empty() {
            remark(tr!("book-no-moves"));
        }
        for entry in &moves {
            print(row(entry, &history))?;
        }
        Ok(())
    }
}

fn to_json(entry: &BookMove, mover: Color) -> Value {
    json!({
        "move": entry.mv,
        "ponder": entry.reply,
        "score": entry.centipawns(mover),
        "depth": entry.depth,
        "count": entry.count,
        "share": entry.share,
        "mark": entry.mark.map_or(0, |mark| mark as u8),
        "legal": entry.legal,
        "comment": entry.comment,
    })
}

fn row(entry: &BookMove, history: &History) -> String {
    let position = history.position();
    let previous = history.previous_square();
    let share = entry.share.map(|share| format!("{:.1}%", share * 100.0)).unwrap_or_default();
    let count = entry.count.map(|count| count.to_string()).unwrap_or_default();
    let score = entry.centipawns(position.turn()).map(|cp| format!("{cp:+}")).unwrap_or_default();
    let depth = entry.depth.map(|depth| format!("d{depth}")).unwrap_or_default();
    let line: Vec<_> = [entry.mv].into_iter().chain(entry.reply).collect();
    let words = [
        Some(Notation::usual().line(position, &line, previous, Marks::Triangles)),
        entry.mark.map(|mark| mark.label()),
        (!entry.legal).then(|| tr!("book-illegal")),
        Some(one_line(&entry.comment)),
    ];
    let words = words.into_iter().flatten().collect::<Vec<_>>().join("  ");
    format!("{share:>6} {count:>7} {score:>6} {depth:>4}  {}", words.trim_end())
}
