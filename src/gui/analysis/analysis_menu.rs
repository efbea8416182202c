//! What the menus offer for the lines that the analysts have found, and for how they analyse.

use std::collections::HashSet;

use super::actions::AnalysisAction;
use super::analysts::Analyst;
use super::remembered;
use super::restriction::RestrictionEdit;
use super::view::AnalysisView;
use crate::gui::engines::Candidates;
use crate::gui::engines::engine_lines::Lines;
use crate::gui::shell::{Action, Menu, ShellAction};
use crate::gui::stored::{AnalysisSettings, Setting};
use crate::shogi::Move;
use crate::tr;

pub(super) fn candidates_of(view: AnalysisView, analyst: &Analyst) -> Option<Candidates> {
    Lines::on_board(view.record, &analyst.name(), analyst.best(view.position).as_deref()).candidates()
}

fn all_candidates(view: AnalysisView) -> Vec<Candidates> {
    if view.is_hidden() {
        return Vec::new();
    }
    let live = view.analysis.analysts.iter().filter_map(|analyst| candidates_of(view, analyst));
    let remembered = remembered::findings(view.analysis, view.position).into_iter().filter_map(|finding| {
        Lines::on_board(view.record, &finding.engine, Some(&finding.thinking)).candidates()
    });
    live.chain(remembered).collect()
}

/// Opens the lines of the first engine that has any.
pub fn read_first(view: AnalysisView) -> Action {
    match all_candidates(view).first() {
        Some(candidates) => candidates.read(0),
        None => ShellAction::Toast(tr!("lines-none")).into(),
    }
}

/// What a click or a right-click on an engine's line does, for the keyboard.
pub fn candidates(menu: &mut Menu, view: AnalysisView) {
    let all = all_candidates(view);
    let mut seen = HashSet::new();
    for candidates in &all {
        for (rank, line) in candidates.lines.iter().enumerate().filter(|(_, line)| seen.insert(line.moves[0]))
        {
            menu.nested(view.written(line.moves[0]), |menu| {
                candidates.menu_of_one(menu, rank);
                restrictions(menu, view, line.moves[0]);
            });
        }
    }
    for candidates in &all {
        menu.nested(candidates.engine.clone(), |menu| {
            menu.item(tr!("lines-read"), candidates.read(0));
            candidates.menu_of_all(menu);
        });
    }
}

pub(super) fn restrictions(menu: &mut Menu, view: AnalysisView, mv: Move) {
    menu.rule();
    menu.item(tr!("study-alone", mv = view.written(mv)), RestrictionEdit::Alone(mv));
    menu.item(tr!("leave-out", mv = view.written(mv)), RestrictionEdit::LeaveOut(mv));
}

pub fn settings(menu: &mut Menu) {
    let AnalysisSettings { seconds, from_mover, remembers } = menu.view.settings.analysis;
    menu.nested(tr!("analysis-limit"), |menu| {
        let usual = AnalysisSettings::SECONDS.map(Some);
        let own = Some(seconds).filter(|seconds| seconds.is_some() && !usual.contains(seconds));
        for limit in [None].into_iter().chain(usual).chain(own) {
            menu.choice(limit == seconds, limit_label(limit), Setting::AnalysisSeconds(limit));
        }
    });
    menu.tick(from_mover, tr!("analysis-from-mover"), Setting::ScoresFromMover(!from_mover));
    menu.tick(remembers, tr!("findings-remember"), Setting::RememberAnalysis(!remembers));
    let forget = ShellAction::Confirm {
        question: tr!("findings-forget-question"),
        verb: tr!("findings-forget-verb"),
        action: AnalysisAction::Forget.into(),
    };
    menu.item(tr!("findings-forget"), forget);
}

fn limit_label(seconds: Option<u32>) -> String {
    match seconds {
        None => tr!("analysis-no-limit"),
        Some(seconds) if seconds.is_multiple_of(60) => tr!("analysis-minutes", count = seconds / 60),
        Some(seconds) => tr!("analysis-seconds", count = seconds),
    }
}

/// What the row under the engines offers, for the command palette.
pub fn at_hand(menu: &mut Menu, view: AnalysisView) {
    if view.analysis.is_shown() {
        menu.item(tr!("what-about"), RestrictionEdit::AwaitMove(true));
        menu.item_if(
            view.analysis.restriction.holds_in(view.position),
            tr!("restriction-clear"),
            RestrictionEdit::Clear,
        );
    }
}
