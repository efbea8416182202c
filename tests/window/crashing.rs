//! A panic in the real window.

use std::fs::{self, File};
use std::io::Write;
use std::process::{ExitCode, Stdio};

use egui::{Key, Modifiers};
use komadai::gui::Opening;

use crate::desktop::{Desktop, Process};
use crate::real_window::eventually;
use crate::screen::{Screen, home_with, register};

crate::trials![a_panic_keeps_the_work_ends_the_engines_and_names_the_log];

const DOOMED: &str = "KOMADAI_TEST_DOOMED";

/// Runs the window with one more thread, which panics at a line on its input.
pub fn run_if_asked() -> Option<ExitCode> {
    std::env::var_os(DOOMED)?;
    std::thread::spawn(|| panic!("asked to: {:?}", std::io::stdin().lines().next()));
    Some(komadai::gui::run())
}

fn a_panic_keeps_the_work_ends_the_engines_and_names_the_log() {
    let desktop = Desktop::new();
    let home = home_with("");
    let lock = home.path().join("engine.lock");
    register(&home, "Mock", &["immortal", &format!("lock={}", lock.display())]);
    let engine_lives = || File::open(&lock).is_ok_and(|file| file.try_lock().is_err());
    let mut command = desktop.command(std::env::current_exe().unwrap());
    // With no path there is no zenity, whose message would wait for a click.
    command.env(DOOMED, "").env("PATH", "").env("KOMADAI_HOME", home.path()).args(["--analyse", "Mock"]);
    let mut window = Process(command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    desktop.hands("search --sync --onlyvisible --name Komadai windowfocus --sync");
    eventually("the engine", || engine_lives().then_some(()));
    desktop.hands("key --delay 200 5 g 5 f Return");
    let copies = || fs::read_dir(home.path().join("recovery")).ok()?.next();
    eventually("the move", copies).unwrap();

    writeln!(window.0.stdin.as_ref().unwrap(), "now").unwrap();
    let status = eventually("the window to close", || window.0.try_wait().unwrap());

    let said = std::io::read_to_string(window.0.stderr.take().unwrap()).unwrap();
    let log = home.path().join("crash.log");
    assert!(!status.success() && said.contains(&format!("The log is {}", log.display())), "{said}");
    assert!(fs::read_to_string(log).unwrap().contains("asked to"));
    assert!(!engine_lives());
    let mut next = Screen::open(home.clone(), Opening::default());
    assert!(next.shows("crash.log"));
    next.press(Modifiers::COMMAND, Key::PageUp);
    assert_eq!(next.main_line(), "5g5f");
}
