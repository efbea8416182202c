//! How far a tournament has come, its buttons, and its headline figures.

use egui::{RichText, Ui};

use super::actions::TournamentAction;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::panes::section;
use crate::gui::shell::{Actions, ShellAction};
use crate::stats::Decision;
use crate::tournament::{Figure, Refusal, Snapshot, Status};
use crate::tr;

/// What can be done with the run as it stands, each with its name.
pub fn controls(snapshot: &Snapshot) -> Vec<(String, TournamentAction)> {
    let stop = ("tournament-stop", TournamentAction::Stop);
    let mut offered = match snapshot.status {
        Status::Running => vec![("command-pause", TournamentAction::Pause), stop],
        Status::Paused => vec![("command-resume", TournamentAction::GoOn), stop],
        Status::Starting | Status::Building(_) => vec![stop],
        _ if snapshot.resumable && snapshot.refusal == Some(Refusal::Changed) => {
            vec![("run-restart", TournamentAction::Restart), ("tournament-resume", TournamentAction::Resume)]
        }
        _ if snapshot.resumable && !snapshot.status.is_active() => {
            vec![("tournament-resume", TournamentAction::Resume)]
        }
        _ => Vec::new(),
    };
    if snapshot.can_be_extended() {
        offered.insert(0, ("run-extend", TournamentAction::OfferExtension));
    }
    let has_form = snapshot.tuning.is_none() && !snapshot.settings.is_self_play;
    if snapshot.settings.is_own && has_form && !snapshot.status.is_active() {
        offered.insert(0, ("run-again", TournamentAction::RunAgain));
    }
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
            actions.on_click(button, ShellAction::CopyText(folder));
        }
    };
    controls::ends(ui, buttons, |ui| {
        _ = ui.add(egui::Label::new(RichText::new(&snapshot.name).heading()).truncate())
    });

    let done = snapshot.games.len();
    controls::progress(ui, done as f32 / snapshot.scheduled.max(1) as f32);
    let headline = snapshot.headline();
    ui.label(RichText::new(headline.facts().join("  ·  ")).weak());
    if let Some(message) = &headline.failure {
        controls::notice(ui, Theme::of(ui).window.danger, |ui| {
            ui.add(egui::Label::new(message).selectable(true))
        });
    }
    for warning in &headline.warnings {
        controls::warning(ui, warning);
    }
}

/// What the engines have done wrong.
pub fn incidents(ui: &mut Ui, snapshot: &Snapshot, actions: &mut Actions) {
    if snapshot.incidents.is_empty() {
        return;
    }
    section(ui, Some(tr!("incidents-title")), |ui| {
        for incident in &snapshot.incidents {
            controls::notice(ui, Theme::of(ui).window.warning, |ui| {
                ui.add(egui::Label::new(snapshot.incident_text(incident)).selectable(true));
                if let Some((folder, transcript)) = snapshot.folder.as_ref().zip(incident.transcript.as_ref())
                {
                    let title = tr!("tournament-transcript", side = snapshot.engines[incident.engine]);
                    actions.on_click(
                        ui.link(&title),
                        ShellAction::ShowTranscript(title, folder.join(transcript)),
                    );
                }
            });
        }
    });
}

fn tiles(ui: &mut Ui, tiles: &[Figure]) {
    ui.columns(tiles.len(), |columns| {
        for (ui, Figure { label, value, aside }) in columns.iter_mut().zip(tiles) {
            ui.spacing_mut().item_spacing.y = 1.0;
            for text in
                [controls::faint(label), RichText::new(value).font(fonts::bold(20.0)), controls::faint(aside)]
            {
                ui.add(egui::Label::new(text).truncate());
            }
        }
    });
}

/// Elo and, in a sequential test, its state.
pub fn figures(ui: &mut Ui, snapshot: &Snapshot) {
    let Some(duel) = snapshot.headline().duel else { return };
    section(ui, Some(duel.title), |ui| {
        let llr = duel.sprt.iter().map(|sprt| sprt.llr.clone());
        tiles(ui, &llr.chain(duel.figures).collect::<Vec<_>>());
        if let Some(pentanomial) = duel.pentanomial {
            ui.label(controls::faint(pentanomial));
        }
        let Some(sprt) = duel.sprt else { return };
        let colors = &Theme::of(ui).window;
        let color = match sprt.decision {
            Decision::AcceptH1 => colors.good,
            Decision::AcceptH0 => colors.danger,
            Decision::Continue => colors.faint_text,
        };
        ui.label(controls::strong(sprt.verdict).color(color));
        if let Some(late_games) = sprt.late_games {
            ui.label(controls::faint(late_games));
        }
    });
}
