//! An SPSA run from its file to a profile.

use egui::{Key, Modifiers};
use komadai::config::{EngineList, Home};
use komadai::gui::{Command, Opening};

use crate::screen::{Screen, home_with, register};

crate::trials![a_tuning_is_started_stopped_reopened_resumed_and_saved_as_a_profile];

const YAML: &str = "
experiment_name: Sharpen
engines: [{engine: Toy, options: {Defence: 35}}]
rules: {time_control: {byoyomi_ms: 60000}, initial_positions: {type: builtin}}
spsa:
  num_updates: 12
  num_parallel: 1
  space:
    parameters:
      - {id: attack, target: {option: Attack}, value_type: int, initial: 20, bounds: {min: 0, max: 100},
         schedule: {c_end: 4, r_end: 0.05}}
";

fn a_tuning_is_started_stopped_reopened_resumed_and_saved_as_a_profile() {
    let folder = home_with("");
    register(&folder, "Toy", &["best=60,35", "think=25"]);
    std::fs::write(folder.path().join("tune.yaml"), YAML).unwrap();
    let mut screen = Screen::open(folder, Opening::default());

    screen.drop_file(screen.path("tune.yaml"));
    assert!(screen.shows("attack   20 → 20") && screen.shows("0 of 12 updates"), "{:?}", screen.texts());
    screen.click(&["Start"]);
    screen.wait_for("Game 1:");
    screen.click(&["Stop"]);
    screen.wait_for("Resume");
    screen.press(Modifiers::COMMAND, Key::W);
    screen.carry_out(Command::NewTournament.into());
    screen.click(&["Sharpen", "Resume"]);
    screen.wait_for("12 of 12 updates");
    screen.click(&["Save as a profile"]);
    screen.enter("tuned");

    let engines: EngineList = Home::at(screen.path("")).load().unwrap();
    let attack = &engines.get("Toy").unwrap().profile("tuned").unwrap().values["Attack"];
    assert!(attack.parse::<u32>().unwrap() > 25, "{attack}");
}
