//! What only Windows does differently.

use std::fs;

use serde_json::json;

use crate::mock;
use crate::rig::*;

crate::trials![a_wildcard_is_expanded_as_a_shell_would, a_batch_file_plays_from_a_japanese_folder];

fn a_wildcard_is_expanded_as_a_shell_would() {
    let cli = Cli::new();
    for (name, moves) in [("一局目.usi", "7g7f"), ("二局目.usi", "2g2f")] {
        fs::write(cli.path(name), format!("position startpos moves {moves}\n")).unwrap();
    }

    assert_eq!(cli.json("library add *.usi")["added"], json!(2));
}

fn a_batch_file_plays_from_a_japanese_folder() {
    let cli = Cli::new();
    let engine = mock::program(&[]);
    fs::create_dir(cli.path("将棋ソフト")).unwrap();
    let batch = format!("@echo off\r\n\"{}\" {}\r\n", engine.path.display(), engine.args.join(" "));
    fs::write(cli.path("将棋ソフト/表.bat"), batch).unwrap();

    let played = cli.json(
        r"play --black 将棋ソフト\表.bat --white builtin:random --movetime-ms 30000 --max-plies 6 --out 棋譜\対局.kif",
    );

    assert_eq!(played["moves"].as_array().unwrap().len(), 6, "{played}");
    assert!(read_record(&cli.path("棋譜/対局.kif")).ending().is_some());
}

/// The system's language is Japanese.
pub mod japanese {
    use komadai::config::Launch;
    use komadai::engine::EngineState;

    use crate::rig::*;

    crate::trials![only_an_engine_that_needs_the_code_page_is_sent_it];

    fn only_an_engine_that_needs_the_code_page_is_sent_it() {
        // The mock reads Shift_JIS, and says what it has read.
        for (name, understands) in [("name=YaneuraOu", true), ("name=Rusty", false)] {
            let rig = Rig::new();
            let saved = [("Folder".into(), r"C:\将棋\eval".into())].into();
            let analyser = rig.service.analyser(Launch { saved, ..launch(&[name, "text=Folder"]) });
            eventually(|| analyser.engine().state() == EngineState::Idle);

            let said = analyser.engine().console().text();
            assert_mentions(&said, &[r"< info string set name Folder value C:\"]);
            assert_eq!(
                said.contains(r"< info string set name Folder value C:\将棋\eval"),
                understands,
                "{said}"
            );
        }
    }
}
