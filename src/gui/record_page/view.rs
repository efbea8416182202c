//! What the panels that show several features at once may read.

use std::ops::Deref;

use super::page::RecordPage;
use crate::gui::analysis::{Analysis, AnalysisView, Analyst};
use crate::gui::book::Books;
use crate::gui::engines::Engines;
use crate::gui::library::GameLibrary;
use crate::gui::networks::Networks;
use crate::gui::record::RecordView;
use crate::gui::servers::Servers;
use crate::gui::stored::Layouts;
use crate::gui::study::StudyView;
use crate::gui::tournament::UnfinishedRun;

/// The features that belong to the window, and follow whichever tab is active.
#[derive(Default)]
pub struct Shared {
    pub engines: Engines,
    pub networks: Networks,
    pub book: Books,
    pub library: GameLibrary,
    pub servers: Servers,
    pub analysis: Analysis,
    pub unfinished: UnfinishedRun,
    pub layouts: Layouts,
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

    pub fn hides_analysis(&self) -> bool {
        self.for_analysis().is_hidden()
    }

    pub fn shows_analysis(&self) -> bool {
        self.shared.analysis.is_shown() && !self.hides_analysis()
    }

    /// The analysing engines whose findings may be shown.
    pub fn analysts(&self) -> &'a [Analyst] {
        if self.hides_analysis() { &[] } else { &self.shared.analysis.analysts }
    }

    /// Many records give every move a time of zero.
    pub fn is_timed(&self) -> bool {
        let has_time = |&(node, _): &_| self.document.record()[node].time.is_some_and(|time| !time.is_zero());
        self.document.line().iter().take(512).any(has_time)
    }

    /// Whether an engine's thoughts must be kept from the human who is playing it.
    pub fn conceals(&self) -> bool {
        self.page.game.as_ref().is_some_and(|game| game.conceals(self.settings))
    }
}
