//! The councils in the list of engines, and the members of one.

use egui::{Button, DragValue, Label, ScrollArea, Ui, vec2};

use super::actions::EngineAction;
use super::engine_edit::EngineEdit;
use super::engine_picker;
use crate::config::{Council, EngineChoice, EngineList, Member};
use crate::game::VoteRule;
use crate::gui::look::controls;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::shell::{Actions, ShellAction};
use crate::{files, tr};

/// The first engine that is not a member yet.
fn newcomer(engines: &EngineList, members: &[Member]) -> Member {
    let is_new = |choice: &EngineChoice| members.iter().all(|member| member.engine != *choice);
    let engine = engine_picker::choices(engines)
        .chain(engine_picker::styles(engines).map(EngineChoice::Builtin))
        .find(is_new);
    Member { engine: engine.unwrap_or_default(), weight: 1 }
}

fn fresh(engines: &EngineList) -> Council {
    let name = files::free_name(
        |number| tr!("council-numbered", number = number),
        |name| engines.check_name(name).is_err(),
    );
    let mut members = Vec::new();
    for _ in 0..3 {
        members.push(newcomer(engines, &members));
    }
    Council { name, rule: VoteRule::default(), members }
}

/// Their part of the list, under the engines.
pub fn list(ui: &mut Ui, engines: &EngineList, chosen: &mut String, actions: &mut Actions) {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.add_space(10.0);
    ui.label(controls::faint(tr!("councils")));
    for council in &engines.councils {
        if ui
            .add(
                Button::selectable(council.name == *chosen, &council.name)
                    .right_text("")
                    .truncate()
                    .min_size(size),
            )
            .clicked()
        {
            chosen.clone_from(&council.name);
        }
    }
    if ui.add_sized(size, Button::new(tr!("council-new"))).clicked() {
        actions.push(EngineEdit::Council(fresh(engines)));
    }
}

pub fn edit(ui: &mut Ui, engines: &EngineList, council: &Council, actions: &mut Actions) {
    let name = &council.name;
    let mut edited = council.clone();
    let menu = |ui: &mut Ui| {
        controls::icon_menu(ui, Icon::More, &tr!("council-menu"), |ui| {
            actions.on_click(ui.button(tr!("rename")), EngineAction::Rename(name.clone(), None));
            let question = tr!("council-remove-question", name = name);
            let action = EngineEdit::Remove(name.clone()).into();
            actions.on_click(
                ui.button(tr!("remove")),
                ShellAction::Confirm { question, verb: tr!("remove"), action },
            );
        });
    };
    controls::ends(ui, menu, |ui| controls::headline(ui, name));
    ui.separator();
    controls::form_row(ui, &tr!("council-vote"), |ui| {
        controls::choice(ui, &tr!("council-vote"), 170.0, &mut edited.rule, VoteRule::ALL, |rule| {
            rule.name()
        });
    });
    let help = if council.rule == VoteRule::Majority {
        tr!("council-majority-help")
    } else {
        tr!("council-score-help")
    };
    controls::form_row(ui, "", |ui| ui.add(Label::new(controls::faint(help)).wrap()));
    ScrollArea::vertical().auto_shrink(false).scrolled(ui, |ui| {
        let mut number = 0;
        edited.members.retain_mut(|member| {
            number += 1;
            let label = tr!("council-member", number = number);
            !controls::form_row(ui, &label, |ui| {
                member_row(ui, engines, member, &label, council.members.len() > 1)
            })
        });
        let add = |ui: &mut Ui| {
            ui.add_enabled(council.members.len() < Council::MOST_MEMBERS, Button::new(tr!("council-add")))
        };
        if controls::form_row(ui, "", add).clicked() {
            edited.members.push(newcomer(engines, &council.members));
        }
        if let Err(error) = engines.resolve(&EngineChoice::Registered { name: name.clone(), profile: None }) {
            controls::warning(ui, error.to_string());
        }
    });
    if edited != *council {
        actions.push(EngineEdit::Council(edited));
    }
}

/// Returns whether the member is to leave.
fn member_row(ui: &mut Ui, engines: &EngineList, member: &mut Member, label: &str, may_leave: bool) -> bool {
    let width = (ui.available_width() - 170.0).min(300.0);
    controls::choice(
        ui,
        label,
        width,
        &mut member.engine,
        engine_picker::single(engines),
        EngineChoice::label,
    );
    ui.label(controls::faint(tr!("council-weight-label")));
    let weight = DragValue::new(&mut member.weight)
        .range(1..=Council::MOST_WEIGHT)
        .speed(0.05)
        .update_while_editing(false);
    ui.add(weight).accessible_name(tr!("council-weight-of", member = label));
    ui.add_enabled_ui(may_leave, |ui| {
        controls::icon_button(ui, Icon::Close, &tr!("council-remove-member", member = label))
    })
    .inner
    .clicked()
}
