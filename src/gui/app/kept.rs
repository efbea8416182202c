//! What a tab that comes back needs from the disk. All of it is read first, so that the tabs keep their order, and
//! none opens late in front of what the user has asked for.

use crate::config::Home;
use crate::gui::page::Page;
use crate::gui::stored::TabCopy;
use crate::gui::tournament::TournamentPage;
use crate::gui::tsume::TsumePage;
use crate::record::Record;
use crate::tournament::{self, Snapshot};

pub enum KeptTab {
    Copy(Box<(TabCopy, Record)>),
    Run(Box<Snapshot>),
    Problems(Box<TsumePage>),
    /// The run or the problems can no longer be read, for this reason.
    Gone(String),
}

impl KeptTab {
    pub fn read(copy: TabCopy, record: Record, home: &Home) -> Self {
        let read = match copy {
            TabCopy { run: Some(folder), .. } => tournament::open_run(&folder)
                .map(|run| Self::Run(run.into()))
                .map_err(|error| error.to_string()),
            TabCopy { problems: Some(source), .. } => {
                TsumePage::reopen(source, home).map(|page| Self::Problems(page.into()))
            }
            copy => Ok(Self::Copy((copy, record).into())),
        };
        read.unwrap_or_else(Self::Gone)
    }

    pub fn into_page(self) -> Result<Page, String> {
        match self {
            Self::Copy(kept) => Ok(Page::restore(kept.0, kept.1)),
            Self::Run(run) => Ok(Page::Tournament(TournamentPage::of_past_run(*run).into())),
            Self::Problems(page) => Ok(Page::Tsume(page)),
            Self::Gone(cause) => Err(cause),
        }
    }
}
