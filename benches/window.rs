//! The window's launch, memory, idle cost and frame times. Linux only; it needs Xvfb, Mesa and xdotool.
//!
//! `cargo bench --bench window`

#[path = "../tests/window/desktop.rs"]
mod desktop;
#[path = "../tests/engines/mock.rs"]
mod mock;

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use desktop::{Desktop, Process};
use komadai::config::{EngineChoice, EngineEntry, EngineList, Home};
use komadai::gui::{Action, App, Opening, Purpose, TournamentAction};
use komadai::record::{self, Format, NodeId, Record, Step};
use komadai::service::ServiceOptions;
use komadai::tournament::{Form, past_runs};
use komadai::usi::Identity;
use tempfile::TempDir;

const EMPTY: &str = "--empty-window";
const SIZE: [f32; 2] = [1280.0, 800.0];

fn main() -> ExitCode {
    if std::env::args().any(|word| word == EMPTY) {
        let viewport = egui::ViewportBuilder::default().with_inner_size(SIZE);
        let shown = eframe::run_ui_native(
            "Empty",
            eframe::NativeOptions { viewport, ..Default::default() },
            |_, _| {},
        );
        return ExitCode::from(u8::from(shown.is_err()));
    }
    mock::run_if_asked().unwrap_or_else(|| {
        let desktop = Desktop::new();
        launch(&desktop);
        idle(&desktop);
        flood(&desktop);
        large_tree();
        long_tournament();
        ExitCode::SUCCESS
    })
}

fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

fn proc(process: &Process, file: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{file}", process.0.id())).unwrap()
}

fn number_after(text: &str, key: &str) -> f64 {
    text.split(key).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

/// Proportional set size.
fn megabytes(process: &Process) -> f64 {
    number_after(&proc(process, "smaps_rollup"), "\nPss:") / 1024.0
}

/// eframe maps its window when the first frame has been drawn.
fn launch(desktop: &Desktop) {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

    let (display, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let watch = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    display.change_window_attributes(display.setup().roots[screen].root, &watch).unwrap().check().unwrap();
    let mut results = [(Vec::new(), Vec::new()), (Vec::new(), Vec::new())];
    for round in 0..30 {
        let home = TempDir::new().unwrap();
        let mut command = desktop.command(if round % 2 == 0 {
            std::env::current_exe().unwrap()
        } else {
            env!("CARGO_BIN_EXE_komadai").into()
        });
        command.env("KOMADAI_HOME", home.path()).args((round % 2 == 0).then_some(EMPTY));
        let started = Instant::now();
        let window = Process(command.spawn().unwrap());
        while !matches!(display.wait_for_event().unwrap(), x11rb::protocol::Event::MapNotify(_)) {}
        results[round % 2].0.push(milliseconds(started));
        std::thread::sleep(Duration::from_millis(400));
        results[round % 2].1.push(megabytes(&window));
    }
    let [empty, ours] = results.map(|(times, sizes)| (percentile(times, 0.5), percentile(sizes, 0.5)));
    println!("launch to first frame, median of 15: empty eframe window {:.0} ms, {:.0} MB", empty.0, empty.1);
    println!(
        "                                     Komadai {:.0} ms ({:.2}x), {:.0} MB",
        ours.0,
        ours.0 / empty.0,
        ours.1
    );
}

fn idle(desktop: &Desktop) {
    let home = TempDir::new().unwrap();
    let window = desktop.launch(home.path(), &[]);
    std::thread::sleep(Duration::from_secs(2));
    let look = || {
        let stat = proc(&window, "stat");
        let ticks: f64 = stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum();
        (ticks, number_after(&proc(&window, "status"), "\nvoluntary_ctxt_switches:"))
    };
    let before = look();
    std::thread::sleep(Duration::from_secs(10));
    let after = look();
    // A tick is 10 ms. No frame can be drawn without the drawing thread waking.
    println!(
        "idle for 10 s: {:.1}% of a core; the drawing thread woke {} times",
        (after.0 - before.0) / 10.0,
        after.1 - before.1
    );
}

/// The window with no display: a frame is our code, egui's layout and its tessellation.
struct Frames {
    ctx: egui::Context,
    app: App,
}

impl Frames {
    fn open(home: &Path, opening: Opening) -> Self {
        let ctx = egui::Context::default();
        let app = App::new(&ctx, ServiceOptions::new(Home::at(home)), opening).unwrap();
        Self { ctx, app }
    }

    /// Returns the frame's time in milliseconds.
    fn draw(&mut self, events: Vec<egui::Event>) -> f64 {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, SIZE.into()));
        let started = Instant::now();
        let mut output =
            self.ctx.run_ui(egui::RawInput { screen_rect, events, ..Default::default() }, |ui| {
                self.app.tick();
                self.app.show(ui);
            });
        std::hint::black_box(self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.drop_without_applying_deltas();
        milliseconds(started)
    }
}

fn report(what: &str, times: Vec<f64>) {
    let [middle, high, worst] = [0.5, 0.99, 1.0].map(|share| percentile(times.clone(), share));
    println!(
        "{what}: {} frames, median {middle:.2} ms, 99th percentile {high:.2} ms, worst {worst:.2} ms",
        times.len()
    );
}

fn register(home: &Path, names: &[&str], quirk: &str) {
    let entry = |name| EngineEntry::new(mock::program(&[quirk]), Identity::parse(&format!("id name {name}")));
    let add = |list: &mut EngineList| {
        list.engines.extend(names.iter().map(entry));
        Ok(())
    };
    Home::at(home).update(add).unwrap();
}

fn flood(desktop: &Desktop) {
    let home = TempDir::new().unwrap();
    let names = ["A", "B", "C", "D"];
    register(home.path(), &names, "flood=25000");

    let mut frames = Frames::open(
        home.path(),
        Opening { analysts: names.map(|name| name.parse().unwrap()).into(), ..Opening::default() },
    );
    let frame = |_| {
        std::thread::sleep(Duration::from_millis(33));
        frames.draw(Vec::new())
    };
    report(
        "four engines, 100,000 info lines a second",
        (0..630).map(frame).collect::<Vec<_>>().split_off(30),
    );
    drop(frames);

    let window = desktop.launch(home.path(), &names.map(|name| ["--analyse", name]).concat());
    let sizes = [10, 10, 20].map(|seconds| {
        std::thread::sleep(Duration::from_secs(seconds));
        megabytes(&window)
    });
    println!("the same in the real window: {sizes:.1?} MB after 10, 20 and 40 s");
}

/// A thousand random lines of a hundred moves, each branching from some earlier move.
fn large_tree() {
    let (mut tree, mut nodes, mut random) =
        (Record::default(), vec![NodeId::ROOT], fastrand::Rng::with_seed(3));
    while nodes.len() <= 100_000 {
        let mut node = nodes[random.usize(..nodes.len().min(3000))];
        let mut position = tree.position_at(node);
        for _ in 0..100 {
            let Some(mv) = random.choice(komadai::search::legal_moves(&position)) else { break };
            position.apply(mv);
            node = tree.push(node, Step::Move(mv));
            nodes.push(node);
        }
    }
    let home = TempDir::new().unwrap();
    let path = home.path().join("tree.kif");
    fs::write(&path, record::encode(&tree, Format::Kif)).unwrap();

    let started = Instant::now();
    let mut frames = Frames::open(home.path(), Opening { files: vec![path], ..Opening::default() });
    while frames.app.record().move_count() == 0 {
        frames.draw(Vec::new());
        std::thread::sleep(Duration::from_millis(2));
    }
    println!("a tree of {} moves: on the board after {:.0} ms", tree.move_count(), milliseconds(started));

    let modifiers = egui::Modifiers::NONE;
    let right = egui::Event::Key {
        key: egui::Key::ArrowRight,
        physical_key: None,
        pressed: true,
        repeat: true,
        modifiers,
    };
    report("  stepping through it", (0..100).map(|_| frames.draw(vec![right.clone()])).collect());
    frames.app.carry_out(komadai::gui::Command::ShowTree.into());
    report(
        "  opening and scrolling its tree view",
        (0..300).map(|_| frames.draw(scroll(egui::vec2(-40.0, 9.0)))).collect(),
    );
}

fn long_tournament() {
    let home = TempDir::new().unwrap();
    register(home.path(), &["A", "B"], "plain");
    let mut form = Form::default();
    form.engines = ["A", "B"].map(|name| name.parse::<EngineChoice>().unwrap().into()).into();
    (form.games, form.parallel, form.rules.max_plies) = (10_000, 1, Some(24));
    let path = home.path().join("long.yaml");
    form.save(&path).unwrap();

    let mut frames = Frames::open(home.path(), Opening::default());
    frames.app.carry_out(Action::Use(Purpose::LoadTournament, path));
    while frames.app.is_busy() {
        frames.draw(Vec::new());
    }
    frames.app.carry_out(TournamentAction::Start.into());
    let mut times = Vec::new();
    while past_runs(&Home::at(home.path())).first().is_none_or(|run| run.completed < 10_000) {
        std::thread::sleep(Duration::from_millis(33));
        times.push(frames.draw(Vec::new()));
    }
    report("a tournament on its way to 10,000 games", times);
    report("  scrolling its games", (0..300).map(|_| frames.draw(scroll(egui::vec2(0.0, -400.0)))).collect());
}

/// A turn of the wheel over the side panel.
fn scroll(delta: egui::Vec2) -> Vec<egui::Event> {
    let (unit, phase, source) =
        (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::MouseWheelSource::Unknown);
    let wheel = egui::Event::MouseWheel { unit, delta, phase, source, modifiers: egui::Modifiers::NONE };
    vec![egui::Event::PointerMoved(egui::pos2(1000.0, 300.0)), wheel]
}
