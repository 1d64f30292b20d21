//! The program `certigame-check`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::archive::valid;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ["all/deep", "empty"]
        .iter()
        .for_each(|name| std::fs::create_dir_all(path(name)).unwrap());
    let files = [
        ("all/a.cert", valid().bytes()),
        ("all/deep/b.CERT", valid().with("extra", "").bytes()),
        ("all/notes.txt", Vec::new()),
        ("all/z.cert", valid().bytes()),
        ("f.cnf", b"p cnf 1 2\n1 0\n-1 0\n".to_vec()),
        ("f.lrat", b"3 0 1 2 0\n".to_vec()),
    ];
    files
        .iter()
        .for_each(|(name, bytes)| std::fs::write(path(name), bytes).unwrap());
    folder
}

pub fn program(words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_certigame-check"));
    command.args(words).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn fed(command: &mut Command, stdin: &[u8]) -> Output {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin).ok();
    child.wait_with_output().unwrap()
}

fn run(folder: &Path, words: &str, stdin: &[u8]) -> (i32, String) {
    let words = Vec::from_iter(words.split_whitespace());
    let output = fed(program(&words).current_dir(folder), stdin);
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[track_caller]
fn assert_run(words: &str, stdin: &[u8], code: i32, text: &str) -> String {
    let found = run(folder().path(), words, stdin);
    assert!(
        found.0 == code && found.1.contains(text),
        "{words}: {found:?}"
    );
    found.1
}

#[test]
fn a_verdict_has_the_theorem_its_terms_and_what_is_trusted() {
    let text = assert_run("all/a.cert", b"", 0, "verified: all/a.cert: ");
    assert!(
        ["; sha256 ", "\n  where ", "\n  trusted "]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    assert_eq!(
        assert_run("all/a.cert --quiet", b"", 0, "verified")
            .lines()
            .count(),
        1
    );
    assert_run("-", &valid().bytes(), 0, "verified");
}

#[test]
fn a_folder_gives_a_line_for_each_certificate_and_the_worst_code() {
    let lines = assert_run("all --json --threads 2", b"", 1, "");
    let reports: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let found: Value = reports
        .iter()
        .map(|report| json!([report["file"], report["status"]]))
        .collect();
    let expected = [
        ["all/a.cert", "verified"],
        ["all/deep/b.CERT", "rejected"],
        ["all/z.cert", "verified"],
    ];
    assert_eq!(found, json!(expected));
    assert_eq!(
        (&reports[0]["answer"], &reports[0]["settled"]),
        (&json!({"covers": true}), &json!(true))
    );
    assert_run("all", b"", 1, "\nrejected: all/deep/b.CERT: the member");
    assert_run("absent.cert all", b"", 2, "error: absent.cert: ");
}

#[test]
fn nothing_to_check_is_an_error() {
    assert_run("", b"", 2, "required");
    assert_run("--json", b"", 2, "\"status\":\"error\"");
    assert_run("empty", b"", 2, "no *.cert file");
    assert_run("all/a.cert empty", b"", 2, "no *.cert file");
    assert_run("-", b"", 1, "damaged");
}

#[test]
fn expectations_are_held_against_the_question_the_answer_and_the_instance() {
    let expect = |pair: &str, code, text| {
        assert_run(&format!("all/a.cert --expect {pair}"), b"", code, text)
    };
    for pair in [
        "question=gallery.covers",
        "covers=true",
        "vision=rook",
        "instance.at.0=0,0",
        "at=[[\"0\",\"0\"]]",
    ] {
        expect(pair, 0, "verified");
    }
    expect(
        "covers=false",
        1,
        "rejected: all/a.cert: expected covers=false, but covers is true\n  found ",
    );
    expect(
        "covers=true --expect vision=queen",
        1,
        "but vision is \"rook\"",
    );
    for pair in [
        "at.0=0",
        "at.0=0,1",
        "at.0=0,0,0",
        "at=0,0",
        "board=",
        "covers=",
        "covers=yes",
    ] {
        expect(pair, 1, ", but ");
    }
    expect(
        "cover=true",
        1,
        "no such field (it has question, settled, digest, at, board, covers, guards, vision)",
    );
    expect("=true", 2, "FIELD=VALUE");
    assert_run(
        "all/deep --expect covers=false",
        b"",
        1,
        "not part of the evidence",
    );
}

#[test]
fn a_census_cut_short_does_not_pass_for_the_expected_count() {
    let partial = include_bytes!("../samples/partial-census.cert");
    for (pairs, code) in [
        ("count=1", 1),
        ("answer.count=1", 1),
        ("count=1 --expect complete=false", 0),
        ("count=1 --expect limit=1", 0),
        ("question=hex.census", 0),
        ("count=1 --expect settled=true", 1),
        ("count=1 --expect settled=false", 1),
    ] {
        assert_run(&format!("- --expect {pairs}"), partial, code, "at least");
    }
}

#[test]
fn any_formula_and_proof_can_be_checked() {
    assert_run(
        "--cnf f.cnf --lrat f.lrat",
        b"",
        0,
        "f.cnf has no model.\n  instance  2 clauses; sha256 ",
    );
    assert_run("--cnf f.cnf --lrat -", b"a\x06\0\x02\x04\0", 0, "verified");
    assert_run(
        "--cnf f.cnf --lrat -",
        b"3 0 1 0",
        1,
        "rejected: -: line 1: clause 3",
    );
    assert_run(
        "--cnf - --lrat f.lrat",
        b"p cnf 1 9\n",
        2,
        "declares 9 clauses",
    );
    assert_run("--cnf - --lrat -", b"p cnf 1 0\n", 2, "only once");
    assert_run("--cnf f.cnf --lrat all", b"", 2, "a folder");
    assert_run("--cnf f.cnf", b"", 2, "--lrat");
}

#[test]
fn a_strangers_text_cannot_pass_for_a_verdict() {
    let forged = valid().edit("claim.json", |claim| {
        claim["\nverified: \u{1b}[2J\u{202e}"] = 1.into()
    });
    let text = assert_run("-", &forged.bytes(), 1, r"\nverified: \u{1b}[2J\u{202e}");
    assert_eq!(text.lines().count(), 1);
    let long = valid().edit("claim.json", |claim| {
        claim["\u{e9}".repeat(9_000)] = 1.into()
    });
    assert!(assert_run("-", &long.bytes(), 1, " at line 1 column ").len() < 1_300);
}

#[test]
fn the_samples_of_each_format_version_are_verified() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let (code, lines) = run(&samples, "v1 --json", b"");
    assert_eq!(code, 0, "{lines}");
    let questions = [
        "hex.holds",
        "hex.find",
        "hex.census",
        "hex.solve",
        "hex.template",
        "hypergraph.cover",
        "hypergraph.pairing",
        "bingo.span",
        "bingo.depth",
        "bingo.closure",
        "gallery.solve",
        "gallery.covers",
        "gallery.bound",
    ];
    assert!(
        questions.iter().all(|question| lines.contains(question)),
        "{lines}"
    );
}

#[test]
fn the_limits_of_a_run_stop_a_check() {
    let spaces = " ".repeat(1 << 20).into_bytes();
    let padded = valid().with(
        "claim.json",
        [valid().member("claim.json"), &spaces].concat(),
    );
    for limit in ["--time-limit 0", "--effort 0", "--memory-limit 1"] {
        assert_run(&format!("- {limit}"), &padded.bytes(), 3, "was stopped");
    }
    let ample = "- --time-limit 1e6 --effort 100000 --memory-limit 4";
    assert_run(ample, &padded.bytes(), 0, "verified");
}
