//! Opening a tournament's page: a new form, a config, or a run.

use std::path::PathBuf;

use super::actions::TournamentAction;
use super::form::FormPanel;
use super::page::{RunSource, TournamentPage};
use super::ratings::RatingsAction;
use crate::gui::engines::engine_picker;
use crate::gui::shell::{Action, Command, FileDialog, Shell, TabAction, Wanted};
use crate::tournament::{self, Form, PastRun, Plan, Snapshot};
use crate::tr;

pub enum OpenTournament {
    New,
    /// A config in YAML.
    Config(PathBuf),
    /// Takes the place of the active tab's form, if it has one.
    Form(Box<Form>),
    /// A run's folder, unless a tab shows it already.
    Run(PathBuf),
    ReadRun(PathBuf),
    Ratings,
}

/// The latest run, if it could go on. As an action, it is what the welcome offers from then on.
#[derive(Default)]
pub struct UnfinishedRun(pub Option<PastRun>);

impl OpenTournament {
    pub(crate) fn of(command: Command) -> Option<Action> {
        let dialog = |wanted, open: fn(PathBuf) -> Self| {
            FileDialog::new(command.label(), wanted, move |shell, path| shell.push(open(path)))
        };
        Some(match command {
            Command::NewTournament => Self::New.into(),
            Command::LoadTournament => {
                dialog(Wanted::File, Self::Config).filter("YAML".into(), vec!["yaml", "yml"]).into()
            }
            Command::OpenRun => dialog(Wanted::Folder, Self::Run).into(),
            Command::RatingList => Self::Ratings.into(),
            _ => return None,
        })
    }

    /// `active` is the active tab's page, if it is a tournament's.
    pub(crate) fn carry_out(self, active: Option<&mut TournamentPage>, shell: &mut Shell) {
        match self {
            Self::New => {
                let mut form = Form::default();
                let own = engine_picker::opponents(&shell.engines).take(shell.engines.engines.len().min(1));
                for (engine, choice) in form.engines.iter_mut().zip(own) {
                    *engine = choice.into();
                }
                open_form(form, shell);
            }
            Self::Ratings => {
                shell.push(TournamentPage::Ratings(Box::default()));
                shell.push(TournamentAction::Ratings(RatingsAction::Read(None)));
            }
            Self::Config(path) => open_config(path, shell),
            Self::Form(form) => match active {
                Some(TournamentPage::Form(panel)) => panel.form = *form,
                _ => open_form(*form, shell),
            },
            Self::Run(path) => {
                let otherwise = Self::ReadRun(path.clone()).into();
                shell.push(TabAction::SelectShowing { path, modified: None, otherwise });
            }
            Self::ReadRun(folder) => shell.try_on_disk(
                move || tournament::open_run(&folder),
                |shell, snapshot| shell.push(TournamentPage::of_past_run(snapshot)),
            ),
        }
    }
}

impl TournamentPage {
    pub(crate) fn of_past_run(snapshot: Snapshot) -> Self {
        RunSource::Past(snapshot.into()).into()
    }
}

fn open_form(form: Form, shell: &mut Shell) {
    shell.push(TournamentPage::Form(FormPanel { form, ..FormPanel::default() }.into()));
    shell.push(TournamentAction::ListPastRuns);
}

/// An SPSA run has no form.
fn open_config(path: PathBuf, shell: &mut Shell) {
    let home = shell.home.clone();
    shell.try_on_disk(
        move || Plan::tuning(&path, &home).map(|plan| (plan, path)),
        |shell, (plan, path)| match plan {
            Some(plan) => {
                let snapshot = plan.preview().into();
                shell.push(TournamentPage::Planned(plan.into(), snapshot));
            }
            None => shell.try_on_disk(
                move || Form::load(&path),
                |shell, form| shell.push(OpenTournament::Form(form.into())),
            ),
        },
    );
}

impl UnfinishedRun {
    pub fn look_for(shell: &mut Shell) {
        let home = shell.home.clone();
        let search = move || tournament::past_runs(&home).into_iter().next().filter(|run| run.resumable);
        shell.in_background(search, |shell, run| shell.push(Self(run)));
    }

    /// A label, and the action that opens it.
    pub fn offer(&self) -> Option<(String, OpenTournament)> {
        let run = self.0.as_ref()?;
        Some((tr!("welcome-unfinished", name = run.name), OpenTournament::Run(run.folder.clone())))
    }
}
