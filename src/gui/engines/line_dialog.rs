//! An engine's lines in full, to step through on a small board.

use egui::{Button, Key, Modifiers, RichText, ScrollArea, Ui, Vec2, vec2};

use super::candidates::Candidates;
use super::engine_lines;
use crate::gui::board::Geometry;
use crate::gui::look::icon::Icon;
use crate::gui::look::{controls, figures};
use crate::gui::record::small_board::SmallBoard;
use crate::gui::shell::{Actions, Command, Dialog, Flow, View, buttons, entered, title};
use crate::shogi::notation::Marks;
use crate::tr;

pub struct LineDialog {
    candidates: Candidates,
    rank: usize,
    /// How many of that line's moves the small board has played.
    plies: usize,
    /// The rank and the plies that the list was last scrolled to.
    revealed: Option<(usize, usize)>,
}

impl LineDialog {
    pub fn new(candidates: Candidates, rank: usize) -> Self {
        Self { candidates, rank, plies: 1, revealed: None }
    }

    fn length(&self) -> usize {
        self.candidates.lines[self.rank].moves.len()
    }

    fn step(&mut self, by: isize) {
        self.plies = self.plies.saturating_add_signed(by).min(self.length());
    }

    /// A control that has the keyboard has its own use for the arrows.
    fn read_keys(&mut self, ui: &Ui) {
        if ui.memory(|memory| memory.focused().is_some()) {
            return;
        }
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
        let down = presses(Key::ArrowDown) - presses(Key::ArrowUp);
        if down != 0 {
            self.rank = self.rank.saturating_add_signed(down).min(self.candidates.lines.len() - 1);
            self.plies = 1;
        }
        let ends = (presses(Key::End) - presses(Key::Home)) * self.length() as isize;
        self.step(ends + presses(Key::ArrowRight) - presses(Key::ArrowLeft));
    }

    fn board(&mut self, ui: &mut Ui, view: View, cell: f32) {
        let Candidates { position, near, lines, .. } = &self.candidates;
        let played = &lines[self.rank].moves[..self.plies];
        let position = played.iter().fold(*position, |position, &mv| position.after(mv));
        SmallBoard { position: &position, last_move: played.last().copied(), near: *near, cell }
            .ui(ui, view.settings);
        let steps = [
            (Icon::First, Command::First, isize::MIN),
            (Icon::Back, Command::Back, -1),
            (Icon::Forward, Command::Forward, 1),
            (Icon::Last, Command::Last, isize::MAX),
        ];
        let size = vec2(44.0, 28.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(Geometry::SIZE.x * cell / 2.0 - size.x * 2.0);
            for (icon, command, by) in steps {
                if controls::sized_icon_button(ui, icon, &command.label(), size).clicked() {
                    self.step(by);
                }
            }
        });
    }

    fn line(&mut self, ui: &mut Ui, view: View, rank: usize) {
        let Candidates { mut position, mut previous, scale, ref lines, .. } = self.candidates;
        let line = &lines[rank];
        ui.horizontal(|ui| {
            if let Some(score) = line.score {
                ui.label(controls::strong(engine_lines::score_text(view, &position, score, line.bound)));
                ui.label(figures::lead(score, scale, Marks::Pieces));
            }
            if let Some(depth) = line.depth {
                ui.label(controls::faint(tr!("figure-depth", depth = depth)));
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            ui.spacing_mut().button_padding = vec2(4.0, 2.0);
            for (plies, &mv) in (1..).zip(&line.moves) {
                let text = view.notation().line(&position, &[mv], previous, Marks::Pieces);
                position.apply(mv);
                previous = Some(mv.to());
                let place = (rank, plies);
                let is_shown = place == (self.rank, self.plies);
                // The arrows reach every move, so Tab goes straight to the buttons.
                let button = Button::selectable(is_shown, text).sense(egui::Sense::CLICK);
                let response = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));
                if is_shown && self.revealed.replace(place) != Some(place) {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    (self.rank, self.plies) = place;
                }
            }
            if let Some(note) = &line.note {
                ui.label(RichText::new(note).weak());
            }
        });
    }

    fn foot(&self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        let mut flow = Flow::Stay;
        if let Some(play) = self.candidates.play(self.rank, self.plies) {
            let button = ui.add_enabled(self.plies > 0, controls::primary(ui, tr!("line-play-to-here")));
            if button.clicked() || self.plies > 0 && entered(ui) {
                actions.push(play);
                flow = Flow::Close;
            }
        }
        if ui.button(tr!("close")).clicked() {
            flow = Flow::Close;
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            for (name, action) in self.candidates.uses_of_one(self.rank, view) {
                if let Some(action) = action
                    && ui.button(name).clicked()
                {
                    actions.push(action);
                    flow = Flow::Close;
                }
            }
        });
        flow
    }
}

impl Dialog for LineDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        self.read_keys(ui);
        title(ui, tr!("line-title", engine = self.candidates.engine), 920.0);
        let room = vec2(ui.available_width() * 0.55, ui.content_rect().height() - 220.0);
        let cell = (room / Geometry::SIZE).min_elem().floor();
        let height = Geometry::SIZE.y * cell + 34.0;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| self.board(ui, view, cell));
            ui.vertical(|ui| {
                let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                area.auto_shrink(false).show(ui, |ui| {
                    ui.spacing_mut().interact_size.y = 24.0;
                    ui.spacing_mut().item_spacing.y = 2.0;
                    for rank in 0..self.candidates.lines.len() {
                        self.line(ui, view, rank);
                        ui.add_space(10.0);
                    }
                });
            });
        });
        ui.label(controls::faint(tr!("line-keys")));
        let Candidates { position, previous, lines, .. } = &self.candidates;
        controls::announce(ui, "line", || {
            let text = view.notation().line(
                position,
                &lines[self.rank].moves[..self.plies],
                *previous,
                Marks::Pieces,
            );
            text.rsplit(' ').next().unwrap_or_default().to_owned()
        });
        buttons(ui, |ui| self.foot(ui, view, actions))
    }
}
