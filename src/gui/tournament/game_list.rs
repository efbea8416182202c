//! The finished games, the latest first. Only those that are new are filtered, and only those in sight laid out.

use egui::{Align, FontId, RichText, Role, ScrollArea, Sense, Ui, vec2};

use super::actions::TournamentAction;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::Actions;
use crate::shogi::Color;
use crate::shogi::notation::Marks;
use crate::tournament::{GameResult, GameRow, Snapshot};
use crate::tr;

const ROW: f32 = 44.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Sort {
    #[default]
    All,
    Won(Color),
    Drawn,
    Trouble,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Filter {
    engine: Option<usize>,
    sort: Sort,
}

impl Filter {
    /// With an engine chosen, "Sente" and "Gote" stand for it and its opponent.
    fn takes(self, game: &GameRow) -> bool {
        let side =
            self.engine.map(|engine| Color::ALL.into_iter().find(|&color| game.players[color] == engine));
        let ours = side.flatten().unwrap_or(Color::Black);
        side.is_none_or(|side| side.is_some())
            && match self.sort {
                Sort::All => true,
                Sort::Won(color) => game.result == GameResult::Won(color.pick(ours, !ours)),
                Sort::Drawn => game.result == GameResult::Drawn,
                Sort::Trouble => game.is_forfeit() || game.result == GameResult::Invalid,
            }
    }
}

#[derive(Default)]
pub struct GameListPanel {
    filter: Filter,
    /// The games that pass the filter, among the first `seen`.
    matches: Vec<usize>,
    seen: usize,
    forfeits: usize,
}

impl GameListPanel {
    pub(super) fn ui(&mut self, ui: &mut Ui, snapshot: &Snapshot, actions: &mut Actions) {
        let before = self.filter;
        let forfeits = |ui: &mut Ui| {
            let text = RichText::new(tr!("tournament-forfeits", count = self.forfeits))
                .color(Theme::of(ui).window.danger);
            self.forfeits > 0 && ui.link(text).clicked()
        };
        let count = controls::strong(tr!("tournament-game-count", count = self.matches.len()));
        if controls::ends(ui, forfeits, |ui| _ = ui.label(count)) {
            self.filter.sort = Sort::Trouble;
        }
        ui.horizontal(|ui| self.filters(ui, snapshot));
        if self.filter != before || self.seen > snapshot.games.len() {
            self.matches = Vec::new();
            self.seen = 0;
            self.forfeits = 0;
        }
        if self.seen < snapshot.games.len() || self.filter != before {
            let passes =
                |&index: &usize| snapshot.games.get(index).is_some_and(|game| self.filter.takes(game));
            self.matches.extend((self.seen..snapshot.games.len()).filter(passes));
            let new = (self.seen..snapshot.games.len()).filter_map(|index| snapshot.games.get(index));
            self.forfeits += new.filter(|game| game.is_forfeit()).count();
            self.seen = snapshot.games.len();
            ui.request_repaint();
        }
        if self.matches.is_empty() {
            return controls::placeholder(ui, tr!("tournament-no-games"));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).scrolled_rows(ui, ROW, self.matches.len(), |ui, rows| {
            let games = rows.filter_map(|row| snapshot.games.get(self.matches[self.matches.len() - 1 - row]));
            for game in games {
                row(ui, snapshot, game, actions);
            }
        });
    }

    fn filters(&mut self, ui: &mut Ui, snapshot: &Snapshot) {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let engines = [None].into_iter().chain((0..snapshot.engines.len()).map(Some));
        controls::choice(ui, &tr!("filter-engine"), width, &mut self.filter.engine, engines, |engine| {
            engine.map_or_else(|| tr!("filter-all-engines"), |engine| snapshot.engines[engine].clone())
        });
        let for_one = self.filter.engine.is_some();
        let sorts = [Sort::All, Sort::Won(Color::Black), Sort::Won(Color::White), Sort::Drawn, Sort::Trouble];
        controls::choice(
            ui,
            &tr!("filter-result"),
            width,
            &mut self.filter.sort,
            sorts,
            |sort| match *sort {
                Sort::All => tr!("filter-all-results"),
                Sort::Won(color) if for_one => tr!(color.pick("filter-its-wins", "filter-its-losses")),
                Sort::Won(color) => tr!("result-winner", side = color.name()),
                Sort::Drawn => tr!("result-draw"),
                Sort::Trouble => tr!("filter-trouble"),
            },
        );
    }
}

fn row(ui: &mut Ui, snapshot: &Snapshot, game: &GameRow, actions: &mut Actions) {
    let (_, mut rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let response = ui.interact(rect, ui.make_persistent_id(game.number), Sense::click());
    controls::patch(ui, rect, &response, false);
    let colors = &Theme::of(ui).window;
    let small = FontId::proportional(12.0);
    ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom(), (1.0, colors.outline.gamma_multiply(0.5)));
    let number = controls::cut_left(&mut rect, 12.0 + 7.5 * (snapshot.scheduled.max(10).ilog10() + 1) as f32);
    controls::text_in(ui, number, Align::Max, &game.number.to_string(), small.clone(), colors.faint_text);
    let (top, bottom) = rect.shrink2(vec2(9.0, 4.0)).split_top_bottom_at_fraction(0.5);

    let is_trouble = Filter { engine: None, sort: Sort::Trouble }.takes(game);
    let reason = if is_trouble { format!("⚠ {}", game.reason_name()) } else { game.reason_name() };
    let length = tr!("tournament-plies", count = game.plies);
    // A forfeit is written beside the engine that forfeited.
    let blamed =
        if is_trouble && game.result == GameResult::Won(Color::Black) { Color::White } else { Color::Black };
    for (color, line) in [(Color::Black, top), (Color::White, bottom)] {
        let aside = if color == blamed { &reason } else { &length };
        let ink = if is_trouble && color == blamed { colors.danger } else { colors.faint_text };
        let aside =
            controls::text_in(ui, line.with_min_x(line.center().x), Align::Max, aside, small.clone(), ink);
        let mut line = line.with_max_x(aside.left() - 6.0);
        let (points, font, ink) = match game.result {
            GameResult::Won(winner) if winner == color => ("1", fonts::bold(13.0), colors.text),
            GameResult::Won(_) => ("0", FontId::proportional(13.0), colors.faint_text),
            GameResult::Drawn => ("½", FontId::proportional(13.0), colors.text),
            GameResult::Invalid => ("–", FontId::proportional(13.0), colors.faint_text),
        };
        controls::text_in(ui, controls::cut_left(&mut line, 17.0), Align::Min, points, font.clone(), ink);
        let name = format!("{} {}", Marks::Pieces.of(color), snapshot.engines[game.players[color]]);
        controls::text_in(ui, line, Align::Min, &name, font, ink);
    }
    controls::name(&response, Role::ListItem, || {
        tr!("tournament-game", number = game.number, reason = reason)
    });
    let response = response.on_hover_ui(|ui| {
        ui.label(game.explanation());
        for opening in game.opening.iter() {
            _ = ui.label(controls::faint(&**opening));
        }
    });
    if response.clicked() {
        actions.push(TournamentAction::OpenGame(game.clone().into()));
    }
}
