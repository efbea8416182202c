//! The line on show, a move to a row. Only the rows in sight are laid out.

use egui::{Align, FontId, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::view::PageView;
use crate::gui::look::follower::Follower;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::{RecordAction, node_menu};
use crate::gui::shell::Actions;
use crate::gui::study::review_page;
use crate::record::Step;
use crate::shogi::Bound;
use crate::tr;

const ROW: f32 = 24.0;
/// The room of a move with its figures. They stay beside it, and the notes take the rest of a wide row.
const MOVE: f32 = 280.0;

#[derive(Default)]
pub struct MoveList(Follower);

impl MoveList {
    pub fn ui(&mut self, ui: &mut Ui, view: PageView, actions: &mut Actions) {
        let rows = view.document.line().len();
        let ply = view.document.ply();
        let current = Rect::from_min_size(egui::pos2(0.0, ply as f32 * ROW), vec2(0.0, ROW));
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_timed = view.is_timed() && ui.available_width() >= 290.0;
        let branching = view.page.record.branching_ply().unwrap_or(usize::MAX);
        let area = ScrollArea::vertical().id_salt(("moves", view.tab));
        self.0.show(ui, area, current, vec2(0.0, rows as f32 * ROW), |area, ui| {
            area.show_rows(ui, ROW, rows, |ui, plies| {
                plies.for_each(|ply| row(ui, view, ply, is_timed, ply >= branching, actions))
            })
        });
    }
}

fn row(ui: &mut Ui, view: PageView, ply: usize, is_timed: bool, is_variation: bool, actions: &mut Actions) {
    let colors = &Theme::of(ui).window;
    let document = view.document;
    let record = document.record();
    let (id, key) = document.line()[ply];
    let node = &record[id];
    let current = ply == document.ply();
    let (_, mut rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let response = ui.interact(rect, ui.make_persistent_id(ply), Sense::CLICK);
    if is_variation {
        ui.painter().rect_filled(rect, 0, colors.accent.gamma_multiply(0.06));
    }
    controls::patch(ui, rect, &response, current);
    let label = document.label(id, view.notation());
    response.widget_info(|| {
        WidgetInfo::selected(Role::ListItem, true, current, format!("{} {label}", record.number(ply)))
    });

    let small = FontId::proportional(12.0);
    let number = controls::cut_left(
        &mut rect,
        14.0 + 7.5 * (record.number(document.line().len()).ilog10().max(1) + 1) as f32,
    );
    if ply > 0 {
        controls::text_in(
            ui,
            number,
            Align::Max,
            &record.number(ply).to_string(),
            small.clone(),
            colors.faint_text,
        );
    }
    let gap = controls::cut_left(&mut rect, if is_variation { 16.0 } else { 8.0 });
    if is_variation {
        ui.painter().vline(gap.center().x, gap.y_range(), (2.0, colors.accent));
    }
    controls::cut_right(&mut rect, 8.0);
    let spare = rect.right() - number.right() - MOVE;
    let wide_notes = (spare >= 100.0).then(|| controls::cut_right(&mut rect, spare).shrink2(vec2(8.0, 0.0)));
    let [score_cell, time_cell, branch_cell] =
        [50.0, if is_timed { 46.0 } else { 0.0 }, 16.0].map(|width| controls::cut_right(&mut rect, width));
    let analysed = view.analysts().iter().find_map(|analyst| analyst.scores.get(&key).copied());
    let score = analysed.filter(|_| !matches!(node.step(), Step::End(_)));
    if let Some(score) = score.or(node.notes().score().filter(|_| !view.conceals())) {
        controls::text_in(
            ui,
            score_cell,
            Align::Max,
            &figures::score(score, Bound::Exact),
            small.clone(),
            colors.text,
        );
    }
    if let Some(time) = node.time.filter(|_| is_timed) {
        controls::text_in(
            ui,
            time_cell,
            Align::Max,
            &figures::duration(time),
            small.clone(),
            colors.faint_text,
        );
    }
    if let Some(parent) = node.parent().filter(|&parent| record.children(parent).nth(1).is_some()) {
        let color = if record[parent].next() == Some(id) { colors.faint_text } else { colors.accent };
        Icon::Branch.paint(ui.painter(), branch_cell.center(), 15.0, color);
    }

    let (label, color) = match node.step() {
        Step::Foul(_) => (tr!("move-foul", mv = label), colors.danger),
        // It has been taken back.
        _ if view
            .page
            .running_game()
            .is_some_and(|game| game.form.has_human() && ply > record[game.tip].ply()) =>
        {
            (label, colors.faint_text.gamma_multiply(0.6))
        }
        Step::Start | Step::End(_) if !current => (label, colors.faint_text),
        _ => (label, colors.text),
    };
    let font = if current { fonts::bold(14.0) } else { FontId::proportional(14.0) };
    let mut text = controls::text_in(ui, rect, Align::Min, &label, font, color);
    let review = view.page.study.summary().and_then(|summary| summary.at(id));
    if let Some((sign, color)) = review.and_then(|review| review_page::mark(&Theme::of(ui), review)) {
        let room = rect.with_min_x(text.right() + 3.0);
        let size = if sign.is_ascii() { 14.0 } else { 11.0 };
        // 疑問 says more than 疑….
        let is_cramped = sign.chars().count() as f32 * size > room.width();
        let sign = sign.strip_suffix('手').filter(|_| is_cramped).unwrap_or(&sign);
        text = controls::text_in(ui, room, Align::Min, sign, fonts::bold(size), color);
    }
    if document.transpositions().has(id) {
        let cell = controls::cut_right(&mut rect, 18.0);
        Icon::Transposition.paint(ui.painter(), cell.center(), 13.0, colors.faint_text);
    }
    let after = text.right().max(rect.left() + (rect.width() - 24.0).min(104.0)) + 4.0;
    notes(ui, wide_notes.unwrap_or(rect.with_min_x(after)), node.notes());

    response.context_menu(|ui| node_menu::show(ui, view.record, id, actions));
    actions.on_click(response, RecordAction::GoTo(id));
}

/// The bookmark and the start of the comment, as far as there is room.
fn notes(ui: &Ui, mut rect: Rect, notes: &crate::record::Notes) {
    let colors = &Theme::of(ui).window;
    let first_line = notes.comment.lines().find(|line| !line.trim().is_empty());
    for (icon, shown) in [(Icon::Bookmark, notes.bookmark.is_some()), (Icon::Comment, first_line.is_some())] {
        if shown && rect.width() >= 16.0 {
            icon.paint(ui.painter(), controls::cut_left(&mut rect, 18.0).center(), 14.0, colors.faint_text);
        }
    }
    if let Some(text) = first_line.or(notes.bookmark.as_deref()).filter(|_| rect.width() > 40.0) {
        let start: String = text.chars().take(80).collect();
        controls::text_in(
            ui,
            rect.shrink2(vec2(3.0, 0.0)),
            Align::Min,
            &start,
            FontId::proportional(12.0),
            colors.faint_text,
        );
    }
}
