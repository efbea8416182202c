//! Starting engines, and leaving none behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use komadai::config::{Launch, Program};
use komadai::engine::{Channel, EngineFailure, EngineState};
use komadai::service::Event;
use komadai::usi::Identity;

use crate::mock;
use crate::rig::*;

crate::trials![
    an_engine_gets_its_arguments_folder_and_environment,
    variables_reach_an_engine_over_ssh_and_no_command_line,
    an_old_engine_is_answered_in_its_own_encoding,
    a_slow_engine_can_be_waited_for_given_up_or_cancelled,
    a_program_that_cannot_start_is_explained,
    nothing_is_left_of_a_script_when_the_program_closes,
    nothing_is_left_when_the_program_is_killed,
];

fn probed(rig: &Rig) -> Result<Arc<Identity>, Arc<EngineFailure>> {
    rig.next(|event| match event {
        Event::Probed { identity, .. } => Some(Ok(identity)),
        Event::Failed { failure, .. } => Some(Err(failure)),
        _ => None,
    })
}

/// Whether the mock engine that was told to lock `path` is alive.
fn is_alive(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock().is_err())
}

/// A script that starts an engine which ignores `quit` and has a child, and the files that those two lock.
fn stubborn_script(folder: &Path) -> (Program, [PathBuf; 2]) {
    let engine = mock::program(&["immortal", "lock=engine.lock", "child=child.lock"]);
    let words: Vec<_> = engine.args.iter().map(|word| format!("\"{word}\"")).collect();
    let (name, quiet) = if cfg!(windows) { ("my engine.bat", "@") } else { ("my engine.sh", "") };
    let script = format!("{quiet}\"{}\" {}\n{quiet}echo done\n", engine.path.display(), words.join(" "));
    fs::write(folder.join(name), script).unwrap();
    (Program::new(folder.join(name)), ["engine.lock", "child.lock"].map(|name| folder.join(name)))
}

fn an_engine_gets_its_arguments_folder_and_environment() {
    let rig = Rig::new();
    let folder = rig.folder.path().join("評価 関数");
    fs::create_dir(&folder).unwrap();
    let env = [("GREETING".into(), "hello".into())].into();
    let probe = rig.service.probe(Program { folder: Some(folder), env, ..mock::program(&["tell=GREETING"]) });
    assert_eq!(probed(&rig).unwrap().name, "評価 関数 hello");
    eventually(|| probe.engine().state() == EngineState::Ended);
    assert_eq!(lines(probe.engine(), Channel::Sent), ["usi", "quit"]);
}

fn variables_reach_an_engine_over_ssh_and_no_command_line() {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;

        let cli = Cli::new();
        let secret = "s3cret 'a' $(b) \\n! 鍵";
        // This `ssh` notes its arguments, and runs the last of them here as a server would.
        let ssh = "#!/bin/sh\necho \"$@\" > \"$0.arguments\"; for last; do :; done; unset TOKEN; exec sh -c \"$last\"";
        fs::write(cli.path("ssh"), ssh).unwrap();
        fs::set_permissions(cli.path("ssh"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut add = cli.command("engines add MOCK --name far --ssh nowhere.invalid --env");
        add.args(["TOKEN", "--", "--mock-engine", "tell=TOKEN"]).env("TOKEN", secret);
        let added = add.env("PATH", format!("{}:/usr/bin:/bin", cli.path("").display())).output().unwrap();

        assert!(added.status.success(), "{added:?}");
        assert!(cli.engines().engines[0].identity.name.ends_with(secret));
        let arguments = fs::read_to_string(cli.path("ssh.arguments")).unwrap();
        assert!(arguments.contains("nowhere.invalid") && !arguments.contains("s3cret"), "{arguments}");
    }
}

fn an_old_engine_is_answered_in_its_own_encoding() {
    let rig = Rig::new();
    let saved = [("定跡ファイル".into(), "新しい定跡".into())].into();
    let analyser = rig.service.analyser(Launch { saved, ..launch(&["old-windows"]) });
    eventually(|| analyser.engine().state() == EngineState::Idle);
    assert_eq!(analyser.engine().name(), "試験用エンジン");
    assert_mentions(
        &analyser.engine().console().text(),
        &["< info string set name 定跡ファイル value 新しい定跡\n"],
    );
}

fn a_slow_engine_can_be_waited_for_given_up_or_cancelled() {
    let rig = Rig::new();
    let slow = |quirk| {
        let probe = rig.service.probe(Program { wait: Duration::from_millis(50), ..mock::program(&[quirk]) });
        let Event::Overdue { message, .. } = rig.next(Some) else { panic!("no timeout") };
        assert_mentions(&message, &["Timeout", "usiok"]);
        probe
    };
    let probe = slow("slow-usiok=1000");
    probe.engine().wait_longer();
    assert_eq!(probed(&rig).unwrap().name, "Mock");

    let probe = slow("slow-usiok=600000");
    assert!(matches!(probe.engine().state(), EngineState::Starting { overdue: true, .. }));
    probe.engine().give_up();
    assert_mentions(&probed(&rig).unwrap_err().explanation, &["Timeout", "wait longer"]);

    let engine = slow("slow-usiok=600000").engine().clone();
    eventually(|| engine.state() == EngineState::Ended);
}

fn a_program_that_cannot_start_is_explained() {
    let rig = Rig::new();
    let folder = rig.folder.path();
    fs::write(folder.join("notes.txt"), "not a program").unwrap();
    for (program, cause) in [
        (Program::new(folder.join("missing")), "there is no file"),
        (Program::new(folder), "is a folder"),
        (Program::new(folder.join("notes.txt")), "notes.txt"),
        (Program { folder: Some(folder.join("missing")), ..mock::program(&[]) }, "working folder"),
        (Program { args: vec!["--nonsense".into()], ..mock::program(&[]) }, "a USI engine"),
    ] {
        let _probe = rig.service.probe(program);
        assert_mentions(&probed(&rig).unwrap_err().explanation, &[cause]);
    }
}

fn nothing_is_left_of_a_script_when_the_program_closes() {
    let mut rig = Rig::new();
    let (script, locks) = stubborn_script(rig.folder.path());
    let analyser = rig.service.analyser(script.into());
    eventually(|| analyser.engine().state() == EngineState::Idle && locks.iter().all(|lock| is_alive(lock)));

    rig.service.shut_down().unwrap();

    assert_eq!(analyser.engine().state(), EngineState::Ended);
    eventually(|| !locks.iter().any(|lock| is_alive(lock)));
}

fn nothing_is_left_when_the_program_is_killed() {
    let cli = Cli::new();
    let (script, locks) = stubborn_script(&cli.path(""));
    let mut command = cli.command("analyse --infinite --engine");
    let mut running = command.arg(script.path).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| locks.iter().all(|lock| is_alive(lock)));

    running.kill().unwrap();
    running.wait().unwrap();

    eventually(|| !locks.iter().any(|lock| is_alive(lock)));
}
