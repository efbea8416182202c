//! A game's state, its buttons, and the engines that play it.

use std::sync::Arc;

use egui::Ui;

use super::live_game::LiveGame;
use super::starting::NewGameAction;
use super::{levels, pondering, votes};
use crate::config::EngineChoice;
use crate::engine::{EngineHandle, EngineState};
use crate::game::{Outcome, Reason};
use crate::gui::engines::{Emblem, EngineAction, engine_card, engine_lines};
use crate::gui::look::controls;
use crate::gui::look::icon::Icon;
use crate::gui::record::{RecordAction, RecordView};
use crate::gui::shell::{Actions, Command};
use crate::gui::stored::{Player, UserResult};
use crate::record::{Evaluation, Source};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Move};
use crate::tr;
use crate::usi::{PvLine, Thinking};

/// `urges_review` makes the review the obvious next thing to do.
pub fn card(ui: &mut Ui, view: RecordView, game: &LiveGame, urges_review: bool, actions: &mut Actions) {
    match &game.outcome {
        Some(outcome) => result(ui, view, game, outcome, urges_review, actions),
        None => controls(ui, view, game, actions),
    }
    if let Some(Err(error)) = &game.copy {
        controls::warning(ui, error);
    }
    for color in Color::ALL {
        let failed = |engine: &&EngineHandle| matches!(engine.state(), EngineState::Failed(_));
        // One who plays the computer has no use for its state, unless its thoughts are on show too.
        let is_wanted = game.is_running() && !(is_built_in(game, color) && game.conceals(view.settings));
        if let Some(engine) = game.handle.engine(color).filter(|engine| is_wanted || failed(engine)) {
            ui.separator();
            ui.push_id(color, |ui| player(ui, view, game, color, engine, actions));
        }
    }
}

fn is_built_in(game: &LiveGame, color: Color) -> bool {
    matches!(game.form.players[color], Player::Engine(EngineChoice::Builtin(_)))
}

fn controls(ui: &mut Ui, view: RecordView, game: &LiveGame, actions: &mut Actions) {
    let document = view.document;
    let position = document.position_at(game.tip);
    let turn = position.turn();
    let engines = Color::ALL.map(|color| game.handle.engine(color).map(EngineHandle::state));
    let text = match game.form.is_human(turn) {
        _ if engines.iter().any(|state| matches!(state, Some(EngineState::Starting { .. }))) => {
            tr!("game-starting")
        }
        _ if game.paused => tr!("game-paused"),
        true if game.hint_search.is_some() => tr!("game-finding-hint"),
        true if position.in_check() => tr!("game-in-check"),
        true if game.form.lone_human().is_some() => tr!("game-your-move"),
        _ => tr!("to-move", side = view.side(turn).name()),
    };
    let back = |ui: &mut Ui| {
        if document.cursor() != game.tip {
            actions
                .on_click(ui.add(controls::primary(ui, tr!("back-to-game"))), RecordAction::GoTo(game.tip));
        }
    };
    controls::ends(ui, back, |ui| controls::headline(ui, text));
    let pause = if game.paused { Command::Resume } else { Command::Pause };
    // The same buttons at every turn, each in its place.
    let commands = if let Some(own_side) = game.on_server {
        match own_side {
            Some(_) if game.form.has_human() => vec![Command::Resign, Command::LeaveServer],
            Some(_) => vec![Command::MoveNow, Command::LeaveServer],
            None => vec![Command::Analyse],
        }
    } else if game.form.has_human() {
        vec![Command::TakeBack, Command::Hint, pause, Command::Resign, Command::MoveNow]
    } else {
        vec![pause, Command::MoveNow, Command::Abort]
    };
    // The levels answer soon enough by themselves.
    let may_dawdle = |color| !game.form.is_human(color) && !is_built_in(game, color);
    let can_hurry = !game.form.has_human() || Color::ALL.into_iter().any(may_dawdle);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        for command in commands.into_iter().filter(|&command| command != Command::MoveNow || can_hurry) {
            let width = if command == pause { 78.0 } else { 0.0 };
            let button = egui::Button::new(command.label()).min_size(egui::vec2(width, 0.0));
            actions.on_click(ui.add_enabled(view.allows(command), button), command);
        }
        if game.awaits_human(document) && position.declaration_points().is_some() {
            view.button(ui, Command::Declare, actions);
        }
    });
}

/// Who has won, in a few words.
pub fn verdict(view: RecordView, game: &LiveGame, outcome: &Outcome) -> String {
    match (outcome.winner, game.form.lone_human()) {
        (Some(winner), Some(human)) => tr!(if winner == human { "result-won" } else { "result-lost" }),
        (Some(winner), None) => tr!("result-winner", side = view.side(winner).name()),
        (None, _) if matches!(outcome.reason, Reason::Interrupted | Reason::EngineFailure) => {
            tr!("result-none")
        }
        (None, _) => tr!("result-draw"),
    }
}

/// The buttons for what may follow a game. They keep their places once the review has been asked for.
pub fn next_steps(ui: &mut Ui, view: RecordView, game: &LiveGame, urges_review: bool, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 6.0;
    let label = tr!("review-this-game");
    let review =
        if urges_review { controls::primary(ui, label) } else { egui::Button::new(controls::strong(label)) };
    actions.on_click(ui.add_enabled(view.allows(Command::Review), review), Command::Review);
    if game.on_server.is_none() {
        view.button(ui, Command::Rematch, actions);
    }
    let has_network = view.engines.network().is_some();
    let next =
        game.counted_result().and_then(|(challenge, _)| view.level_results.step_from(challenge, has_network));
    if let Some(level) = next {
        let button = ui.button(tr!("level-play-next", level = level.name()));
        actions.on_click(button, NewGameAction::RematchAgainst(level));
    }
}

fn result(
    ui: &mut Ui,
    view: RecordView,
    game: &LiveGame,
    outcome: &Outcome,
    urges_review: bool,
    actions: &mut Actions,
) {
    controls::headline(ui, verdict(view, game, outcome));
    // A failed engine's own card gives the explanation, with its last output.
    if outcome.reason != Reason::EngineFailure {
        ui.label(&outcome.explanation);
    }
    if let Some((challenge, result)) = game.counted_result() {
        if let Some(record) = view.level_results.record(challenge) {
            ui.label(controls::faint(levels::record_text(record, challenge.odds)));
        }
        if result == UserResult::HelpedWin {
            ui.label(controls::faint(tr!("level-helped-win")));
        }
    }
    ui.horizontal_wrapped(|ui| {
        next_steps(ui, view, game, urges_review, actions);
        if matches!(outcome.reason, Reason::Interrupted | Reason::EngineFailure) {
            view.button(ui, Command::PlayFromHere, actions);
        }
        view.button(ui, Command::SaveAs, actions);
    });
    if let Some(Ok(path)) = &game.copy {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let label = egui::Label::new(controls::faint(tr!("game-saved", file = name))).truncate();
        ui.add(label.show_tooltip_when_elided(false)).on_hover_text(path.display().to_string());
    }
}

/// The search behind the last move of `color`, from the record.
fn last_thoughts(view: RecordView, game: &LiveGame, color: Color) -> Option<Thinking> {
    let document = view.document;
    let record = view.document.record();
    let node =
        if document.position_at(game.tip).turn() == color { record[game.tip].parent()? } else { game.tip };
    let Evaluation { score, depth, nodes, ref line, .. } =
        *record[node].notes().evaluation(Source::Player)?;
    let moves = record[node].step().mv().into_iter().chain(line.iter().copied()).collect();
    let line = PvLine { rank: 1, score: Some(score), moves, ..PvLine::default() };
    let position = document.position_at(record[node].parent()?);
    Some(Thinking { position, lines: vec![line], depth, nodes, ..Thinking::default() })
}

fn player(
    ui: &mut Ui,
    view: RecordView,
    game: &LiveGame,
    color: Color,
    engine: &EngineHandle,
    actions: &mut Actions,
) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let console = controls::ends(
        ui,
        |ui| controls::icon_button(ui, Icon::Console, &Command::Console.label()),
        |ui| {
            engine_card::dot(ui, Emblem::of_player(color), Some(engine));
            let name = format!("{} {}", Marks::Pieces.of(color), engine.name());
            ui.add(egui::Label::new(controls::strong(name)).truncate());
        },
    );
    actions.on_click(console, EngineAction::ShowConsole(engine.id()));
    let shown = game.is_running() && !game.conceals(view.settings);
    // Some engines say nothing until they move; the last line stays until there is a new one.
    let thinking = pondering::thoughts(view, engine).filter(|thinking| !thinking.lines.is_empty());
    let thinking = thinking.or_else(|| last_thoughts(view, game, color).map(Arc::new)).filter(|_| shown);
    engine_card::status(ui, engine, thinking.as_deref(), actions);
    if !shown {
        return;
    }
    // Its line starts from the game's position, or from the one before if it has moved since.
    let document = view.document;
    let recent = std::iter::successors(Some(game.tip), |&node| document.record()[node].parent()).take(3);
    let node = thinking
        .as_ref()
        .and_then(|it| recent.into_iter().find(|&node| document.position_at(node) == it.position));
    let guess = thinking.as_ref().and_then(|thinking| thinking.pondering);
    let previous = guess.or(node.and_then(|node| document.last_move_at(node))).map(Move::to);
    let multipv =
        engine.identity().and_then(|identity| engine.options_sent().remove(&identity.multipv()?.name));
    let rows = multipv
        .and_then(|value| value.parse().ok())
        .unwrap_or(1_usize)
        .clamp(pondering::rows(view, engine), 5);
    let name = engine.name();
    let lines = engine_lines::Lines::on_board(view, &name, thinking.as_deref());
    engine_lines::Lines { node, previous, ..lines }.ui(ui, rows, actions);
    votes::votes(ui, view, engine);
}
