//! `networks get`, against a server on loopback.

use std::ops::ControlFlow;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use komadai::fetch::{Download, DownloadError};

use crate::material::material_network;
use crate::server::Server;
use crate::{Sandbox, zip};

fn archive() -> Vec<u8> {
    zip(&[("eval/nn.bin", &material_network(127)), ("LICENSE", b"")])
}

fn get_in_background(sandbox: &Sandbox, name: &str) -> Child {
    let mut command = sandbox.cli(&format!("networks get {name}"));
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn wait_until_asked(server: &Server, count: usize) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while server.asked.lock().unwrap().len() < count {
        assert!(Instant::now() < deadline, "nothing was asked for");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_network_is_fetched_through_redirects_once_and_only_when_asked_for() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    server.publish(&sandbox.home(), &[("a", "moved", &archive())]);
    let listed = sandbox.ask("networks list");
    assert!(listed[0]["name"] == "a" && listed[0]["installed"] == false && listed[0]["in_use"] == false);
    sandbox.refuse(sandbox.cli("networks get b"), "not in the catalogue, which has: a");
    assert!(server.asked.lock().unwrap().is_empty());

    let row = sandbox.networks("get a");
    assert!(row["name"] == "a" && row["installed"] == true && row["fv_scale"] == 20, "{row}");
    sandbox.networks("use none");
    assert_eq!(sandbox.networks("get a"), row);
    assert_eq!(*server.asked.lock().unwrap(), ["/moved/a", "/found/a", "/whole/a"]);

    std::fs::remove_file(&sandbox.stored()[0]).unwrap();
    assert_eq!(sandbox.networks("list")["installed"], false);
    assert_eq!(sandbox.networks("get a"), row);
}

#[test]
fn a_download_that_fails_changes_nothing_and_offers_the_next() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    sandbox.write("own/nn.bin", material_network(100));
    sandbox.networks("add own");
    let good = archive();
    let escaping = zip(&[("nn.bin", &material_network(127)), ("../../x.bin", b"")]);
    for (manner, body, complaint) in [
        ("cut", &good, "the connection was cut"),
        ("changed", &good, "its SHA-256 differs"),
        ("gone", &good, "not there any more (HTTP 404)"),
        ("circle", &good, "redirects without end"),
        ("endless", &good, "larger than the 3 MB"),
        ("whole", &material_network(-127), "it saw who was winning in only 0 of"),
        ("whole", &escaping, "leads out of its folder"),
    ] {
        server.publish(&sandbox.home(), &[("a", manner, body), ("b", "whole", &good)]);

        let said = sandbox.refuse(sandbox.cli("networks get a"), complaint);

        assert!(said.contains("networks get b"), "{said}");
    }
    assert_eq!(sandbox.networks("get b")["name"], "b");
}

/// The limit on a file's size makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_disk_that_fills_at_any_step_changes_nothing() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    server.publish(
        &sandbox.home(),
        &[("bare", "whole", &material_network(127)), ("packed", "whole", &archive())],
    );
    sandbox.write("nn.bin", material_network(127));
    for words in ["get bare", "get packed", "add nn.bin"] {
        let mut command = sandbox.command("sh");
        let script = format!("trap '' XFSZ; ulimit -f 50; exec \"$0\" networks {words}");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_komadai-cli")]);

        let said = sandbox.refuse(command, "it cannot be stored");

        assert!(!said.contains("networks get"), "another network would not fit either: {said}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_download_leaves_nothing() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    server.publish(&sandbox.home(), &[("a", "stalled", &archive())]);
    let mut getting = get_in_background(&sandbox, "a");
    wait_until_asked(&server, 1);

    sandbox.command("kill").arg(getting.id().to_string()).status().unwrap();

    assert_eq!(getting.wait().unwrap().code(), Some(1));
    assert!(sandbox.stored().is_empty());
}

#[test]
fn programs_install_side_by_side_and_clear_away_only_what_a_killed_one_left() {
    let (sandbox, server) = (Sandbox::new(), Server::start());
    server.publish(&sandbox.home(), &[("slow", "stalled", &archive()), ("a", "whole", &archive())]);
    let mut slow = get_in_background(&sandbox, "slow");
    wait_until_asked(&server, 1);

    for mut getting in ["a"; 3].map(|name| get_in_background(&sandbox, name)) {
        assert!(getting.wait().unwrap().success());
    }
    assert_eq!(sandbox.stored().len(), 2, "the network, and the slow one's folder");

    slow.kill().unwrap();
    slow.wait().unwrap();
    sandbox.networks("remove a");
    sandbox.networks("get a");
    assert_eq!(sandbox.stored().len(), 1);
}

#[test]
fn a_silent_server_is_given_up_and_only_the_web_is_fetched() {
    let server = Server::start();
    let fetch = |download: Download| download.write_to(&mut Vec::new(), &|_| ControlFlow::Continue(()));
    let stalled = Download::new(server.serve("stalled", "a", b"half and half"), 100);

    let result = fetch(Download { most_silence: Duration::from_millis(100), ..stalled });

    assert!(matches!(result, Err(DownloadError::TooSlow)), "{result:?}");
    for address in ["", "file:///nn.bin", "ftp://127.0.0.1/a", "http://127.0.0.1/a\r\nb"] {
        assert!(matches!(fetch(Download::new(address, 100)), Err(DownloadError::BadAddress)), "{address}");
    }
}
