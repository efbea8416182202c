//! The real program in a real window, under a real pointer and keyboard.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use komadai::record::{self, Format, NodeId, Record};
use komadai::shogi::History;

use crate::desktop::Desktop;
use crate::screen::{PATIENCE, Screen, home_with};

crate::trials![
    a_human_plays_by_click_and_drag_with_a_promotion_and_a_drop,
    a_new_user_types_moves_until_the_built_in_engine_mates,
    two_engines_finish_a_game_while_the_window_is_hidden,
    analysis_follows_held_arrow_keys,
    an_edit_survives_kill_9,
    with_no_display_it_says_so_in_one_line,
];

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + 2 * PATIENCE;
    loop {
        match look() {
            Some(found) => return found,
            None => assert!(Instant::now() < deadline, "waited in vain for {what}"),
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn read(path: &Path) -> Option<Record> {
    record::read(&fs::read(path).ok()?).ok()?.games.pop()
}

fn saved_game(home: &Path) -> Option<Record> {
    let mut files = fs::read_dir(home.join("games")).ok()?.flatten().map(|file| file.path());
    read(&files.find(|path| Format::from_path(path).is_some())?)
}

fn moves(record: &Record) -> Vec<String> {
    record
        .line_from(NodeId::ROOT)
        .filter_map(|node| record[node].step().mv())
        .map(|mv| mv.to_string())
        .collect()
}

/// Where things lie is learnt from the same window in egui_kittest.
struct Pointer<'a>(&'a Desktop, Screen);

impl Pointer<'_> {
    fn to(&self, name: &str) -> String {
        let point = self.1.point(name);
        format!("mousemove {:.0} {:.0} sleep 0.1", point.x, point.y)
    }

    fn click(&self, names: &[&str]) {
        for name in names.iter() {
            self.0.hands(&format!("{} click 1 sleep 0.1", self.to(name)));
        }
    }

    fn drag(&self, from: &str, to: &str) {
        self.0.hands(&format!("{} mousedown 1 sleep 0.1 {} mouseup 1 sleep 0.1", self.to(from), self.to(to)));
    }
}

fn a_human_plays_by_click_and_drag_with_a_promotion_and_a_drop() {
    let desktop = Desktop::new();
    let home = home_with("");
    // A stand has a place only for a piece that is on it.
    let mut model = Screen::new();
    model.click(&["7g", "7f", "3c", "3d", "8h", "2b", "Promote", "3a", "2b"]);
    let pointer = Pointer(&desktop, model);
    let _window = desktop.launch(home.path(), &["--black", "human", "--white", "human"]);
    let saved = |plies: usize| {
        let moves = eventually("the move in the saved game", || {
            saved_game(home.path()).map(|game| moves(&game)).filter(|moves| moves.len() == plies)
        });
        // The file may be written a little before the window shows the move.
        std::thread::sleep(Duration::from_millis(300));
        moves
    };
    eventually("the game to start", || home.path().join("recovery").exists().then_some(()));
    std::thread::sleep(Duration::from_secs(1));

    pointer.click(&["7g", "7f"]);
    saved(1);
    pointer.drag("3c", "3d");
    saved(2);
    pointer.drag("8h", "2b");
    pointer.click(&["2b"]);
    saved(3);
    pointer.click(&["3a", "2b"]);
    saved(4);
    pointer.drag("Sente's stand, bishop", "4e");

    assert_eq!(saved(5), ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]);
}

fn a_new_user_types_moves_until_the_built_in_engine_mates() {
    let desktop = Desktop::new();
    let home = tempfile::tempdir().unwrap();
    let _window =
        desktop.launch(home.path(), &["--black", "builtin", "--white", "human", "--movetime-ms", "100"]);
    let mut random = fastrand::Rng::with_seed(7);
    let mut typed = Vec::new();

    let game = loop {
        let game = eventually("the engine's move", || {
            saved_game(home.path()).filter(|game| moves(game).len() > 2 * typed.len())
        });
        let legal: Vec<_> = game.position_at(game.end_of_main_line()).legal_moves().collect();
        let Some(mv) = random.choice(legal) else {
            break eventually("the result", || {
                saved_game(home.path()).filter(|game| game.ending().is_some())
            });
        };
        typed.push(mv.to_string());
        // The file may be written before the window shows the move, and what is typed until then is lost.
        eventually("the typed move", || {
            desktop.hands(&format!("sleep 0.3 key Escape sleep 0.1 type --delay 50 {mv}"));
            desktop.hands("sleep 0.1 key Return sleep 0.4");
            saved_game(home.path()).filter(|game| moves(game).len() >= 2 * typed.len())
        });
    };

    assert_eq!(moves(&game).into_iter().skip(1).step_by(2).collect::<Vec<_>>(), typed);
    assert!(game.position_at(game.end_of_main_line()).is_mated(), "{:?}", game.ending());
}

fn two_engines_finish_a_game_while_the_window_is_hidden() {
    let desktop = Desktop::new();
    let home = home_with("");
    let out = home.path().join("game.kif");
    let players = ["--black", "builtin", "--white", "builtin:random", "--movetime-ms", "30"];
    let _window = desktop.launch(home.path(), &[&players[..], &["--out", out.to_str().unwrap()]].concat());

    desktop.hands("search --name Komadai windowunmap");

    let game = eventually("the end of the game", || read(&out).filter(|game| game.ending().is_some()));
    assert!(game.position_at(game.end_of_main_line()).is_mated(), "{:?}", game.ending());
}

fn analysis_follows_held_arrow_keys() {
    let desktop = Desktop::new();
    let home = home_with("");
    let mut game = History::default();
    let mut random = fastrand::Rng::with_seed(7);
    while game.moves().len() < 60 {
        game.play(random.choice(game.position().legal_moves().collect::<Vec<_>>()).unwrap()).unwrap();
    }
    let [record, engine, log] = ["game.usi", "engine.sh", "heard.log"].map(|name| home.path().join(name));
    fs::write(&record, game.usi()).unwrap();
    fs::write(&engine, format!("#!/bin/sh\ntee heard.log | '{}'\n", env!("CARGO_BIN_EXE_komadai-engine")))
        .unwrap();
    assert!(Command::new("chmod").arg("+x").arg(&engine).status().unwrap().success());
    let _window =
        desktop.launch(home.path(), &["--analyse", engine.to_str().unwrap(), record.to_str().unwrap()]);
    let searches = |position: &str| {
        let heard = fs::read_to_string(&log).ok()?;
        let heard = heard
            .split(' ')
            .filter(|word| !word.starts_with("id=") || word.contains('\n'))
            .collect::<Vec<_>>()
            .join(" ");
        heard.ends_with(&format!("position {position}\ngo infinite\n")).then_some(heard)
    };
    eventually("the first search", || searches("startpos"));

    desktop.hands("keydown Right");
    let heard = eventually("the search of the last position", || searches(game.usi()));
    desktop.hands("keyup Right");

    assert_eq!(
        heard.matches("go infinite").count(),
        heard.matches("stop").count() + 1,
        "one search at a time"
    );
}

fn an_edit_survives_kill_9() {
    let desktop = Desktop::new();
    let home = home_with("");
    let path = home.path().join("game.kifu");
    fs::write(&path, "手合割：平手\n先手：太郎\n手数----指手---------消費時間--\n").unwrap();
    let copies = || {
        let windows = fs::read_dir(home.path().join("recovery")).into_iter().flatten().flatten();
        let copies = windows.flat_map(|window| fs::read_dir(window.path()).into_iter().flatten().flatten());
        copies
            .filter(|copy| copy.path().extension().is_some_and(|found| found == "ron"))
            .map(|copy| copy.path())
            .collect::<Vec<_>>()
    };
    let window = desktop.launch(home.path(), &[path.to_str().unwrap()]);
    eventually("the tab", || copies().pop());
    let mut model = Screen::new();
    model.drop_file(path.clone());
    Pointer(&desktop, model).click(&["5g", "5f"]);
    let copy = eventually("the edit", || {
        copies().pop().filter(|copy| fs::read_to_string(copy).is_ok_and(|text| text.contains("FU")))
    });

    drop(window);
    let _window = desktop.launch(home.path(), &[]);
    eventually("the tab to come back", || (!copy.exists()).then_some(()));
    desktop.hands("key ctrl+s");

    eventually("the saved move", || read(&path).filter(|game| moves(game) == ["5g5f"]));
}

fn with_no_display_it_says_so_in_one_line() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komadai"));
    let home = home_with("");
    let output = command
        .env("KOMADAI_HOME", home.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();

    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        said.lines().count() == 1 && said.contains("no display") && said.contains("komadai-cli"),
        "{said}"
    );
    assert_eq!(output.status.code(), Some(1));
}
