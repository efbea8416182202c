//! Fetching from a stand-in for lishogi on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use komadai::library::{GameId, Library};
use komadai::record::NodeId;
use serde_json::json;

use crate::{json, refusal};

/// Gives each of `replies` in turn, and tells the head of each request.
fn server(replies: Vec<String>) -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        for (reply, mut stream) in replies.into_iter().zip(listener.incoming().flatten()) {
            let head =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            let _ = sender.send(head.collect::<Vec<_>>().join("\n").to_lowercase());
            stream.write_all(reply.as_bytes()).unwrap();
        }
    });
    (address, requests)
}

fn line(created: u64, status: &str, variant: &str) -> String {
    let game = json!({
        "id": format!("game{created:04}"), "variant": variant, "createdAt": 1_800_000_000_000 + created * 60_000, "status": status,
        "players": { "sente": { "user": { "name": "Taro" }, "rating": 1500 + created }, "gote": { "aiLevel": 3 } },
        "winner": "sente", "moves": "7g7f 3c3d", "notation": "1 ７六歩(77) (0:04/0:00:04)\n2 ３四歩(33) (0:09/0:00:09)\n",
    });
    format!("{game}\n")
}

fn stream(body: &str, is_whole: bool) -> String {
    let chunk = if body.is_empty() { String::new() } else { format!("{:x}\r\n{body}\r\n", body.len()) };
    format!(
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n{chunk}{}",
        if is_whole { "0\r\n\r\n" } else { "" }
    )
}

#[test]
fn only_what_is_new_is_asked_for_and_a_game_in_play_comes_again() {
    let first = [
        line(4, "resign", "standard"),
        line(3, "mate", "minishogi"),
        line(2, "started", "standard"),
        line(1, "outoftime", "standard"),
    ];
    let second = [line(4, "resign", "standard"), "{}\n".to_owned(), line(2, "resign", "standard")];
    let (address, requests) =
        server(vec![stream(&first.concat(), true), stream(&second.concat(), true), stream("", true)]);
    let folder = tempfile::tempdir().unwrap();

    for (since, added, duplicates) in [(0_u64, 2, 0), (1_800_000_120_000, 1, 1), (1_800_000_240_001, 0, 0)] {
        let report = json(folder.path(), &["fetch", "lishogi", "Taro", "--server", &address]);
        assert_eq!((&report["added"], &report["duplicates"]), (&json!(added), &json!(duplicates)));
        let request = requests.recv().unwrap();
        assert!(
            request.contains(&format!("/api/games/user/taro?since={since}&"))
                && request.contains("accept: application/x-ndjson"),
            "{request}"
        );
    }
    assert_eq!(json(folder.path(), &["stats", "--player", "taro"])["wins"], 3);
    let record = Library::open(&folder.path().join("library.db")).unwrap().record(GameId(1)).unwrap();
    assert_eq!(record[record[NodeId::ROOT].next().unwrap()].time.unwrap().as_secs(), 4);
}

#[test]
fn a_cut_stream_keeps_its_whole_games_and_the_rest_come_next_time() {
    let body = [line(2, "resign", "standard"), line(1, "resign", "standard")].concat();
    let cut = &body[..body.len() - 30];
    let (address, requests) =
        server(vec![stream(cut, false), format!("HTTP/1.0 200 OK\r\n\r\n{cut}"), stream(&body, true)]);
    let folder = tempfile::tempdir().unwrap();
    let fetch = ["fetch", "lishogi", "taro", "--server", &address];

    for _ in 0..2 {
        assert!(refusal(folder.path(), &fetch).contains("Not all games"));
        assert_eq!(json(folder.path(), &["list"])["total"], 1);
    }

    assert_eq!(json(folder.path(), &fetch)["added"], 1);
    assert!(requests.iter().all(|request| request.contains("since=0&")));
}

#[test]
fn each_refusal_has_its_own_message() {
    let status = |status: &str| format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\n\r\n");
    let (address, _) =
        server(vec![status("429 Too Many Requests"), status("404 Not Found"), stream("<html>", true)]);
    let folder = tempfile::tempdir().unwrap();
    for (name, message) in [
        ("taro", "Wait a full minute"),
        ("taro", "no player called taro"),
        ("taro", "not a list of games"),
        ("../x?y", "not a lishogi name"),
    ] {
        let said = refusal(folder.path(), &["fetch", "lishogi", name, "--server", &address]);
        assert!(said.contains(message), "{said}");
    }
}
