//! What a tournament's tab holds: the form before it starts, and then its results.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;

use super::actions::TournamentAction;
use super::form::FormPanel;
use super::game_list::GameListPanel;
use super::ratings::RatingsPanel;
use super::{layout, progress};
use crate::gui::shell::{Actions, Menu, Question, TabAction, TabId, View};
use crate::service::Tournament;
use crate::tournament::{Plan, Snapshot, Status};
use crate::tr;

/// As an action, it opens in a tab.
pub enum TournamentPage {
    Form(Box<FormPanel>),
    /// An SPSA run that is loaded and not yet started, and how it stands.
    Planned(Box<Plan>, Arc<Snapshot>),
    Results {
        source: RunSource,
        games: GameListPanel,
        /// The length that is being asked for.
        extension: Option<u32>,
    },
    Ratings(Box<RatingsPanel>),
}

pub enum RunSource {
    /// Run by this window, though it may have ended.
    Live(Tournament),
    Past(Arc<Snapshot>),
}

impl RunSource {
    pub fn dashboard(&self) -> Option<String> {
        if let Self::Live(run) = self { run.dashboard() } else { None }
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        match self {
            Self::Live(run) => run.snapshot(),
            Self::Past(snapshot) => snapshot.clone(),
        }
    }
}

impl From<RunSource> for TournamentPage {
    fn from(source: RunSource) -> Self {
        Self::Results { source, games: GameListPanel::default(), extension: None }
    }
}

impl TournamentPage {
    pub fn title(&self) -> String {
        match (self, self.snapshot()) {
            (_, Some(snapshot)) => snapshot.name.clone(),
            (Self::Ratings(_), None) => tr!("command-rating-list"),
            (_, None) => tr!("tournament-new"),
        }
    }

    /// The run's folder, once it has one.
    pub fn folder(&self) -> Option<PathBuf> {
        self.snapshot()?.folder.clone()
    }

    /// While the run goes on, whether it is paused.
    pub fn is_paused(&self) -> Option<bool> {
        Some(self.run()?.snapshot().status == Status::Paused)
    }

    pub fn closing_question(&self, tab: TabId) -> Option<Question> {
        self.run().map(|_| Question {
            title: tr!("close-tournament-title"),
            paragraphs: vec![tr!("close-tournament-text", name = self.title())],
            answers: vec![(tr!("close-game"), TabAction::Discard(tab).into())],
        })
    }

    /// What can be done with the run as it stands, each with its name.
    pub fn controls(&self) -> Vec<(String, TournamentAction)> {
        self.snapshot().map(|snapshot| progress::controls(&snapshot)).unwrap_or_default()
    }

    /// What the form's buttons offer, for the command palette.
    pub fn at_hand(&self, menu: &mut Menu) {
        if let Self::Form(_) = self {
            menu.item(tr!("tournament-start"), TournamentAction::Start);
            menu.item(tr!("tournament-save"), TournamentAction::ChooseSave);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        layout::show(ui, view, self, actions);
    }

    pub fn snapshot(&self) -> Option<Arc<Snapshot>> {
        match self {
            Self::Form(_) | Self::Ratings(_) => None,
            Self::Planned(_, snapshot) => Some(snapshot.clone()),
            Self::Results { source, .. } => Some(source.snapshot()),
        }
    }

    /// The run, while it goes on.
    pub fn run(&self) -> Option<&Tournament> {
        match self {
            Self::Results { source: RunSource::Live(run), .. } if run.snapshot().status.is_active() => {
                Some(run)
            }
            _ => None,
        }
    }
}
