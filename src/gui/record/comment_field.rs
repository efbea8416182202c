//! The comment on the current move. The moves that are written in it are links.

use std::ops::Range;

use egui::text::{CCursor, LayoutJob};
use egui::{
    CursorIcon, Galley, Rect, Response, Role, Sense, TextBuffer, TextEdit, TextFormat, TextStyle, Ui,
};

use super::small_board;
use super::view::RecordView;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Menu};
use crate::record::{Document, Edit, Mention};
use crate::shogi::Move;
use crate::shogi::notation::Marks;
use crate::tr;

/// Past this many, the menu leaves a comment's lines out.
const MOST_LISTED: usize = 20;

pub fn field(ui: &mut Ui, view: RecordView, rows: usize, actions: &mut Actions) -> Response {
    let document = view.document;
    let saved = &document.record()[document.cursor()].notes().comment;
    let mentions = document.mentions();
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        // In the frame of a keystroke the places of the moves are not known yet.
        let mentions = if text.as_str() == saved { &mentions[..] } else { &[] };
        ui.painter().layout_job(tinted(ui, text.as_str(), mentions, width))
    };
    let mut comment = saved.clone();
    // Each move has its own field, or the field's own undo would bring in another move's text.
    let shown = TextEdit::multiline(&mut comment)
        .id_salt((view.tab, document.cursor()))
        .hint_text(tr!("comment-hint"))
        .desired_rows(rows)
        .margin(egui::vec2(8.0, 6.0))
        .desired_width(f32::INFINITY)
        .layouter(&mut layouter)
        .show(ui);
    let response = Response::clone(&shown.response).accessible_name(tr!("comment"));
    if response.changed() {
        actions.push(Edit::Comment(comment));
    } else if !response.has_focus() {
        for (index, mention) in mentions.iter().enumerate() {
            for (part, rect) in places(&shown.galley, &mention.range).into_iter().enumerate() {
                let rect = rect.translate(shown.galley_pos.to_vec2());
                if ui.is_rect_visible(rect) {
                    // It takes drags too, or the field would take the press and begin to edit.
                    let link = ui.interact(rect, response.id.with((index, part)), Sense::CLICK | Sense::DRAG);
                    controls::name(&link, Role::Link, || saved[mention.range.clone()].to_owned());
                    follow(link, view, mention, actions);
                }
            }
        }
    }
    response
}

fn tinted(ui: &Ui, text: &str, mentions: &[Mention], width: f32) -> LayoutJob {
    let colors = Theme::of(ui).window;
    let plain = TextFormat::simple(TextStyle::Body.resolve(ui.style()), colors.text);
    let underline = (1.0, colors.accent.gamma_multiply(0.4)).into();
    let link = TextFormat { color: colors.accent, underline, ..plain.clone() };
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let mut end = 0;
    for Mention { range, .. } in mentions {
        job.append(&text[end..range.start], 0.0, plain.clone());
        job.append(&text[range.clone()], 0.0, link.clone());
        end = range.end;
    }
    job.append(&text[end..], 0.0, plain);
    job
}

/// Where these bytes of the text stand: in one row, or in two if they wrap.
fn places(galley: &Galley, bytes: &Range<usize>) -> Vec<Rect> {
    let [first, last] = [(bytes.start, true), (bytes.end, false)].map(|(byte, prefer_next_row)| {
        let cursor = CCursor::new(galley.text()[..byte].chars().count());
        galley.pos_from_cursor(CCursor { prefer_next_row, ..cursor })
    });
    if first.top() == last.top() {
        vec![first.union(last)]
    } else {
        vec![first.with_max_x(galley.rect.right()), last.with_min_x(galley.rect.left())]
    }
}

fn follow(link: Response, view: RecordView, mention: &Mention, actions: &mut Actions) {
    if link.hovered()
        && let Some(&mv) = mention.moves.last()
    {
        egui::Tooltip::for_widget(&link).show(|ui| small_board::preview(ui, view, &mention.after, mv));
    }
    actions.on_click(
        link.on_hover_cursor(CursorIcon::PointingHand),
        Edit::Branch(mention.from, mention.moves.clone()),
    );
}

/// What a click on the last move of each of the comment's lines does, for the keyboard.
pub fn lines(menu: &mut Menu, document: &Document) {
    let mentions = document.mentions();
    let goes_on = |a: &Mention, b: &Mention| a.from == b.from && b.moves.starts_with(&a.moves);
    for mention in mentions.chunk_by(goes_on).filter_map(<[_]>::last).take(MOST_LISTED) {
        let Mention { from, moves, .. } = mention;
        let shown = &moves[..moves.len().min(6)];
        let previous = document.last_move_at(*from).map(Move::to);
        let text = menu.view.notation().line(&document.position_at(*from), shown, previous, Marks::Pieces);
        let more = if shown.len() < moves.len() { " …" } else { "" };
        menu.item(text + more, Edit::Branch(*from, moves.clone()));
    }
}
