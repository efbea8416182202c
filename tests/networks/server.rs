//! A web server on loopback that misbehaves as it is told, and a catalogue that points to it.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};

pub struct Server {
    address: String,
    files: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    /// The paths that it has been asked for.
    pub asked: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { address, files: Arc::default(), asked: Arc::default() };
        let (files, asked) = (server.files.clone(), server.asked.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (files, asked) = (files.clone(), asked.clone());
                std::thread::spawn(move || {
                    let mut lines = BufReader::new(&stream).lines().map_while(Result::ok);
                    let path = lines.next().unwrap().split(' ').nth(1).unwrap().to_owned();
                    lines.find(String::is_empty);
                    let (manner, name) = path[1..].split_once('/').unwrap();
                    let body = files.lock().unwrap()[name].clone();
                    asked.lock().unwrap().push(path.clone());
                    // The client may have left.
                    let _ = answer(&stream, manner, name, &body);
                });
            }
        });
        server
    }

    /// The address at which it serves `body` in this `manner`.
    pub fn serve(&self, manner: &str, name: &str, body: &[u8]) -> String {
        self.files.lock().unwrap().insert(name.to_owned(), body.to_vec());
        format!("{}/{manner}/{name}", self.address)
    }

    /// Gives `home` a catalogue of these names, manners and downloads.
    pub fn publish(&self, home: &Path, networks: &[(&str, &str, &[u8])]) {
        let entry = |&(name, manner, body): &(&str, &str, &[u8])| {
            let address = self.serve(manner, name, body);
            let hash = data_encoding::HEXLOWER.encode(&Sha256::digest(body));
            format!(
                r#"(name: "{name}", title: "Net {name}", author: "The tests", licence: Some("MIT"), fv_scale: 20,
                    shape: "NNUE_kp_32x2_8_8", address: "{address}", megabytes: 1, sha256: "{hash}"),"#
            )
        };
        let entries: String = networks.iter().map(entry).collect();
        std::fs::write(home.join("catalogue.ron"), format!("(version: 1, data: [{entries}])")).unwrap();
    }
}

fn answer(mut stream: &TcpStream, manner: &str, name: &str, body: &[u8]) -> std::io::Result<()> {
    let (status, header) = match manner {
        "moved" => ("301 Moved", format!("Location: /found/{name}\r\nContent-Length: 0")),
        "found" => ("302 Found", format!("Location: /whole/{name}\r\nContent-Length: 0")),
        "circle" => ("302 Found", format!("Location: /circle/{name}\r\nContent-Length: 0")),
        "gone" => ("404 Not Found", "Content-Length: 0".to_owned()),
        "endless" => ("200 OK", "Content-Type: application/octet-stream".to_owned()),
        _ => ("200 OK", format!("Content-Length: {}", body.len())),
    };
    write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n{header}\r\n\r\n")?;
    match manner {
        "whole" => stream.write_all(body),
        "changed" => stream.write_all(&[&body[1..], &[1]].concat()),
        "cut" => stream.write_all(&body[..body.len() / 2]),
        "stalled" => {
            stream.write_all(&body[..body.len() / 2])?;
            std::io::copy(&mut stream, &mut std::io::sink()).map(drop)
        }
        "endless" => loop {
            stream.write_all(body)?;
        },
        _ => Ok(()),
    }
}
