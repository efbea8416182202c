//! What engines that are not running have found in the position on the board.

use egui::{Align, FontId, Response, Role, Sense, Ui, vec2};

use super::analysts::Analysis;
use super::view::AnalysisView;
use crate::gui::engines::engine_lines::{Lines, ROW};
use crate::gui::look::{Theme, controls};
use crate::gui::shell::Actions;
use crate::service::Finding;
use crate::shogi::Position;
use crate::tr;

const MOST_ENGINES: usize = 3;
const MOST_ROWS: usize = 3;
const HEADING: f32 = 20.0;

/// The latest, in the order of their names, which stays as the user steps.
pub(super) fn findings<'a>(analysis: &'a Analysis, position: &Position) -> Vec<&'a Finding> {
    let mut findings: Vec<_> = analysis.other_findings(position).take(MOST_ENGINES).collect();
    findings.sort_by_key(|finding| &finding.engine);
    findings
}

/// Only an engine that is alone has more than its best line, since the user has not asked for any.
fn rows(analysis: &Analysis, findings: &[&Finding]) -> usize {
    match findings {
        [alone] if !analysis.is_shown() => alone.thinking.lines.len().min(MOST_ROWS),
        _ => 1,
    }
}

pub(super) fn height(analysis: &Analysis, position: &Position) -> f32 {
    let findings = findings(analysis, position);
    findings.len() as f32 * (HEADING + ROW * rows(analysis, &findings) as f32)
}

pub fn cards(ui: &mut Ui, view: AnalysisView, actions: &mut Actions) {
    let room = view.analysis.recall.room;
    if room == 0.0 || view.is_hidden() {
        return;
    }
    ui.vertical(|ui| {
        ui.set_min_height(room);
        ui.spacing_mut().item_spacing.y = 0.0;
        let findings = findings(view.analysis, view.position);
        if findings.is_empty() && !view.analysis.is_shown() && view.analysis.recall.is_answered(view.position)
        {
            faint_row(ui, &tr!("findings-none"));
        }
        for (index, finding) in findings.iter().enumerate() {
            ui.push_id(("remembered", index), |ui| {
                heading(ui, view, finding);
                let lines = Lines::on_board(view.record, &finding.engine, Some(&finding.thinking));
                lines.ui(ui, rows(view.analysis, &findings), actions);
            });
        }
    });
}

fn faint_row(ui: &mut Ui, text: &str) -> Response {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEADING), Sense::hover());
    controls::text_in(ui, row, Align::Min, text, FontId::proportional(12.0), Theme::of(ui).window.faint_text);
    controls::name(&response, Role::Label, || text.to_owned());
    response
}

fn heading(ui: &mut Ui, view: AnalysisView, finding: &Finding) {
    let depth = finding.thinking.lines.first().and_then(|line| line.depth).unwrap_or_default();
    let date = finding.found.to_zoned(jiff::tz::TimeZone::system()).date();
    let is_outdated = view.analysis.analysts.iter().any(|analyst| {
        analyst.name() == finding.engine
            && analyst.recall.fingerprint.is_some_and(|now| now != finding.fingerprint)
    });
    let engine =
        if is_outdated { tr!("findings-outdated", engine = finding.engine) } else { finding.engine.clone() };
    let text = tr!("findings-heading", engine = engine, depth = depth, date = date);
    faint_row(ui, &text).on_hover_text(format!("{text}\n{}", tr!("findings-help")));
}
