//! Starting games, and passing word between them and their tabs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::App;
use crate::book::Book;
use crate::config::{self, EngineChoice};
use crate::engine::{EngineFailure, EngineId};
use crate::game::Limits;
use crate::gui::action::Action;
use crate::gui::dialogs::Dialog;
use crate::gui::sound::Sound;
use crate::gui::state::{GameForm, LiveGame, Player, Setting, Start, Tab, TabId};
use crate::play::{GameCommand, GameEvent};
use crate::record::{Editor, Record};
use crate::service::{GameId, GameSetup, Query, SeatSetup};
use crate::shogi::notation::Marks;
use crate::shogi::{ByColor, Color, Declaration, History, Move, PositionError};
use crate::tr;

const HINT_TIME: Duration = Duration::from_millis(800);

/// Where a game starts and where it is saved, as they were when it was asked for.
struct NewGame {
    start: History,
    record: Record,
    out: Option<PathBuf>,
}

impl App {
    fn start_of(&self, form: &GameForm) -> Result<History, PositionError> {
        match form.start {
            Start::Handicap(handicap) => History::with_moves(handicap.position(), []),
            Start::Board if self.tab().position_editor.is_some() => History::with_moves(self.position(), []),
            Start::Board => self.record().history_at(self.tab().document.playable_node()),
        }
    }

    pub(super) fn start_game(&mut self, form: GameForm, out: Option<PathBuf>) {
        match self.start_of(&form) {
            Ok(start) => self.play(form, start, out),
            Err(error) => self.toasts.error(error),
        }
    }

    /// A game that needs the book begins once that is open.
    fn play(&mut self, form: GameForm, start: History, out: Option<PathBuf>) {
        let mut record = Record::from(&start);
        if form.start == Start::Board {
            record.moves_before = self.record().moves_before;
        }
        let game = NewGame { start, record, out };
        let needs_book = |color| form.books[color] && matches!(form.players[color], Player::Engine(_));
        let book = self.book.book().cloned();
        match self.settings.book.clone() {
            Some(path) if book.is_none() && Color::ALL.into_iter().any(needs_book) => {
                self.toasts.tell(tr!("game-awaits-book"));
                self.in_background(
                    move || Book::open(&path),
                    |app, book| match book {
                        Ok(book) => app.begin_game(form, game, Some(book)),
                        Err(error) => app.toasts.error(error),
                    },
                );
            }
            _ => self.begin_game(form, game, book),
        }
    }

    fn begin_game(
        &mut self,
        mut form: GameForm,
        NewGame { start, record, out }: NewGame,
        book: Option<Book>,
    ) {
        if form.random_sides {
            // Five pawns are thrown (振り駒): the first player has Sente if three or more land face up.
            let face_up = (0..5).filter(|_| fastrand::bool()).count();
            form = if face_up >= 3 { form } else { form.swapped() };
            self.toasts.tell(tr!(
                "furigoma",
                pawns = face_up,
                tokins = 5 - face_up,
                name = form.name(Color::Black)
            ));
        }
        let mut seats = match form.seats(&self.engines) {
            Ok(seats) => seats,
            Err(error) => return self.toasts.error(error),
        };
        for color in Color::ALL.into_iter().filter(|&color| form.books[color]) {
            if let SeatSetup::Engine(launch) = &mut seats[color] {
                launch.book.clone_from(&book);
            }
        }
        self.close_analysis();
        let GameForm { limits, rules, ponder, .. } = form;
        let handle = self.service.play(GameSetup { seats, start: start.clone(), limits, rules, ponder, out });
        let mut tab = Tab::new(Editor::new(record));
        tab.document.step(isize::MAX);
        tab.near = form.lone_human().unwrap_or(Color::Black);
        tab.game = Some(LiveGame::new(handle, form, start, tab.document.cursor()));
        self.add_tab(tab);
    }

    /// The same game again; the players change sides unless one gave a handicap or they began from a position.
    pub(super) fn rematch(&mut self) {
        let Some(game) = &self.tab().game else { return };
        let form = GameForm { random_sides: false, ..game.form.clone() };
        let start = game.start.clone();
        self.play(if start == History::default() { form.swapped() } else { form }, start, None);
    }

    pub(super) fn check_game(&mut self, form: &GameForm) {
        let (Ok(ByColor { black, white }), Ok(start)) = (form.seats(&self.engines), self.start_of(form))
        else {
            return;
        };
        let engines = [black, white].into_iter().filter_map(|seat| match seat {
            SeatSetup::Engine(launch) => Some(*launch),
            SeatSetup::Human { .. } => None,
        });
        let launches: Vec<_> = engines.collect();
        self.on_disk(
            move || config::warnings(&launches, start.position()),
            |app, warnings| {
                if let Some(Dialog::NewGame(dialog)) = app.dialogs.0.last_mut() {
                    dialog.warnings = warnings.iter().map(ToString::to_string).collect();
                }
            },
        );
    }

    pub(super) fn tell_game(&mut self, tab: TabId, command: GameCommand) {
        if let Some(game) = self.find_tab(tab).and_then(|tab| tab.running_game()) {
            game.handle.send(command);
        }
    }

    /// A declaration that does not win is made only after a warning.
    pub(super) fn declare(&mut self) {
        let tab = self.tab();
        let Some(game) = tab.running_game() else { return };
        let result =
            self.record().history_at(game.tip).map(|history| history.declaration(game.form.rules.impasse));
        let text = match result {
            Ok(Declaration::Wins) => return game.handle.send(GameCommand::Declare),
            Ok(Declaration::Draws) => tr!("declare-draws"),
            _ => tr!("declare-loses"),
        };
        self.ask(
            tr!("declare-question"),
            vec![text],
            vec![(tr!("declare-anyway"), Action::ToGame(tab.id, GameCommand::Declare))],
        );
    }

    fn tab_of(&mut self, wanted: impl Fn(&LiveGame) -> bool) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.game.as_ref().is_some_and(&wanted))
    }

    pub(super) fn game_event(&mut self, id: GameId, event: GameEvent) {
        if let GameEvent::Refused(reason) = event {
            return self.toasts.tell(reason);
        }
        if let Some(Tab { game: Some(game), .. }) = self.tab_of(|game| game.handle.id() == id) {
            game.waiting.push_back(event);
        }
    }

    pub(super) fn follow_games(&mut self) {
        for index in 0..self.tabs.len() {
            while let Tab { game: Some(game), document, .. } = &mut self.tabs[index] {
                match game.next_event(document, Instant::now()) {
                    Ok(event) => self.show_event(index, event),
                    Err(wait) => {
                        if let Some(wait) = wait {
                            self.ctx.request_repaint_after(wait);
                        }
                        break;
                    }
                }
            }
        }
    }

    fn show_event(&mut self, index: usize, event: GameEvent) {
        let shown = self.tab().id;
        let side_open = self.settings.layout.side_open;
        let tab = &mut self.tabs[index];
        let news = match &event {
            GameEvent::Ended(outcome) if tab.id != shown || !side_open => {
                Some(format!("{}\n{}", tab.title(), outcome.explanation))
            }
            _ => None,
        };
        let is_heard = matches!(event, GameEvent::Moved { .. })
            && (tab.id == shown || tab.game.as_ref().is_some_and(|game| game.form.has_human()));
        if let Some(game) = &mut tab.game {
            game.mirror(event, &mut tab.document, tab.panel.is_typing && tab.id == shown && side_open);
        }
        if let Some(news) = news {
            self.toasts.tell(news);
        }
        if is_heard {
            self.sound(Sound::Move);
        }
    }

    pub(super) fn game_saved(&mut self, id: GameId, result: Result<PathBuf, String>) {
        match &result {
            Ok(path) => self.set(Setting::Opened(path.clone())),
            Err(error) => self.toasts.error(error),
        }
        let Some(tab) = self.tab_of(|game| game.handle.id() == id) else { return };
        if result.is_err() {
            tab.document.mark_unsaved();
        }
        if let Some(game) = &mut tab.game {
            game.copy = Some(result);
        }
    }

    pub(super) fn ask_for_hint(&mut self) {
        let tab = &mut self.tabs[self.active];
        let Some(game) = &mut tab.game else { return };
        let choice = self
            .settings
            .analysts
            .first()
            .map_or_else(EngineChoice::default, |analyst| analyst.engine.clone());
        let launch =
            self.engines.resolve(&choice).or_else(|_| self.engines.resolve(&EngineChoice::default()));
        if let (Ok(launch), Ok(history)) = (launch, tab.document.record().history_at(game.tip)) {
            let query = Query {
                limits: Limits { movetime: Some(HINT_TIME), ..Limits::default() },
                ..Query::new(history)
            };
            game.hint_search = Some(self.service.search_once(launch, query));
        }
    }

    fn tab_awaiting_hint(&mut self, engine: EngineId) -> Option<&mut Tab> {
        self.tab_of(|game| game.hint_search.as_ref().is_some_and(|search| search.engine().id() == engine))
    }

    pub(super) fn hint_found(&mut self, engine: EngineId, hint: Option<Move>) {
        let notation = self.settings.notation();
        let Some(Tab { game: Some(game), document, .. }) = self.tab_awaiting_hint(engine) else { return };
        game.hint_search = None;
        game.hint = hint;
        let position = document.position_at(game.tip);
        let previous = document.last_move_at(game.tip).map(Move::to);
        self.toasts.tell(match hint {
            Some(mv) => tr!("hint-is", mv = notation.line(&position, &[mv], previous, Marks::Pieces)),
            None => tr!("hint-none"),
        });
    }

    pub(super) fn hint_failed(&mut self, engine: EngineId, failure: &EngineFailure) {
        if let Some(Tab { game: Some(game), .. }) = self.tab_awaiting_hint(engine) {
            game.hint_search = None;
            self.toasts.error(&failure.explanation);
        }
    }
}
