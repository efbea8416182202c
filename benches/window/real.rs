//! The real program under Xvfb: its launch, its memory and its idle cost.

use std::fs;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::desktop::{Desktop, Process};
use crate::frames::{milliseconds, percentile};
use crate::inputs::{FLOODERS, home_with_flooders};

pub const EMPTY: &str = "--empty-window";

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
pub fn launch(desktop: &Desktop, home: &TempDir) {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

    let (display, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let watch = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    display.change_window_attributes(display.setup().roots[screen].root, &watch).unwrap().check().unwrap();
    let mut results = [(Vec::new(), Vec::new()), (Vec::new(), Vec::new())];
    for round in 0..30 {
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

pub fn idle(desktop: &Desktop, home: &TempDir) {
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

pub fn flood(desktop: &Desktop) {
    let home = home_with_flooders();
    let window = desktop.launch(home.path(), &FLOODERS.map(|name| ["--analyse", name]).concat());
    let sizes = [5, 5, 10].map(|seconds| {
        std::thread::sleep(Duration::from_secs(seconds));
        megabytes(&window)
    });
    println!("four engines, 100,000 info lines a second: {sizes:.1?} MB after 5, 10 and 20 s");
}
