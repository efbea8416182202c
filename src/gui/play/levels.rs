//! The levels as opponents: their ranks, the user's record against each, and the one to play next.

use egui::Ui;

use crate::builtin::Style;
use crate::gui::look::controls;
use crate::gui::shell::{Shell, View};
use crate::gui::stored::{Challenge, LevelResults, Odds, UserRecord, UserResult};
use crate::tr;

/// Also as the New game dialog opens, for the games of other windows.
pub fn read_results(shell: &mut Shell) {
    let home = shell.home.clone();
    shell.try_on_disk(move || home.load(), |shell, results| shell.level_results = results);
}

/// Counts a game in memory, and then in the file as the file is by then.
pub(super) fn count(challenge: Challenge, result: UserResult, shell: &mut Shell) {
    shell.level_results.count(challenge, result);
    let home = shell.home.clone();
    let change = move |results: &mut LevelResults| {
        results.count(challenge, result);
        Ok(())
    };
    shell.try_on_disk(move || home.update(change), |shell, results| shell.level_results = results);
}

/// `name` with the estimated rank of `style`, if that has one.
pub fn with_rank(name: String, style: Style) -> String {
    match style.rank() {
        Some(rank) => tr!("level-with-rank", name = name, rank = rank.name()),
        None => name,
    }
}

pub(super) fn record_text(record: UserRecord, odds: Odds) -> String {
    let mut games = tr!("level-won-and-lost", wins = record.wins, losses = record.losses);
    if record.draws > 0 {
        games = tr!("level-and-drawn", games = games, draws = record.draws);
    }
    if record.helped_wins > 0 {
        games = tr!("level-and-helped", games = games, wins = record.helped_wins);
    }
    match odds {
        Odds::Even => tr!("level-record", games = games),
        Odds::Received(handicap) => tr!("level-record-receiving", handicap = handicap.name(), games = games),
        Odds::Given(handicap) => tr!("level-record-giving", handicap = handicap.name(), games = games),
    }
}

/// Under the choice of a level: the record against it, and a link to another if that is suggested. Before the
/// first game there is nothing. Returns the suggested level when it is clicked.
pub fn standing(ui: &mut Ui, view: View, challenge: Challenge) -> Option<Style> {
    let record = view.level_results.record(challenge);
    let suggestion = view.level_results.suggestion(challenge.odds, view.engines.network().is_some());
    let suggestion = suggestion.filter(|&level| level != challenge.level);
    if record.is_none() && suggestion.is_none() {
        return None;
    }
    let row = ui.horizontal_wrapped(|ui| {
        if let Some(record) = record {
            ui.label(controls::faint(record_text(record, challenge.odds)));
        }
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        suggestion.filter(|level| ui.link(tr!("level-suggested", level = level.name())).clicked())
    });
    row.inner
}
