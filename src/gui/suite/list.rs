//! One position in the list, with a line for each engine.

use egui::{Align, FontId, Rect, Role, Sense, Ui, vec2};

use super::SuiteAction;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::small_board::SmallBoard;
use crate::gui::shell::{Actions, View};
use crate::shogi::{Bound, Color};
use crate::suite::{Attempt, Case, Results};
use crate::tr;
use crate::usi::Answer;

const LINE: f32 = 19.0;
const MARGIN: f32 = 5.0;

pub fn height(results: &Results) -> f32 {
    LINE * (results.engines.len() + 1) as f32 + 2.0 * MARGIN
}

pub fn row(ui: &mut Ui, view: View, results: &Results, index: usize, actions: &mut Actions) {
    let case = &results.suite.cases[index];
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height(results)));
    let response = ui.interact(rect, ui.make_persistent_id(index), Sense::click());
    controls::patch(ui, rect, &response, false);
    let theme = Theme::of(ui);
    let colors = &theme.window;
    let small = FontId::proportional(12.0);
    ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom(), (1.0, colors.outline.gamma_multiply(0.5)));
    let line = |number: usize| {
        let corner = rect.min + vec2(6.0, MARGIN + LINE * number as f32);
        Rect::from_min_size(corner, vec2(rect.width() - 18.0, LINE))
    };

    let right = case.right_answer(view.notation()).unwrap_or_default();
    let half = line(0).with_min_x(rect.center().x);
    let right = controls::text_in(ui, half, Align::Max, &right, small.clone(), colors.faint_text);
    let name = line(0).with_max_x(right.left() - 8.0);
    controls::text_in(ui, name, Align::Min, &case.name, fonts::bold(13.0), colors.text);

    let mut spoken = case.name.clone();
    for (engine, attempt) in results.attempts(index).enumerate() {
        let mut line = line(engine + 1);
        let cells = attempt.map(|attempt| cells(case, attempt, view)).unwrap_or_default();
        let is_solved = attempt.is_some_and(|attempt| attempt.solved.is_some());
        let verdict = if is_solved { colors.good } else { colors.danger };
        let columns =
            [(92.0, Align::Min, colors.text), (56.0, Align::Max, colors.text), (72.0, Align::Max, verdict)];
        for (text, (width, align, ink)) in cells.iter().zip(columns).rev() {
            controls::text_in(ui, controls::cut_right(&mut line, width), align, text, small.clone(), ink);
        }
        let name = &results.engines[engine].name;
        let line = line.with_max_x(line.right() - 6.0);
        controls::text_in(ui, line, Align::Min, name, small.clone(), theme.series(engine));
        spoken = format!("{spoken}, {name} {}", cells.join(" "));
    }
    controls::name(&response, Role::ListItem, || spoken.clone());
    let response = response.on_hover_ui(|ui| preview(ui, view, results, index));
    actions.on_click(response, SuiteAction::Open(index));
}

/// The engine's answer, its score, and when it was right or that it was not.
fn cells(case: &Case, attempt: &Attempt, view: View) -> [String; 3] {
    let answer = match (&attempt.answer, attempt.line.first()) {
        (_, Some(&mv)) => case.write(mv, view.notation()),
        (Ok(Answer::Resign), _) => tr!("suite-resigns"),
        (Ok(Answer::Win), _) => tr!("suite-declares"),
        (Ok(Answer::NoMate), _) => tr!("suite-no-mate"),
        _ => "–".to_owned(),
    };
    let verdict = match attempt.solved {
        Some(moment) => moment.seconds(),
        None if attempt.answer.is_err() => tr!("suite-fault"),
        None if case.goal.is_some() => tr!("suite-unsolved"),
        None => String::new(),
    };
    [answer, attempt.score.map(|score| figures::score(score, Bound::Exact)).unwrap_or_default(), verdict]
}

/// The position and what each engine said of it, for a tooltip.
pub fn preview(ui: &mut Ui, view: View, results: &Results, index: usize) {
    let case = &results.suite.cases[index];
    let last_move = case.game.moves().last().copied();
    ui.label(controls::strong(&case.name));
    SmallBoard { position: case.game.position(), last_move, near: Color::Black, cell: 22.0 }
        .ui(ui, view.settings);
    for (engine, attempt) in results.engines.iter().zip(results.attempts(index)) {
        let Some(attempt) = attempt else { continue };
        let said = attempt.answer.as_ref().err().cloned();
        ui.label(format!(
            "{}: {}",
            engine.name,
            said.unwrap_or_else(|| cells(case, attempt, view).join("  "))
        ));
    }
}
