//! The row of controls that choose games.

use std::collections::HashSet;
use std::sync::Arc;

use egui::Ui;

use crate::gui::look::{Theme, controls};
use crate::library::naming::{Kind, known_names, label};
use crate::library::{Filter, GameId, Moment, Outcome, Pieces, Players, Score};
use crate::shogi::{Color, Position};
use crate::tr;

#[derive(Clone, Default, PartialEq)]
pub struct FilterForm {
    words: String,
    pub is_mine: bool,
    player: String,
    opponent: String,
    side: Option<Color>,
    result: Option<Score>,
    opening: Option<&'static str>,
    castle: Option<&'static str>,
    opponents_opening: Option<&'static str>,
    event: String,
    since: String,
    until: String,
    pub narrowing: Option<Narrowing>,
    pub deleted: bool,
    shows_more: bool,
}

/// A choice that was made elsewhere, and stands in the row until it is dismissed.
#[derive(Clone, PartialEq)]
pub enum Narrowing {
    Games { title: String, games: Arc<HashSet<GameId>> },
    Position { position: Box<Position>, player: Players },
    Pieces(Pieces),
}

fn field(ui: &mut Ui, text: &mut String, hint: String, width: f32, is_wrong: bool) -> egui::Response {
    let color = is_wrong.then(|| Theme::of(ui).window.danger);
    let field = ui
        .add(controls::field(text, &hint).desired_width(width).char_limit(200).text_color_opt(color))
        .accessible_name(hint);
    if field.lost_focus() {
        // It would go on to open a game of the rows that are about to be replaced.
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
    }
    field
}

fn name_choice(ui: &mut Ui, any: String, chosen: &mut Option<&'static str>, is_castle: bool) {
    let names =
        known_names().filter(|&(_, kind)| (kind == Kind::Castle) == is_castle).map(|(name, _)| Some(name));
    let text = |name: &Option<&str>| name.map_or_else(|| any.clone(), |name| label(name).to_owned());
    choice(ui, &any, 150.0, chosen, [None].into_iter().chain(names), text);
}

/// A drop-down list does not wrap to the next row by itself.
fn choice<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    chosen: &mut T,
    options: impl IntoIterator<Item = T>,
    text: impl Fn(&T) -> String,
) {
    if ui.available_size_before_wrap().x < width + 8.0 {
        ui.end_row();
    }
    controls::choice(ui, name, width, chosen, options, text);
}

impl FilterForm {
    pub fn narrow(&mut self, narrowing: Narrowing) {
        // A figure's games are those of the present choice; a position is looked for afresh.
        if !matches!(narrowing, Narrowing::Games { .. }) {
            *self = Self::default();
        }
        self.narrowing = Some(narrowing);
    }

    pub fn filter(&self, me: &Players) -> Filter {
        let typed = Players::new([&self.player]);
        let mut filter = Filter {
            player: if self.is_mine && typed.is_empty() { me.clone() } else { typed },
            opponent: Players::new([&self.opponent]),
            side: self.side,
            tags: [self.opening, self.castle].into_iter().flatten().map(str::to_owned).collect(),
            opponent_tags: self.opponents_opening.map(str::to_owned).into_iter().collect(),
            since: Moment::typed(&self.since, false),
            until: Moment::typed(&self.until, true),
            event: self.event.clone(),
            words: self.words.clone(),
            deleted: self.deleted,
            ..Filter::default()
        };
        match self.narrowing.clone() {
            Some(Narrowing::Games { games, .. }) => filter.among = Some(games),
            Some(Narrowing::Position { position, player }) => {
                filter.position = Some(*position);
                filter.player = if filter.player.is_empty() { player } else { filter.player };
            }
            Some(Narrowing::Pieces(pieces)) => filter.pieces = Some(pieces),
            None => {}
        }
        match self.result {
            result if filter.has_one_side() => filter.score = result,
            Some(Score::Win) => filter.outcome = Some(Outcome::Won(Color::Black)),
            Some(Score::Loss) => filter.outcome = Some(Outcome::Won(Color::White)),
            Some(Score::Draw) => filter.outcome = Some(Outcome::Drawn),
            None => {}
        }
        filter
    }

    /// With `is_about_me`, the games are the owner's unless another player is named.
    pub fn ui(&mut self, ui: &mut Ui, me: &Players, is_about_me: bool) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
            field(ui, &mut self.words, tr!("library-search"), 190.0, false)
                .on_hover_text(tr!("cli-library-words"));
            if !me.is_empty() && !is_about_me {
                let whose =
                    |&is_mine: &bool| tr!(if is_mine { "library-my-games" } else { "library-all-games" });
                choice(ui, &tr!("library-whose"), 126.0, &mut self.is_mine, [true, false], whose);
            }
            let side = |side: &Option<Color>| side.map_or_else(|| tr!("library-any-side"), Color::name);
            choice(
                ui,
                &tr!("library-any-side"),
                116.0,
                &mut self.side,
                [None, Some(Color::Black), Some(Color::White)],
                side,
            );
            let has_side = is_about_me || self.filter(me).has_one_side();
            let result = |result: &Option<Score>| match (result, has_side) {
                (None, _) => tr!("library-any-result"),
                (Some(Score::Draw), _) => tr!("library-drawn"),
                (Some(Score::Win), true) => tr!("library-won"),
                (Some(Score::Loss), true) => tr!("library-lost"),
                (Some(Score::Win), false) => tr!("library-side-won", side = Color::Black.name()),
                (Some(Score::Loss), false) => tr!("library-side-won", side = Color::White.name()),
            };
            let results = [None, Some(Score::Win), Some(Score::Loss), Some(Score::Draw)];
            choice(ui, &tr!("library-any-result"), 120.0, &mut self.result, results, result);
            name_choice(ui, tr!("library-any-opening"), &mut self.opening, false);
            name_choice(ui, tr!("library-any-castle"), &mut self.castle, true);
            let is_used = [&self.player, &self.opponent, &self.event, &self.since, &self.until]
                .iter()
                .any(|text| !text.is_empty())
                || self.opponents_opening.is_some();
            ui.add_enabled_ui(!is_used, |ui| ui.toggle_value(&mut self.shows_more, tr!("library-more")));
        });
        let cleared = Self { is_mine: self.is_mine, shows_more: self.shows_more, ..Self::default() };
        if self.shows_more || *self != cleared {
            ui.horizontal_wrapped(|ui| self.second_row(ui, cleared));
        }
    }

    fn second_row(&mut self, ui: &mut Ui, cleared: Self) {
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
        if self.shows_more {
            field(ui, &mut self.player, tr!("library-player"), 130.0, false);
            field(ui, &mut self.opponent, tr!("library-opponent"), 130.0, false);
            name_choice(ui, tr!("library-opponents-opening"), &mut self.opponents_opening, false);
            field(ui, &mut self.event, tr!("library-column-event"), 130.0, false);
            for (text, hint) in
                [(&mut self.since, tr!("library-since")), (&mut self.until, tr!("library-until"))]
            {
                let is_wrong = !text.trim().is_empty() && Moment::typed(text, false).is_none();
                field(ui, text, hint, 110.0, is_wrong).on_hover_text(tr!("library-bad-date"));
            }
        }
        let title = self.narrowing.as_ref().map(|narrowing| match narrowing {
            Narrowing::Games { title, .. } => title.clone(),
            Narrowing::Position { .. } => tr!("library-with-position"),
            Narrowing::Pieces(_) => tr!("library-with-pieces"),
        });
        let chip = |ui: &mut Ui, title: String| {
            ui.add(egui::Button::new(format!("{title}  ×")).selected(true)).clicked()
        };
        if title.is_some_and(|title| chip(ui, title)) {
            self.narrowing = None;
        }
        if self.deleted && chip(ui, tr!("library-deleted-games")) {
            self.deleted = false;
        }
        if *self != cleared && ui.link(tr!("library-clear")).clicked() {
            *self = cleared;
        }
    }
}
