//! What can be asked of a tournament's page.

use std::path::PathBuf;

use super::form::FormPanel;
use super::opening::OpenTournament;
use super::page::{RunSource, TournamentPage};
use super::ratings::RatingsAction;
use crate::gui::record::{Notice, OpenRecord};
use crate::gui::shell::{Command, FileDialog, Shell, Wanted};
use crate::record::Editor;
use crate::shogi::Color;
use crate::tournament::{self, Form, GameResult, GameRow, Openings, PastRun, Plan};
use crate::tr;

pub enum TournamentAction {
    ListPastRuns,
    PastRunsListed(Vec<PastRun>),
    ChooseOpenings,
    SetOpenings(PathBuf),
    /// For the engine with this index.
    ChooseBook(usize),
    SetBook(usize, PathBuf),
    ChooseSave,
    Save(PathBuf),
    Check,
    /// The form's warnings, or why it cannot run.
    Checked(Result<Vec<String>, String>),
    Start,
    /// Runs a plan that has been made on the disk's thread.
    Run(Box<Plan>),
    Pause,
    GoOn,
    Stop,
    /// Takes up a run that was stopped or killed.
    Resume,
    /// Begins a new run with the config of one that cannot be resumed.
    Restart,
    /// Asks how long a finished run is to become.
    OfferExtension,
    /// To this many games for each pairing, or updates.
    Extend(u32),
    /// Opens the form, filled in as this run was.
    RunAgain,
    OpenGame(Box<GameRow>),
    Ratings(RatingsAction),
}

impl TournamentPage {
    /// An action lapses if the tournament has moved on since its button was drawn.
    pub fn carry_out(&mut self, action: TournamentAction, shell: &mut Shell) {
        let home = shell.home.clone();
        match (action, self.run(), self.folder()) {
            (TournamentAction::Pause, Some(run), _) => run.pause(),
            (TournamentAction::GoOn, Some(run), _) => run.resume(),
            (TournamentAction::Stop, Some(run), _) => run.stop(),
            (TournamentAction::Resume, None, Some(folder)) => {
                plan_and_run(move || Plan::resume(&folder, &home), shell)
            }
            (TournamentAction::Restart, None, Some(folder)) => {
                plan_and_run(move || Plan::restart(&folder, &home), shell)
            }
            (TournamentAction::Extend(length), None, Some(folder)) => {
                plan_and_run(move || Plan::extend(&folder, length, &home), shell)
            }
            (TournamentAction::RunAgain, _, Some(folder)) => shell.try_on_disk(
                move || Form::of_run(&folder),
                |shell, form| shell.push(OpenTournament::Form(form.into())),
            ),
            (TournamentAction::OpenGame(game), _, Some(folder)) => open_game(folder, *game, shell),
            (TournamentAction::Run(plan), None, _) => {
                // The run that it replaces may hold the dashboard's port.
                *self = Self::Form(Box::default());
                *self = RunSource::Live(shell.service.tournament(*plan)).into();
            }
            (action, ..) => match (self, action) {
                (Self::Planned(plan, _), TournamentAction::Start) => {
                    shell.push(TournamentAction::Run(plan.clone()))
                }
                (Self::Results { source, extension, .. }, TournamentAction::OfferExtension) => {
                    *extension = source.snapshot().settings.length.map(|length| length.saturating_mul(2));
                }
                (Self::Ratings(panel), TournamentAction::Ratings(action)) => panel.carry_out(action, shell),
                (Self::Form(panel), action) => edit_form(panel, action, shell),
                _ => {}
            },
        }
    }
}

fn edit_form(panel: &mut FormPanel, action: TournamentAction, shell: &mut Shell) {
    let tab = shell.tab;
    let home = shell.home.clone();
    let form = panel.form.clone();
    match action {
        TournamentAction::ListPastRuns => shell.on_disk(
            move || tournament::past_runs(&home),
            move |shell, past| shell.push(tab.address(TournamentAction::PastRunsListed(past))),
        ),
        TournamentAction::PastRunsListed(past) => panel.past = past,
        TournamentAction::ChooseOpenings => {
            let set = |shell: &mut Shell, path| shell.push(TournamentAction::SetOpenings(path));
            shell.push(FileDialog::new(tr!("openings-choose"), Wanted::File, set).asked_by(tab));
        }
        TournamentAction::SetOpenings(path) => panel.form.openings = Openings::File(path),
        TournamentAction::ChooseBook(index) => {
            let set = move |shell: &mut Shell, path| shell.push(TournamentAction::SetBook(index, path));
            let dialog = FileDialog::new(Command::OpenBook.label(), Wanted::File, set);
            shell.push(dialog.filter(tr!("page-book"), crate::book::EXTENSIONS.to_vec()).asked_by(tab));
        }
        TournamentAction::SetBook(index, path) => {
            if let Some(engine) = panel.form.engines.get_mut(index) {
                engine.book = Some(path);
            }
        }
        TournamentAction::ChooseSave => {
            let save = |shell: &mut Shell, path| shell.push(TournamentAction::Save(path));
            shell.push(
                FileDialog::new(tr!("tournament-save"), Wanted::save("tournament", "yaml"), save)
                    .only("yaml")
                    .asked_by(tab),
            );
        }
        TournamentAction::Save(path) => shell.export(path, move |path| form.save(path)),
        TournamentAction::Check => shell.on_disk(
            move || form.plan(&home).map(|plan| plan.warnings().to_vec()).map_err(|error| error.to_string()),
            move |shell, verdict| shell.push(tab.address(TournamentAction::Checked(verdict))),
        ),
        TournamentAction::Checked(verdict) => panel.verdict = Some(verdict),
        TournamentAction::Start => plan_and_run(move || form.plan(&home), shell),
        _ => {}
    }
}

fn plan_and_run<E: ToString>(plan: impl FnOnce() -> Result<Plan, E> + Send + 'static, shell: &mut Shell) {
    let tab = shell.tab;
    shell.try_on_disk(plan, move |shell, plan| shell.push(tab.address(TournamentAction::Run(plan.into()))));
}

fn open_game(folder: PathBuf, game: GameRow, shell: &mut Shell) {
    let id = game.id.clone();
    shell.try_on_disk(
        move || tournament::open_game(&folder, &id),
        move |shell, stored| {
            // It has no file of its own, so Save cannot change the run's record.
            let mut record = OpenRecord::new(Editor::new(stored.record));
            record.source =
                Some(tr!("tournament-game-title", number = game.number, players = record.title()));
            if game.is_forfeit() || game.result == GameResult::Invalid {
                let logs = Color::ALL
                    .into_iter()
                    .filter_map(|color| Some((color, stored.transcripts[color].as_ref()?)));
                let logs = logs
                    .map(|(color, path)| (tr!("tournament-transcript", side = color.name()), path.clone()));
                record.notice = Some(Notice {
                    title: game.reason_name(),
                    lines: vec![game.explanation()],
                    help: None,
                    transcripts: logs.collect(),
                });
                record.document.step(isize::MAX);
            }
            shell.push(record);
        },
    );
}
