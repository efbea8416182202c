//! Komadai stands still in the middle of a game.

use std::process::{Command, Stdio};
use std::time::Duration;

use komadai::game::Reason;
use komadai::play::{self, GameEvent};
use komadai::service::{GameSetup, SeatSetup};
use komadai::shogi::ByColor;
use serde_json::Value;

use crate::rig::*;

crate::trials![a_stall_costs_a_punctual_engine_nothing, a_stall_costs_a_person_nothing];

/// Stops the process for `seconds`.
fn suspend(process: u32, seconds: u32) {
    let script = format!("kill -s STOP {process}; sleep {seconds}; kill -s CONT {process}");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

fn a_stall_costs_a_punctual_engine_nothing() {
    let cli = Cli::new();
    cli.register("punctual", &["think=300"]);
    let line = "--json play --black punctual --white punctual --byoyomi-ms 1500 --max-plies 6 --log log";
    let playing = cli.command(line).stdout(Stdio::piped()).spawn().unwrap();
    eventually(|| std::fs::read_to_string(cli.path("log")).is_ok_and(|log| log.contains("> go ")));

    suspend(playing.id(), 3);

    let played: Value = serde_json::from_slice(&playing.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(played["reason"], "max_plies", "{played}");
}

fn a_stall_costs_a_person_nothing() {
    // The game is in the process that is stopped, which must not hold the other tests.
    const ALONE: &str = "KOMADAI_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let output = alone.arg("a_stall_costs_a_person_nothing").env(ALONE, "1").output().unwrap();
        return assert!(output.status.success(), "{output:?}");
    }
    let rig = Rig::new();
    let person = || SeatSetup::Human { name: "You".to_owned() };
    let limits = ByColor::from_fn(|_| byoyomi(2000));
    let game = rig.service.play(GameSetup { limits, ..setup(person(), person(), 9) });
    rig.started();

    suspend(std::process::id(), 3);
    game.send(play::GameCommand::Move("7g7f".parse().unwrap()));

    let event = rig.game_event();
    assert!(matches!(event, GameEvent::Moved { time, .. } if time < Duration::from_secs(1)), "{event:?}");
    assert_eq!(rig.finish().1.reason, Reason::Timeout, "the other clock runs as ever");
}
