//! The dialogs of the Help menu.

use egui::Ui;

use super::{guide, reference};
use crate::gui::shell::{Actions, Dialog, Flow, View};

pub struct Guide;

impl Dialog for Guide {
    fn ui(&mut self, ui: &mut Ui, _: View, _: &mut Actions) -> Flow {
        guide::show(ui)
    }
}

pub struct KeyList;

impl Dialog for KeyList {
    fn ui(&mut self, ui: &mut Ui, _: View, _: &mut Actions) -> Flow {
        reference::keys(ui)
    }
}

pub struct About;

impl Dialog for About {
    fn ui(&mut self, ui: &mut Ui, _: View, _: &mut Actions) -> Flow {
        reference::about(ui)
    }
}
