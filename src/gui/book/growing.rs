//! Growing a book with an engine, while the window stays free.

use std::path::PathBuf;
use std::time::Duration;

use egui::{DragValue, Ui};

use super::actions::{BookAction, show_panel};
use super::open_book::file_name;
use super::writing::tell_size;
use crate::book::Size;
use crate::config::EngineChoice;
use crate::game::Limits;
use crate::gui::engines::engine_picker;
use crate::gui::look::icon::Icon;
use crate::gui::look::{controls, figures};
use crate::gui::play::clock_editor;
use crate::gui::shell::{Actions, Dialog, Flow, Shell, View, buttons, entered, title};
use crate::gui::study::chosen_engine;
use crate::service::{PoolWork, ReviewSetup};
use crate::shogi::History;
use crate::tr;

#[derive(Clone)]
pub struct Order {
    path: PathBuf,
    engine: EngineChoice,
    limits: Limits,
    positions: usize,
    moves: u32,
    root: History,
}

pub enum GrowAction {
    Begin(Box<Order>),
    Pause,
    Resume,
    Stop,
}

pub struct Growing {
    order: Order,
    /// None while it is paused.
    work: Option<PoolWork<Size>>,
    /// The positions that were searched before the latest pause.
    done_before: usize,
    is_pausing: bool,
}

pub struct GrowDialog {
    order: Order,
    /// The game on the board, if it is not at the even start.
    here: Option<History>,
    starts_here: bool,
}

impl Order {
    fn start(&self, shell: &mut Shell) -> Option<PoolWork<Size>> {
        let launch =
            shell.engines.resolve(&self.engine).inspect_err(|error| shell.toasts.error(error)).ok()?;
        let setup = ReviewSetup { multipv: self.moves, ..ReviewSetup::new(launch, self.limits) };
        Some(shell.service.grow_book(setup, self.path.clone(), self.root.clone(), self.positions))
    }
}

impl Growing {
    pub fn carry_out(state: &mut Option<Self>, action: GrowAction, shell: &mut Shell) {
        match (action, &mut *state) {
            (GrowAction::Begin(order), None) => {
                *state = order.start(shell).map(|work| Self {
                    order: *order,
                    work: Some(work),
                    done_before: 0,
                    is_pausing: false,
                });
                show_panel(shell);
            }
            (GrowAction::Resume, Some(Self { order, work: work @ None, .. })) => *work = order.start(shell),
            (GrowAction::Stop, Some(Self { work: None, .. })) => *state = None,
            (
                action @ (GrowAction::Pause | GrowAction::Stop),
                Some(Self { work: Some(work), is_pausing, .. }),
            ) => {
                *is_pausing = matches!(action, GrowAction::Pause);
                work.stop();
            }
            _ => {}
        }
    }

    /// Takes in the result of its work, if that is there. A pause is no end.
    pub fn has_ended(&mut self, shell: &mut Shell) -> bool {
        let Some((result, progress)) =
            self.work.as_mut().and_then(|work| Some((work.result.take()?, work.progress())))
        else {
            return false;
        };
        self.work = None;
        self.done_before += progress.done;
        self.order.positions = progress.total.saturating_sub(progress.done);
        if progress.done > 0 {
            shell.push(BookAction::Reopen(self.order.path.clone()));
        }
        match result {
            Ok(_) if std::mem::take(&mut self.is_pausing) && self.order.positions > 0 => return false,
            Ok(size) => tell_size(&self.order.path, size, shell),
            Err(error) => shell.toasts.error(error),
        }
        true
    }

    /// For example `Growing main.db: 12 of 100 positions, 3:20`.
    pub fn status(&self) -> String {
        let (done, total) = self.counts();
        let name = file_name(&self.order.path);
        let searched = tr!("book-searched", done = done, total = total);
        match &self.work {
            None => tr!("book-growing-paused", name = name, searched = searched),
            Some(work) if work.is_stopping() => tr!("book-growing-saving", name = name),
            Some(work) => {
                let left = work.progress().left.map(figures::countdown).unwrap_or_default();
                format!("{}  {left}", tr!("book-growing", name = name, searched = searched))
            }
        }
    }

    fn counts(&self) -> (usize, usize) {
        let (done, total) = self
            .work
            .as_ref()
            .map(PoolWork::progress)
            .map_or((0, self.order.positions), |now| (now.done, now.total));
        (self.done_before + done, self.done_before + total)
    }

    pub fn ui(&self, ui: &mut Ui, actions: &mut Actions) {
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            actions.on_click(
                controls::icon_button(ui, Icon::Close, &tr!("book-grow-stop")),
                BookAction::Grow(GrowAction::Stop),
            );
            let (icon, label, action) = match self.work {
                Some(_) => (Icon::Pause, tr!("book-grow-pause"), GrowAction::Pause),
                None => (Icon::Play, tr!("book-grow-resume"), GrowAction::Resume),
            };
            actions.on_click(controls::icon_button(ui, icon, &label), BookAction::Grow(action));
        };
        controls::ends(ui, buttons, |ui| {
            _ = ui.add(egui::Label::new(controls::faint(self.status())).truncate())
        });
        let (done, total) = self.counts();
        controls::progress(ui, done as f32 / total.max(1) as f32);
    }
}

impl GrowDialog {
    pub fn new(path: PathBuf, here: Option<History>, shell: &Shell) -> Self {
        let limits = Limits { movetime: Some(Duration::from_secs(1)), ..Limits::default() };
        let order = Order {
            path,
            engine: chosen_engine(shell),
            limits,
            positions: 100,
            moves: 4,
            root: History::default(),
        };
        Self { order, here: here.filter(|here| *here != History::default()), starts_here: false }
    }
}

impl Dialog for GrowDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        let order = &mut self.order;
        title(ui, tr!("book-grow-title", name = file_name(&order.path)), 440.0);
        ui.label(controls::faint(tr!("book-grow-help")));
        controls::form_row(ui, &tr!("engine"), |ui| {
            let choices = engine_picker::choices(view.engines);
            controls::choice(
                ui,
                &tr!("engine"),
                ui.available_width(),
                &mut order.engine,
                choices,
                EngineChoice::label,
            )
        });
        controls::form_row(ui, &tr!("book-grow-limit"), |ui| {
            clock_editor::search_limit(ui, &mut order.limits)
        });
        controls::form_row(ui, &tr!("book-grow-count"), |ui| {
            ui.add(DragValue::new(&mut order.positions).range(1..=100_000_000))
                .accessible_name(tr!("book-grow-positions"))
        });
        controls::form_row(ui, &tr!("book-grow-width"), |ui| {
            ui.add(DragValue::new(&mut order.moves).range(1..=32).speed(0.1))
                .accessible_name(tr!("book-grow-moves"))
        });
        if self.here.is_some() {
            controls::form_row(ui, "", |ui| ui.checkbox(&mut self.starts_here, tr!("book-grow-here")));
        }
        buttons(ui, |ui| {
            if ui.add(controls::primary(ui, tr!("book-grow-start"))).clicked() || entered(ui) {
                let root = self.here.clone().filter(|_| self.starts_here).unwrap_or_default();
                actions.push(BookAction::Grow(GrowAction::Begin(Box::new(Order {
                    root,
                    ..self.order.clone()
                }))));
                return Flow::Close;
            }
            Flow::close_if(ui.button(tr!("cancel")).clicked())
        })
    }
}
