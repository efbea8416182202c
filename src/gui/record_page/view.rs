//! What the panels that show several features at once may read.

use std::ops::Deref;

use super::graph::GraphKind;
use super::page::RecordPage;
use crate::gui::analysis::{Analysis, AnalysisView};
use crate::gui::book::OpenBook;
use crate::gui::engines::Engines;
use crate::gui::networks::Networks;
use crate::gui::record::RecordView;
use crate::gui::study::StudyView;
use crate::gui::tournament::UnfinishedRun;

/// The features that belong to the window, and follow whichever tab is active.
#[derive(Default)]
pub struct Shared {
    pub engines: Engines,
    pub networks: Networks,
    pub book: OpenBook,
    pub analysis: Analysis,
    pub unfinished: UnfinishedRun,
    pub graph: GraphKind,
}

#[derive(Clone, Copy)]
pub struct PageView<'a> {
    pub record: RecordView<'a>,
    pub page: &'a RecordPage,
    pub shared: &'a Shared,
}

impl<'a> Deref for PageView<'a> {
    type Target = RecordView<'a>;

    fn deref(&self) -> &Self::Target {
        &self.record
    }
}

impl<'a> PageView<'a> {
    pub fn for_analysis(&self) -> AnalysisView<'a> {
        AnalysisView { record: self.record, analysis: &self.shared.analysis }
    }

    pub fn for_study(&self) -> StudyView<'a> {
        StudyView { record: self.record, study: &self.page.study }
    }

    /// Whether an engine's thoughts must be kept from the human who is playing it.
    pub fn conceals(&self) -> bool {
        self.page.game.as_ref().is_some_and(|game| game.conceals(self.settings))
    }
}
