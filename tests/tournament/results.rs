//! `results summary` and `results verify-provenance`.

use serde_json::{Value, json};

use crate::dashboard::Site;
use crate::sandbox::{RUN, Sandbox, config, engine, pair, resigner};

crate::trials![
    a_summary_has_the_same_figures_in_each_format,
    a_changed_file_fails_verification_and_resuming,
    what_is_no_run_is_refused,
    a_match_of_two_has_one_elo_and_no_interval_if_all_games_end_alike,
    a_manifest_of_a_later_schema_is_refused,
];

fn with_openings(mut config: Value) -> Value {
    config["rules"]["initial_positions"] = json!({ "type": "builtin" });
    config["rules"]["adjudication"]["max_plies"] = 30.into();
    config
}

fn a_summary_has_the_same_figures_in_each_format() {
    let sandbox = Sandbox::played(&with_openings(config(&[engine("=1+1", &[]), resigner("弱い, \"☖\"")], 4)));
    let summary = sandbox.ask("results summary run/game.db --confidence 0.99 --engine =1+1");
    let [winner] = &summary["engines"].as_array().unwrap()[..] else { panic!("{summary}") };
    assert_eq!(
        [&winner["wins"], &winner["side_split"]["white"]["wins"], &summary["reason_counts"]["resign"]],
        [4, 2, 4]
    );
    // With no loss, Wilson's lower end is n / (n + z²).
    let low = winner["score_confidence_interval"]["low"].as_f64().unwrap();
    assert!((low - 4.0 / (4.0 + 2.575_829_303_549_f64.powi(2))).abs() < 1e-9);

    let [text, _] = sandbox.succeed("results summary run");
    assert!(
        text.contains("  =1+1: 4/0/0 score=100.00% non_draw_win=100.00% CI0.95=51.01%..100.00%\n"),
        "{text}"
    );
    let [csv, _] = sandbox.succeed("results summary run --format csv");
    assert!(
        csv.contains("\r\nengine,'=1+1,all,,4,4,0,0,1.0,1.0,0.0,0.51")
            && csv.ends_with("WHITE_WIN,,,,,,,,,,2\r\n"),
        "{csv}"
    );
    assert!(csv.contains("side,\"弱い, \"\"☖\"\"\",black,,2,0,0,2,"), "{csv}");
    assert!(
        sandbox.read(&format!("run/records/{}.kifu", sandbox.games()[0].id)).contains("後手：弱い, \"☖\"")
    );
}

fn a_changed_file_fails_verification_and_resuming() {
    let mut config = pair(1);
    config["engines"][0]["options"] = json!({ "EvalDir": "eval" });
    config["engines"][0]["option_validation"] = "raw".into();
    let sandbox = Sandbox::new(&config);
    sandbox.refuse(&format!("{RUN} --path-preflight error"), "which does not exist");
    sandbox.write("eval/nn.bin", "one");
    sandbox.succeed(RUN);
    assert_eq!(sandbox.ask("results verify-provenance run")["ok"], true);

    sandbox.write("eval/nn.bin", "two");
    sandbox.refuse("results verify-provenance run", "does not hold");
    let failures = komadai::tournament::verify_provenance(&sandbox.path("run")).unwrap()["failures"].clone();
    assert_eq!([&failures[0]["reason"], &failures[0]["option"]], ["path_option_sha256_mismatch", "EvalDir"]);
    sandbox.refuse(RUN, "other engine files");
}

fn a_match_of_two_has_one_elo_and_no_interval_if_all_games_end_alike() {
    for (second, figures) in [
        (engine("b", &[]), "a: Elo +0.0, Normalized Elo –, LOS –"),
        (resigner("b"), "a: Elo –, Normalized Elo –, LOS 97.7%"),
    ] {
        let sandbox = Sandbox::new(&with_openings(config(&[engine("a", &[]), second], 4)));
        let [table, _] = sandbox.succeed(RUN);
        assert!(
            table.contains(figures) && !table.contains('±') && table.matches("Elo").count() == 2,
            "{table}"
        );
        let interval = &sandbox.ask("results summary run")["head_to_head"]["elo_interval"];
        assert_eq!(*interval, json!({ "low": null, "high": null }));

        let site = Site::open(&sandbox, "dashboard serve --run-dir run --port 0");
        let page = site.get("summary");
        let duel = sandbox.snapshot().duel.unwrap();
        assert_eq!(
            (&page["match"]["figures"], &page["standings"][0]["rating_text"]),
            (&json!(duel.figures()), &Value::Null)
        );
        assert_eq!(site.get("tournament/pair-stats")["pairs"][0]["los"]["a"], json!(duel.los()));
    }
}

fn a_manifest_of_a_later_schema_is_refused() {
    let sandbox = Sandbox::played(&pair(1));
    let mut manifest = sandbox.json("run/manifest.json");
    manifest["schema_version"] = 99.into();
    sandbox.write("run/manifest.json", manifest.to_string());
    for words in [RUN, "results summary run", "results verify-provenance run"] {
        sandbox.refuse(words, "schema_version 99");
    }
}

fn what_is_no_run_is_refused() {
    let sandbox = Sandbox::new(&pair(1));
    sandbox.refuse("results summary .", "no database");
    sandbox.refuse("results verify-provenance .", "no manifest.json");
    sandbox.write("run/manifest.json", "{}");
    sandbox.refuse(RUN, "would be overwritten");
    sandbox.write("run/game.db", "This is no database, whatever its name may say.");
    sandbox.refuse("results summary run", "game.db");
    sandbox.refuse(RUN, "not resume");
}
