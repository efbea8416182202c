//! A CSA server on loopback whose every line a test writes.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use komadai::shogi::notation::{self, write_csa};
use komadai::shogi::{Move, Position};

pub const START: &str = "PI\n+";
pub const NO_HURRY: &str = "BEGIN Time\nTotal_Time:0\nByoyomi:1\nEND Time";

pub struct Server(TcpListener);

pub struct Line {
    reader: BufReader<TcpStream>,
    /// The game as it has been told to the client.
    pub position: Position,
    /// How long each line takes on its way, either way.
    pub delay: Duration,
}

pub fn summary(side: char, terms: &str, position: &str) -> String {
    format!(
        "BEGIN Game_Summary\nProtocol_Version:1.2\nDeclaration:Jishogi 1.1\nGame_ID:test+t-0-1+a+b+1\nName+:a\nName-:b\n\
         Your_Turn:{side}\nUnheard_Of:yes\n{terms}\nBEGIN Position\n{position}\nEND Position\nEND Game_Summary"
    )
}

impl Server {
    pub fn start() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").unwrap())
    }

    pub fn port(&self) -> u16 {
        self.0.local_addr().unwrap().port()
    }

    pub fn accept(&self) -> Line {
        self.0.set_nonblocking(true).unwrap();
        let deadline = Instant::now() + Duration::from_secs(30);
        let stream = loop {
            match self.0.accept() {
                Ok((stream, _)) => break stream,
                Err(error) => assert!(Instant::now() < deadline, "nobody came: {error}"),
            }
            std::thread::sleep(Duration::from_millis(5));
        };
        stream.set_nonblocking(false).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Line { reader: BufReader::new(stream), position: Position::start(), delay: Duration::ZERO }
    }

    pub fn logged_in(&self) -> Line {
        let mut line = self.accept();
        line.log_in();
        line
    }

    /// With a game begun from the usual start, in which the client has `side`.
    pub fn playing(&self, side: char, terms: &str) -> Line {
        let mut line = self.logged_in();
        line.begin(&summary(side, terms, START));
        line
    }
}

impl Line {
    pub fn send(&mut self, lines: &str) {
        std::thread::sleep(self.delay);
        self.reader.get_mut().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// None once the client has gone.
    pub fn next(&mut self) -> Option<String> {
        let line = (&mut self.reader).lines().map_while(Result::ok).find(|line| !line.is_empty());
        std::thread::sleep(self.delay);
        line
    }

    #[track_caller]
    pub fn expect(&mut self, start: &str) -> String {
        let line = self.next().unwrap_or_else(|| panic!("the client left before {start}"));
        assert!(line.starts_with(start), "{line} came for {start}");
        line
    }

    pub fn log_in(&mut self) -> String {
        let login = self.expect("LOGIN ");
        self.send("LOGIN:a OK");
        login
    }

    pub fn begin(&mut self, summary: &str) {
        self.send(summary);
        self.expect("AGREE test+t-0-1+a+b+1");
        self.send("START:test+t-0-1+a+b+1");
    }

    /// Takes the client's move, which must be legal, and echoes it. Gives its whole line.
    #[track_caller]
    pub fn echo(&mut self, seconds: u32) -> String {
        let line = self.expect(self.position.turn().pick("+", "-"));
        self.play(notation::read(&self.position, &line[..7], None).unwrap(), seconds);
        line
    }

    pub fn play(&mut self, mv: Move, seconds: u32) {
        let mut text = String::new();
        write_csa(&mut text, &self.position, mv);
        self.position.apply(mv);
        self.send(&format!("{text},T{seconds}"));
    }

    /// The opponent makes some move.
    pub fn reply(&mut self) {
        let mv = self.position.legal_moves().next().unwrap();
        self.play(mv, 0);
    }
}
