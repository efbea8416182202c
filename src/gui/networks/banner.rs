//! The strip under the top bar that offers a network, and shows how its installation goes. It takes no keys.

use egui::{Button, Frame, Label, Panel, Ui, vec2};

use super::actions::NetworkAction;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command};
use crate::networks::{EngineNetwork, Order, Published, Source, Stage};
use crate::tr;

#[derive(Clone)]
pub enum Status {
    /// The catalogue's first, and one that the user has already.
    Offer(Published, Option<EngineNetwork>),
    Installing {
        title: String,
        stage: Stage,
    },
    Failed(Failure),
}

#[derive(Clone)]
pub struct Failure {
    pub message: String,
    /// If it may go better another time.
    pub retry: Option<Order>,
    pub next: Option<Published>,
}

/// Two lines of text.
const HEIGHT: f32 = 36.0;

pub fn panel(ui: &mut Ui, status: &Status, actions: &mut Actions) {
    let theme = Theme::of(ui);
    let fill = theme.window.panel.lerp_to_gamma(color(&theme, status), 0.1);
    let frame = Frame::new().fill(fill).inner_margin(theme.margin(1.5, 0.5));
    Panel::top("networks").frame(frame).resizable(false).show(ui, |ui| row(ui, status, actions));
}

pub(super) fn color(theme: &Theme, status: &Status) -> egui::Color32 {
    if matches!(status, Status::Failed(_)) { theme.window.danger } else { theme.window.accent }
}

pub(super) fn get(network: &Published) -> NetworkAction {
    NetworkAction::Install(Source::Published(network.clone().into()).into())
}

pub(super) fn row(ui: &mut Ui, status: &Status, actions: &mut Actions) {
    let size = vec2(ui.available_width(), HEIGHT);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        buttons(ui, status, actions);
        ui.add_space(10.0);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Min), |ui| {
            let (_, rect) = ui.allocate_space(vec2(26.0, HEIGHT));
            let icon = if matches!(status, Status::Failed(_)) { Icon::Warning } else { Icon::Download };
            icon.paint(ui.painter(), rect.center(), 22.0, color(&Theme::of(ui), status));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                text(ui, status);
            });
        });
    });
}

/// From the right.
fn buttons(ui: &mut Ui, status: &Status, actions: &mut Actions) {
    let get_button = |ui: &mut Ui, network: &Published, actions: &mut Actions| {
        let button = ui.add(controls::primary(ui, tr!("networks-get-named", title = network.title)));
        actions.on_click(button.on_hover_text(tr!("networks-from", host = network.host())), get(network));
    };
    match status {
        Status::Offer(network, own) => {
            let decline = controls::icon_button(ui, Icon::Close, &tr!("networks-decline"));
            actions.on_click(decline, NetworkAction::Decline);
            actions.on_click(ui.button(tr!("networks-others")), Command::Networks);
            if let Some(own) = own {
                // The rest of an engine's name is its version and its build.
                let engine = own.engine.split(' ').next().unwrap_or_default();
                let label = Button::new(tr!("networks-use-of", engine = engine)).truncate();
                let size = vec2(230.0, ui.spacing().interact_size.y);
                let button = ui.allocate_ui(size, |ui| ui.add(label)).inner;
                let button = button.on_hover_text(own.path.display().to_string());
                actions.on_click(button, NetworkAction::Install(own.order()));
            }
            get_button(ui, network, actions);
        }
        Status::Installing { .. } => actions.on_click(ui.button(tr!("cancel")), NetworkAction::Cancel),
        Status::Failed(Failure { retry, next, .. }) => {
            let close = controls::icon_button(ui, Icon::Close, &tr!("networks-forget-failure"));
            actions.on_click(close, NetworkAction::ForgetFailure);
            if let Some(order) = retry {
                actions.on_click(ui.button(tr!("networks-retry")), NetworkAction::Install(order.clone()));
            }
            if let Some(next) = next {
                get_button(ui, next, actions);
            }
        }
    }
}

fn text(ui: &mut Ui, status: &Status) {
    let about = |network: &Published| {
        Label::new(controls::faint(tr!("networks-about", title = network.title, terms = network.terms())))
    };
    match status {
        Status::Offer(network, _) => {
            ui.add(Label::new(controls::strong(tr!("networks-offer"))).truncate());
            ui.add(about(network).truncate());
        }
        Status::Installing { title, stage } => {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.horizontal(|ui| {
                ui.add(Label::new(controls::strong(title)).truncate());
                ui.add(Label::new(controls::faint(stage.text())).truncate());
            });
            ui.add_space(4.0);
            controls::progress(ui, stage.share());
        }
        Status::Failed(Failure { message, next, .. }) => {
            let font = egui::FontId::proportional(14.0);
            let width =
                ui.painter().layout_no_wrap(message.clone(), font, egui::Color32::PLACEHOLDER).size().x;
            // One line alone stands in the middle.
            if next.is_none() && width <= ui.available_width() {
                ui.add_space(9.0);
            }
            ui.add(Label::new(message).wrap().selectable(true));
            controls::announce(ui, "network failure", || message.clone());
            if let Some(next) = next {
                ui.add(about(next).wrap());
            }
        }
    }
}
