//! One problem after another: the board, the verdict on the answer, and the score.

use std::collections::VecDeque;

use egui::{Key, Modifiers, RichText, Ui};

use super::actions::{LibraryAction, OpenGame};
use super::table::is_pressed;
use super::training::outlook;
use crate::gui::board::{Arrow, Board, BoardEvent, Geometry, Scene};
use crate::gui::engines::engine_lines::score_text;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::shell::{Actions, Command, Shell, ShellAction, View, panes};
use crate::gui::sound::Sound;
use crate::library::problems::{Grade, Problem, Standing};
use crate::shogi::notation::Marks;
use crate::shogi::{Bound, Color, Move, Position, Score};
use crate::text::one_line;
use crate::tr;

const SHOWN_PLIES: usize = 8;

pub struct Drill {
    title: String,
    /// The first is on the board. Each says whether it comes for the second time, having been failed.
    left: VecDeque<(Problem, bool)>,
    total: usize,
    solved: usize,
    tried: usize,
    /// Whether answers count for the library's schedule.
    is_scheduled: bool,
    answer: Option<Answer>,
    has_given_up: bool,
    board: Board,
}

#[derive(Clone, Copy)]
struct Answer {
    /// None, if the user has asked to see it.
    mv: Option<Move>,
    is_right: bool,
    /// How far the best line, or that of the answer, has been played out on the board.
    ply: usize,
}

impl Drill {
    pub fn of_set(title: String, problems: Vec<Problem>) -> Self {
        Self {
            title,
            total: problems.len(),
            left: problems.into_iter().map(|problem| (problem, false)).collect(),
            solved: 0,
            tried: 0,
            is_scheduled: false,
            answer: None,
            has_given_up: false,
            board: Board::default(),
        }
    }

    pub fn scheduled(title: String, problems: Vec<Problem>) -> Self {
        Self { is_scheduled: true, ..Self::of_set(title, problems) }
    }

    pub fn is_asking(&self) -> bool {
        self.answer.is_none() && !self.left.is_empty()
    }

    pub fn has_keyboard(&self) -> bool {
        self.board.keyboard_place().is_some()
    }

    /// The line that the arrow keys go through, once there is an answer.
    fn line(&self) -> Vec<Move> {
        let Some((Answer { mv, is_right, .. }, (problem, _))) = self.answer.zip(self.left.front()) else {
            return Vec::new();
        };
        match mv.filter(|_| is_right) {
            Some(mv) => problem.candidate(mv).map_or(vec![mv], |candidate| candidate.line.clone()),
            None => problem.candidates[0].line.clone(),
        }
    }

    pub fn position(&self) -> Option<Position> {
        let played = self.line().into_iter().take(self.answer.map_or(0, |answer| answer.ply));
        Some(played.fold(self.left.front()?.0.position, Position::after))
    }

    pub fn answer(&mut self, mv: Option<Move>, shell: &mut Shell) {
        let Some((problem, is_repeat)) = self.left.front().filter(|_| self.answer.is_none()).cloned() else {
            return;
        };
        let is_right = mv.is_some_and(|mv| problem.accepts(mv));
        self.answer = Some(Answer { mv, is_right, ply: is_right.into() });
        if mv.is_some() {
            shell.sound(Sound::Move);
        }
        if is_repeat {
            return;
        }
        self.tried += 1;
        self.solved += usize::from(is_right);
        if self.is_scheduled {
            shell.push(LibraryAction::Grade(
                problem.position,
                if is_right { Grade::Solved } else { Grade::Failed },
            ));
        }
        if !is_right {
            self.left.push_back((problem, true));
        }
    }

    pub fn follow(&mut self, shell: &mut Shell) {
        if std::mem::take(&mut self.has_given_up) {
            self.answer(None, shell);
        }
    }

    fn go_on(&mut self) {
        self.left.pop_front();
        self.answer = None;
        self.board = Board::default();
    }

    /// Returns whether the user has left it.
    pub fn ui(&mut self, ui: &mut Ui, view: View, standing: Standing, actions: &mut Actions) -> bool {
        let mut has_left = false;
        let asked = self.left.front().map(|(problem, _)| problem.clone());
        panes::side_panel(ui, &mut 0.3, |ui| {
            panes::padded(ui).show(ui, |ui| {
                has_left = controls::ends(
                    ui,
                    |ui| ui.button(tr!("close")).clicked(),
                    |ui| controls::headline(ui, &self.title),
                );
                controls::progress(ui, self.tried as f32 / self.total.max(1) as f32);
                ui.label(controls::faint(tr!(
                    "training-progress",
                    tried = self.tried,
                    total = self.total,
                    solved = self.solved
                )));
                ui.separator();
                let before = self.answer.is_some();
                let has_slid = controls::has_slid_under_a_click(ui, (before, self.left.len()));
                match &asked {
                    Some(problem) => self.card(ui, view, problem, has_slid, actions),
                    None => {
                        ui.label(
                            RichText::new(tr!("training-done", solved = self.solved, total = self.tried))
                                .font(fonts::bold(18.0)),
                        );
                        if self.is_scheduled {
                            ui.label(outlook(standing));
                        }
                    }
                }
            });
        });
        panes::middle(ui, |ui| self.board(ui, view, actions));
        has_left
    }

    fn board(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        let Some((position, (problem, _))) = self.position().zip(self.left.front()) else { return };
        let mover = problem.position.turn();
        let colors = Theme::of(ui).window;
        let ply = self.answer.map_or(0, |answer| answer.ply);
        let mut arrows = Vec::new();
        if let Some(answer) = self.answer.filter(|_| ply == 0) {
            arrows.push(Arrow::of(self.line()[0], mover, colors.good, 1.0).tagged("○".to_owned()));
            let wrong = answer.mv.filter(|_| !answer.is_right);
            arrows.extend(wrong.map(|mv| Arrow::of(mv, mover, colors.danger, 0.7).tagged("×".to_owned())));
        }
        let last_move = ply
            .checked_sub(1)
            .map_or(problem.previous.map(|(mv, _)| mv), |last| self.line().get(last).copied());
        let scene = Scene {
            arrows: &arrows,
            options: view.settings.board,
            ..Scene::new(&position, last_move, view.settings.has_lettered_ranks())
        };
        let geometry =
            Geometry::fit(ui.available_rect_before_wrap().shrink(12.0), mover, ui.pixels_per_point());
        match self.board.ui(ui, &geometry, scene, self.answer.is_none()) {
            Some(BoardEvent::Move(mv)) => actions.push(mv),
            Some(BoardEvent::Refused(foul)) => {
                actions.push(ShellAction::Toast(tr!("illegal-move", foul = foul)))
            }
            Some(BoardEvent::Mark(_)) | None => {}
        }
    }

    fn card(&mut self, ui: &mut Ui, view: View, problem: &Problem, has_slid: bool, actions: &mut Actions) {
        let mover = problem.position.turn();
        let clicked = |response: egui::Response| response.clicked() && !has_slid;
        let Some(mut answer) = self.answer else {
            if self.left.front().is_some_and(|&(_, is_repeat)| is_repeat) {
                ui.label(controls::faint(tr!("training-again")));
            }
            ui.label(
                RichText::new(tr!(
                    if problem.is_planned() { "training-recall" } else { "training-find" },
                    side = format!("{} {}", Marks::Pieces.of(mover), mover.name())
                ))
                .font(fonts::bold(16.0)),
            );
            self.has_given_up = clicked(ui.button(tr!("training-show")));
            if self.has_given_up {
                ui.request_repaint();
            }
            return;
        };
        verdict(ui, view, problem, answer);
        let length = self.line().len();
        let mut is_done = false;
        ui.horizontal_wrapped(|ui| {
            is_done = clicked(ui.add(controls::primary(ui, tr!("training-next"))))
                || is_pressed(ui, Modifiers::NONE, Key::Enter);
            let back = controls::icon_button(ui, Icon::Back, &Command::Back.label());
            let forward = controls::icon_button(ui, Icon::Forward, &Command::Forward.label());
            answer.ply = answer
                .ply
                .saturating_sub((back.clicked() || is_pressed(ui, Modifiers::NONE, Key::ArrowLeft)).into());
            answer.ply = length.min(
                answer.ply
                    + usize::from(forward.clicked() || is_pressed(ui, Modifiers::NONE, Key::ArrowRight)),
            );
        });
        self.answer = Some(answer);
        ui.separator();
        let origin = &problem.origin;
        let [black, white] =
            Color::ALL.map(|color| origin.players[color].clone().unwrap_or_else(|| color.name()));
        if origin.players != Default::default() || origin.date.is_some() {
            let game = format!(
                "{}  {}",
                tr!("versus", black = black, white = white),
                origin.date.as_deref().unwrap_or_default()
            );
            ui.label(controls::faint(one_line(&game)));
        }
        ui.horizontal_wrapped(|ui| {
            if let Some((id, ply)) = origin.game.zip(origin.ply) {
                actions.on_click(ui.link(tr!("training-open-game")), OpenGame::at(id, ply - 1));
            }
            if self.is_scheduled && clicked(ui.link(tr!("training-drop"))) {
                actions.push(LibraryAction::DropProblem(problem.position));
                self.left.retain(|(other, _)| other.position != problem.position);
                self.answer = None;
            }
        });
        if is_done {
            self.go_on();
            ui.request_repaint();
        }
    }
}

fn verdict(ui: &mut Ui, view: View, problem: &Problem, answer: Answer) {
    let colors = Theme::of(ui).window;
    let (text, color) = match answer {
        Answer { is_right: true, .. } => (tr!("training-right"), colors.good),
        Answer { mv: Some(_), .. } => (tr!("training-wrong"), colors.danger),
        Answer { mv: None, .. } => (tr!("training-answer"), colors.text),
    };
    ui.label(RichText::new(&text).font(fonts::bold(18.0)).color(color));
    controls::announce(ui, "verdict", || text.clone());
    let previous = problem.previous.map(|(mv, _)| mv.to());
    let written = |mv: Move, score: Option<Score>| {
        let mv = view.notation().line(&problem.position, &[mv], previous, Marks::Pieces);
        let score = score.map(|score| score_text(view, &problem.position, score, Bound::Exact));
        format!("{mv}   {}", score.unwrap_or_default())
    };
    for candidate in &problem.candidates {
        let Some((&first, rest)) = candidate.line.split_first() else { continue };
        let (sign, ink) =
            if candidate.is_accepted { ("○", colors.text) } else { ("×", colors.faint_text) };
        let head = format!("{sign}  {}", written(first, candidate.score));
        ui.label(RichText::new(head).font(fonts::bold(15.0)).color(ink));
        if !rest.is_empty() {
            let rest = &rest[..rest.len().min(SHOWN_PLIES)];
            let line =
                view.notation().line(&problem.position.after(first), rest, Some(first.to()), Marks::Pieces);
            ui.add(egui::Label::new(controls::faint(line)).truncate());
        }
    }
    let (mv, score) = problem.played;
    // A repertoire's positions are from no game.
    if problem.origin != Default::default() || !problem.accepts(mv) {
        ui.label(tr!("training-played", line = written(mv, score)));
    }
}
