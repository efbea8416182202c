//! The whole window in egui_kittest, in a home folder of its own, used through the names of its controls.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::{By, Queryable};
use egui_kittest::{Harness, Node};
use komadai::config::{EngineEntry, EngineList, Home};
use komadai::gui::{App, Opening, Sound};
use komadai::record::NodeId;
use komadai::service::ServiceOptions;
use komadai::usi::Identity;
use tempfile::TempDir;

use crate::mock;

pub const SIZE: [f32; 2] = [1280.0, 800.0];
pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Screen {
    pub harness: Harness<'static, Option<App>>,
    pub folder: Arc<TempDir>,
    /// What was last put on the clipboard.
    pub clipboard: String,
    pub copied_image: Option<egui::ColorImage>,
    copies: mpsc::Receiver<egui::OutputCommand>,
    sounds: mpsc::Receiver<(Sound, f32)>,
}

/// A home folder whose window is in English and has `settings`.
pub fn home_with(settings: &str) -> Arc<TempDir> {
    let folder = TempDir::new().unwrap();
    let language = if settings.contains("language") { "" } else { "language: Some(English)," };
    std::fs::write(folder.path().join("window.ron"), format!("(version: 1, data: ({language} {settings}))"))
        .unwrap();
    folder.into()
}

/// Registers the misbehaving engine under `name`.
pub fn register(folder: &TempDir, name: &str, quirks: &[&str]) {
    let identity = Identity::parse(&format!("id name {name}"));
    let add = |list: &mut EngineList| {
        list.add(EngineEntry::new(mock::program(quirks), identity));
        Ok(())
    };
    Home::at(folder.path()).update(add).unwrap();
}

impl Screen {
    pub fn new() -> Self {
        Self::open(home_with(""), Opening::default())
    }

    pub fn open(folder: Arc<TempDir>, opening: Opening) -> Self {
        let host = Some(env!("CARGO_BIN_EXE_komadai-cli").into());
        let (speaker, sounds) = mpsc::channel();
        let (copier, copies) = mpsc::channel();
        let mut start =
            Some((ServiceOptions { host, ..ServiceOptions::new(Home::at(folder.path())) }, opening, speaker));
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match (app.as_mut(), start.take()) {
            // Fonts take effect from the frame after they are given.
            (_, Some((options, opening, speaker))) => {
                let speaker = move |sound, volume| _ = speaker.send((sound, volume));
                *app = Some(App::new(ui.ctx(), options, opening).unwrap().with_speaker(speaker));
            }
            (Some(app), _) => {
                app.tick();
                app.show(&mut ui.new_child(egui::UiBuilder::new().max_rect(ui.content_rect())));
                // Here, since one step of the harness can be several frames.
                for command in ui.output(|output| output.commands.clone()) {
                    copier.send(command).unwrap();
                }
            }
            _ => {}
        };
        let harness = Harness::builder()
            .with_size(SIZE)
            .with_max_steps(1000)
            .with_step_dt(0.05)
            .build_ui_state(frame, None);
        let mut screen =
            Self { harness, folder, clipboard: String::new(), copied_image: None, copies, sounds };
        screen.settle();
        screen
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    /// The sounds since this was last asked, each with its volume.
    pub fn heard(&self) -> Vec<(Sound, f32)> {
        self.sounds.try_iter().collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The main line in USI, with its ending.
    pub fn main_line(&self) -> String {
        let record = self.app().record();
        let moves = record
            .line_from(NodeId::ROOT)
            .filter_map(|node| record[node].step().mv())
            .map(|mv| mv.to_string());
        moves.chain(record.ending().map(|ending| ending.id().to_owned())).collect::<Vec<_>>().join(" ")
    }

    fn step(&mut self) {
        self.harness.step();
        for command in self.copies.try_iter() {
            match command {
                egui::OutputCommand::CopyText(text) => self.clipboard = text,
                egui::OutputCommand::CopyImage(image) => self.copied_image = Some(image),
                _ => {}
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "waited in vain for {what}; the window shows {:#?}",
                self.texts()
            );
            std::thread::sleep(Duration::from_millis(5));
            self.step();
        }
    }

    /// Draws until files are read and written, and new dialogs have found their size.
    pub fn settle(&mut self) {
        for _ in 0..2 {
            for _ in 0..2 {
                self.step();
            }
            self.until("the disk", |screen| !screen.app().is_busy());
        }
    }

    /// The names and values of all controls.
    pub fn texts(&self) -> Vec<String> {
        use egui_kittest::kittest::NodeT;
        let nodes = self.harness.query_all(By::new().predicate(|_| true));
        nodes.flat_map(|node| [node.accesskit_node().label(), node.value()]).flatten().collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.until(text, |screen| screen.shows(text));
    }

    /// The topmost control with this name or, failing that, with a name that starts so.
    #[track_caller]
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let starts =
            By::new().predicate(move |node| node.label().is_some_and(|label| label.starts_with(name)));
        let found =
            self.harness.query_all_by_label(name).last().or_else(|| self.harness.query_all(starts).last());
        found.unwrap_or_else(|| panic!("no {name:?} among {:#?}", self.texts()))
    }

    /// The middle of a control, or of a square such as `7g`.
    #[track_caller]
    pub fn point(&self, name: &str) -> Pos2 {
        self.control(name).rect().center()
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.step();
    }

    pub fn drag_points(&mut self, from: Pos2, to: Pos2, button: PointerButton) {
        self.button(from, button, true);
        self.button(to, button, false);
        self.settle();
    }

    #[track_caller]
    pub fn drag(&mut self, from: &str, to: &str, button: PointerButton) {
        self.drag_points(self.point(from), self.point(to), button);
    }

    #[track_caller]
    pub fn click(&mut self, names: &[&str]) {
        for name in names {
            // In one frame, so that nothing an engine says can move the control from under the pointer.
            let pos = self.point(name);
            let button = PointerButton::Primary;
            let modifiers = Modifiers::NONE;
            let [down, up] =
                [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
            self.harness.input_mut().events.extend([Event::PointerMoved(pos), down, up]);
            self.settle();
        }
    }

    #[track_caller]
    pub fn right_click(&mut self, name: &str) {
        self.drag(name, name, PointerButton::Secondary);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// Replaces the text of the field that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.press(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.to_owned()));
        self.key(Key::Enter);
    }

    pub fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.to_owned()));
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &std::path::Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.settle();
    }

    /// Does what choosing something in the system's file dialog does.
    pub fn carry_out(&mut self, action: komadai::gui::Action) {
        self.harness.state_mut().as_mut().unwrap().carry_out(action);
        self.settle();
    }
}
