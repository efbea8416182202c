//! The dashboard's JSON and its guards. `scripts/check-dashboard` looks at the page in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{CLI, RUN, Runner, Sandbox, config, engine, pair, until};

crate::trials![
    a_served_folder_tells_a_live_run_from_a_killed_one,
    a_stored_crash_is_told_in_the_browsers_language,
    a_live_run_shows_its_boards_and_standings,
    an_engines_wins_losses_and_forfeits_are_listed_and_a_record_is_served,
    a_finished_test_is_served_with_its_games_openings_and_late_games,
    the_command_ends_only_when_its_page_shows_the_result,
    the_stream_ends_with_the_result,
    draws_alone_have_no_interval_and_incidents_are_shown_by_engine,
    a_folder_that_is_run_afresh_shows_the_new_run_alone,
    only_this_machine_may_ask_and_nothing_can_be_changed,
    a_port_in_use_does_not_stop_the_run,
];

const SERVE: &str = "dashboard serve --run-dir run --port 0";

pub struct Site {
    runner: Runner,
    address: String,
}

impl Site {
    /// Starts a command that tells the address of a dashboard.
    pub fn open(sandbox: &Sandbox, words: &str) -> Self {
        let log = std::fs::File::create(sandbox.path("log")).unwrap();
        let mut command = sandbox.command(CLI, words);
        let runner = Runner(
            command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap(),
        );
        let address =
            until(|| Some(sandbox.read("log").split_once("http://")?.1.split_once('/')?.0.to_owned()));
        Self { runner, address }
    }

    fn send(&self, request: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        stream
    }

    /// The status and the content.
    fn request(&self, request: &str, headers: &str) -> (u16, String) {
        let mut answer = String::new();
        self.send(request, headers).read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn get(&self, route: &str) -> Value {
        let (status, content) =
            self.request(&format!("GET /api/{route}"), &format!("Host: {}", self.address));
        assert_eq!(status, 200, "{route}: {content}");
        serde_json::from_str(&content).unwrap()
    }
}

fn an_engines_wins_losses_and_forfeits_are_listed_and_a_record_is_served() {
    let engines = [engine("a", &[]), engine("b", &["crash-at=2"]), engine("c", &["script=resign,resign"])];
    let sandbox = Sandbox::played(&config(&engines, 2));
    let site = Site::open(&sandbox, SERVE);
    let totals = |engine| {
        ["win", "loss", "forfeit"]
            .map(|result| site.get(&format!("games?engine={engine}&result={result}"))["total"].clone())
    };
    let crashes = sandbox.games().iter().filter(|game| game.is_forfeit()).count();
    assert!(crashes > 0);
    assert_eq!(
        json!(["a", "b", "c"].map(totals)),
        json!([[2 + crashes, 0, 0], [2, crashes, crashes], [0, 4, 0]])
    );
    assert_eq!(site.request("GET /api/games?result=win", "Host: localhost").0, 400);

    let id = &sandbox.games()[0].id;
    assert_eq!(site.get(&format!("game/{id}"))["records"][0]["file"], format!("{id}.kif"));
    let (status, csa) = site.request(&format!("GET /api/record/{id}.csa"), "Host: localhost");
    assert!(status == 200 && csa.contains("N+a\n") && csa.contains("N-b\n"), "{csa}");
    for name in [format!("{id}.exe"), "..%2Fmanifest.kif".to_owned(), id.clone()] {
        assert_eq!(site.request(&format!("GET /api/record/{name}"), "Host: localhost").0, 404, "{name}");
    }
}

fn a_live_run_shows_its_boards_and_standings() {
    let sandbox = Sandbox::new(&config(&[engine("a", &["think=20"]), engine("互角 b", &["think=20"])], 1000));
    let site = Site::open(&sandbox, &format!("{RUN} --dashboard api_port=0"));

    let summary = until(|| Some(site.get("summary")).filter(|summary| summary["games"]["completed"] != 0));
    assert_eq!(summary["standings"][0]["draws"], summary["games"]["completed"]);
    assert_eq!((&summary["status_text"], &summary["games"]["total"]), (&json!("Running"), &json!(1000)));
    let game =
        until(|| Some(site.get("live")["games"][0].clone()).filter(|game| game["last_move"].is_string()));
    assert!(game["sfen"].as_str().unwrap().parse::<komadai::shogi::History>().is_ok());
    assert_eq!(site.get("engine_options/%E4%BA%92%E8%A7%92%20b")["engine"], "互角 b");
    let (_, japanese) =
        site.request("GET /api/summary", "Host: localhost\r\nAccept-Language: de,ja;q=0.9,en;q=0.8");
    assert!(!japanese.contains("Running") && site.get("summary")["status_text"] == "Running");

    let events = BufReader::new(site.send("GET /api/tournament/summary/stream", "Host: localhost")).lines();
    let counts: Vec<_> = events
        .filter_map(|line| serde_json::from_str::<Value>(line.unwrap().strip_prefix("data: ")?).ok())
        .map(|event| event["data"]["games"]["completed"].as_u64().unwrap())
        .take(2)
        .collect();
    assert!(0 < counts[0] && counts[0] <= counts[1], "{counts:?}");
}

fn a_finished_test_is_served_with_its_games_openings_and_late_games() {
    let mut config = config(&[engine("new", &[]), engine("old", &["script=,,resign,resign"])], 200);
    config["tournament"]["num_parallel"] = 3.into();
    config["sprt"] = json!({ "elo1": 400, "alpha": 0.35 });
    config["rules"]["initial_positions"] =
        json!({ "type": "file", "source": "lines.txt", "selection_policy": "cycle" });
    let sandbox = Sandbox::new(&config);
    sandbox.write("lines.txt", "7g7f 3c3d\n2g2f 8c8d");
    sandbox.succeed(RUN);
    let site = Site::open(&sandbox, SERVE);
    let snapshot = sandbox.snapshot();
    let state = snapshot.sprt.as_ref().unwrap();
    let played = snapshot.games.len();

    let sprt = site.get("sprt/summary");
    assert_eq!((&sprt["tested"], &sprt["status"]["decision"]), (&json!("new"), &json!("accept_h1")));
    assert!(state.late_games > 0 && sprt["status"]["late_games"] == state.late_games);
    assert_eq!(sprt["status"]["games"], played as u64 - state.late_games);
    assert_eq!(site.get("sprt/timeline")["timeline"][played - 1]["game_index"], played);
    assert_eq!(site.get("standings")["standings"], site.get("summary")["standings"]);
    assert_eq!(site.get("head_to_head")["head_to_head"][0]["new_wins"], played);
    assert_eq!(site.get("tournament/pair-stats")["pairs"][0]["win_rate"], json!({ "new": 1.0, "old": 0.0 }));

    assert_eq!(
        site.get("games?q=OLD&limit=2&offset=1")["games"][0]["game_id"],
        sandbox.games()[played - 2].id
    );
    assert_eq!(site.get("games?result=draw")["total"], 0);
    let id = &site.get("games?result=black")["games"][0]["game_id"];
    let game = site.get(&format!("game/{}", id.as_str().unwrap()));
    assert_eq!((&game["game_result"], &game["moves"][0]), (&json!("BLACK_WIN"), &game["steps"][2]["move"]));
    assert_eq!((&game["eval_black"], &game["eval_white"]), (&json!([2]), &json!([null])));

    let openings = site.get("book/summary");
    let pairs = site.get("book/pairs");
    let sum = |key| (0..2).map(|index| openings["openings"][index][key].as_u64().unwrap()).sum::<u64>();
    assert_eq!((sum("games"), sum("same_side")), (played as u64, 0));
    assert!(sum("swept") >= played as u64 / 2 - 2 && pairs["kinds"]["swept"] == sum("swept"));
}

/// A run of two games that lasts until its page has been asked for.
fn slow_pair() -> Sandbox {
    Sandbox::new(&config(&[engine("a", &["think=200"]), engine("b", &["think=200"])], 2))
}

fn the_command_ends_only_when_its_page_shows_the_result() {
    let sandbox = slow_pair();
    let mut site = Site::open(&sandbox, &format!("{RUN} --dashboard api_port=0"));

    until(|| (site.get("live?page=one")["is_active"] == false).then_some(()));
    std::thread::sleep(std::time::Duration::from_millis(500));

    let summary = site.get("summary?page=one");
    assert_eq!(
        (&summary["games"]["completed"], &summary["completion"]["status"]),
        (&json!(2), &json!("clean"))
    );
    assert!(!site.get("words?page=one")["words"].to_string().contains("{$"));
    drop(site.send("GET /api/live?page=one&shows=result", "Host: localhost"));
    assert_eq!(site.runner.code(), Some(0));
}

fn draws_alone_have_no_interval_and_incidents_are_shown_by_engine() {
    let sandbox = Sandbox::played(&config(&[engine("a", &[]), engine("b", &["double"])], 2));

    let summary = Site::open(&sandbox, SERVE).get("summary");

    assert_eq!(summary["match"]["figures"][0], json!({ "label": "Elo", "value": "+0.0", "aside": "" }));
    assert_eq!(summary["standings"][0]["rating_text"], Value::Null);
    assert_eq!(summary["incidents"][0]["engine"], "b");
}

fn the_stream_ends_with_the_result() {
    let sandbox = slow_pair();
    let site = Site::open(&sandbox, &format!("{RUN} --dashboard api_port=0"));

    let lines = BufReader::new(site.send("GET /api/tournament/summary/stream", "Host: localhost")).lines();
    let last = lines.map_while(Result::ok).filter(|line| line.starts_with("data: ")).last().unwrap();

    let event: Value = serde_json::from_str(&last["data: ".len()..]).unwrap();
    assert_eq!(
        (&event["data"]["games"]["completed"], &event["data"]["is_active"]),
        (&json!(2), &json!(false))
    );
}

fn a_folder_that_is_run_afresh_shows_the_new_run_alone() {
    let sandbox = Sandbox::played(&pair(2));
    let site = Site::open(&sandbox, SERVE);
    let before = site.get("summary");

    sandbox.write("config.yaml", config(&[engine("c", &[]), engine("d", &[])], 4).to_string());
    sandbox.succeed(&format!("{RUN} --no-resume"));

    let after = site.get("summary");
    let games = site.get("games");
    assert_eq!((&after["engines"], &games["total"]), (&json!(["c", "d"]), &json!(4)));
    assert!(after["run_id"] != before["run_id"] && after["run_id"] == games["run_id"]);
}

fn only_this_machine_may_ask_and_nothing_can_be_changed() {
    let sandbox = Sandbox::played(&pair(2));
    let site = Site::open(&sandbox, SERVE);
    assert!(site.address.starts_with("127.0.0.1:"));
    for (request, header, status) in [
        ("GET /", "Host: localhost:1234", 200),
        ("GET /colors.css", "Host: [::1]", 200),
        ("GET /", "Host: shogi.example", 403),
        ("GET /api/summary", "Host: localhost.shogi.example:80", 403),
        ("GET /api/summary", "Accept: */*", 403),
        ("POST /api/schedule/cancel", "Host: localhost", 405),
        ("GET /api/sprt/summary", "Host: localhost", 404),
        ("GET /api/game/..%2Fmanifest.json", "Host: localhost", 404),
        ("GET /api/games?limit=many", "Host: localhost", 400),
        ("nonsense", "", 400),
    ] {
        assert_eq!(site.request(request, header).0, status, "{request}, {header}");
    }
    sandbox.refuse(&format!("{RUN} --validate-only --dashboard api_host=0.0.0.0"), "this machine alone");
}

fn a_port_in_use_does_not_stop_the_run() {
    let sandbox = Sandbox::new(&pair(2));
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();

    let [_, said] = sandbox.succeed(&format!("{RUN} --dashboard api_port={port}"));

    assert!(
        said.contains(&format!("cannot listen on 127.0.0.1:{port}")) && said.contains("http://"),
        "{said}"
    );
    assert_eq!(sandbox.ending(), ["clean", "schedule-complete"]);
    sandbox.refuse(&format!("dashboard serve --run-dir run --port {port}"), "cannot listen");
}

fn a_served_folder_tells_a_live_run_from_a_killed_one() {
    let sandbox = Sandbox::new(&pair(1_000_000));
    let runner = sandbox.spawn(RUN);
    sandbox.wait_for_games(1);
    let site = Site::open(&sandbox, SERVE);
    assert_eq!(site.get("summary")["headline"]["status"], "Running");

    drop(runner);

    until(|| (site.get("summary")["headline"]["status"] == "Stopped: its runner has gone").then_some(()));
}

fn a_stored_crash_is_told_in_the_browsers_language() {
    let sandbox = Sandbox::played(&config(&[engine("a", &["crash-at=2"]), engine("b", &[])], 2));
    let site = Site::open(&sandbox, SERVE);

    let (_, japanese) = site.request("GET /api/summary", "Host: localhost\r\nAccept-Language: ja");

    let crash = serde_json::from_str::<Value>(&japanese).unwrap()["incidents"][0]["text"].to_string();
    assert!(crash.contains("a が思考中に終了しました"), "{crash}");
    assert!(site.get("summary")["incidents"][0]["text"].to_string().contains("a stopped while searching"));
}
