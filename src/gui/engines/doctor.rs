//! The doctor's report on an engine, as it comes in.

use egui::{Align, Color32, Frame, Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::engine_edit::{DialectEdit, EngineEdit};
use crate::doctor::{Check, CheckResult, CheckStatus, DoctorReport};
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::{Actions, Dialog, Flow, ShellAction, View, buttons, title};
use crate::service::Examination;
use crate::tr;

pub struct DoctorDialog {
    pub engine: String,
    pub examination: Examination,
}

impl DoctorDialog {
    fn dialect(&self, ui: &mut Ui, view: View, report: &DoctorReport, actions: &mut Actions) {
        let Ok(entry) = view.engines.get(&self.engine) else { return };
        let is_stored = entry.dialect.quirks.is_subset(&report.quirks)
            && report.quirks.is_subset(&entry.dialect.quirks_of(&entry.identity));
        if is_stored && report.quirks.is_empty() || !report.has_learnt() {
            return;
        }
        let theme = Theme::of(ui);
        let frame = Frame::new()
            .fill(theme.window.selection)
            .corner_radius(theme.radius)
            .inner_margin(theme.margin(1.25, 0.75));
        let text = match is_stored {
            true => tr!("dialect-stored"),
            false if report.quirks.is_empty() => tr!("dialect-obsolete"),
            false => tr!("dialect-offer", count = report.quirks.len()),
        };
        let store = |ui: &mut Ui| {
            if !is_stored {
                let edit =
                    EngineEdit::Dialect(self.engine.clone(), DialectEdit::Quirks(report.quirks.clone()));
                actions.on_click(ui.add(controls::primary(ui, tr!("dialect-store"))), edit);
            }
        };
        frame.show(ui, |ui| controls::ends(ui, store, |ui| _ = ui.add(Label::new(text).truncate())));
    }
}

impl Dialog for DoctorDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        let mut report = self.examination.report();
        let top = ui.cursor().top();
        let height = (ui.content_rect().height() - 120.0).min(600.0);
        title(ui, tr!("doctor-title", engine = self.engine), 860.0);
        if report.is_complete() {
            ui.label(report.summary());
            self.dialect(ui, view, &report, actions);
        } else {
            let done = report.findings.len();
            let all = Check::all().count();
            ui.label(tr!("doctor-progress", done = done, all = all));
            controls::progress(ui, done as f32 / all as f32);
        }
        let text = report.to_string();
        report.findings.sort_by_key(|finding| finding.verdict);
        let room = (height - (ui.cursor().top() - top) - 50.0).max(80.0);
        ui.add_space(2.0);
        ScrollArea::vertical().auto_shrink(false).max_height(room).min_scrolled_height(room).scrolled(
            ui,
            |ui| {
                for finding in report.findings.iter() {
                    row(ui, finding);
                }
            },
        );
        buttons(ui, |ui| {
            let close = ui.button(if report.is_complete() { tr!("close") } else { tr!("cancel") });
            actions.on_click(
                ui.add_enabled(report.is_complete(), egui::Button::new(tr!("doctor-copy"))),
                ShellAction::CopyText(text),
            );
            Flow::close_if(close.clicked())
        })
    }
}

fn tone(ui: &Ui, verdict: CheckStatus) -> Color32 {
    let colors = &Theme::of(ui).window;
    match verdict {
        CheckStatus::Fail => colors.danger,
        CheckStatus::Warn => colors.warning,
        CheckStatus::Pass => colors.good,
        CheckStatus::Skip => colors.faint_text,
    }
}

fn row(ui: &mut Ui, finding: &CheckResult) {
    let theme = Theme::of(ui);
    let color = tone(ui, finding.verdict);
    ui.spacing_mut().interact_size.y = 19.0;
    ui.horizontal_top(|ui| {
        let (mut head, response) = ui.allocate_exact_size(vec2(216.0, 19.0), Sense::hover());
        let pill = controls::cut_left(&mut head, 46.0);
        ui.painter().rect_filled(pill, 9, color.gamma_multiply(0.14));
        controls::text_in(ui, pill, Align::Center, &finding.verdict.name(), fonts::bold(11.5), color);
        controls::cut_left(&mut head, 10.0);
        controls::text_in(ui, head, Align::Min, &finding.check.title(), fonts::bold(13.0), theme.window.text);
        controls::name(&response, egui::Role::Label, || {
            format!("{}: {}", finding.check.title(), finding.verdict.name())
        });
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - 12.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            let detail = RichText::new(&finding.detail).size(13.5);
            ui.add_space(1.0);
            ui.add(
                Label::new(if finding.verdict <= CheckStatus::Warn { detail } else { detail.weak() }).wrap(),
            );
            if !finding.lines.is_empty() {
                ui.add_space(3.0);
                Frame::new()
                    .fill(theme.window.backdrop)
                    .corner_radius(4)
                    .inner_margin(theme.margin(1.0, 0.5))
                    .show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        for line in finding.lines.iter() {
                            _ = ui.add(Label::new(controls::faint(line)).truncate().selectable(true))
                        }
                    });
                ui.add_space(4.0);
            }
        });
    });
}
