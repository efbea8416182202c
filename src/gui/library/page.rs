//! The library's page, and its three sections.

use egui::{CentralPanel, Frame, Panel, Ui};

use super::drill::Drill;
use super::followed::Followed;
use super::form::{FilterForm, Narrowing};
use super::games::Games;
use super::state::GameLibrary;
use super::statistics::Insights;
use super::training::Untapped;
use super::{owner, toolbar, training};
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command, Menu, Shell, View};
use crate::library::problems::Day;
use crate::library::{Filter, Players, SharedLibrary};
use crate::shogi::{Move, Position};
use crate::tr;

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Games,
    Statistics,
    Training,
}

pub enum PageEdit {
    Narrow(Narrowing),
    ShowDeleted,
    ShowStatistics,
    BeginToday,
    Begin(Box<Drill>),
}

struct Overview {
    is_empty: bool,
    usual_players: Vec<(String, usize)>,
}

#[derive(Default)]
pub struct LibraryPage {
    section: Section,
    form: FilterForm,
    /// The names that the form was last set for.
    me: Players,
    overview: Followed<bool, Overview>,
    games: Games,
    insights: Insights,
    untapped: Followed<Players, Untapped>,
    drill: Option<Drill>,
}

impl LibraryPage {
    pub fn title(&self) -> String {
        Command::Library.label()
    }

    fn shown_drill(&self) -> Option<&Drill> {
        self.drill.as_ref().filter(|_| self.section == Section::Training)
    }

    pub fn position(&self) -> Option<Position> {
        self.shown_drill()?.position()
    }

    pub fn has_keyboard(&self) -> bool {
        self.shown_drill().is_some_and(Drill::has_keyboard)
    }

    pub fn allows(&self, command: Command) -> bool {
        command == Command::UseKeys && self.shown_drill().is_some_and(Drill::is_asking)
    }

    pub fn make_move(&mut self, mv: Move, shell: &mut Shell) {
        if let Some(drill) = &mut self.drill {
            drill.answer(Some(mv), shell);
        }
    }

    pub fn edit(&mut self, edit: PageEdit, shell: &mut Shell) {
        self.section = match edit {
            PageEdit::Narrow(narrowing) => {
                self.form.is_mine |= self.section == Section::Statistics;
                self.form.narrow(narrowing);
                Section::Games
            }
            PageEdit::ShowDeleted => {
                self.form = FilterForm::default();
                self.form.deleted = true;
                Section::Games
            }
            PageEdit::ShowStatistics => Section::Statistics,
            PageEdit::BeginToday => {
                let tab = shell.tab;
                shell.read_library(
                    |library| library.problems_for(Day::today()),
                    move |shell, problems| {
                        if !problems.is_empty() {
                            shell.push(tab.address(PageEdit::Begin(
                                Drill::scheduled(Command::TodaysProblems.label(), problems).into(),
                            )));
                        }
                    },
                );
                Section::Training
            }
            PageEdit::Begin(drill) => {
                self.drill = Some(*drill);
                Section::Training
            }
        };
    }

    /// For the statistics: the owner's games, unless the form names another player.
    fn players_filter(&self) -> Filter {
        let mut form = self.form.clone();
        (form.is_mine, form.deleted) = (true, false);
        form.filter(&self.me)
    }

    pub fn follow(&mut self, library: &mut GameLibrary, shell: &mut Shell) {
        library.wake(shell);
        let Some(owner) = library.owner.get() else { return };
        if owner.me != self.me {
            self.form.is_mine = !owner.me.is_empty() && self.form.narrowing.is_none();
            self.me = owner.me.clone();
        }
        self.overview.follow(&self.me.is_empty(), shell, |shared: &SharedLibrary, is_unknown| {
            shared.search(|library| {
                let usual_players = if is_unknown { library.usual_players(3)? } else { Vec::new() };
                Ok(Overview { is_empty: library.is_empty()?, usual_players })
            })
        });
        match self.section {
            Section::Games => self.games.follow(self.form.filter(&self.me), shell),
            Section::Statistics => {
                // Coming back from a figure's games shows all the figures again.
                self.form.narrowing.take_if(|narrowing| matches!(narrowing, Narrowing::Games { .. }));
                self.insights.follow(self.players_filter(), shell);
            }
            Section::Training if self.drill.is_none() && !library.background.is_running() => {
                if self.untapped.follow(&self.me, shell, Untapped::read)
                    && self.untapped.is_current(&self.me, shell)
                    && self.untapped.get().is_some_and(|untapped| untapped.has_unsearched_mistakes)
                {
                    library.background.wants_problems = true;
                    shell.ctx.request_repaint();
                }
            }
            Section::Training => {}
        }
        if let Some(drill) = &mut self.drill {
            drill.follow(shell);
        }
    }

    pub fn at_hand(&self, menu: &mut Menu, library: &GameLibrary) {
        toolbar::adding_menu(menu, library);
        toolbar::further_menu(menu);
    }

    pub fn ui(&mut self, ui: &mut Ui, view: View, library: &GameLibrary, actions: &mut Actions) {
        let theme = Theme::of(ui);
        let frame = Frame::new().fill(theme.window.panel);
        let is_empty = self.overview.get().is_some_and(|overview| overview.is_empty);
        Panel::top("library bar").frame(frame.inner_margin(theme.margin(1.5, 0.75))).show(ui, |ui| {
            let today = library.owner().standing.today;
            let training = if today > 0 {
                format!("{} ({today})", tr!("library-training"))
            } else {
                tr!("library-training")
            };
            let sections = [
                (Section::Games, tr!("library-games")),
                (Section::Statistics, tr!("library-statistics")),
                (Section::Training, training),
            ];
            ui.horizontal(|ui| {
                controls::pages(ui, &mut self.section, sections);
                controls::ends(ui, |ui| toolbar::buttons(ui, view, library, actions), |_| {});
            });
            if let Some(overview) = self.overview.get().filter(|_| !is_empty && self.shown_drill().is_none())
            {
                if self.me.is_empty() {
                    owner::who_are_you(ui, &overview.usual_players, actions);
                }
                if self.section != Section::Training {
                    self.form.ui(ui, &self.me, self.section == Section::Statistics);
                }
            }
        });
        if let Some(error) = library.owner.error().or(self.overview.error()).or(self.games.error()) {
            CentralPanel::no_frame()
                .frame(frame.inner_margin(theme.margin(2.0, 2.0)))
                .show(ui, |ui| controls::warning(ui, error.to_string()));
            return;
        }
        match (self.section, &mut self.drill) {
            (Section::Training, Some(drill)) => {
                if drill.ui(ui, view, library.owner().standing, actions) {
                    self.drill = None;
                }
            }
            (Section::Training, None) => training::ui(
                ui,
                library,
                self.untapped.get().map_or(&[], |untapped| &untapped.unreviewed),
                actions,
            ),
            _ if is_empty => {
                _ = CentralPanel::no_frame().frame(frame).show(ui, |ui| toolbar::invitation(ui, actions))
            }
            (Section::Games, _) => self.games.ui(ui, view, actions),
            (Section::Statistics, _) => self.insights.ui(ui, view, actions),
        }
    }
}
