//! What engines that are not running have found in the position on the board.

use egui::{Align, FontId, Role, Sense, Ui, vec2};

use super::view::AnalysisView;
use crate::gui::engines::engine_lines::Lines;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::Actions;
use crate::service::Finding;
use crate::tr;

const MOST_ENGINES: usize = 3;
const MOST_ROWS: usize = 3;

pub fn findings<'a>(view: AnalysisView<'a>) -> impl Iterator<Item = &'a Finding> {
    view.analysis.other_findings(view.position).take(MOST_ENGINES)
}

/// Beside engines at work, each has only its best line.
pub fn cards(ui: &mut Ui, view: AnalysisView, actions: &mut Actions) {
    for (index, finding) in findings(view).enumerate() {
        ui.push_id(("remembered", index), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            heading(ui, view, finding);
            let rows = if view.analysis.is_shown() { 1 } else { finding.thinking.lines.len().min(MOST_ROWS) };
            Lines::on_board(view.record, &finding.engine, Some(&finding.thinking)).ui(ui, rows, actions);
        });
    }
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
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    controls::text_in(
        ui,
        row,
        Align::Min,
        &text,
        FontId::proportional(12.0),
        Theme::of(ui).window.faint_text,
    );
    controls::name(&response, Role::Label, || text.clone());
    response.on_hover_text(format!("{text}\n{}", tr!("findings-help")));
}
