//! Ways to run certigame: in this process, which is quick, or as a program.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use certigame::{Reply, Status};
use serde_json::Value;

/// The values of `--solver` in this build.
pub const SOLVERS: &[&str] = if cfg!(feature = "cadical") {
    &["cadical", "varisat"]
} else {
    &["varisat"]
};

/// Asks a question whose words are separated by spaces. Tests run in the project's folder.
#[track_caller]
pub fn ask(question: &str) -> Reply {
    match certigame::ask(question.split_whitespace()) {
        Ok(reply) => reply,
        Err(error) => panic!("{question}: {error}"),
    }
}

#[track_caller]
pub fn verified(question: &str) -> Reply {
    let reply = ask(question);
    assert_eq!(
        reply.status,
        Status::Verified,
        "{question}: {:?}",
        reply.reason
    );
    reply
}

/// Asserts that the question is an error whose message has all these words.
#[track_caller]
pub fn assert_refused(question: &str, words: &[&str]) {
    let message = match certigame::ask(question.split_whitespace()) {
        Ok(reply) => panic!("{question}: {}", reply.statement),
        Err(error) => error.to_string(),
    };
    assert!(
        words.iter().all(|word| message.contains(word)),
        "{question}: {message}"
    );
}

/// A temporary folder, in which the program can be run.
pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and returns its whole path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path.to_str().unwrap().to_owned()
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_certigame"));
        command.args(words.split_whitespace()).current_dir(&self.0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, words: &str) -> Run {
        self.pipe(words, b"")
    }

    pub fn pipe(&self, words: &str, stdin: &[u8]) -> Run {
        let mut child = self.command(words).spawn().unwrap();
        // The program may end without reading.
        child.stdin.take().unwrap().write_all(stdin).ok();
        let output = child.wait_with_output().unwrap();
        Run {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    /// Asserts the exit code, and that the output has these words.
    #[track_caller]
    pub fn assert(&self, code: i32, words: &str) -> &Self {
        let output = format!("{}{}", self.stdout, self.stderr);
        assert!(
            self.code == code && output.contains(words),
            "exit {}: {output}",
            self.code
        );
        self
    }
}

/// Set in CI, where VeriPB, Chromium, LaTeX and `script` are installed.
pub fn has_outside_tools() -> bool {
    std::env::var_os("CERTIGAME_OUTSIDE_TOOLS").is_some()
}
