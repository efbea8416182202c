//! What can be asked of a tab's review, its search for mate and its puzzles.

use super::mate_search::MateSearch;
use super::reviewing::{self, ReviewAction};
use super::state::{Study, viewpoint};
use super::training::Training;
use crate::config::EngineChoice;
use crate::gui::analysis::AnalysisAction;
use crate::gui::record::OpenRecord;
use crate::gui::shell::{Action, Command, Menu, Shell};
use crate::record::Document;
use crate::review::Scope;
use crate::shogi::{Color, Move};
use crate::tr;

pub enum StudyAction {
    Review(Scope),
    /// By the built-in engine, whichever engine reviews otherwise.
    ReviewWithNetwork,
    CancelReview,
    ClearReview,
    PreviousMistake,
    NextMistake,
    /// With the built-in solver, or with an engine.
    FindMate(Option<EngineChoice>),
    ShowMate(Vec<Move>),
    FindSecondSolutions,
    CloseMate,
    /// Sets up the mistakes of this side as puzzles. With none: the human's, if they played and erred, or else all.
    Train(Option<Color>),
    Puzzle(usize),
    Reveal,
}

impl StudyAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        Some(match command {
            Command::Review => Self::Review(Scope::default()).into(),
            Command::ReviewOptions => ReviewAction::OpenOptions.into(),
            Command::ReviewFolder => reviewing::choose_folder(Scope::default()).into(),
            Command::ClearReview => Self::ClearReview.into(),
            Command::PreviousMistake => Self::PreviousMistake.into(),
            Command::NextMistake => Self::NextMistake.into(),
            Command::Train => Self::Train(None).into(),
            Command::FindMate => Self::FindMate(None).into(),
            _ => return None,
        })
    }
}

impl Study {
    /// `is_playing` tells whether a game is being played in the record.
    pub fn allows(&self, command: Command, document: &Document, is_playing: bool) -> bool {
        let can_review = !is_playing && self.review.is_none() && document.line().len() > 1;
        match command {
            Command::Review => can_review,
            Command::ClearReview => can_review && self.summary().is_some(),
            Command::PreviousMistake | Command::NextMistake => self.summary().is_some(),
            Command::Train => self.has_mistakes(None),
            Command::FindMate => true,
            _ => false,
        }
    }

    /// `human` is the side of the only human, if the game was played in this tab.
    pub fn carry_out(
        &mut self,
        action: StudyAction,
        record: &mut OpenRecord,
        human: Option<Color>,
        shell: &mut Shell,
    ) {
        let document = &mut record.document;
        match action {
            StudyAction::Review(scope) => {
                self.start_review(document, &reviewing::chosen_engine(shell), scope, shell)
            }
            StudyAction::ReviewWithNetwork => {
                self.start_review(document, &EngineChoice::default(), Scope::default(), shell)
            }
            StudyAction::CancelReview => {
                if let Some(review) = &self.review {
                    review.cancel();
                }
            }
            StudyAction::ClearReview => document.change(crate::review::clear),
            StudyAction::PreviousMistake => {
                if let Some(mistake) =
                    self.summary().and_then(|summary| summary.previous_mistake(document.ply() + 1))
                {
                    document.go_to(viewpoint(document, mistake));
                }
            }
            StudyAction::NextMistake => {
                if let Some(mistake) =
                    self.summary().and_then(|summary| summary.next_mistake(document.ply() + 1))
                {
                    document.go_to(viewpoint(document, mistake));
                }
            }
            StudyAction::FindMate(engine) => {
                self.show_mate(MateSearch::start(document, engine, shell), shell)
            }
            StudyAction::ShowMate(moves) => self.show_mate(MateSearch::found(document, moves), shell),
            StudyAction::FindSecondSolutions => {
                if let Some(search) = &mut self.mate {
                    search.find_second_solutions(document, shell);
                }
            }
            StudyAction::CloseMate => self.mate = None,
            StudyAction::Train(side) => {
                let side = side.or(human.filter(|&human| self.has_mistakes(Some(human))));
                match Training::tab(document.record(), side, &shell.settings.review.chosen_scale()) {
                    Some(tab) => {
                        shell.push(AnalysisAction::Close);
                        shell.push(tab);
                    }
                    None => shell.toasts.tell(tr!("review-no-mistakes")),
                }
            }
            StudyAction::Puzzle(index) => {
                if let Some(training) = &mut self.training {
                    training.set_puzzle(index, record);
                }
            }
            StudyAction::Reveal => {
                if let Some(training) = &mut self.training {
                    training.reveal(document);
                }
            }
        }
    }

    fn show_mate(&mut self, search: MateSearch, shell: &mut Shell) {
        shell.settings.layout.side_open = true;
        self.mate = Some(search);
    }

    /// Takes in what its engines have answered.
    pub fn follow(&mut self, document: &mut Document, shell: &mut Shell) {
        if let Some(search) = &mut self.mate {
            search.follow();
        }
        if let Some(training) = &mut self.training {
            training.follow(document, shell);
        }
    }

    /// What its cards offer, for the command palette.
    pub fn at_hand(&self, menu: &mut Menu) {
        if self.review.is_some() {
            menu.item(tr!("review-cancel"), StudyAction::CancelReview);
        }
        if let Some(training) = &self.training {
            let next = training.index + 1;
            menu.item_if(next < training.puzzles.len(), tr!("train-next"), StudyAction::Puzzle(next));
            menu.item(tr!("train-again"), StudyAction::Puzzle(training.index));
            menu.item(tr!("train-reveal"), StudyAction::Reveal);
        }
        if let Some(search) = &self.mate {
            menu.item_if(
                search.solution().is_some(),
                tr!("mate-find-seconds"),
                StudyAction::FindSecondSolutions,
            );
            menu.item(tr!("mate-close"), StudyAction::CloseMate);
        }
    }
}
