//! Setting up, running and reopening tournaments.

use std::path::PathBuf;

use super::App;
use crate::files::read_text;
use crate::gui::action::{Action, TournamentAction};
use crate::gui::dialogs::{Dialog, Transcript};
use crate::gui::state::{Contest, Notice, Results, Tab, TabId};
use crate::gui::tournament::FormPanel;
use crate::record::Editor;
use crate::shogi::Color;
use crate::tournament::{self, Error, Form, GameResult, GameRow, Openings, Plan};
use crate::tr;

impl App {
    pub(super) fn new_tournament(&mut self) {
        let mut panel = FormPanel::default();
        let own = crate::gui::panels::engine_picker::opponents(&self.engines)
            .take(self.engines.engines.len().min(1));
        for (engine, choice) in panel.form.engines.iter_mut().zip(own) {
            *engine = choice.into();
        }
        self.add_tab(Tab { contest: Some(Contest::Setup(panel.into())), ..Tab::default() });
        let id = self.tab().id;
        let home = self.home.clone();
        self.on_disk(
            move || tournament::past_runs(&home),
            move |app, past| app.with_form(id, |panel| panel.past = past),
        );
    }

    fn with_form(&mut self, id: TabId, change: impl FnOnce(&mut FormPanel)) {
        if let Some(Tab { contest: Some(Contest::Setup(panel)), .. }) = self.find_tab(id) {
            change(panel);
        }
    }

    fn form(&self) -> Option<Form> {
        match &self.tab().contest {
            Some(Contest::Setup(panel)) => Some(panel.form.clone()),
            _ => None,
        }
    }

    pub(super) fn tournament_action(&mut self, action: TournamentAction) {
        let id = self.tab().id;
        let home = self.home.clone();
        let contest = self.tab().contest.as_ref();
        let folder = contest.and_then(Contest::snapshot).and_then(|snapshot| snapshot.folder.clone());
        if let (TournamentAction::Start, Some(Contest::Planned(plan, _))) = (&action, contest) {
            let plan = Plan::clone(plan);
            return self.run_tournament(id, move || Ok(plan));
        }
        match (action, contest.and_then(Contest::run), self.form(), folder) {
            (TournamentAction::Pause, Some(run), ..) => run.pause(),
            (TournamentAction::GoOn, Some(run), ..) => run.resume(),
            (TournamentAction::Stop, Some(run), ..) => run.stop(),
            (TournamentAction::Check, _, Some(form), _) => self.on_disk(
                move || {
                    form.plan(&home).map(|plan| plan.warnings().to_vec()).map_err(|error| error.to_string())
                },
                move |app, verdict| app.with_form(id, |panel| panel.verdict = Some(verdict)),
            ),
            (TournamentAction::Start, _, Some(form), _) => self.run_tournament(id, move || form.plan(&home)),
            (TournamentAction::Resume, None, _, Some(folder)) => {
                self.run_tournament(id, move || Plan::resume(&folder, &home))
            }
            (TournamentAction::Restart, None, _, Some(folder)) => {
                self.run_tournament(id, move || Plan::restart(&folder, &home))
            }
            (TournamentAction::OpenGame(game), _, _, Some(folder)) => {
                self.open_tournament_game(folder, *game)
            }
            // The tournament has moved on since the button was drawn.
            _ => {}
        }
    }

    fn run_tournament(&mut self, id: TabId, plan: impl FnOnce() -> Result<Plan, Error> + Send + 'static) {
        self.try_on_disk(plan, move |app, plan| {
            let is_free =
                |tab: &&mut Tab| tab.id == id && tab.contest.as_ref().and_then(Contest::run).is_none();
            if let Some(tab) = app.tabs.iter_mut().find(is_free) {
                // The run that it replaces may hold the dashboard's port.
                tab.contest = None;
                tab.contest = Some(Results::Live(app.service.tournament(plan)).into());
            }
        });
    }

    pub(super) fn load_tournament(&mut self, path: PathBuf) {
        let home = self.home.clone();
        self.try_on_disk(
            move || Plan::tuning(&path, &home).map(|plan| (plan, path)),
            |app, (plan, path)| {
                let Some(plan) = plan else { return app.load_form(path) };
                let snapshot = plan.preview().into();
                app.add_tab(Tab { contest: Some(Contest::Planned(plan.into(), snapshot)), ..Tab::default() });
            },
        );
    }

    fn load_form(&mut self, path: PathBuf) {
        self.try_on_disk(
            move || Form::load(&path),
            |app, form| {
                if app.form().is_none() {
                    app.new_tournament();
                }
                app.with_form(app.tab().id, |panel| panel.form = form);
            },
        );
    }

    pub(super) fn save_tournament(&mut self, path: PathBuf) {
        if let Some(form) = self.form() {
            self.export(path.clone(), move |path| form.save(path));
        }
    }

    pub(super) fn choose_openings(&mut self, path: PathBuf) {
        self.with_form(self.tab().id, |panel| panel.form.openings = Openings::File(path));
    }

    pub(super) fn open_run(&mut self, folder: PathBuf) {
        let shows_it = |tab: &&Tab| {
            let snapshot = tab.contest.as_ref().and_then(Contest::snapshot);
            snapshot.is_some_and(|snapshot| snapshot.folder.as_ref() == Some(&folder))
        };
        if let Some(tab) = self.tabs.iter().find(shows_it) {
            return self.select_tab(tab.id);
        }
        self.try_on_disk(
            move || tournament::open_run(&folder),
            |app, snapshot| {
                app.add_tab(Tab { contest: Some(Results::Past(snapshot.into()).into()), ..Tab::default() })
            },
        );
    }

    pub(super) fn show_transcript(&mut self, title: String, path: PathBuf) {
        let read = move || {
            read_text(&path).map(|text| Transcript {
                title,
                path,
                lines: text.lines().map(str::to_owned).collect(),
            })
        };
        self.try_on_disk(read, |app, transcript| app.dialogs.0.push(Dialog::Transcript(transcript)));
    }

    fn open_tournament_game(&mut self, folder: PathBuf, game: GameRow) {
        let id = game.id.clone();
        self.try_on_disk(
            move || tournament::open_game(&folder, &id),
            move |app, stored| {
                // It has no file of its own, so Save cannot change the run's record.
                let mut tab = Tab::new(Editor::new(stored.record));
                tab.source = Some(tr!("tournament-game-title", number = game.number, players = tab.title()));
                if game.is_forfeit() || game.result == GameResult::Invalid {
                    let logs = Color::ALL
                        .into_iter()
                        .filter_map(|color| Some((color, stored.transcripts[color].as_ref()?)));
                    let logs = logs.map(|(color, path)| {
                        let title = tr!("tournament-transcript", side = color.name());
                        (title.clone(), Action::ShowTranscript(title, path.clone()))
                    });
                    tab.notice = Some(Notice {
                        title: game.reason_name(),
                        lines: vec![game.explanation()],
                        help: None,
                        more: logs.collect(),
                    });
                    tab.document.step(isize::MAX);
                }
                app.add_tab(tab);
            },
        );
    }
}
