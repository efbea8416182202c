//! The networks that are installed, and those that could be.

use egui::{Button, Frame, Label, RichText, ScrollArea, Ui};

use super::actions::{Available, NetworkAction};
use super::banner::{self, Status};
use crate::config::{NO_NETWORK, NetworkList};
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{
    Actions, Command, Dialog, FileDialog, Flow, Placement, ShellAction, View, Wanted, buttons, title,
};
use crate::tr;

#[derive(Default)]
pub struct NetworksDialog {
    pub available: Option<Available>,
    pub status: Option<Status>,
}

impl Dialog for NetworksDialog {
    fn placement(&self) -> Placement {
        Placement::Top
    }

    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        title(ui, Command::Networks.label().trim_end_matches('…'), 720.0);
        ui.label(RichText::new(tr!("networks-help")).weak());
        let room = ui.content_rect().height() - if self.status.is_some() { 330.0 } else { 250.0 };
        let list = ScrollArea::vertical().max_height(room.max(80.0)).min_scrolled_height(room.max(80.0));
        list.scrolled(ui, |ui| match &view.engines.networks {
            Ok(list) => {
                installed(ui, list, actions);
                if let Some(available) = &self.available {
                    let is_free = !matches!(self.status, Some(Status::Installing { .. }));
                    ui.add_enabled_ui(is_free, |ui| to_install(ui, list, available, actions));
                }
            }
            Err(error) => controls::warning(ui, error.to_string()),
        });
        if let Some(status) = &self.status {
            let theme = Theme::of(ui);
            let frame = Frame::new().fill(banner::color(&theme, status).gamma_multiply(0.11));
            let frame = frame.corner_radius(theme.radius).inner_margin(theme.margin(1.0, 0.75));
            frame.show(ui, |ui| banner::row(ui, status, actions));
        }
        Flow::close_if(buttons(ui, |ui| {
            let close = ui.button(tr!("close")).clicked();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                actions.on_click(ui.button(tr!("networks-add")), choose_file());
                ui.add(Label::new(controls::faint(tr!("networks-add-help"))).truncate());
            });
            close
        }))
    }
}

fn choose_file() -> FileDialog {
    FileDialog::new(tr!("networks-add"), Wanted::File, |shell, path| shell.push(NetworkAction::add(path)))
        .filter(tr!("networks-files"), vec!["bin", "nnue", "7z", "zip"])
}

fn heading(ui: &mut Ui, text: String) {
    ui.add_space(6.0);
    ui.label(controls::strong(text));
}

/// A name in a column of its own, then `details`, and at the far end a `button`.
fn row(ui: &mut Ui, name: impl FnOnce(&mut Ui), details: String, button: impl FnOnce(&mut Ui)) {
    controls::ends(ui, button, |ui| {
        ui.allocate_ui(egui::vec2(200.0, ui.spacing().interact_size.y), |ui| {
            ui.set_min_width(200.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            name(ui);
        });
        ui.add(Label::new(controls::faint(details)).truncate());
    });
}

fn installed(ui: &mut Ui, list: &NetworkList, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 4.0;
    heading(ui, tr!("networks-installed"));
    let hand_made = |ui: &mut Ui| {
        let radio = ui.radio(list.in_use().is_none(), tr!("networks-hand-made"));
        actions.on_click(radio, NetworkAction::Use(NO_NETWORK.to_owned()));
    };
    row(ui, hand_made, tr!("networks-hand-made-help"), |_| {});
    for network in &list.installed {
        let mut is_removed = false;
        let choose = |ui: &mut Ui| {
            let radio = ui.radio(list.in_use() == Some(network), &network.title);
            actions.on_click(radio, NetworkAction::Use(network.name.clone()));
        };
        let details = tr!(
            "networks-details",
            shape = network.shape,
            scale = network.fv_scale,
            megabytes = megabytes(network.bytes)
        );
        row(ui, choose, details, |ui| {
            let label = tr!("networks-remove-named", title = network.title);
            is_removed = controls::icon_button(ui, Icon::Close, &label).clicked();
        });
        if is_removed {
            actions.push(ShellAction::Confirm {
                question: tr!("networks-remove-question", title = network.title),
                verb: tr!("networks-remove"),
                action: NetworkAction::Remove(network.name.clone()).into(),
            });
        }
    }
}

fn to_install(ui: &mut Ui, list: &NetworkList, available: &Available, actions: &mut Actions) {
    let button = |text| Button::new(text).min_size(egui::vec2(104.0, 0.0));
    if !available.of_engines.is_empty() {
        heading(ui, tr!("networks-of-engines"));
    }
    for network in &available.of_engines {
        let details = format!("{} MB · {}", megabytes(network.bytes), network.path.display());
        let add = |ui: &mut Ui| {
            let add = ui.add(button(tr!("networks-use")));
            let add = add.accessible_name(tr!("networks-use-of", engine = network.engine));
            actions.on_click(add, NetworkAction::Install(network.order()));
        };
        row(ui, |ui| _ = ui.label(&network.engine), details, add);
    }
    let to_get: Vec<_> = available.catalogue.not_installed(list).collect();
    if !to_get.is_empty() {
        heading(ui, tr!("networks-to-download"));
    }
    for network in to_get {
        let get = |ui: &mut Ui| {
            let get = ui.add(button(tr!("networks-get")));
            let get = get.accessible_name(tr!("networks-get-named", title = network.title));
            actions.on_click(
                get.on_hover_text(tr!("networks-from", host = network.host())),
                banner::get(network),
            );
        };
        row(ui, |ui| _ = ui.label(&network.title), network.terms(), get);
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / 1e6)
}
