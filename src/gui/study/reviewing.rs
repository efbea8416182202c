//! Reviewing a game, or a folder of them.

use std::path::PathBuf;

use super::review_options::ReviewOptionsDialog;
use super::state::{KeptSummary, ReviewedGame, Study, StudyTab};
use crate::gui::analysis::AnalysisAction;
use crate::gui::record::{Notice, OpenRecord, SidePage, SidePageAction};
use crate::gui::shell::{Command, FileDialog, Shell, Wanted};
use crate::gui::stored::ReviewForm;
use crate::pool::BatchEnd;
use crate::record::{Document, Field};
use crate::review::{ReviewSummary, VerdictScale};
use crate::service::{ReviewEvent, ReviewSetup};
use crate::tr;

/// For no tab in particular.
pub enum ReviewAction {
    OpenOptions,
    /// The reviewed games go to a folder beside this one, so that the originals stay as they are.
    Folder(PathBuf),
}

impl ReviewAction {
    pub(crate) fn carry_out(self, shell: &mut Shell) {
        match self {
            Self::OpenOptions => shell.dialogs.open(ReviewOptionsDialog(shell.settings.review.clone())),
            Self::Folder(folder) => review_folder(folder, shell),
        }
    }
}

pub fn choose_folder() -> FileDialog {
    FileDialog::new(Command::ReviewFolder.label(), Wanted::Folder, |shell, path| {
        shell.push(ReviewAction::Folder(path))
    })
}

fn setup(shell: &mut Shell) -> Option<ReviewSetup> {
    let ReviewForm { engine, limits, scale } = shell.settings.review.clone();
    let launch = shell.engines.resolve(&engine).inspect_err(|error| shell.toasts.error(error)).ok()?;
    // They would take the cores that the review needs.
    shell.push(AnalysisAction::Stop);
    shell.settings.layout.side_open = true;
    Some(ReviewSetup { scale, ..ReviewSetup::new(launch, limits) })
}

fn review_folder(folder: PathBuf, shell: &mut Shell) {
    let Some(setup) = setup(shell) else { return };
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let out = folder.with_file_name(format!("{name}-reviewed"));
    let review = Some(shell.service.review_files(setup, vec![folder], Some(out)));
    let study = Study { review, folder: Some(Vec::new()), ..Study::default() };
    shell.push(StudyTab { record: OpenRecord { source: Some(name), ..OpenRecord::default() }, study });
}

impl Study {
    pub(super) fn start_review(&mut self, document: &Document, shell: &mut Shell) {
        let Some(setup) = setup(shell) else { return };
        self.review = Some(shell.service.review(setup, document.record()));
        self.before_review = document.revision();
        shell.push(SidePageAction::Select(SidePage::Review));
    }

    pub fn hear_review(&mut self, event: ReviewEvent, open: &mut OpenRecord, shell: &mut Shell) {
        match event {
            ReviewEvent::Found(findings) => open
                .document
                .change_as(Some(Field::Review(self.before_review)), |record| findings.apply(record)),
            ReviewEvent::Game { path, saved, record, .. } => {
                let accuracy =
                    ReviewSummary::of(&record, &shell.settings.review.scale).sides.map(|side| side.accuracy);
                self.folder
                    .get_or_insert_default()
                    .push(ReviewedGame { path: saved.map_or(path, |saved| saved.path), accuracy });
            }
            ReviewEvent::Problem(problem) if self.folder.is_some() => {
                let notice = || Notice {
                    title: tr!("review-left-out"),
                    lines: Vec::new(),
                    help: None,
                    transcripts: Vec::new(),
                };
                open.notice.get_or_insert_with(notice).lines.push(problem.to_string());
            }
            ReviewEvent::Problem(problem) => shell.toasts.error(problem),
            ReviewEvent::Ended(end) => {
                let Some(review) = self.review.take() else { return };
                let engines = review.engines();
                let progress = review.progress();
                if end == BatchEnd::Finished && self.folder.is_none() && progress.skipped == progress.total {
                    shell.toasts.tell(tr!("review-was-done"));
                }
                shell.retire(engines.first());
                if let BatchEnd::Failed(why) = end {
                    shell.toasts.error(why);
                }
            }
        }
    }

    /// Works the summary out again if the record or the scale has changed.
    pub fn keep_summary(&mut self, document: &Document, scale: VerdictScale) {
        let revision = document.revision();
        if self.summary.as_ref().is_none_or(|kept| kept.revision != revision || kept.scale != scale) {
            self.summary =
                Some(KeptSummary { revision, scale, summary: ReviewSummary::of(document.record(), &scale) });
        }
    }
}
