//! Opening a set of problems, with the user's progress in it.

use super::page::{TsumeAction, TsumePage};
use crate::config::Home;
use crate::gui::record::{OpenAction, reading};
use crate::gui::shell::{Action, Command, FileDialog, Shell, Wanted};
use crate::gui::stored::TsumeProgress;
use crate::tsume::{ProblemSet, Source};

pub enum OpenTsume {
    /// The first of the sets that ship in which something is left to solve.
    Shipped,
    Source(Source),
    /// In place of the set in the tab that asks.
    Instead(Source),
    /// One that has been read already.
    Set(ProblemSet),
}

impl OpenTsume {
    pub(crate) fn of(command: Command) -> Option<Action> {
        let choose = |wanted| {
            FileDialog::new(command.label(), wanted, |shell, path| {
                shell.push(Self::Source(Source::Own(path)))
            })
        };
        Some(match command {
            Command::Tsume => Self::Shipped.into(),
            Command::OpenProblems => reading::of_records(choose(Wanted::File)).into(),
            Command::OpenProblemFolder => choose(Wanted::Folder).into(),
            Command::NextProblem => TsumeAction::Next.into(),
            Command::PreviousProblem => TsumeAction::Previous.into(),
            _ => return None,
        })
    }

    /// A file of problems opens as a set, since a record would show its answers.
    pub(crate) fn in_place_of(action: &OpenAction) -> Option<Self> {
        let OpenAction::Show(reading, Some(file)) = action else { return None };
        ProblemSet::of_file(reading, file).map(Self::Set)
    }

    pub(crate) fn carry_out(self, shell: &mut Shell) {
        let replaces = matches!(self, Self::Instead(_));
        let home = shell.home.clone();
        let tab = shell.tab;
        // From the disk's queue, behind any result that is still being written.
        shell.on_disk(
            move || home.load::<TsumeProgress>(),
            move |shell, progress| {
                let progress = progress.inspect_err(|error| shell.toasts.error(error)).unwrap_or_default();
                let show = move |shell: &mut Shell, page: Result<TsumePage, String>| match page {
                    Ok(page) if replaces => shell.push(tab.address(TsumeAction::Replace(page.into()))),
                    Ok(page) => shell.push(page),
                    Err(error) => shell.toasts.error(error),
                };
                shell.in_background(move || self.page(&progress), show);
            },
        );
    }

    fn page(self, progress: &TsumeProgress) -> Result<TsumePage, String> {
        let open = |source| Ok(TsumePage::new(ProblemSet::open(source)?, progress));
        match self {
            Self::Set(set) => Ok(TsumePage::new(set, progress)),
            Self::Source(source) | Self::Instead(source) => open(source),
            Self::Shipped => {
                let has_more =
                    |page: &Result<TsumePage, String>| page.as_ref().is_ok_and(|page| !page.is_complete());
                let unfinished = Source::SHIPPED.into_iter().map(open).find(has_more);
                unfinished.unwrap_or_else(|| open(Source::Shipped(1)))
            }
        }
    }
}

impl TsumePage {
    /// It reads files.
    pub(crate) fn reopen(source: Source, home: &Home) -> Result<Self, String> {
        OpenTsume::Source(source).page(&home.load().map_err(|error| error.to_string())?)
    }
}
