//! What a review says of a game: each side's figures, the turning points, and the mistakes.

use egui::{Align, Color32, FontId, Response, Role, ScrollArea, Sense, Ui, vec2};

use super::actions::StudyAction;
use super::state::viewpoint;
use super::view::StudyView;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, fonts};
use crate::gui::record::RecordAction;
use crate::gui::shell::{Actions, Command};
use crate::i18n::{self, Language};
use crate::record::Edit;
use crate::review::{MoveReview, ReviewSummary, SideSummary, Verdict};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Move};
use crate::tr;

const ROW: f32 = 22.0;

/// The sign and the colour of a move that the review has something to say about.
pub fn mark(theme: &Theme, review: &MoveReview) -> Option<(String, Color32)> {
    if review.is_only_move() {
        return Some((tr!("sign-only-move"), theme.window.good));
    }
    let sign = review.verdict.map(sign).or_else(|| review.missed_mate.then(|| tr!("sign-missed-mate")))?;
    Some((sign, color(theme, review.verdict.unwrap_or(Verdict::Mistake))))
}

/// Chess's signs mean nothing to a Japanese player, whose words are as short.
fn sign(verdict: Verdict) -> String {
    match i18n::language() {
        Language::English => verdict.symbol().to_owned(),
        Language::Japanese => verdict.label(),
    }
}

fn color(theme: &Theme, verdict: Verdict) -> Color32 {
    match verdict {
        Verdict::Inaccuracy => theme.window.faint_text,
        Verdict::Dubious => theme.window.warning,
        Verdict::Mistake | Verdict::Blunder => theme.window.danger,
    }
}

pub fn page(ui: &mut Ui, view: StudyView, actions: &mut Actions) {
    let Some(summary) = view.study.summary() else {
        if view.study.review.is_none() {
            ui.label(egui::RichText::new(tr!("review-invitation")).weak());
            ui.horizontal_wrapped(|ui| {
                let start = ui.add_enabled(
                    view.allows(Command::Review),
                    controls::primary(ui, Command::Review.label()),
                );
                actions.on_click(start, Command::Review);
                view.button(ui, Command::ReviewOptions, actions);
            });
        }
        return;
    };
    let foot =
        egui::Panel::bottom("remark").resizable(false).show_separator_line(false).frame(egui::Frame::NONE);
    foot.show(ui, |ui| remark(ui, view, actions));
    // The list's height too, since the remark on a move takes some of it.
    let shown = (view.tab, view.document.cursor(), ui.available_height());
    let key = ui.make_persistent_id("review cursor");
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, shown), shown)) != shown;
    ScrollArea::vertical().id_salt("review").auto_shrink(false).min_scrolled_height(0.0).scrolled(ui, |ui| {
        buttons(ui, view, actions);
        byline(ui, view, summary, actions);
        if summary.moves.len() < summary.length && view.study.review.is_none() {
            ui.label(controls::faint(tr!(
                "review-partial",
                done = summary.moves.len(),
                total = summary.length
            )));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        figures(ui, view, summary);
        ui.add_space(8.0);
        let worth_a_row =
            |review: &&MoveReview| review.remark().is_some() || summary.turning_points.contains(&review.node);
        for review in summary.moves.iter().filter(worth_a_row) {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW + 2.0), Sense::click());
            if has_moved && viewpoint(view.document, review) == view.document.cursor() {
                response.scroll_to_me(None);
            }
            if ui.is_rect_visible(rect) {
                mistake(ui, response, view, review, summary.turning_points.contains(&review.node), actions);
            }
        }
    });
}

/// Who has judged, and an offer to do better.
fn byline(ui: &mut Ui, view: StudyView, summary: &ReviewSummary, actions: &mut Actions) {
    if let Some(byline) = summary.byline() {
        ui.add(egui::Label::new(controls::faint(byline)).wrap());
    }
    if let Some(network) = view.engines.network()
        && view.allows(Command::Review)
        && summary.lacks_network(&network.name)
    {
        let again = egui::Button::new(tr!("review-again-with", title = network.title)).truncate();
        actions.on_click(ui.add(again), StudyAction::ReviewWithNetwork);
    }
}

fn buttons(ui: &mut Ui, view: StudyView, actions: &mut Actions) {
    let mut pressed = Actions::default();
    let menu = |ui: &mut Ui| {
        for side in Color::ALL {
            let button = egui::Button::new(tr!("train-side", side = view.side(side).name()));
            pressed.on_click(
                ui.add_enabled(view.study.has_mistakes(Some(side)), button),
                StudyAction::Train(Some(side)),
            );
        }
        ui.separator();
        view.button(ui, Command::ReviewOptions, &mut pressed);
        view.button(ui, Command::ClearReview, &mut pressed);
    };
    controls::ends(
        ui,
        |ui| controls::icon_menu(ui, Icon::More, &tr!("review-menu"), menu),
        |ui| {
            actions.on_click(
                ui.add_enabled(view.allows(Command::Train), controls::primary(ui, Command::Train.label())),
                Command::Train,
            );
        },
    );
    actions.0.append(&mut pressed.0);
}

fn figures(ui: &mut Ui, view: StudyView, summary: &ReviewSummary) {
    let theme = Theme::of(ui);
    let mut row =
        |label: String, ink: Color32, font: FontId, value: &dyn Fn(Color, &SideSummary) -> String| {
            let (mut rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
            let width = rect.width() * 0.3;
            let values = Color::ALL.map(|side| value(side, &summary.sides[side]));
            for text in values.iter().rev() {
                controls::text_in(
                    ui,
                    controls::cut_right(&mut rect, width).shrink2(vec2(4.0, 0.0)),
                    Align::Max,
                    text,
                    font.clone(),
                    theme.window.text,
                );
            }
            controls::text_in(
                ui,
                rect.shrink2(vec2(4.0, 0.0)),
                Align::Min,
                &label,
                FontId::proportional(13.0),
                ink,
            );
            controls::name(&response, Role::Row, || format!("{label}: {}", values.join(", ")));
        };
    let plain = FontId::proportional(13.0);
    let faint = theme.window.faint_text;
    let percent = |value: Option<f64>| value.map(|value| format!("{value:.0}%")).unwrap_or_default();
    let record = view.document.record();
    row(String::new(), faint, fonts::bold(12.5), &|side, _| {
        format!("{} {}", Marks::Pieces.of(side), record.player_name(side))
    });
    row(tr!("review-accuracy"), theme.window.text, fonts::bold(16.0), &|_, side| percent(side.accuracy));
    row(tr!("review-agreement"), faint, plain.clone(), &|_, side| percent(side.agreement));
    for (index, verdict) in Verdict::ALL.into_iter().enumerate() {
        let mut words = vec![verdict.label(), sign(verdict)];
        words.dedup();
        let label = words.join("  ");
        row(label, color(&theme, verdict), plain.clone(), &|_, side| side.verdicts[index].to_string());
    }
    row(tr!("review-missed-mate"), faint, plain.clone(), &|_, side| side.missed_mates.to_string());
    row(tr!("review-allowed-mate"), faint, plain, &|_, side| side.allowed_mates.to_string());
}

fn mistake(
    ui: &mut Ui,
    response: Response,
    view: StudyView,
    review: &MoveReview,
    is_turning_point: bool,
    actions: &mut Actions,
) {
    let mut rect = response.rect;
    let theme = Theme::of(ui);
    let document = view.document;
    controls::patch(ui, rect, &response, document.cursor() == viewpoint(document, review));
    let small = FontId::proportional(12.0);
    let label = document.label(review.node, view.notation());
    let number = document.record().number(review.ply);
    let remarks: Vec<_> =
        review.remark().into_iter().chain(is_turning_point.then(|| tr!("review-turning-point"))).collect();
    let ink = mark(&theme, review).map_or(theme.window.faint_text, |(_, color)| color);
    controls::text_in(
        ui,
        controls::cut_left(&mut rect, 30.0),
        Align::Max,
        &number.to_string(),
        small.clone(),
        theme.window.faint_text,
    );
    controls::cut_left(&mut rect, 8.0);
    let font = if is_turning_point { fonts::bold(13.5) } else { FontId::proportional(13.5) };
    controls::text_in(ui, controls::cut_left(&mut rect, 96.0), Align::Min, &label, font, theme.window.text);
    controls::text_in(
        ui,
        controls::cut_right(&mut rect, 54.0).shrink(4.0),
        Align::Max,
        &loss(review),
        small.clone(),
        theme.window.text,
    );
    controls::text_in(ui, rect, Align::Min, &remarks.join(" · "), small, ink);
    controls::name(&response, Role::ListItem, || format!("{number} {label} {}", remarks.join(", ")));
    let response = response.on_hover_ui(|ui| {
        ui.label(sentence(view, review).unwrap_or_else(|| remarks.join(" · ")));
    });
    actions.on_click(response, RecordAction::GoTo(viewpoint(document, review)));
}

fn loss(review: &MoveReview) -> String {
    review.loss_label(0).unwrap_or_default().replace('-', "−")
}

fn sentence(view: StudyView, review: &MoveReview) -> Option<String> {
    let reason = review.reason.as_ref()?;
    let parent = view.document.record()[review.node].parent()?;
    let previous = view.document.last_move_at(parent).map(Move::to);
    reason.sentence(&view.document.position_at(parent), review.mv, previous, view.notation(), Marks::Pieces)
}

/// What the review says of the move at the cursor, and of the next if that is a mistake. Returns whether it says anything.
pub fn remark(ui: &mut Ui, view: StudyView, actions: &mut Actions) -> bool {
    let last = view.study.summary().and_then(|summary| summary.at(view.document.cursor()));
    let ahead = view.study.mistake_ahead(view.document);
    // The arrows on the board are those of the mistake ahead, so it has the full say.
    let is_said = last.is_some_and(|review| remark_on(ui, view, review, ahead.is_none(), actions));
    ahead.is_some_and(|review| remark_on(ui, view, review, true, actions)) || is_said
}

/// The verdict, and `in_full` the reason and a button for a better move too.
fn remark_on(
    ui: &mut Ui,
    view: StudyView,
    review: &MoveReview,
    in_full: bool,
    actions: &mut Actions,
) -> bool {
    let document = view.document;
    let (Some(remark), Some(parent)) = (review.remark(), document.record()[review.node].parent()) else {
        return false;
    };
    let better = |ui: &mut Ui| {
        if let Some(best) = review.best.filter(|&best| in_full && best != review.mv) {
            let previous = document.last_move_at(parent).map(Move::to);
            let text = view.notation().line(&document.position_at(parent), &[best], previous, Marks::Pieces);
            actions.on_click(ui.button(tr!("review-better", line = text)), Edit::Branch(parent, vec![best]));
        }
    };
    let ink = mark(&Theme::of(ui), review).map_or(Theme::of(ui).window.text, |(_, color)| color);
    let text = format!("{}  {remark}  {}", document.label(review.node, view.notation()), loss(review));
    controls::ends(ui, better, |ui| {
        _ = ui.add(egui::Label::new(controls::strong(text).color(ink)).truncate())
    });
    if let Some(sentence) = sentence(view, review).filter(|_| in_full) {
        ui.add(egui::Label::new(egui::RichText::new(sentence).size(13.0)).wrap());
    }
    true
}
