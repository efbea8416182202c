//! The cards of a review at work, of a search for mate, and of a puzzle.

use egui::{Button, Label, ScrollArea, Ui};

use super::actions::StudyAction;
use super::mate_search::{MateSearch, Solver};
use super::state::ReviewedGame;
use super::training::{PuzzleState, Training};
use super::view::StudyView;
use crate::engine::EngineState;
use crate::gui::engines::engine_card;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, figures};
use crate::gui::record::{RecordAction, small_board};
use crate::gui::shell::{Actions, Command, OpenFile};
use crate::record::{Edit, NodeId};
use crate::search::mate::{MateResult, SecondSolutions, leaves_pieces};
use crate::service::{Review, Task};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Move};
use crate::tr;

pub fn review(ui: &mut Ui, review: &Review, actions: &mut Actions) {
    let progress = review.progress();
    let cancel =
        controls::ends(ui, |ui| ui.button(tr!("cancel")), |ui| controls::headline(ui, tr!("review-running")));
    actions.on_click(cancel, StudyAction::CancelReview);
    controls::progress(ui, progress.done as f32 / progress.total.max(1) as f32);
    let left = progress.left.map_or("…".to_owned(), figures::countdown);
    ui.label(controls::faint(tr!(
        "review-progress",
        done = progress.done,
        total = progress.total,
        left = left
    )));
    for engine in review
        .engines()
        .iter()
        .filter(|engine| matches!(engine.state(), EngineState::Starting { overdue: true, .. }))
    {
        engine_card::status(ui, engine, None, actions);
    }
}

pub fn folder(ui: &mut Ui, games: &[ReviewedGame], actions: &mut Actions) {
    ui.label(controls::strong(tr!("review-folder-games", count = games.len())));
    if let Some(folder) = games.first().and_then(|game| game.path.parent()) {
        ui.add(Label::new(controls::faint(tr!("saved", path = folder.display()))).truncate());
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().max_height(280.0).scrolled_rows(
        ui,
        ui.spacing().interact_size.y,
        games.len(),
        |ui, rows| {
            for game in &games[rows] {
                let accuracy = |side| {
                    format!("{} {:.0}%", Marks::Pieces.of(side), game.accuracy[side].unwrap_or_default())
                };
                let button =
                    Button::selectable(false, game.path.file_name().unwrap_or_default().to_string_lossy());
                let button = button
                    .shortcut_text(Color::ALL.map(accuracy).join("  "))
                    .truncate()
                    .min_size(egui::vec2(ui.available_width(), 0.0));
                actions.on_click(ui.add(button), OpenFile(game.path.clone()));
            }
        },
    );
}

/// `moves` from `node`, each a button that plays the line as far as it. The first `skip` are not shown.
fn line(ui: &mut Ui, view: StudyView, node: NodeId, moves: &[Move], skip: usize, actions: &mut Actions) {
    let document = view.document;
    let mut position = document.position_at(node);
    let mut previous = document.last_move_at(node).map(Move::to);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ui.spacing_mut().button_padding = egui::vec2(4.0, 2.0);
        ui.spacing_mut().interact_size.y = 24.0;
        for (index, &mv) in moves.iter().enumerate() {
            let text = view.notation().line(&position, &[mv], previous, Marks::Pieces);
            position = position.after(mv);
            previous = Some(mv.to());
            if index >= skip {
                let response = ui.add(
                    Button::selectable(position == *view.position, text)
                        .wrap_mode(egui::TextWrapMode::Extend),
                );
                let response =
                    response.on_hover_ui(|ui| small_board::preview(ui, view.record, &position, mv));
                if response.clicked() {
                    actions.push(Edit::Branch(node, moves.to_vec()));
                    actions.push(RecordAction::Step(index as isize + 1 - moves.len() as isize));
                }
            }
        }
    });
}

pub fn mate(ui: &mut Ui, view: StudyView, search: &MateSearch, actions: &mut Actions) {
    let title = match (search.result(), &search.solver) {
        (Some(MateResult::Mate { moves, .. }), _) => tr!("mate-in", count = moves.len()),
        (None, Solver::Own(_) | Solver::Engine(_)) => tr!("mate-searching") + "…",
        _ => tr!("command-find-mate"),
    };
    let close = controls::ends(
        ui,
        |ui| controls::icon_button(ui, Icon::Close, &tr!("mate-close")),
        |ui| controls::headline(ui, title),
    );
    actions.on_click(close, StudyAction::CloseMate);
    match (search.result(), &search.solver) {
        (Some(MateResult::Mate { moves, shortest }), _) => {
            line(ui, view, search.node, moves, 0, actions);
            if leaves_pieces(&view.document.position_at(search.node), moves) {
                ui.label(controls::faint(tr!("mate-pieces-left")));
            }
            if !shortest && moves.len() > 1 {
                ui.label(controls::faint(tr!("mate-may-be-longer")));
            }
            match search.seconds.as_ref().map(Task::get) {
                None => {
                    actions.on_click(ui.button(tr!("mate-find-seconds")), StudyAction::FindSecondSolutions)
                }
                Some(None) => _ = ui.label(controls::faint(tr!("mate-finding-seconds"))),
                Some(Some(seconds)) => second_solutions(ui, view, search.node, moves, seconds, actions),
            }
        }
        (Some(MateResult::NoMate), _) => _ = ui.label(tr!("mate-none")),
        (Some(MateResult::Unknown), _) => _ = ui.label(tr!("mate-unknown")),
        (None, Solver::Engine(search)) => {
            engine_card::status(ui, search.engine(), search.engine().thinking().as_deref(), actions)
        }
        (None, Solver::Failed(why)) => controls::warning(ui, why),
        (None, Solver::Own(_)) => {}
    }
}

fn second_solutions(
    ui: &mut Ui,
    view: StudyView,
    node: NodeId,
    main: &[Move],
    seconds: &SecondSolutions,
    actions: &mut Actions,
) {
    for second in &seconds.found {
        let key = if second.minor { "mate-minor-dual" } else { "mate-second-solution" };
        ui.label(controls::faint(tr!(key, ply = second.ply + 1, line = "")));
        line(ui, view, node, &[&main[..second.ply], &second.moves].concat(), second.ply, actions);
    }
    if !seconds.complete {
        ui.label(controls::faint(tr!("mate-seconds-unfinished")));
    } else if seconds.found.iter().all(|second| second.minor) {
        ui.label(tr!("mate-no-second-solution"));
    }
}

pub fn puzzle(ui: &mut Ui, view: StudyView, training: &Training, actions: &mut Actions) {
    let puzzle = training.puzzle();
    let index = training.index;
    let colors = &Theme::of(ui).window;
    let previous = puzzle.history.previous_square();
    let name = |mv: Move| view.notation().line(puzzle.history.position(), &[mv], previous, Marks::Pieces);
    let score =
        |ui: &mut Ui| _ = ui.label(controls::faint(tr!("train-solved", count = training.solved.len())));
    controls::ends(ui, score, |ui| {
        controls::headline(ui, tr!("train-number", number = index + 1, total = training.puzzles.len()))
    });
    let remark = puzzle.mistake.remark().unwrap_or_default();
    ui.label(tr!("train-task", ply = puzzle.mistake.ply, mv = name(puzzle.mistake.mv), remark = remark));
    let (text, color, done) = match &training.state {
        PuzzleState::Thinking => (tr!("train-your-move"), colors.accent, false),
        PuzzleState::Judging(mv, _) => (tr!("train-judging", mv = name(*mv)), colors.faint_text, false),
        PuzzleState::Judged(mv, attempt) if attempt.is_best => {
            (tr!("train-best", mv = name(*mv)), colors.good, true)
        }
        PuzzleState::Judged(mv, attempt) if attempt.accepted => {
            (tr!("train-good", mv = name(*mv)), colors.good, true)
        }
        PuzzleState::Judged(mv, _) => (tr!("train-wrong", mv = name(*mv)), colors.danger, false),
        PuzzleState::Revealed => (tr!("train-solution", mv = name(puzzle.solution[0])), colors.text, true),
    };
    ui.label(controls::strong(text).color(color));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let is_last = index + 1 == training.puzzles.len();
        let is_fresh = matches!(training.state, PuzzleState::Thinking);
        if done && is_last {
            actions.on_click(ui.add(controls::primary(ui, tr!("done"))), Command::CloseTab);
        } else if !is_last {
            let next =
                if done { controls::primary(ui, tr!("train-next")) } else { Button::new(tr!("train-next")) };
            actions.on_click(ui.add(next), StudyAction::Puzzle(index + 1));
        }
        actions
            .on_click(ui.add_enabled(!is_fresh, Button::new(tr!("train-again"))), StudyAction::Puzzle(index));
        actions.on_click(ui.button(tr!("train-reveal")), StudyAction::Reveal);
    });
}
