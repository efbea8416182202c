//! What a suite's tab holds, and what can be asked of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Frame, Panel, Ui};

use super::form::SuiteForm;
use super::report::Report;
use crate::config::EngineChoice;
use crate::files::write_atomically;
use crate::gui::look::{Theme, controls, figures};
use crate::gui::record::OpenRecord;
use crate::gui::shell::panes::{column, section};
use crate::gui::shell::{
    Action, Actions, Command, FileDialog, Menu, Question, Shell, TabAction, TabId, View, Wanted,
};
use crate::record::Editor;
use crate::service::SuiteRun;
use crate::suite::{Results, Suite};
use crate::tr;

/// As an action, it opens in a tab.
#[derive(Default)]
pub struct SuitePage {
    form: SuiteForm,
    run: Option<SuiteRun>,
    report: Option<Report>,
    has_unsaved_results: bool,
    was_stopped: bool,
}

pub enum SuiteAction {
    ChooseFiles,
    ChooseFolder,
    Add(PathBuf),
    Remove(usize),
    /// These files have been read.
    Read(Vec<PathBuf>, Result<Suite, String>),
    Start,
    /// Even if the results have not been saved.
    StartOver,
    Stop,
    ChooseSave,
    Save(PathBuf),
    /// Opens the position with this index in a tab of its own.
    Open(usize),
}

impl SuiteAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        (command == Command::NewSuite).then(|| SuitePage::default().into())
    }
}

impl SuitePage {
    pub(crate) fn carry_out(&mut self, action: SuiteAction, shell: &mut Shell) {
        let tab = shell.tab;
        let choose = |title, wanted| {
            FileDialog::new(title, wanted, |shell, path| shell.push(SuiteAction::Add(path))).asked_by(tab)
        };
        match action {
            SuiteAction::ChooseFiles => shell.push(choose(tr!("suite-add-files"), Wanted::Files)),
            SuiteAction::ChooseFolder => shell.push(choose(tr!("suite-add-folder"), Wanted::Folder)),
            SuiteAction::Add(path) => {
                // A file that is added again is read again.
                if !self.form.files.contains(&path) {
                    self.form.files.push(path);
                }
                self.read(shell);
            }
            SuiteAction::Remove(index) => {
                if index < self.form.files.len() {
                    self.form.files.remove(index);
                    self.read(shell);
                }
            }
            SuiteAction::Read(files, suite) => {
                if files == self.form.files && !files.is_empty() {
                    self.form.suite = Some(suite.map(Arc::new));
                }
            }
            SuiteAction::Start if self.has_unsaved_results => {
                let answers = vec![
                    (tr!("suite-save"), tab.address(SuiteAction::ChooseSave)),
                    (tr!("suite-discard"), tab.address(SuiteAction::StartOver)),
                ];
                shell.ask(tr!("suite-again-title"), vec![tr!("suite-close-text")], answers);
            }
            SuiteAction::Start | SuiteAction::StartOver => self.start(shell),
            SuiteAction::Stop => {
                if let Some(run) = &self.run {
                    self.was_stopped = true;
                    run.stop();
                }
            }
            SuiteAction::ChooseSave => {
                let save = |shell: &mut Shell, path| shell.push(SuiteAction::Save(path));
                let dialog = FileDialog::new(tr!("suite-save"), Wanted::save("suite", "json"), save);
                shell.push(dialog.only("json").asked_by(tab));
            }
            SuiteAction::Save(path) => {
                let Some(results) = self.report.as_ref().map(|report| report.results.clone()) else { return };
                self.has_unsaved_results = false;
                shell.export(path, move |path| {
                    write_atomically(path, format!("{:#}\n", results.json()).as_bytes())
                });
            }
            SuiteAction::Open(index) => self.open(index, shell),
        }
    }

    fn read(&mut self, shell: &mut Shell) {
        let tab = shell.tab;
        let files = self.form.files.clone();
        self.form.suite = None;
        shell.in_background(
            move || (Suite::read(&files), files),
            move |shell, (suite, files)| shell.push(tab.address(SuiteAction::Read(files, suite))),
        );
    }

    fn start(&mut self, shell: &mut Shell) {
        let (None, Some(Ok(suite))) = (&self.run, &self.form.suite) else { return };
        let engines = &self.form.engines;
        let launches = match engines.iter().map(|engine| shell.engines.resolve(engine)).collect() {
            Ok(launches) => launches,
            Err(error) => return shell.toasts.error(error),
        };
        self.run = Some(shell.service.run_suite(suite, launches, self.form.setup));
        self.report = Some(Report::new(Results::new(suite.clone(), engines.iter().map(EngineChoice::label))));
        self.has_unsaved_results = false;
        self.was_stopped = false;
    }

    fn open(&self, index: usize, shell: &mut Shell) {
        let Some(results) = self.report.as_ref().map(|report| &report.results) else { return };
        let Some(case) = results.suite.cases.get(index) else { return };
        let (record, node) = results.record(index, shell.settings.notation());
        let mut opened = OpenRecord::new(Editor::new(record));
        opened.source = Some(case.name.clone());
        opened.document.go_to(node);
        shell.push(opened);
    }

    /// Takes in the results that are new.
    pub(crate) fn tick(&mut self) {
        let (Some(run), Some(report)) = (&mut self.run, &mut self.report) else { return };
        let has_ended = run.has_ended(Duration::ZERO);
        if run.report(&mut report.results) {
            self.has_unsaved_results = true;
            report.is_stale = true;
        }
        if has_ended {
            self.run = None;
        }
    }

    pub(crate) fn title(&self) -> String {
        match self.form.files.first().and_then(|path| path.file_name()) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => tr!("suite-title"),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub(crate) fn closing_question(&self, tab: TabId) -> Option<Question> {
        (self.is_running() || self.has_unsaved_results).then(|| Question {
            title: tr!("suite-close-title"),
            paragraphs: vec![tr!("suite-close-text")],
            answers: vec![(tr!("close"), TabAction::Discard(tab).into())],
        })
    }

    /// What its buttons offer, for the command palette.
    pub(crate) fn at_hand(&self, menu: &mut Menu) {
        if self.is_running() {
            menu.item(tr!("suite-stop"), SuiteAction::Stop);
        } else {
            menu.item_if(self.form.is_ready(), tr!("suite-start"), SuiteAction::Start);
            menu.item(tr!("suite-add-files"), SuiteAction::ChooseFiles);
        }
        menu.item_if(self.report.is_some(), tr!("suite-save"), SuiteAction::ChooseSave);
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        let theme = Theme::of(ui);
        let width = ui.available_width();
        let side = Panel::right("suite side")
            .default_size((width * 0.38).clamp(380.0, 560.0))
            .size_range(340.0..=(width * 0.45).max(340.0))
            .frame(Frame::new().fill(theme.window.panel).inner_margin(theme.margin(1.5, 1.25)));
        side.show(ui, |ui| match &mut self.report {
            Some(report) => report.positions(ui, view, actions),
            None => controls::placeholder(ui, tr!("suite-no-results")),
        });
        column(ui, view, |ui| {
            section(ui, None, |ui| {
                self.header(ui, actions);
                if let Some(run) = &self.run {
                    progress(ui, run);
                } else if self.was_stopped {
                    ui.label(controls::faint(tr!("suite-stopped")));
                }
                match &self.report {
                    Some(report) => report.tallies(ui),
                    None => self.form.ui(ui, view, actions),
                }
            });
            if let Some(report) = &mut self.report {
                report.comparison(ui, view, actions);
            }
            if !self.is_running() && self.report.is_some() {
                section(ui, Some(tr!("suite-settings")), |ui| self.form.ui(ui, view, actions));
            }
        });
    }

    fn header(&self, ui: &mut Ui, actions: &mut Actions) {
        let buttons = |ui: &mut Ui| {
            if self.is_running() {
                actions.on_click(ui.button(tr!("suite-stop")), SuiteAction::Stop);
            } else {
                let label = if self.report.is_some() { tr!("suite-again") } else { tr!("suite-start") };
                let start = ui.add_enabled(self.form.is_ready(), controls::primary(ui, label));
                actions.on_click(start, SuiteAction::Start);
            }
            if self.report.is_some() {
                actions.on_click(ui.button(tr!("suite-save")), SuiteAction::ChooseSave);
            }
        };
        controls::ends(ui, buttons, |ui| {
            ui.add(egui::Label::new(egui::RichText::new(tr!("suite-title")).heading()).truncate());
        });
    }
}

fn progress(ui: &mut Ui, run: &SuiteRun) {
    let progress = run.progress();
    let left = progress.left.map(figures::countdown).unwrap_or_default();
    let searches = tr!("suite-progress", done = progress.done, total = progress.total);
    ui.label(controls::faint(format!("{searches}  {left}")));
    controls::progress(ui, progress.done as f32 / progress.total.max(1) as f32);
}
