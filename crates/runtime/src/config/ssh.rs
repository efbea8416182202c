//! Another machine, reached through the system's `ssh`.

use serde::{Deserialize, Serialize};

use super::Program;

/// Nobody is there to answer a question, and a dead connection must be noticed.
const OPTIONS: [&str; 5] = [
    "BatchMode=yes",
    "StrictHostKeyChecking=yes",
    "ConnectTimeout=30",
    "ServerAliveInterval=15",
    "RemoteCommand=none",
];

/// Takes a folder and a command, and reads the line of [`exports`] from its input. Without a terminal `sshd`
/// signals nobody when the connection ends, so a guardian watches it and then kills the session's process group.
/// If the server's process is not the user's to watch, the guardian watches the engine alone.
const GUARDED: &str = "cd -- \"$1\" || exit; shift; komadai_break=$(printf '\\nx'); \
    komadai_break=${komadai_break%x}; IFS= read -r komadai_exports || exit; eval \"$komadai_exports\"; \
    (server=$PPID; kill -0 $server || server=$$; while kill -0 $server && kill -0 $$; do sleep 1; done; \
    sleep 1; kill -s KILL 0) </dev/null >/dev/null 2>&1 & exec \"$@\"";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ssh {
    /// `HOST`, `USER@HOST` or `ssh://USER@HOST:PORT`.
    pub host: String,
    /// For `ssh` itself. They beat Komadai's own.
    pub args: Vec<String>,
}

/// `word` as a shell reads it back. Backslashes and `!` go outside the quotes, for fish and csh.
fn quote(word: &str) -> String {
    let escape = |letter| match letter {
        '\'' | '\\' | '!' => format!("'\\{letter}'"),
        _ => letter.to_string(),
    };
    format!("'{}'", word.chars().map(escape).collect::<String>())
}

/// The same for a path, which starts from the home folder unless it is absolute.
fn quote_path(path: &str) -> String {
    match path {
        "~" => "~".to_owned(),
        _ if path.starts_with('/') => quote(path),
        _ => format!("~/{}", quote(path.strip_prefix("~/").unwrap_or(path))),
    }
}

/// A bare name is left for the search path.
fn quote_program(path: &str) -> String {
    if path.contains('/') { quote_path(path) } else { quote(path) }
}

/// The line that comes before `usi`, and sets the variables of `program`. On a command line every user of
/// either machine could read them.
fn exports(program: &Program) -> String {
    let export = |(name, value)| format!("export {};", quote(&format!("{name}={value}")));
    program.env.iter().map(export).collect::<String>().replace('\n', "'\"$komadai_break\"'") + "\n"
}

impl Ssh {
    fn arguments(&self, command: impl IntoIterator<Item = String>) -> Vec<String> {
        let command = command.into_iter().fold("exec".to_owned(), |line, word| line + " " + &word);
        let own = OPTIONS.into_iter().flat_map(|option| ["-o", option]).chain(["-T", "-e", "none", "--"]);
        self.args.iter().cloned().chain(own.map(String::from)).chain([self.host.clone(), command]).collect()
    }

    /// The arguments of `ssh` that run `program` there with one `argument`.
    pub fn running(&self, program: &str, argument: &str) -> Vec<String> {
        self.arguments([quote_program(program), quote(argument)])
    }

    /// The arguments of `ssh` that run the engine `program` there, for as long as the connection lasts, and
    /// what must be written to it first.
    pub fn running_engine(&self, program: &Program) -> (Vec<String>, String) {
        let path = program.path.to_string_lossy();
        let folder = match (&program.folder, path.rfind('/')) {
            (Some(folder), _) => quote_path(&folder.to_string_lossy()),
            (None, Some(slash)) => quote_path(&path[..=slash]),
            (None, None) => quote_path("~"),
        };
        let shell = ["sh", "-c", GUARDED, "komadai"].map(quote).into_iter().chain([folder]);
        let command = [quote_program(&path)].into_iter().chain(program.args.iter().map(|word| quote(word)));
        (self.arguments(shell.chain(command)), exports(program))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_variable_with_a_line_break_travels_in_one_line() {
        let program = Program { env: [("KEY".into(), "one\n'two'".into())].into(), ..Program::default() };
        let line = exports(&program);
        assert_eq!(line.lines().count(), 1);
        let script = format!("komadai_break='\n'; {line}printf %s \"$KEY\"");
        let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(output.stdout, b"one\n'two'");
    }

    #[test]
    fn every_word_reaches_a_shell_as_text() {
        for word in ["", "a b", "it's", "$(echo x) `echo y`; *", "\\'\"!", "~", "水匠\n5"] {
            let line = format!("printf %s {}", quote(word));
            let output = std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
            assert_eq!(String::from_utf8(output.stdout).unwrap(), word);
        }
        assert_eq!(
            ["yo", "bin/yo", "~/yo", "/yo"].map(quote_program),
            ["'yo'", "~/'bin/yo'", "~/'yo'", "'/yo'"]
        );
    }
}
