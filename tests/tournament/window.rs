//! What the window uses: the form, and a run on the service.

use std::time::Duration;

use komadai::config::EngineChoice;
use komadai::game::Resign;
use komadai::service::{Service, ServiceOptions};
use komadai::tournament::{
    Bounds, Form, Kind, Openings, Plan, Status, Termination, open_game, open_run, past_runs,
};
use serde_json::json;

use crate::sandbox::{CLI, Sandbox, config, engine, loser, until};

crate::trials![
    a_form_reads_back_as_it_was_saved,
    a_loaded_file_keeps_its_other_keys_and_its_paths_wherever_it_is_saved,
    a_run_is_watched_paused_stopped_and_resumed,
    a_long_run_has_a_short_history_and_reads_back_with_the_same_figures,
];

fn service(sandbox: &Sandbox) -> Service {
    Service::start(ServiceOptions { host: Some(CLI.into()), ..ServiceOptions::new(sandbox.home()) }, || {})
        .unwrap()
}

fn plan(sandbox: &Sandbox) -> Plan {
    Form::load(&sandbox.path("config.yaml")).unwrap().plan(&sandbox.home()).unwrap()
}

fn a_form_reads_back_as_it_was_saved() {
    let sandbox = Sandbox::new(&json!({}));
    let mut form = Form::default();
    assert_eq!(form.plan(&sandbox.home()).unwrap().warnings(), [""; 0]);
    form.name = "no: 1".into();
    form.kind = Kind::Sprt(Bounds::default());
    form.resign = Some(Resign::default());
    form.rules.max_plies = None;
    form.rules.impasse = komadai::shogi::ImpasseRule::Off;
    form.save(&sandbox.path("config.yaml")).unwrap();
    let read = Form::load(&sandbox.path("config.yaml")).unwrap();
    let fields = |form: &Form| {
        (
            form.name.clone(),
            form.kind,
            form.games,
            form.limits,
            form.resign,
            form.rules,
            form.openings.clone(),
        )
    };
    assert_eq!(fields(&read), fields(&form));
    assert_eq!(read.engines[1].choice, "builtin:3".parse().unwrap());
    assert_eq!(sandbox.ask("run sprt config.yaml --validate-only")["total_games"], form.total_games());

    form.engines.push(EngineChoice::default().into());
    assert!(form.plan(&sandbox.home()).unwrap_err().to_string().contains("exactly 2"));
}

fn a_loaded_file_keeps_its_other_keys_and_its_paths_wherever_it_is_saved() {
    let entry = json!({ "engine_path": "mock.yaml", "options_overlays": "overlay.yaml", "options": { "Style": "wild" } });
    let mut config = config(&[entry, engine("b", &[])], 2);
    config["tournament"]["seed"] = 7.into();
    config["rules"]["initial_positions"] =
        json!({ "type": "file", "source": "lines.txt", "flip_policy": "none" });
    let sandbox = Sandbox::new(&config);
    sandbox.write("mock.yaml", engine("a", &[]).to_string());
    sandbox.write("overlay.yaml", "options: {MultiPV: 2}");
    sandbox.write("lines.txt", "7g7f");
    let form = Form::load(&sandbox.path("config.yaml")).unwrap();
    assert_eq!(form.openings, Openings::File(sandbox.path("lines.txt")));

    let games = sandbox.ask("run tournament config.yaml --dry-run");
    for name in ["beside.yaml", "far/away.yaml"] {
        form.save(&sandbox.path(name)).unwrap();
        assert_eq!(sandbox.ask(&format!("run tournament {name} --dry-run")), games);
        assert!(sandbox.read(name).contains("Style: wild") && sandbox.read(name).contains("overlay.yaml"));
    }
    assert!(!sandbox.read("beside.yaml").contains(sandbox.path("").to_str().unwrap()));
}

fn a_run_is_watched_paused_stopped_and_resumed() {
    let sandbox = Sandbox::new(&config(&[engine("a", &["think=30"]), engine("b", &["think=30"])], 8));
    let service = service(&sandbox);
    let run = service.tournament(plan(&sandbox));
    let live = until(|| run.live().pop().filter(|game| game.number >= 2 && game.plies >= 2));
    assert!(live.started && live.last_move.is_some() && live.scores.white.is_some());

    run.pause();
    until(|| (run.snapshot().status == Status::Paused).then_some(()));
    std::thread::sleep(Duration::from_millis(200));
    let frozen = run.live();
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(run.live(), frozen);
    run.resume();
    until(|| (run.live() != frozen).then_some(()));

    run.stop();
    let stopped = until(|| Some(run.snapshot()).filter(|snapshot| !snapshot.status.is_active()));
    assert!(
        matches!(&stopped.status, Status::Ended(end) if end.reason == Termination::Cancelled)
            && run.live().is_empty()
    );
    let [past] = &past_runs(&sandbox.home())[..] else { panic!("one run was made") };
    assert!(past.resumable && stopped.resumable && past.completed == stopped.games.len());

    let run = service.tournament(Plan::resume(&past.folder, &sandbox.home()).unwrap());
    let ended = until(|| Some(run.snapshot()).filter(|snapshot| !snapshot.status.is_active()));
    assert_eq!((ended.games.len(), ended.resumed, ended.resumable), (8, past.completed, false));
    let game = open_game(&past.folder, &ended.games.get(7).unwrap().id).unwrap();
    assert!(game.record.move_count() >= 6 && game.file.is_some());
}

fn a_long_run_has_a_short_history_and_reads_back_with_the_same_figures() {
    let sandbox =
        Sandbox::new(&config(&[loser("a"), loser("b"), engine("c", &["script=7g7f,3c3d,resign"])], 301));
    let service = service(&sandbox);
    let run = service.tournament(plan(&sandbox));
    let ended = until(|| Some(run.snapshot()).filter(|snapshot| !snapshot.status.is_active()));
    assert_eq!(
        (ended.games.len(), ended.games.get(902).unwrap().number, ended.games.get(903)),
        (903, 903, None)
    );
    assert!((128..=257).contains(&ended.history.len()) && ended.history.last().unwrap().games == 903);
    let read = open_run(ended.folder.as_ref().unwrap()).unwrap();
    assert_eq!(komadai::tournament::Snapshot { warnings: ended.warnings.clone(), ..read }, *ended);
}
