//! The middle of the window: the board with its arrows, the players and their clocks, and the evaluation bar.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Align, Rect, Role, Sense, Ui, UiBuilder, pos2, vec2};

use super::arrows::arrows;
use super::view::PageView;
use super::{badges, result_banner};
use crate::game::Clocks;
use crate::gui::analysis::inspector_card;
use crate::gui::board::{Board, BoardEvent, Geometry, Scene};
use crate::gui::engines::Emblem;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::play::{last_stretch, pondering};
use crate::gui::shell::{Actions, Command, ShellAction};
use crate::library::naming::{Kind, Names, label};
use crate::record::{Edit, Step};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Score};
use crate::text::one_line;
use crate::tr;
use crate::usi::Thinking;

/// The height and the least width of a player's row, and the room for the evaluation bar.
const PLATE: f32 = 40.0;
const PLATE_WIDTH: f32 = 560.0;
const CLOCK: f32 = 132.0;
const BAR: f32 = 18.0;
/// Keeps a name that has an opening under it off the board's front edge.
const CLEARANCE: f32 = 4.0;

pub fn table(ui: &mut Ui, view: PageView, board: &mut Board, actions: &mut Actions) {
    let page = view.page;
    let document = &view.document;
    let mut room = ui.available_rect_before_wrap().shrink2(vec2(0.0, PLATE));
    controls::cut_left(&mut room, BAR);
    room.max.y -= CLEARANCE;
    let beside = Geometry::fit(room, view.near, ui.pixels_per_point());
    let upright = Geometry::fit_upright(room, view.near, ui.pixels_per_point());
    let geometry = if upright.cell.x > beside.cell.x { upright } else { beside };
    let bounds = geometry.bounds();
    let wood = geometry.wood();

    let thoughts = thoughts(view);
    let best = thoughts.iter().find_map(|(_, thinking)| thinking.lines.first()?.score);
    let notes = document.record()[document.cursor()].notes();
    if let Some(score) = best.or(notes.score().filter(|_| !view.conceals())) {
        let left = geometry.bounds().left() - BAR;
        let scale = if best.is_some() { Score::WIN_RATE_SCALE } else { view.page.study.scale() };
        evaluation_bar(ui, Rect::from_x_y_ranges(left..=left + 10.0, wood.y_range()), score, scale, view);
    }

    // Beside a small board the rows are wider than it, to leave room for the names.
    let span = wood.x_range().expand(((PLATE_WIDTH.min(room.width()) - wood.width()) / 2.0).max(0.0));
    let above = Rect::from_x_y_ranges(span, bounds.top() - PLATE..=bounds.top());
    let below = above.translate(vec2(0.0, PLATE + CLEARANCE + bounds.height() + geometry.cell.x * 0.07));
    plate(ui, view, above, above.width(), !view.near);
    // Beside the board, where nothing moves aside when a badge comes or goes.
    let corner = above.with_max_x(above.right() - if page.game.is_some() { CLOCK + 8.0 } else { 0.0 });
    let layout = egui::Layout::right_to_left(Align::Center);
    let corner = &mut ui.new_child(UiBuilder::new().max_rect(corner).layout(layout));
    badges::main_line(corner, view, actions);
    badges::badges(corner, view, actions);
    let buttons =
        Rect::from_center_size(below.center(), vec2((span.span() * 0.34).clamp(156.0, 264.0), 30.0));
    plate(ui, view, below, buttons.left() - below.left(), view.near);
    navigation(ui, view, buttons, actions);

    controls::announce(ui, "last move", || document.label(document.cursor(), view.notation()));
    let finding = inspector_card::finding(view.for_analysis());
    let picks = inspector_card::picks_square(ui, view.for_analysis(), board, &geometry, actions);
    let arrows = arrows(&Theme::of(ui), view, if finding.is_some() { &[] } else { &thoughts });
    let scene = Scene::new(view.position, document.last_move(), view.settings.has_lettered_ranks());
    let scene = Scene {
        marks: &notes.marks,
        arrows: &arrows,
        finding,
        options: view.settings.board,
        is_handicap: view.side(Color::Black).is_handicap,
        ..scene
    };
    match board.ui(ui, &geometry, scene, !picks && (page.awaits_human() || view.allows_variations)) {
        Some(BoardEvent::Move(mv)) => actions.push(mv),
        Some(BoardEvent::Refused(foul)) => actions.push(ShellAction::Toast(tr!("illegal-move", foul = foul))),
        Some(BoardEvent::Mark(mark)) => actions.push(Edit::ToggleMark(mark)),
        None => {}
    }
    result_banner::banner(ui, view, wood, actions);
    if ui.rect_contains_pointer(bounds) {
        wheel(ui, actions);
    }
}

/// What each engine thinks of the position on the board.
fn thoughts(view: PageView) -> Vec<(Emblem, Arc<Thinking>)> {
    let analysts = view.analysts().iter().map(|analyst| analyst.best(view.position));
    let game = view.page.running_game().filter(|_| !view.conceals());
    let players = Color::ALL.map(|color| pondering::thoughts(view.record, game?.handle.engine(color)?));
    let analysts = analysts.enumerate().map(|(index, best)| (view.for_analysis().emblem(index), best));
    let all = analysts.chain(Color::ALL.map(Emblem::of_player).into_iter().zip(players));
    all.filter_map(|(emblem, thinking)| Some((emblem, thinking.filter(|it| it.position == *view.position)?)))
        .collect()
}

fn evaluation_bar(ui: &Ui, rect: Rect, score: Score, scale: f64, view: PageView) {
    let near = view.near;
    let theme = Theme::of(ui);
    let painter = ui.painter();
    let side = |color: Color| color.pick(theme.window.sente, theme.window.gote);
    // Not animated: a score that changes all the time would keep the window drawing at full rate.
    let level = rect.bottom() - rect.height() * score.win_rate_at(scale, near) as f32;
    painter.rect_filled(rect, 4, side(!near));
    painter.with_clip_rect(rect.with_min_y(level)).rect_filled(rect, 4, side(near));
    painter.rect_stroke(
        rect,
        4,
        (1.0, theme.window.faint_text.gamma_multiply(0.6)),
        egui::StrokeKind::Inside,
    );
    painter.hline(rect.x_range().expand(2.0), rect.center().y, (1.5, theme.window.accent));
    let response = ui.interact(rect, ui.make_persistent_id("evaluation"), Sense::hover());
    let [black, white] = Color::ALL.map(|color| {
        format!("{} {}", view.side(color).name(), figures::percent(score.win_rate_at(scale, color)))
    });
    let text = tr!("win-rates", black = black, white = white);
    controls::name(&response, Role::Meter, || text.clone());
    response.on_hover_text(text);
}

fn plate(ui: &Ui, view: PageView, rect: Rect, name_width: f32, color: Color) {
    let colors = &Theme::of(ui).window;
    let page = view.page;
    let mut row = rect;
    if let Some(game) = page.game.as_ref() {
        let face = controls::cut_right(&mut row, CLOCK).shrink2(vec2(0.0, 5.0));
        clock(ui, face, &game.clocks(view.document), color);
    }
    row.max.x = row.max.x.min(rect.left() + name_width) - 16.0;
    let name = view.document.record().headers.player(color).map(str::to_owned);
    let name = name
        .or(page.game.as_ref().map(|game| game.form.name(color)))
        .unwrap_or_else(|| view.side(color).name());
    let is_over = matches!(view.document.record()[view.document.cursor()].step(), Step::End(_));
    let to_move = view.position.turn() == color && !is_over;
    let text = format!("{} {name}", Marks::Pieces.of(color));
    let ink = if to_move || is_over { colors.text } else { colors.faint_text };
    opening_names(ui, view, &mut row, color);
    let place = controls::text_in(ui, row, Align::Min, &text, fonts::bold(15.0), ink);
    if to_move {
        ui.painter().circle_filled(pos2(place.right() + 10.0, place.center().y), 3.5, colors.accent);
    }
    let response = ui.interact(place, ui.make_persistent_id(color), Sense::hover());
    controls::name(&response, Role::Label, || text.clone());
    response.on_hover_text(if to_move { tr!("to-move", side = name) } else { name });
}

/// The side's opening and castle, as far as the game on the board has come. They take the foot of `row`.
fn opening_names(ui: &Ui, view: PageView, row: &mut Rect, color: Color) {
    let document = view.document;
    let tags =
        Names::along(document.record(), document.line()[..=document.ply()].iter().map(|&(node, _)| node))
            .tags();
    let tags = tags.of_side(color);
    let names = tags.finest(Kind::Opening).next().into_iter().chain(tags.castle());
    let text = one_line(&names.map(label).collect::<Vec<_>>().join(" · "));
    if text.is_empty() {
        return;
    }
    let room =
        Rect::from_min_max(row.left_bottom() + vec2(19.0, -18.0), row.right_bottom() - vec2(-12.0, 3.0));
    row.max.y -= 14.0;
    let ink = Theme::of(ui).window.faint_text;
    let place = controls::text_in(ui, room, Align::Min, &text, egui::FontId::proportional(11.5), ink);
    let response = ui.interact(place, ui.make_persistent_id(("names", color)), Sense::hover());
    controls::name(&response, Role::Label, || text.clone());
    response.on_hover_text(text);
}

fn clock(ui: &Ui, mut face: Rect, clocks: &Clocks, color: Color) {
    let reading = clocks.reading(color, Instant::now());
    let running = clocks.running() == Some(color);
    let theme = Theme::of(ui);
    let in_byoyomi = reading.byoyomi.filter(|_| reading.main.is_none_or(|main| main.is_zero()));
    let left = in_byoyomi.or(reading.main);
    let urgent = running && last_stretch(reading).is_some_and(|left| left <= Duration::from_secs(10));
    let (fill, ink) = match (running, urgent) {
        (true, true) => (theme.window.danger, theme.window.panel),
        (true, false) => (theme.window.accent, theme.window.on_accent),
        _ => (theme.window.panel, theme.window.faint_text),
    };
    let seconds = |time: Duration| tr!("clock-seconds", seconds = time.as_secs_f32());
    // Two short lines, since a clock of hours leaves little room.
    let aside = match (in_byoyomi, reading.byoyomi, clocks.limits()[color].increment) {
        (Some(_), ..) => vec![tr!("clock-byoyomi")],
        (_, Some(byoyomi), _) => vec![tr!("clock-byoyomi"), seconds(byoyomi)],
        (.., Some(increment)) => vec![format!("+{}", seconds(increment))],
        _ if left.is_none() => vec![tr!("clock-used")],
        _ => Vec::new(),
    };
    let text = left.map_or_else(|| figures::duration(reading.total), figures::countdown);
    let response = ui.interact(face, ui.make_persistent_id(("clock", color)), Sense::hover());
    controls::name(&response, Role::Label, || {
        format!("{} {text} {}", Marks::Pieces.of(color), aside.join(&tr!("word-space")))
    });
    ui.painter().rect_filled(face, theme.radius, fill);
    face = face.shrink2(vec2(7.0, 0.0));
    let digits = controls::text_in(ui, face, Align::Max, &text, fonts::bold(18.0), ink);
    for (row, text) in aside.iter().enumerate() {
        let offset = 12.0 * (row as f32 - (aside.len() - 1) as f32 / 2.0);
        let place = face.with_max_x(digits.left() - 1.0).translate(vec2(0.0, offset));
        controls::text_in(ui, place, Align::Min, text, egui::FontId::proportional(10.0), ink);
    }
    if running {
        let into_second = left.map_or(1000 - reading.total.subsec_millis(), |left| left.subsec_millis());
        ui.request_repaint_after(Duration::from_millis(u64::from(into_second) + 20));
    }
}

fn navigation(ui: &mut Ui, view: PageView, rect: Rect, actions: &mut Actions) {
    let autoplay = if view.page.record.autoplay.is_some() { Icon::Pause } else { Icon::Play };
    let buttons = [
        (Icon::First, Command::First),
        (Icon::Back, Command::Back),
        (autoplay, Command::Autoplay),
        (Icon::Forward, Command::Forward),
        (Icon::Last, Command::Last),
        (Icon::Flip, Command::Flip),
    ];
    let mut ui =
        ui.new_child(UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 0.0;
    let size = vec2((rect.width() / buttons.len() as f32).floor(), rect.height());
    for (icon, command) in buttons {
        ui.add_enabled_ui(view.allows(command), |ui| {
            actions.on_click(controls::sized_icon_button(ui, icon, &command.label(), size), command);
        });
    }
}

/// A notch of the wheel is a move; on a touchpad, so is a short stroke.
fn wheel(ui: &Ui, actions: &mut Actions) {
    let turned: f32 = ui.input(|input| {
        let notches = |event: &egui::Event| match *event {
            egui::Event::MouseWheel { modifiers, .. } if modifiers.any() => 0.0,
            egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => delta.y / 40.0,
            egui::Event::MouseWheel { delta, .. } => delta.y,
            _ => 0.0,
        };
        input.events.iter().map(notches).sum()
    });
    let id = ui.make_persistent_id("wheel");
    let whole = ui.data_mut(|data| {
        let total = data.get_temp_mut_or(id, 0.0_f32);
        let whole = (*total + turned).trunc();
        *total += turned - whole;
        whole
    });
    for _ in 0..whole.abs() as usize {
        actions.push(if whole > 0.0 { Command::Back } else { Command::Forward });
    }
}
