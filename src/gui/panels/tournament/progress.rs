//! How far a tournament has come, its buttons, and its headline figures.

use egui::{RichText, Ui};

use super::section;
use crate::gui::action::{Action, Actions, TournamentAction};
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::stats::{Decision, Sample, Scale};
use crate::tournament::{Snapshot, Status};
use crate::tr;

/// What can be done with the run as it stands, each with its name.
pub fn controls(snapshot: &Snapshot) -> Vec<(String, TournamentAction)> {
    let stop = ("tournament-stop", TournamentAction::Stop);
    let offered = match snapshot.status {
        Status::Running => vec![("command-pause", TournamentAction::Pause), stop],
        Status::Paused => vec![("command-resume", TournamentAction::GoOn), stop],
        Status::Starting | Status::Building(_) => vec![stop],
        _ if snapshot.resumable && !snapshot.status.is_active() => {
            vec![("tournament-resume", TournamentAction::Resume)]
        }
        _ => Vec::new(),
    };
    offered.into_iter().map(|(key, action)| (tr!(key), action)).collect()
}

pub fn header(ui: &mut Ui, snapshot: &Snapshot, actions: &mut Actions) {
    let buttons = |ui: &mut Ui| {
        for (label, action) in controls(snapshot).into_iter().rev() {
            let goes_on = matches!(action, TournamentAction::GoOn | TournamentAction::Resume);
            actions.on_click(
                ui.add(if goes_on { controls::primary(ui, label) } else { egui::Button::new(label) }),
                action,
            );
        }
        if let Some(folder) = snapshot.folder.as_ref().map(|folder| folder.display().to_string()) {
            let button = controls::icon_button(
                ui,
                crate::gui::look::icon::Icon::Folder,
                &tr!("tournament-folder", path = folder),
            );
            actions.on_click(button, Action::CopyText(folder));
        }
    };
    controls::ends(ui, buttons, |ui| {
        _ = ui.add(egui::Label::new(RichText::new(&snapshot.name).heading()).truncate())
    });

    let done = snapshot.games.len();
    controls::progress(ui, done as f32 / snapshot.scheduled.max(1) as f32);
    let facts = [
        Some(snapshot.status.to_string()),
        Some(tr!("tournament-progress", done = done, total = snapshot.scheduled)),
        Some(snapshot.invalid)
            .filter(|&count| count > 0)
            .map(|count| tr!("tournament-invalid", count = count)),
        snapshot.time_left.filter(|_| snapshot.status == Status::Running).map(|left| {
            tr!(
                if snapshot.sprt.is_some() { "time-left-at-most" } else { "time-left" },
                time = figures::countdown(left)
            )
        }),
    ];
    ui.label(RichText::new(facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")).weak());
    if let Status::Ended(completion) = &snapshot.status
        && let Some(message) = &completion.message
    {
        controls::notice(ui, Theme::of(ui).window.danger, |ui| {
            ui.add(egui::Label::new(message).selectable(true))
        });
    }
    snapshot.warnings.iter().for_each(|warning| controls::warning(ui, warning));
}

fn signed(value: Option<f64>) -> String {
    value.map_or("–".to_owned(), |value| format!("{value:+.1}"))
}

fn tiles(ui: &mut Ui, tiles: &[(String, String, String)]) {
    ui.columns(tiles.len(), |columns| {
        for (ui, (label, value, aside)) in columns.iter_mut().zip(tiles) {
            ui.spacing_mut().item_spacing.y = 1.0;
            for text in
                [controls::faint(label), RichText::new(value).font(fonts::bold(20.0)), controls::faint(aside)]
            {
                ui.add(egui::Label::new(text).truncate());
            }
        }
    });
}

fn elo_tiles(sample: &Sample) -> [(String, String, String); 3] {
    let interval = sample.elo_interval();
    let end = |value: Option<f64>, open: &str| value.map_or(open.to_owned(), |value| format!("{value:+.0}"));
    let margin = sample.normalized_elo_margin().map(|margin| format!("± {margin:.1}")).unwrap_or_default();
    [
        (
            "Elo".into(),
            signed(sample.elo()),
            tr!("elo-interval", low = end(interval.low, "-∞"), high = end(interval.high, "+∞")),
        ),
        (tr!("elo-normalized"), signed(sample.normalized_elo()), margin),
        ("LOS".into(), sample.los().map_or("–".into(), |los| format!("{:.1}%", los * 100.0)), tr!("elo-los")),
    ]
}

/// Elo and, in a sequential test, its state.
pub fn figures(ui: &mut Ui, snapshot: &Snapshot) {
    let Some(duel) = snapshot.duel.as_ref() else { return };
    let title =
        tr!("versus", black = snapshot.engines[duel.engine], white = snapshot.engines[1 - duel.engine]);
    section(ui, Some(title), |ui| {
        let Some(sprt) = &snapshot.sprt else { return tiles(ui, &elo_tiles(&duel.sample)) };
        let llr = (
            "LLR".into(),
            format!("{:+.2}", sprt.llr),
            tr!("sprt-limits", low = format!("{:.2}", sprt.lower), high = format!("{:.2}", sprt.upper)),
        );
        tiles(ui, &[&[llr][..], &elo_tiles(&sprt.sample)].concat());
        let colors = &Theme::of(ui).window;
        let unit =
            if sprt.scale == Scale::Normalized { tr!("unit-normalized-elo") } else { "Elo".to_owned() };
        let (key, color) = match sprt.decision {
            Decision::AcceptH1 => ("sprt-accepts-h1", colors.good),
            Decision::AcceptH0 => ("sprt-accepts-h0", colors.danger),
            Decision::Continue => ("sprt-goes-on", colors.faint_text),
        };
        ui.label(
            controls::strong(tr!(key, low = sprt.bounds.elo0, high = sprt.bounds.elo1, unit = unit))
                .color(color),
        );
        if sprt.late_games > 0 {
            ui.label(controls::faint(tr!("sprt-late-games", count = sprt.late_games)));
        }
    });
}
