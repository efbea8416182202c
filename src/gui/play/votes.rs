//! A council's members, and what each of them would play.

use egui::{Align, FontId, Role, Sense, Ui, vec2};

use crate::engine::EngineHandle;
use crate::game::{Proposal, Stance, Vote, VoteRule};
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::RecordView;
use crate::shogi::notation::Marks;
use crate::tr;

const ROW: f32 = 22.0;

/// The latest vote of `engine`, if it is a council.
pub fn votes(ui: &mut Ui, view: RecordView, engine: &EngineHandle) {
    if let Some(vote) = engine.vote() {
        let leader = vote.result.or_else(|| vote.ballots[vote.leading()?].proposal());
        for index in 0..vote.ballots.len() {
            row(ui, view, &vote, index, leader);
        }
    }
}

fn row(ui: &mut Ui, view: RecordView, vote: &Vote, index: usize, leader: Option<Proposal>) {
    let (mut rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let colors = &Theme::of(ui).window;
    let ballot = &vote.ballots[index];
    let leads = leader.is_some() && ballot.proposal() == leader;
    if leads {
        ui.painter().rect_filled(
            rect,
            4,
            if vote.result.is_some() { colors.selection } else { colors.control },
        );
    }
    let proposal = match ballot.proposal() {
        Some(Proposal::Move(mv)) => view.notation().line(&vote.position, &[mv], None, Marks::Pieces),
        Some(Proposal::Resign) => tr!("ballot-resign"),
        Some(Proposal::Declare) => tr!("ballot-declare"),
        None => String::new(),
    };
    let (stance, tone) = match ballot.stance {
        Stance::Thinking(_) => (tr!("ballot-thinking"), colors.faint_text),
        Stance::Voted(_) if leads && vote.result.is_some() => (tr!("ballot-carried"), colors.accent),
        Stance::Voted(_) => (tr!("ballot-voted"), colors.text),
        Stance::Stopped(_) => (tr!("ballot-stopped"), colors.faint_text),
        Stance::Out => (tr!("ballot-out"), colors.danger),
    };
    let score = ballot
        .line
        .as_ref()
        .and_then(|line| Some(figures::score(line.score?, line.bound)))
        .unwrap_or_default();
    let weight = if vote.rule == VoteRule::Majority { format!("×{}", ballot.weight) } else { String::new() };
    let small = FontId::proportional(12.0);
    let ink = if ballot.cast().is_some() { colors.text } else { colors.faint_text };
    rect = rect.shrink2(vec2(6.0, 0.0));
    controls::text_in(ui, controls::cut_right(&mut rect, 52.0), Align::Max, &stance, small.clone(), tone);
    controls::text_in(ui, controls::cut_right(&mut rect, 46.0), Align::Max, &score, small.clone(), ink);
    controls::text_in(
        ui,
        controls::cut_right(&mut rect, 66.0),
        Align::Min,
        &proposal,
        fonts::bold(13.0),
        ink,
    );
    controls::text_in(
        ui,
        controls::cut_right(&mut rect, 26.0),
        Align::Min,
        &weight,
        small,
        colors.faint_text,
    );
    controls::text_in(
        ui,
        rect.with_max_x(rect.right() - 4.0),
        Align::Min,
        &ballot.member,
        FontId::proportional(13.0),
        colors.text,
    );
    controls::name(&response, Role::Label, || format!("{} {weight} {proposal} {stance}", ballot.member));
    response.on_hover_text(&ballot.member);
}
