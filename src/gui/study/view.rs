//! What the panels of a review, a search for mate and a puzzle may read.

use std::ops::Deref;

use super::state::Study;
use crate::gui::record::RecordView;

#[derive(Clone, Copy)]
pub struct StudyView<'a> {
    pub record: RecordView<'a>,
    pub study: &'a Study,
}

impl<'a> Deref for StudyView<'a> {
    type Target = RecordView<'a>;

    fn deref(&self) -> &Self::Target {
        &self.record
    }
}
