//! Reviewing a game, or a folder of them.

use std::path::PathBuf;

use super::review_options::ReviewOptionsDialog;
use super::state::{KeptSummary, ReviewedGame, Study, StudyTab};
use crate::config::{EngineChoice, Launch};
use crate::files::Saved;
use crate::gui::analysis::AnalysisAction;
use crate::gui::record::{Notice, OpenRecord, PanelAction};
use crate::gui::shell::{Command, FileDialog, Shell, Wanted};
use crate::gui::stored::Panel;
use crate::pool::BatchEnd;
use crate::record::{Document, Field, NodeId};
use crate::review::{ReviewSummary, Scope, VerdictScale};
use crate::service::{ReviewEvent, ReviewSetup};
use crate::tr;

/// For no tab in particular.
pub enum ReviewAction {
    OpenOptions,
    /// The reviewed games go to a folder beside this one, so that the originals stay as they are.
    Folder(PathBuf, Scope),
}

impl ReviewAction {
    pub(crate) fn carry_out(self, shell: &mut Shell) {
        match self {
            Self::OpenOptions => {
                let dialog = ReviewOptionsDialog::new(shell.settings.review.clone(), strongest(shell));
                shell.dialogs.open(dialog);
            }
            Self::Folder(folder, scope) => review_folder(folder, scope, shell),
        }
    }
}

pub fn choose_folder(scope: Scope) -> FileDialog {
    FileDialog::new(Command::ReviewFolder.label(), Wanted::Folder, move |shell, path| {
        shell.push(ReviewAction::Folder(path, scope))
    })
}

fn strongest(shell: &Shell) -> EngineChoice {
    shell.engines.strongest(|entry| entry.program.path.is_file())
}

/// The engine that reviews, and judges the answers to puzzles.
pub(super) fn reviewer(shell: &mut Shell) -> Option<Launch> {
    launch(&chosen_engine(shell), shell)
}

pub fn chosen_engine(shell: &Shell) -> EngineChoice {
    let form = &shell.settings.review;
    if form.automatic().engine { strongest(shell) } else { form.engine.clone() }
}

fn launch(engine: &EngineChoice, shell: &mut Shell) -> Option<Launch> {
    shell.engines.resolve(engine).inspect_err(|error| shell.toasts.error(error)).ok()
}

/// By the user's options, for whole games.
pub fn usual_review(shell: &mut Shell) -> Option<ReviewSetup> {
    by_options(&chosen_engine(shell), shell)
}

fn by_options(engine: &EngineChoice, shell: &mut Shell) -> Option<ReviewSetup> {
    let launch = launch(engine, shell)?;
    let form = &shell.settings.review;
    Some(ReviewSetup { scale: form.chosen_scale(), ..ReviewSetup::new(launch, form.chosen_limits()) })
}

fn setup(engine: &EngineChoice, scope: Scope, shell: &mut Shell) -> Option<ReviewSetup> {
    let setup = by_options(engine, shell)?;
    // They would take the cores that the review needs.
    shell.push(AnalysisAction::Stop);
    shell.settings.layout.side_open = true;
    Some(ReviewSetup { scope, ..setup })
}

fn review_folder(folder: PathBuf, scope: Scope, shell: &mut Shell) {
    let Some(setup) = setup(&chosen_engine(shell), scope, shell) else { return };
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let out = folder.with_file_name(format!("{name}-reviewed"));
    let review = Some(shell.service.review_files(setup, vec![folder], Some(out)));
    let study = Study { review, folder: Some(Vec::new()), ..Study::default() };
    shell.push(StudyTab { record: OpenRecord { source: Some(name), ..OpenRecord::default() }, study });
}

impl Study {
    pub(super) fn start_review(
        &mut self,
        document: &Document,
        engine: &EngineChoice,
        scope: Scope,
        shell: &mut Shell,
    ) {
        let record = document.record();
        let mut mover = record.start().turn();
        let mut moves = record.line_from(NodeId::ROOT).filter(|&node| record[node].step().mv().is_some());
        if !moves.any(|node| {
            mover = !mover;
            scope.includes(record.number(record[node].ply()), !mover)
        }) {
            return shell.toasts.tell(tr!("review-nothing-in-range"));
        }
        let Some(setup) = setup(engine, scope, shell) else { return };
        self.review = Some(shell.service.review(setup, document.record()));
        self.before_review = document.revision();
        shell.push(PanelAction::Show(Panel::Review));
    }

    pub fn hear_review(&mut self, event: ReviewEvent, open: &mut OpenRecord, shell: &mut Shell) {
        match event {
            ReviewEvent::Found(findings) => open
                .document
                .change_as(Some(Field::Review(self.before_review)), |record| findings.apply(record)),
            ReviewEvent::Game { path, saved, record, .. } => {
                if let Some(notice) = saved.as_ref().and_then(Saved::notice) {
                    shell.toasts.tell(notice);
                }
                let accuracy = ReviewSummary::of(&record, &shell.settings.review.chosen_scale())
                    .sides
                    .map(|side| side.accuracy);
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
            ReviewEvent::Stored(_) => {}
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
