//! For a composer of mating problems: moving the whole position, and trying it with the solver.

use std::time::Duration;

use egui::{Button, Label, Ui};

use super::page::SetupAction;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Shell};
use crate::search::mate::{self, MateResult, SecondSolutions};
use crate::service::Task;
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Color, Move, Position, Square};
use crate::tr;

const SEARCH_TIME: Duration = Duration::from_secs(60);

/// The solver's trial of one position: first its solution, and then the second solutions.
pub struct Trial {
    pub position: Position,
    result: Task<MateResult>,
    seconds: Option<Task<SecondSolutions>>,
}

impl Trial {
    pub fn start(position: Position, shell: &Shell) -> Self {
        Self { position, result: shell.service.solve_problem(position, SEARCH_TIME), seconds: None }
    }

    pub fn follow(&mut self, shell: &Shell) {
        if let (Some(MateResult::Mate { moves, .. }), None) = (self.result.get(), &self.seconds) {
            self.seconds =
                Some(shell.service.find_second_solutions(self.position, moves.clone(), SEARCH_TIME));
        }
    }

    fn is_running(&self) -> bool {
        self.result.get().is_none() || self.seconds.as_ref().is_some_and(|task| task.get().is_none())
    }

    fn report(&self, ui: &mut Ui, notation: Notation) {
        let text = match self.result.get() {
            Some(MateResult::Mate { moves, shortest }) => {
                return self.solution(ui, notation, moves, *shortest);
            }
            Some(MateResult::NoMate) => tr!("mate-none"),
            Some(MateResult::Unknown) => tr!("mate-unknown"),
            None => tr!("mate-searching") + "…",
        };
        ui.label(controls::strong(text));
    }

    fn solution(&self, ui: &mut Ui, notation: Notation, moves: &[Move], shortest: bool) {
        let colors = Theme::of(ui).window;
        let line = |ply: usize, line: &[Move]| {
            let before = moves[..ply].iter().fold(self.position, |position, &mv| position.after(mv));
            notation.line(&before, line, moves[..ply].last().map(|mv| mv.to()), Marks::Pieces)
        };
        ui.label(controls::strong(tr!("mate-in", count = moves.len())));
        ui.add(Label::new(line(0, moves)).selectable(true));
        if !shortest {
            ui.label(controls::faint(tr!("mate-may-be-longer")));
        }
        if mate::leaves_pieces(&self.position, moves) {
            ui.colored_label(colors.danger, tr!("mate-pieces-left"));
        }
        let Some(seconds) = self.seconds.as_ref().and_then(Task::get) else {
            ui.label(controls::faint(tr!("mate-finding-seconds")));
            return;
        };
        for second in &seconds.found {
            let key = if second.minor { "mate-minor-dual" } else { "mate-second-solution" };
            let text = tr!(key, ply = second.ply + 1, line = line(second.ply, &second.moves));
            ui.colored_label(if second.minor { colors.faint_text } else { colors.danger }, text);
        }
        if !seconds.complete {
            ui.label(controls::faint(tr!("mate-seconds-unfinished")));
        } else if seconds.found.iter().all(|second| second.minor) {
            ui.colored_label(colors.good, tr!("mate-no-second-solution"));
        }
    }
}

/// The position with each piece on the square that `to` gives it; none if a piece would fall off the board.
fn moved(position: &Position, to: impl Fn(Square) -> Option<Square>) -> Option<Position> {
    let mut moved = *position;
    for square in Square::all() {
        moved.put(square, None);
    }
    for (square, piece) in position.pieces() {
        moved.put(to(square)?, Some(piece));
    }
    Some(moved)
}

/// Buttons that mirror the position or shift it, as it is seen from `near`. Returns the new position.
pub fn moving_buttons(ui: &mut Ui, position: &Position, near: Color) -> Option<Position> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.x = 2.0;
    let shifts = [
        (Icon::Back, "editor-shift-left", 1, 0),
        (Icon::Up, "editor-shift-up", 0, -1),
        (Icon::Down, "editor-shift-down", 0, 1),
        (Icon::Forward, "editor-shift-right", -1, 0),
    ];
    let sign = near.pick(1, -1);
    for (icon, key, files, ranks) in shifts {
        let shifted = moved(position, |square| square.offset(files * sign, ranks * sign));
        if ui
            .add_enabled_ui(shifted.is_some(), |ui| controls::icon_button(ui, icon, &tr!(key)))
            .inner
            .clicked()
        {
            chosen = shifted;
        }
    }
    if ui.button(tr!("editor-mirror")).clicked() {
        chosen = moved(position, |square| Square::new(10 - square.file(), square.rank()));
    }
    chosen
}

pub fn solver(
    ui: &mut Ui,
    position: &Position,
    trial: Option<&Trial>,
    notation: Notation,
    actions: &mut Actions,
) {
    if trial.is_some_and(Trial::is_running) {
        actions.on_click(ui.button(tr!("editor-stop-solving")), SetupAction::StopSolving);
    } else {
        let can_solve = can_solve(position);
        actions.on_click(ui.add_enabled(can_solve, Button::new(tr!("editor-solve"))), SetupAction::Solve);
    }
    if let Some(trial) = trial {
        trial.report(ui, notation);
    }
}

pub fn can_solve(position: &Position) -> bool {
    mate::is_solvable(position) && position.king(!position.turn()).is_some()
}
