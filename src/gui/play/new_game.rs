//! The dialog that starts a game.

use std::path::PathBuf;

use egui::{ScrollArea, Ui};

use super::starting::NewGameAction;
use super::{clock_editor, levels, rules_editor};
use crate::book::Choice;
use crate::config::EngineChoice;
use crate::gui::engines::engine_picker;
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::shell::{Actions, Command, Dialog, Flow, View, buttons, entered, title};
use crate::gui::stored::{Challenge, GameForm, Player, Setting, Start};
use crate::search::Strategy;
use crate::shogi::notation::Marks;
use crate::shogi::{ByColor, Color, Handicap};
use crate::tr;

pub struct NewGameDialog {
    form: GameForm,
    same_clock: bool,
    /// The players and the start that were last sent to be checked.
    checked: Option<(ByColor<Player>, Start)>,
    pub warnings: Vec<String>,
    /// The books that are open, the one on show first.
    pub books: Vec<PathBuf>,
}

impl NewGameDialog {
    pub fn new(form: GameForm) -> Self {
        Self {
            same_clock: form.limits.black == form.limits.white,
            form,
            checked: None,
            warnings: Vec::new(),
            books: Vec::new(),
        }
    }

    fn obstacle(&self, view: View) -> Option<String> {
        let form = &self.form;

        if !Color::ALL.iter().all(|&color| clock_editor::allows_a_move(&form.limits[color])) {
            return Some(tr!("clock-is-zero"));
        }
        let board = || {
            view.board?.record().history_at(view.board?.playable_node()).err().map(|error| error.to_string())
        };
        form.seats(view.engines)
            .err()
            .map(|error| error.to_string())
            .or_else(|| (form.start == Start::Board).then(board)?)
    }

    fn seats(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        let form = &mut self.form;
        let before = form.limits;
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 24.0);
        ui.columns(2, |columns| {
            for (ui, color) in columns.iter_mut().zip(Color::ALL) {
                ui.push_id(color, |ui| seat(ui, view, form, color, self.same_clock, &self.books));
            }
        });
        ui.spacing_mut().item_spacing.x = gap;
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.same_clock, tr!("same-clock"));
            ui.add_space(8.0);
            ui.checkbox(&mut form.random_sides, tr!("random-sides"));
            ui.add_space(8.0);
            if ui.button(tr!("swap-sides")).clicked() {
                *form = form.clone().swapped();
            }
            if Color::ALL.iter().any(|&color| !form.is_human(color)) {
                view.button(ui, Command::OpenBook, actions);
            }
        });
        if self.same_clock {
            let edited =
                if form.limits.white == before.white { form.limits.black } else { form.limits.white };
            form.limits = ByColor::from_fn(|_| edited);
        }
    }

    fn rules(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        let form = &mut self.form;
        controls::form_row(ui, &tr!("game-start"), |ui| {
            let starts = [Start::Board].into_iter().chain(Handicap::all().map(Start::Handicap));
            controls::choice(ui, &tr!("game-start"), 230.0, &mut form.start, starts, |start| match start {
                Start::Handicap(handicap) => handicap.name(),
                Start::Board => tr!("start-board"),
            });
            if matches!(form.start, Start::Handicap(handicap) if handicap != Handicap::Even) {
                ui.label(controls::faint(tr!("handicap-help")));
            }
        });
        rules_editor::edit(ui, &mut form.rules, 230.0);
        if Color::ALL.iter().any(|&color| !form.is_human(color)) {
            controls::form_row(ui, &tr!("menu-engines"), |ui| {
                ui.checkbox(&mut form.ponder, tr!("ponder"));
                let mut shown = view.settings.show_thinking;
                ui.add_space(8.0);
                if form.has_human() && ui.checkbox(&mut shown, tr!("show-thinking")).changed() {
                    actions.push(Setting::ShowThinking(shown));
                }
            });
        }
    }
}

impl Dialog for NewGameDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("new-game-title"), 660.0);
        let height = ui.content_rect().height() - 160.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).scrolled(ui, |ui| {
            self.seats(ui, view, actions);
            ui.separator();
            self.rules(ui, view, actions);
            for warning in self.warnings.iter() {
                controls::warning(ui, warning);
            }
        });
        let now = Some((self.form.players.clone(), self.form.start));
        if std::mem::replace(&mut self.checked, now.clone()) != now {
            actions.push(NewGameAction::Check(self.form.clone().into()));
        }
        let obstacle = self.obstacle(view);
        for obstacle in obstacle.iter() {
            controls::warning(ui, obstacle);
        }
        buttons(ui, |ui| {
            let start =
                ui.add_enabled(obstacle.is_none(), controls::primary(ui, tr!("start-game"))).clicked();
            if start || obstacle.is_none() && entered(ui) {
                actions.push(Setting::Game(self.form.clone().into()));
                actions.push(NewGameAction::Start(self.form.clone().into(), None));
                return Flow::Close;
            }
            Flow::close_if(ui.button(tr!("cancel")).clicked())
        })
    }
}

fn seat(ui: &mut Ui, view: View, form: &mut GameForm, color: Color, same_clock: bool, books: &[PathBuf]) {
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.label(controls::strong(format!("{} {}", Marks::Pieces.of(color), form.side(color).name())));
    ui.horizontal(|ui| {
        let players =
            [Player::Human].into_iter().chain(engine_picker::opponents(view.engines).map(Player::Engine));
        let width = if form.is_human(color) { 140.0 } else { ui.available_width() };
        controls::choice(
            ui,
            &tr!("player-of", side = form.side(color).name()),
            width,
            &mut form.players[color],
            players,
            |player| match player {
                Player::Human => tr!("player-human"),
                Player::Engine(choice @ EngineChoice::Builtin(style)) => {
                    levels::with_rank(choice.label(), *style)
                }
                Player::Engine(choice) => choice.label(),
            },
        );
        if form.is_human(color) && ui.available_width() > 40.0 {
            let hint = form.default_name(color);
            ui.add(controls::field(&mut form.names[color], &hint)).accessible_name(tr!("name"));
        }
    });
    let for_engine = if same_clock { !form.has_human() } else { !form.is_human(color) };
    clock_editor::edit(ui, &mut form.limits[color], for_engine);
    if form.style(color).is_some_and(Strategy::is_for) {
        level(ui, view, form, color);
    }
    if !form.is_human(color) {
        ui.checkbox(&mut form.own_books[color], tr!("own-book"));
    }
    if !form.is_human(color) {
        book(ui, form, color, books);
    }
}

fn book(ui: &mut Ui, form: &mut GameForm, color: Color, open: &[PathBuf]) {
    let Some(mut path) =
        form.book_files[color].as_ref().filter(|_| form.books[color]).or(open.first()).cloned()
    else {
        return;
    };
    let name = |path: &PathBuf| {
        path.file_name().map_or_else(|| tr!("book-untitled"), |name| name.to_string_lossy().into_owned())
    };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    if ui.checkbox(&mut form.books[color], tr!("book-for-seat", book = name(&path))).changed() {
        form.book_files[color] = None;
    }
    if form.books[color] {
        let side = form.side(color).name();
        if open.iter().any(|other| *other != path)
            && controls::choice(
                ui,
                &tr!("book-of-seat", seat = side),
                ui.available_width(),
                &mut path,
                open.to_vec(),
                name,
            )
        {
            form.book_files[color] = Some(path);
        }
        let label = tr!("book-choice-of-seat", seat = side);
        controls::choice(
            ui,
            &label,
            ui.available_width(),
            &mut form.book_choices[color],
            Choice::ALL,
            |choice| choice.label(),
        );
    }
}

/// What goes with a level of the built-in engine: the user's record against it, and its opening.
fn level(ui: &mut Ui, view: View, form: &mut GameForm, color: Color) {
    let handicap = match form.start {
        Start::Handicap(handicap) => handicap,
        Start::Board => view.board.and_then(|board| Handicap::of(board.record().start())).unwrap_or_default(),
    };
    if let Some(challenge) = Challenge::of(form, handicap).filter(|_| form.start != Start::Board)
        && let Some(level) = levels::standing(ui, view, challenge)
    {
        form.players[color] = Player::Engine(EngineChoice::Builtin(level));
    }
    if !form.strategies[color].suits(handicap, color) {
        form.strategies[color] = Strategy::AUTO;
    }
    ui.horizontal(|ui| {
        ui.label(controls::faint(tr!("seat-opening")));
        let label = tr!("opening-of", side = form.side(color).name());
        let strategies = Strategy::all().filter(|strategy| strategy.suits(handicap, color));
        let width = ui.available_width();
        controls::choice(ui, &label, width, &mut form.strategies[color], strategies, |strategy| {
            strategy.name()
        });
    });
}
