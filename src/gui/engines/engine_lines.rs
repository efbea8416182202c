//! An engine's lines, a row to each. Every move can be previewed and played, and every line has a menu.

use egui::{Align, Color32, FontId, Id, Popup, Rect, Response, Role, Sense, SetOpenCommand, Ui, vec2};

use super::candidates::Candidates;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::{RecordView, small_board};
use crate::gui::shell::{Actions, Menu, View};
use crate::record::{Edit, NodeId};
use crate::shogi::notation::Marks;
use crate::shogi::{Bound, Color, Move, Position, Score, Square};
use crate::tr;
use crate::usi::{PvLine, Thinking};

pub const ROW: f32 = 22.0;
const SMALL: f32 = 11.5;
const ELLIPSIS: f32 = 20.0;
/// A narrower row has its chance to win in the score's tooltip alone.
const WIDE: f32 = 520.0;

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub view: RecordView<'a>,
    pub engine: &'a str,
    pub thinking: Option<&'a Thinking>,
    /// Where the lines begin in the record, if they may be played there.
    pub node: Option<NodeId>,
    /// Where the move before them went.
    pub previous: Option<Square>,
    /// The score that wins 73% of games.
    pub scale: f64,
}

/// The side whose advantage is a positive score.
fn viewpoint(view: View, position: &Position) -> Color {
    if view.settings.analysis.from_mover { position.turn() } else { Color::Black }
}

/// A line's score, from the side that the user has chosen.
pub fn score_text(view: View, position: &Position, score: Score, bound: Bound) -> String {
    let side = viewpoint(view, position);
    figures::score(score.seen_by(side), bound.seen_by(side))
}

/// The room for the longest words on who is better, so that the moves stay where they are as the words change.
fn lead_width(ui: &Ui) -> f32 {
    let mate = Score::Mate { winner: Color::Black, plies: None };
    let longest = figures::lead(mate, Score::WIN_RATE_SCALE, Marks::Pieces);
    ui.painter().layout_no_wrap(longest, FontId::proportional(SMALL), Color32::PLACEHOLDER).size().x.ceil()
        + 4.0
}

/// A long score is set smaller, since a number that is cut short is another number.
fn score_font(ui: &Ui, text: &str, room: f32) -> FontId {
    let width =
        ui.painter().layout_no_wrap(text.to_owned(), fonts::bold(13.5), Color32::PLACEHOLDER).size().x;
    fonts::bold(if width <= room { 13.5 } else { (13.5 * room / width - 0.5).floor().max(7.0) })
}

impl<'a> Lines<'a> {
    /// Lines from the position on the board.
    pub fn on_board(view: RecordView<'a>, engine: &'a str, thinking: Option<&'a Thinking>) -> Self {
        let node = view.allows_variations.then(|| view.document.playable_node());
        let previous = view.document.last_move().map(Move::to);
        Self { view, engine, thinking, node, previous, scale: Score::WIN_RATE_SCALE }
    }

    /// None if no line has a move.
    pub fn candidates(&self) -> Option<Candidates> {
        let thinking = self.thinking?;
        let document = self.view.document;
        let lines: Vec<_> = thinking.lines.iter().filter(|line| !line.moves.is_empty()).cloned().collect();
        (!lines.is_empty()).then(|| Candidates {
            engine: self.engine.to_owned(),
            position: thinking.position,
            previous: self.previous,
            tab: self.view.tab,
            node: self.node,
            commented: self
                .node
                .map(|node| if node == document.playable_node() { document.cursor() } else { node }),
            near: self.view.near,
            scale: self.scale,
            lines,
        })
    }

    /// The same, with the rank among them of the line that begins with `first`.
    fn candidates_at(&self, first: Move) -> Option<(Candidates, usize)> {
        let candidates = self.candidates()?;
        let rank = candidates.lines.iter().position(|line| line.moves[0] == first)?;
        Some((candidates, rank))
    }

    /// Takes `rows` rows, whatever the number of lines.
    pub fn ui(self, ui: &mut Ui, rows: usize, actions: &mut Actions) {
        self.ui_with(ui, rows, actions, |_, _| {});
    }

    /// The same, where `more` adds to the menu of the line that begins with a move.
    pub fn ui_with(
        self,
        ui: &mut Ui,
        rows: usize,
        actions: &mut Actions,
        more: impl FnOnce(&mut Menu, Move),
    ) {
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW * rows as f32), Sense::hover());
        let Some(thinking) = self.thinking else { return };
        let click =
            ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.secondary_clicked()));
        let mut asked = None;
        for (index, line) in thinking.lines.iter().take(rows).enumerate() {
            let row = Rect::from_min_size(area.min + vec2(0.0, ROW * index as f32), vec2(area.width(), ROW));
            if ui.is_rect_visible(row) {
                let id = response.id.with(index);
                let rest = self.score(ui, row, line, id, actions);
                self.moves(ui, rest, line, id, actions);
            }
            if click.is_some() && ui.rect_contains_pointer(row) {
                asked = line.moves.first().and_then(|&first| self.candidates_at(first));
            }
        }
        if let Some(text) = thinking.string.as_ref().filter(|_| thinking.lines.is_empty()) {
            let row = area.with_max_y(area.top() + ROW);
            let color = Theme::of(ui).window.faint_text;
            controls::text_in(ui, row, Align::Min, text, FontId::proportional(13.0), color);
        }
        self.menu(ui, &response, asked, actions, more);
    }

    /// The lines change while the menu is open, so it keeps them as they were at the click.
    fn menu(
        &self,
        ui: &Ui,
        area: &Response,
        asked: Option<(Candidates, usize)>,
        actions: &mut Actions,
        more: impl FnOnce(&mut Menu, Move),
    ) {
        let open = asked.is_some().then_some(SetOpenCommand::Bool(true));
        if let Some(asked) = asked {
            ui.data_mut(|data| _ = data.insert_temp(area.id, asked));
        }
        Popup::menu(area).open_memory(open).at_pointer_fixed().show(|ui| {
            let kept = ui.data(|data| data.get_temp::<(Candidates, usize)>(area.id));
            let Some((candidates, rank)) = kept.filter(|(kept, _)| kept.tab == self.view.tab) else {
                return ui.close();
            };
            Menu::show(ui, self.view.window, actions, |menu| {
                candidates.menu_of_one(menu, rank);
                if candidates.position == *self.view.position {
                    more(menu, candidates.lines[rank].moves[0]);
                }
                if candidates.lines.len() > 1 {
                    menu.rule();
                    candidates.menu_of_all(menu);
                }
            });
        });
    }

    /// A patch that opens the line in full.
    fn opener(&self, ui: &Ui, cell: Rect, line: &PvLine, id: Id, actions: &mut Actions) -> Response {
        let response = ui.interact(cell, id, Sense::CLICK);
        controls::patch(ui, cell, &response, false);
        if response.clicked()
            && let Some((candidates, rank)) = line.moves.first().and_then(|&first| self.candidates_at(first))
        {
            actions.push(candidates.read(rank));
        }
        response
    }

    /// Returns the room that is left for the moves.
    fn score(&self, ui: &Ui, mut row: Rect, line: &PvLine, id: Id, actions: &mut Actions) -> Rect {
        let whole = row;
        let [score_cell, _, lead_cell, rate_cell] =
            [52.0, 6.0, lead_width(ui), if row.width() < WIDE { 0.0 } else { 34.0 }]
                .map(|width| controls::cut_left(&mut row, width));
        let (Some(score), Some(Thinking { position, .. })) = (line.score, self.thinking) else { return row };
        let response = self.opener(ui, whole.with_max_x(row.left()), line, id.with("score"), actions);
        let colors = &Theme::of(ui).window;
        let text = score_text(self.view.window, position, score, line.bound);
        let lead = figures::lead(score, self.scale, Marks::Pieces);
        let side = viewpoint(self.view.window, position);
        let rate = figures::percent(score.win_rate_at(self.scale, side));
        let font = score_font(ui, &text, score_cell.width());
        controls::text_in(ui, score_cell, Align::Max, &text, font, colors.text);
        let small = FontId::proportional(SMALL);
        controls::text_in(ui, lead_cell, Align::Min, &lead, small.clone(), colors.faint_text);
        if rate_cell.width() > 0.0 {
            controls::text_in(ui, rate_cell, Align::Min, &rate, small, colors.faint_text);
        }
        controls::name(&response, Role::Button, || format!("{text} {lead}"));
        response.on_hover_ui(|ui| {
            ui.label(tr!("line-chance", side = self.view.side(side).name(), percent = rate));
            if let Some(depth) = line.depth {
                ui.label(tr!("figure-depth", depth = depth));
            }
            ui.label(controls::faint(tr!("line-help")));
        });
        row
    }

    fn moves(&self, ui: &Ui, mut row: Rect, line: &PvLine, id: Id, actions: &mut Actions) {
        let Some(&Thinking { mut position, .. }) = self.thinking else { return };
        let mut previous = self.previous;
        let colors = &Theme::of(ui).window;
        for (index, &mv) in line.moves.iter().enumerate() {
            let text = self.view.notation().line(&position, &[mv], previous, Marks::Pieces);
            let font = if index == 0 { fonts::bold(13.5) } else { FontId::proportional(13.5) };
            let galley = ui.painter().layout_no_wrap(text, font, colors.text);
            let width = galley.size().x + 6.0;
            if width + if index + 1 < line.moves.len() { ELLIPSIS } else { 0.0 } > row.width() {
                let cell = controls::cut_left(&mut row, ELLIPSIS);
                let response = self.opener(ui, cell, line, id.with("more"), actions);
                controls::text_in(
                    ui,
                    cell,
                    Align::Center,
                    "…",
                    FontId::proportional(13.5),
                    colors.faint_text,
                );
                controls::name(&response, Role::Button, || tr!("line-read"));
                response.on_hover_text(tr!("line-read"));
                return;
            }
            position.apply(mv);
            previous = Some(mv.to());
            let cell = controls::cut_left(&mut row, width);
            let response = ui.interact(cell, id.with(index), Sense::CLICK);
            controls::name(&response, Role::Link, || galley.text().to_owned());
            controls::patch(ui, cell, &response, false);
            ui.painter().galley(cell.center() - galley.size() / 2.0, galley, colors.text);
            if response.hovered() && !Popup::is_any_open(ui) {
                egui::Tooltip::for_widget(&response)
                    .show(|ui| small_board::preview(ui, self.view, &position, mv));
            }
            if response.clicked() {
                let moves = line.moves[..=index].to_vec();
                match self.node {
                    Some(node) => actions.push(Edit::Branch(node, moves)),
                    // The page says why no move can be played here.
                    None if self.thinking.is_some_and(|it| it.position == *self.view.position) => {
                        actions.push(Edit::Play(moves))
                    }
                    None => {}
                }
            }
        }
        if let Some(note) = &line.note {
            let font = FontId::proportional(12.0);
            controls::text_in(ui, row.shrink(3.0), Align::Min, note, font, colors.faint_text);
        }
    }
}
