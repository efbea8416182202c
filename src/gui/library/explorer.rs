//! What the library's games did in the position on the board.

use egui::{Align, FontId, Role, ScrollArea, Sense, Ui, vec2};

use super::actions::{LibraryAction, OpenGame, Opened, ShowLibrary};
use super::followed::Followed;
use super::form::Narrowing;
use super::plots::{ROW, split_bar};
use super::state::GameLibrary;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::{RecordView, small_board};
use crate::gui::shell::{Actions, Command, Menu, Prompt, Shell};
use crate::library::{Explored, ExploredMove, Filter, Players, Results, Selected, plain_name};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Move, Position};
use crate::text::one_line;
use crate::tr;

#[derive(Clone, Default, PartialEq)]
pub enum Whose {
    #[default]
    All,
    Mine(Option<Color>),
    Player(String),
}

#[derive(Default)]
pub struct Explorer {
    pub(super) whose: Whose,
    explored: Followed<(Position, Filter), Explored>,
}

impl Whose {
    fn filter(&self, me: &Players) -> Filter {
        match self {
            Self::All => Filter::default(),
            Self::Mine(side) => Filter { player: me.clone(), side: *side, ..Filter::default() },
            Self::Player(name) => Filter { player: Players::new([name]), ..Filter::default() },
        }
    }

    fn label(&self) -> String {
        match self {
            Self::All => tr!("library-all-games"),
            Self::Mine(None) => tr!("library-my-games"),
            Self::Mine(Some(side)) => tr!("explorer-mine-as", side = side.name()),
            Self::Player(name) => one_line(name),
        }
    }
}

impl GameLibrary {
    pub fn explore(&mut self, position: Position, shell: &Shell) {
        self.wake(shell);
        let question = (position, self.explorer.whose.filter(&self.owner().me));
        self.explorer.explored.follow(&question, shell, |shared, (position, filter)| {
            shared.search(|library| library.explore(&position, &filter))
        });
    }
}

pub(super) fn player_prompt() -> Prompt {
    Prompt::new(tr!("library-player"), tr!("explorer-player-help"), String::new(), |name, _| {
        Ok(LibraryAction::Explore(if name.is_empty() { Whose::All } else { Whose::Player(name.to_owned()) })
            .into())
    })
}

fn heading(ui: &mut Ui, view: RecordView, library: &GameLibrary, actions: &mut Actions) {
    let me = &library.owner().me;
    let mut whose = library.explorer.whose.clone();
    let mut options = vec![Whose::All];
    options.extend(
        [None, Some(Color::Black), Some(Color::White)]
            .map(Whose::Mine)
            .into_iter()
            .filter(|_| !me.is_empty()),
    );
    let players = Color::ALL.into_iter().filter_map(|color| view.document.record().headers.player(color));
    for option in players.map(|name| Whose::Player(plain_name(name))).chain([whose.clone()]) {
        if !options.contains(&option) {
            options.push(option);
        }
    }
    let narrowing =
        Narrowing::Position { position: Box::new(*view.position), player: whose.filter(me).player };
    let mut chosen = Actions::default();
    let buttons = |ui: &mut Ui| {
        controls::icon_menu(ui, Icon::More, &tr!("explorer-menu"), |ui| {
            Menu::show(ui, view.window, &mut chosen, |menu| {
                menu.item(tr!("explorer-list"), ShowLibrary::narrowed(narrowing));
                menu.item(tr!("explorer-pieces"), LibraryAction::ChoosePieces(*view.position, view.near));
                menu.item(tr!("explorer-player"), LibraryAction::AskForPlayer);
            });
        });
    };
    controls::ends(ui, buttons, |ui| {
        if controls::choice(
            ui,
            &tr!("library-whose"),
            ui.available_width().min(170.0),
            &mut whose,
            options,
            Whose::label,
        ) {
            actions.push(LibraryAction::Explore(whose.clone()));
        }
        if let Some(explored) = library.explorer.explored.get() {
            ui.add(
                egui::Label::new(controls::faint(tr!("library-count", count = explored.results.games)))
                    .truncate(),
            );
        }
    });
    actions.0.append(&mut chosen.0);
}

pub fn panel(ui: &mut Ui, view: RecordView, library: &GameLibrary, actions: &mut Actions) {
    heading(ui, view, library, actions);
    let followed = &library.explorer.explored;
    if let Some(error) = followed.error() {
        return controls::warning(ui, error.to_string());
    }
    let Some(explored) =
        followed.get().filter(|_| followed.question().is_some_and(|(position, _)| position == view.position))
    else {
        return;
    };
    if explored.results.games == 0 {
        ui.label(controls::faint(tr!("explorer-none")));
        return actions.on_click(ui.link(tr!("explorer-open-library")), Command::Library);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().id_salt("explorer").auto_shrink(false).min_scrolled_height(0.0).scrolled(
        ui,
        |ui| {
            for explored in &explored.moves {
                move_row(ui, view, explored, actions);
            }
            ui.add_space(4.0);
            ui.separator();
            for (chosen, next) in &explored.latest {
                game_row(ui, view, chosen, *next, actions);
            }
        },
    );
}

fn move_row(
    ui: &mut Ui,
    view: RecordView,
    &ExploredMove { mv, results }: &ExploredMove,
    actions: &mut Actions,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    if !ui.is_rect_visible(rect.expand(ROW * 3.0)) {
        return;
    }
    let Results { games, black_wins, white_wins, draws } = results;
    let colors = Theme::of(ui).window;
    controls::patch(ui, rect, &response, false);
    let mut row = rect.shrink2(vec2(8.0, 0.0));
    let written = view.written(mv);
    controls::text_in(
        ui,
        controls::cut_left(&mut row, 92.0),
        Align::Min,
        &written,
        fonts::bold(13.5),
        colors.text,
    );
    controls::text_in(
        ui,
        controls::cut_left(&mut row, 46.0),
        Align::Max,
        &figures::count(games as u64),
        FontId::proportional(12.5),
        colors.text,
    );
    controls::cut_left(&mut row, 10.0);
    let finished = (black_wins + draws + white_wins).max(1) as f64;
    let parts = [(black_wins, colors.sente), (draws, egui::Color32::GRAY), (white_wins, colors.gote)];
    let bar = row.with_max_x(row.right().min(row.left() + 320.0)).shrink2(vec2(0.0, 5.0));
    split_bar(ui, bar, parts, false, |count| figures::percent(count as f64 / finished));
    let told =
        || tr!("explorer-results", count = games, black = black_wins, white = white_wins, draws = draws);
    controls::name(&response, Role::Link, || format!("{written} {}", told()));
    let response = response.on_hover_ui(|ui| {
        ui.label(told());
        small_board::preview(ui, view, &view.position.after(mv), mv);
    });
    actions.on_click(response, mv);
}

fn game_row(
    ui: &mut Ui,
    view: RecordView,
    chosen @ Selected { game, .. }: &Selected,
    next: Option<Move>,
    actions: &mut Actions,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW - 2.0), Sense::click());
    let colors = Theme::of(ui).window;
    controls::patch(ui, rect, &response, false);
    let mut row = rect.shrink2(vec2(8.0, 0.0));
    let font = FontId::proportional(12.0);
    let players = Color::ALL
        .map(|color| format!("{}{}", Marks::Pieces.of(color), plain_name(&game.players[color].name)));
    let players = one_line(&players.join("  "));
    let day = game.began.map(|began| began.to_string()).unwrap_or_default();
    if row.width() > 300.0 {
        controls::text_in(
            ui,
            controls::cut_right(&mut row, 82.0),
            Align::Max,
            &day,
            font.clone(),
            colors.faint_text,
        );
    }
    controls::text_in(
        ui,
        controls::cut_right(&mut row, 54.0),
        Align::Max,
        &super::table::result(chosen, false),
        font.clone(),
        colors.faint_text,
    );
    controls::text_in(ui, row, Align::Min, &players, font, colors.text);
    controls::name(&response, Role::Link, || format!("{players} {day}"));
    let response = response.on_hover_ui(|ui| {
        _ = ui.label(format!("{players}\n{day}  {}", next.map(|mv| view.written(mv)).unwrap_or_default()))
    });
    actions.on_click(response, OpenGame { id: game.id, at: Opened::AtPosition(*view.position) });
}
