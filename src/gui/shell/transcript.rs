//! What was said to and by an engine in a tournament's game.

use std::path::PathBuf;

use egui::{Label, RichText, ScrollArea, Ui};

use super::action::Actions;
use super::dialog::{Dialog, Flow, buttons, entered, title};
use super::state::ShellAction;
use super::view::View;
use crate::files::{self, FileError};
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::tr;

const ROW: f32 = 18.0;
/// No row has room for more, and laying out a huge line would hold up the frame.
const MOST_CHARACTERS: usize = 400;

pub struct Transcript {
    title: String,
    path: PathBuf,
    lines: Vec<String>,
}

impl Transcript {
    pub fn read(title: String, path: PathBuf) -> Result<Self, FileError> {
        let lines = files::read_text(&path)?.lines().map(str::to_owned).collect();
        Ok(Self { title, path, lines })
    }
}

impl Dialog for Transcript {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, &self.title, 1000.0);
        let path = self.path.display().to_string();
        ui.add(Label::new(controls::faint(&path)).truncate());
        ui.separator();
        let height = ui.content_rect().height() - 220.0;
        let area =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).stick_to_bottom(true);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.auto_shrink([false, true]).scrolled_rows(ui, ROW, self.lines.len(), |ui, rows| {
                for line in &self.lines[rows] {
                    let text = RichText::new(line.chars().take(MOST_CHARACTERS).collect::<String>());
                    ui.add(Label::new(text.size(12.5).line_height(Some(ROW))).truncate().selectable(true));
                }
            });
        });
        buttons(ui, |ui| {
            let closed = ui.button(tr!("close")).clicked() || entered(ui);
            if ui.button(tr!("copy")).clicked() {
                actions.push(ShellAction::CopyText(self.lines.join("\n")));
            }
            actions.on_click(ui.button(tr!("copy-path")), ShellAction::CopyText(path));
            Flow::close_if(closed)
        })
    }
}
