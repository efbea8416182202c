//! What the panels of analysis may read.

use std::ops::Deref;

use super::analysts::Analysis;
use crate::gui::engines::Emblem;
use crate::gui::record::RecordView;
use crate::record::Source;

#[derive(Clone, Copy)]
pub struct AnalysisView<'a> {
    pub record: RecordView<'a>,
    pub analysis: &'a Analysis,
}

impl<'a> Deref for AnalysisView<'a> {
    type Target = RecordView<'a>;

    fn deref(&self) -> &Self::Target {
        &self.record
    }
}

impl AnalysisView<'_> {
    /// What was analysed before a game stays out of it, unless the engines are started again.
    pub fn is_hidden(&self) -> bool {
        self.is_playing && !self.analysis.is_on
    }

    pub fn emblem(&self, index: usize) -> Emblem {
        let document = self.document;
        let played = |&(node, _): &_| document.record()[node].notes().evaluation(Source::Player).is_some();
        let players = self.is_playing || document.line().iter().take(64).any(played);
        Emblem::of_analyst(index, players)
    }
}
