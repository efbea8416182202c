//! The engine lines that the record holds for the position on the board.

use egui::Ui;

use super::view::PageView;
use crate::gui::engines::engine_lines::Lines;
use crate::gui::shell::Actions;
use crate::record::Evaluation;
use crate::tr;
use crate::usi::{PvLine, Thinking};

const MOST_ROWS: usize = 3;

fn with_lines(evaluations: &[Evaluation]) -> impl Iterator<Item = &Evaluation> {
    evaluations.iter().filter(|evaluation| !evaluation.line.is_empty())
}

/// Engines at work have their own cards, so these show only while there are none.
pub fn saved_lines(ui: &mut Ui, view: PageView, actions: &mut Actions) {
    let document = view.document;
    let record = view.document.record();
    if view.shared.analysis.is_shown() || view.page.running_game().is_some() {
        return;
    }
    let rows = with_lines(&record[document.cursor()].notes().evaluations).count().min(MOST_ROWS);
    if rows == 0 {
        return;
    }
    let line = |saved: &Evaluation| PvLine {
        score: Some(saved.score),
        depth: saved.depth,
        moves: saved.line.clone(),
        ..PvLine::default()
    };
    let lines = with_lines(&record[document.cursor()].notes().evaluations).map(line).collect();
    let thinking = Thinking { lines, ..Thinking::new(*view.position) };
    let saved = with_lines(&record[document.cursor()].notes().evaluations).next();
    let engine = saved.and_then(|saved| saved.engine.clone()).unwrap_or_else(|| tr!("graph-stored"));
    Lines { scale: view.page.study.scale(), ..Lines::on_board(view.record, &engine, Some(&thinking)) }
        .ui(ui, rows, actions);
}
