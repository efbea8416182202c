//! The arrows on a record's board: a hint, a mistake with the better move, and the engines' candidates.

use std::sync::Arc;

use super::view::PageView;
use crate::gui::board::{Arrow, ArrowLabel};
use crate::gui::engines::{Emblem, engine_lines};
use crate::gui::look::Theme;
use crate::gui::study::review_page;
use crate::record::Source;
use crate::review::MoveReview;
use crate::shogi::Bound;
use crate::tr;
use crate::usi::{PvLine, Thinking};

/// `thoughts` has what each engine thinks of the position.
pub fn arrows(theme: &Theme, view: PageView, thoughts: &[(Emblem, Arc<Thinking>)]) -> Vec<Arrow> {
    let turn = view.position.turn();
    let played = |mistake: &MoveReview| {
        let sign = review_page::mark(theme, mistake).map(|(sign, _)| sign).unwrap_or_default();
        Arrow::of(mistake.mv, turn, theme.board.check.gamma_multiply(0.75), 0.7).tagged(sign)
    };
    let mut arrows = Vec::new();
    let game = view.page.running_game().filter(|game| game.tip == view.document.cursor());
    if let Some(hint) = game.and_then(|game| game.hint) {
        arrows.push(Arrow::of(hint, turn, theme.board.mark, 1.0).tagged(tr!("arrow-hint")));
    }
    let training = view.page.study.training.as_ref().map(|training| training.puzzle());
    if let Some(puzzle) = training.filter(|puzzle| puzzle.history.position() == view.position) {
        arrows.push(played(&puzzle.mistake));
    }
    if !view.settings.arrows {
        return arrows;
    }
    if let Some(mistake) = view.page.study.mistake_ahead(view.document) {
        arrows.push(played(mistake));
        if let Some(best) = mistake.best.filter(|_| thoughts.is_empty()) {
            arrows.push(Arrow::of(best, turn, theme.board.mark, 1.0).tagged(tr!("arrow-best")));
        }
    }
    for (emblem, thinking) in thoughts {
        arrows.extend(candidates(theme, view, *emblem, thinking, thoughts.len() > 1));
    }
    // The engine that has just moved shows the reply that it expects.
    if let Some(game) = game.filter(|_| !view.conceals() && view.settings.expected_replies)
        && let Some(evaluation) = view.document.record()[game.tip].notes().evaluation(Source::Player)
        && let Some(&reply) = evaluation.line.first()
    {
        let color = theme.series(!turn as usize).gamma_multiply(0.6);
        arrows.push(Arrow::of(reply, turn, color, 0.35).tagged(tr!("arrow-expected")));
    }
    Arrow::merged(arrows, theme.board.badge.gamma_multiply(0.85))
}

fn candidates(
    theme: &Theme,
    view: PageView,
    Emblem { series, letter }: Emblem,
    thinking: &Thinking,
    names_engine: bool,
) -> Vec<Arrow> {
    let options = view.settings.board;
    let turn = view.position.turn();
    let win_rate = |line: &PvLine| line.score.map(|score| score.win_rate(turn));
    let best = thinking.lines.first().and_then(win_rate);
    let engine = if names_engine { letter.to_string() } else { String::new() };
    let arrow = |(rank, line): (usize, &PvLine)| {
        let loss = best.zip(win_rate(line)).map_or(0.0, |(best, this)| (best - this).max(0.0) as f32);
        let mv = *line.moves.first().filter(|_| loss * 100.0 <= f32::from(options.arrow_range))?;
        let weight = if rank == 0 { 1.0 } else { (0.6 - 0.1 * rank as f32 - loss * 3.0).max(0.05) };
        let text = match (options.arrow_label, line.score) {
            (ArrowLabel::Score, Some(score)) => format!(
                "{engine} {}",
                engine_lines::score_text(view.window, view.position, score, Bound::Exact)
            ),
            _ => format!("{engine}{}", rank + 1),
        };
        let arrow = Arrow::of(mv, turn, theme.series(series), weight).tagged(text.trim_start().to_owned());
        Some(Arrow { color: arrow.color.gamma_multiply(0.55 + 0.3 * weight), ..arrow })
    };
    thinking.lines.iter().take(options.most_arrows.into()).enumerate().filter_map(arrow).collect()
}
