//! Beside a problem's board: the set, the task, how the attempt stands, and every problem of the set.

use std::time::Duration;

use egui::{Align, Button, Color32, FontId, Label, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::opening::OpenTsume;
use super::page::{TsumeAction, TsumePage, Work};
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::shell::{Actions, Command, View};
use crate::gui::stored::ProblemResult;
use crate::shogi::Move;
use crate::shogi::notation::Marks;
use crate::tr;
use crate::tsume::{Attempt, AttemptState, Grade, Source};

/// The least size of a problem's cell in the list.
const CELL: egui::Vec2 = vec2(54.0, 28.0);
/// The room for what is said of the attempt, which is kept so that the buttons below it stay where they are.
const VERDICT: f32 = 40.0;
const MOVES: f32 = 50.0;

pub(super) fn panel(ui: &mut Ui, view: View, page: &TsumePage, actions: &mut Actions) {
    set(ui, view, page, actions);
    ui.separator();
    task(ui, page);
    let (text, color) = verdict(ui, view, page);
    controls::announce(ui, "verdict", || text.clone());
    ui.scope(|ui| {
        ui.set_min_height(VERDICT);
        ui.add(Label::new(controls::strong(text).color(color)).wrap());
    });
    buttons(ui, view, page, actions);
    let line = ScrollArea::vertical().id_salt("moves").auto_shrink(false).stick_to_bottom(true);
    line.max_height(MOVES).min_scrolled_height(MOVES).scrolled(ui, |ui| moves(ui, view, page, actions));
    ui.separator();
    if !page.set.notes.is_empty() {
        ui.collapsing(tr!("tsume-notes"), |ui| controls::warning(ui, page.set.notes.join("\n")));
    }
    problems(ui, page, actions);
}

fn set(ui: &mut Ui, view: View, page: &TsumePage, actions: &mut Actions) {
    let mut chosen = page.source().clone();
    let own = matches!(chosen, Source::Own(_)).then(|| chosen.clone());
    let menu = |ui: &mut Ui| {
        view.button(ui, Command::OpenProblems, actions);
        view.button(ui, Command::OpenProblemFolder, actions);
        ui.separator();
        actions.on_click(ui.button(tr!("tsume-as-record")), TsumeAction::OpenAsRecord);
    };
    controls::ends(
        ui,
        |ui| controls::icon_menu(ui, Icon::More, &tr!("tsume-menu"), menu),
        |ui| {
            let sources = Source::SHIPPED.into_iter().chain(own);
            controls::choice(
                ui,
                &tr!("tsume-set"),
                ui.available_width(),
                &mut chosen,
                sources,
                Source::title,
            );
        },
    );
    if chosen != *page.source() {
        actions.push(OpenTsume::Instead(chosen));
    }
    let solved = || page.results.iter().flatten().filter(|result| result.is_solved());
    let points: usize = solved().map(|result| result.points()).sum();
    let time = figures::duration(Duration::from_secs(solved().map(|result| u64::from(result.seconds)).sum()));
    let total = page.results.len();
    controls::progress(ui, page.solved() as f32 / total as f32);
    ui.label(controls::faint(tr!(
        "tsume-score",
        solved = page.solved(),
        total = total,
        points = points,
        time = time
    )));
}

fn task(ui: &mut Ui, page: &TsumePage) {
    let number = tr!("tsume-number", number = page.index + 1);
    let title = match page.attempt() {
        Some(attempt) => format!("{number} · {}", tr!("mate-in", count = attempt.plies())),
        None => number,
    };
    let best = |ui: &mut Ui| {
        if let Some(result) = page.results[page.index].filter(|result| result.is_solved()) {
            let time = figures::duration(Duration::from_secs(result.seconds.into()));
            ui.label(controls::faint(tr!("tsume-best", points = result.points(), time = time)));
        }
    };
    controls::ends(ui, best, |ui| controls::headline(ui, title));
    if let Some(byline) = page.problem().byline() {
        ui.add(Label::new(controls::faint(byline)).truncate());
    }
}

fn move_name(view: View, attempt: &Attempt, ply: usize, mv: Move) -> String {
    let previous = attempt.moves()[..ply].last().map(|mv| mv.to());
    view.notation().line(&attempt.position_after(ply), &[mv], previous, Marks::Pieces)
}

fn verdict(ui: &Ui, view: View, page: &TsumePage) -> (String, Color32) {
    let colors = Theme::of(ui).window;
    let attempt = match &page.work {
        Work::Solving(_) => return (tr!("tsume-preparing"), colors.faint_text),
        Work::NoSolution(why) => return (why.clone(), colors.warning),
        Work::Attempt(attempt) => attempt,
    };
    let played = attempt.moves().len();
    let last =
        || attempt.moves().last().map(|&mv| move_name(view, attempt, played - 1, mv)).unwrap_or_default();
    match (attempt.state(), attempt.hint()) {
        (AttemptState::ToMove, _) if page.shown < played => (tr!("tsume-looking-back"), colors.faint_text),
        (AttemptState::ToMove, Some((mv, Attempt::MOST_HINTS))) => {
            (tr!("tsume-hint-move", mv = move_name(view, attempt, played, mv)), colors.accent)
        }
        (AttemptState::ToMove, Some((mv, _))) => {
            let role = page.position().mover(mv).map(|piece| piece.role.name()).unwrap_or_default();
            (
                tr!(if mv.origin().is_some() { "tsume-hint-piece" } else { "tsume-hint-drop" }, role = role),
                colors.accent,
            )
        }
        (AttemptState::ToMove, None) if played == 0 => (tr!("tsume-task"), colors.text),
        (AttemptState::ToMove, None) => {
            (tr!("tsume-go-on", mv = last(), count = attempt.plies_left()), colors.text)
        }
        (AttemptState::NoCheck, _) => (tr!("tsume-no-check"), colors.warning),
        (AttemptState::NotJudged, _) => (tr!("tsume-not-judged"), colors.warning),
        (AttemptState::AwaitsDefence, _) => (tr!("tsume-defending"), colors.faint_text),
        (AttemptState::Refuted { is_escape: true }, _) => (tr!("tsume-escapes", mv = last()), colors.danger),
        (AttemptState::Refuted { .. }, _) => {
            (tr!("tsume-outlasts", mv = last(), count = attempt.plies()), colors.danger)
        }
        (AttemptState::Solved, _) => {
            let points = attempt.grade().points(attempt.plies());
            let key = if page.is_complete() && page.results.len() > 1 {
                "tsume-solved-all"
            } else {
                "tsume-solved"
            };
            (tr!(key, time = figures::duration(page.spent), points = points), colors.good)
        }
        (AttemptState::AnswerShown, _) => (tr!("tsume-answer-shown"), colors.text),
    }
}

/// Each keeps its place, whatever the state of the attempt.
fn buttons(ui: &mut Ui, view: View, page: &TsumePage, actions: &mut Actions) {
    let state = page.attempt().map(Attempt::state);
    let is_over = page.attempt().is_some_and(Attempt::is_over);
    let is_refuted = matches!(state, Some(AttemptState::Refuted { .. }));
    let size = vec2(((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor(), 30.0);
    let button = |ui: &mut Ui, text: String, is_enabled: bool, is_next: bool| {
        let button = if is_next && is_enabled { controls::primary(ui, text) } else { Button::new(text) };
        ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, button.truncate())).inner
    };
    ui.horizontal(|ui| {
        actions.on_click(button(ui, Command::Hint.label(), view.allows(Command::Hint), false), Command::Hint);
        let can_show = state.is_some_and(|state| state != AttemptState::AnswerShown);
        actions.on_click(button(ui, tr!("tsume-answer"), can_show, false), TsumeAction::ShowAnswer);
    });
    ui.horizontal(|ui| {
        if is_over {
            actions.on_click(button(ui, tr!("tsume-restart"), true, false), TsumeAction::GoTo(page.index));
        } else {
            let back = button(ui, tr!("tsume-take-back"), view.allows(Command::TakeBack), is_refuted);
            actions.on_click(back, Command::TakeBack);
        }
        let next = Command::NextProblem;
        actions.on_click(button(ui, next.label(), view.allows(next), is_over), next);
    });
}

fn moves(ui: &mut Ui, view: View, page: &TsumePage, actions: &mut Actions) {
    let Some(attempt) = page.attempt() else { return };
    ui.spacing_mut().interact_size.y = 24.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ui.spacing_mut().button_padding = vec2(4.0, 2.0);
        let mut position = *page.problem().start();
        let mut previous = None;
        for (plies, &mv) in (1..).zip(attempt.moves()) {
            let text = view.notation().line(&position, &[mv], previous, Marks::Pieces);
            let button = Button::selectable(plies == page.shown, RichText::new(text))
                .wrap_mode(egui::TextWrapMode::Extend);
            actions.on_click(ui.add(button), TsumeAction::Step(plies as isize - page.shown as isize));
            position.apply(mv);
            previous = Some(mv.to());
        }
    });
}

fn problems(ui: &mut Ui, page: &TsumePage, actions: &mut Actions) {
    let total = page.results.len();
    let width = ui.available_width() - 10.0;
    let columns = ((width / CELL.x) as usize).max(1);
    let size = vec2((width / columns as f32).floor(), CELL.y);
    ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
    let mut area = ScrollArea::vertical().id_salt("problems").auto_shrink(false).min_scrolled_height(0.0);
    let present = egui::util::hash((page.title(), page.index));
    let key = ui.make_persistent_id("problem in view");
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, 0), present)) != present;
    let in_view: std::ops::Range<usize> = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    let row = page.index / columns;
    if has_moved && !in_view.contains(&row) {
        area = area.vertical_scroll_offset((row as f32 * size.y - ui.available_height() / 2.0).max(0.0));
    }
    area.scrolled_rows(ui, size.y, total.div_ceil(columns), |ui, rows| {
        // The last two rows may lie partly out of sight.
        ui.data_mut(|data| data.insert_temp(key, rows.start..rows.end.saturating_sub(2)));
        for row in rows {
            ui.horizontal(|ui| {
                for index in (row * columns..total).take(columns) {
                    let response = cell(ui, size, index, page.results[index], index == page.index);
                    actions.on_click(response, TsumeAction::GoTo(index));
                }
            });
        }
    });
}

fn cell(
    ui: &mut Ui,
    size: egui::Vec2,
    index: usize,
    result: Option<ProblemResult>,
    is_present: bool,
) -> egui::Response {
    let colors = Theme::of(ui).window;
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    controls::patch(ui, rect.shrink(1.0), &response, is_present);
    let (icon, color, key) = match result.map(|result| result.grade) {
        None => (None, colors.text, "tsume-cell-new"),
        Some(Grade::AnswerSeen) => (Some(Icon::Close), colors.danger, "tsume-cell-seen"),
        Some(Grade::Helped) => (Some(Icon::Triangle), colors.warning, "tsume-cell-helped"),
        Some(Grade::Unaided) => (Some(Icon::Circle), colors.good, "tsume-cell-unaided"),
    };
    let mut number = rect;
    let sign = controls::cut_right(&mut number, 20.0);
    let font = if is_present { fonts::bold(13.0) } else { FontId::proportional(13.0) };
    controls::text_in(ui, number, Align::Max, &(index + 1).to_string(), font, colors.text);
    if let Some(icon) = icon {
        icon.paint(ui.painter(), sign.center(), 14.0, color);
    }
    let label = || tr!(key, number = index + 1);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_present, label()));
    response.on_hover_ui(|ui| _ = ui.label(label()))
}
