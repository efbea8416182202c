//! The window with no display: a frame is our code, egui's layout and its tessellation.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, Pos2};
use komadai::config::Home;
use komadai::gui::{Action, App, Opening};
use komadai::service::ServiceOptions;

pub const SIZE: [f32; 2] = [1280.0, 800.0];

pub struct Frames {
    pub app: App,
    /// In pixels.
    pub size: egui::Vec2,
    ctx: egui::Context,
    /// A frame is wanted.
    wakes: mpsc::Receiver<()>,
    /// Of each frame and action since [`Frames::report`], in milliseconds.
    pub times: Vec<f64>,
    /// The name and the middle of each control in the last frame that was asked for them.
    controls: Vec<(String, Pos2)>,
}

pub fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

pub fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

pub fn spread(times: &[f64]) -> String {
    let [middle, high, worst] = [0.5, 0.99, 1.0].map(|share| percentile(times.to_vec(), share));
    format!("median {middle:.2} ms, 99th percentile {high:.2} ms, worst {worst:.2} ms, of {}", times.len())
}

impl Frames {
    pub fn open(home: &Path, opening: Opening) -> Self {
        let ctx = egui::Context::default();
        let (waker, wakes) = mpsc::channel();
        ctx.set_request_repaint_callback(move |wish| _ = wish.delay.is_zero().then(|| waker.send(())));
        let host = Some(env!("CARGO_BIN_EXE_komadai-cli").into());
        let app =
            App::new(&ctx, ServiceOptions { host, ..ServiceOptions::new(Home::at(home)) }, opening).unwrap();
        let mut frames = Self { app, size: SIZE.into(), ctx, wakes, times: Vec::new(), controls: Vec::new() };
        frames.draw(Vec::new());
        frames.settle();
        frames.times.clear();
        frames
    }

    pub fn draw(&mut self, events: Vec<Event>) {
        self.wakes.try_iter().for_each(drop);
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, self.size / self.ctx.zoom_factor()));
        let started = Instant::now();
        let mut output =
            self.ctx.run_ui(egui::RawInput { screen_rect, events, ..Default::default() }, |ui| {
                self.app.tick();
                self.app.show(ui);
            });
        std::hint::black_box(
            self.ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        self.times.push(milliseconds(started));
        if let Some(update) = output.platform_output.accesskit_update.take() {
            let control = |(_, node): (_, egui::accesskit::Node)| {
                let bounds = node.bounds()?;
                let middle =
                    egui::pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0);
                Some((node.label().or(node.value())?.to_owned(), middle))
            };
            self.controls = update.nodes.into_iter().filter_map(control).collect();
        }
        output.drop_without_applying_deltas();
    }

    /// Draws a frame whenever one is wanted, as the real window does, until `holds`.
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed().as_secs() < 300, "waited in vain, with {:?}", self.controls);
            let _ = self.wakes.recv_timeout(Duration::from_millis(100));
            self.draw(Vec::new());
        }
    }

    /// Until files are read and written.
    pub fn settle(&mut self) {
        self.until(|frames| !frames.app.is_busy());
    }

    /// Returns the milliseconds until it is done, and drawn.
    pub fn carry_out(&mut self, action: impl Into<Action>) -> f64 {
        let started = Instant::now();
        self.app.carry_out(action.into());
        self.times.push(milliseconds(started));
        self.draw(Vec::new());
        self.settle();
        milliseconds(started)
    }

    /// From now on each frame tells its controls, as it would to a screen reader.
    pub fn watch_controls(&mut self) {
        self.ctx.enable_accesskit();
        for _ in 0..3 {
            self.draw(Vec::new());
        }
    }

    pub fn find(&self, name: &str) -> Option<Pos2> {
        self.controls.iter().find(|(label, _)| label.starts_with(name)).map(|&(_, middle)| middle)
    }

    pub fn click(&mut self, name: &str) {
        let pos = self.find(name).unwrap_or_else(|| panic!("no {name} in {:?}", self.controls));
        let button = egui::PointerButton::Primary;
        let modifiers = Modifiers::NONE;
        let [down, up] =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.draw(vec![Event::PointerMoved(pos), down, up]);
    }

    pub fn press(&mut self, key: Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.draw([true, false].map(event).into());
    }

    /// Turns the wheel with the pointer `at` a place, for 300 frames.
    pub fn scroll(&mut self, at: Pos2, delta: egui::Vec2) {
        let unit = egui::MouseWheelUnit::Point;
        let phase = egui::TouchPhase::Move;
        let source = egui::MouseWheelSource::Unknown;
        let wheel = Event::MouseWheel { unit, delta, phase, source, modifiers: Modifiers::NONE };
        for _ in 0..300 {
            self.draw(vec![Event::PointerMoved(at), wheel.clone()]);
        }
    }

    pub fn report(&mut self, what: &str) {
        println!("{what}: frames {}", spread(&std::mem::take(&mut self.times)));
    }
}
