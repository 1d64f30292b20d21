//! What a batch gives to a paper, what it only computes, and folders of the first release.

use std::path::Path;
use std::process::Command;

use serde_json::json;

use super::{file, files};
use crate::support::{Folder, has_outside_tools};

fn batch_of(plan: &str) -> Folder {
    let folder = Folder::new();
    folder.file("lines", crate::counts::too_many_lines());
    folder.file("plan.toml", plan);
    folder.run("batch plan.toml --out out").assert(0, "");
    folder
}

fn replace(folder: &Folder, name: &str, old: &str, new: &str) -> String {
    let text = folder.read(name);
    assert!(text.contains(old), "{name}: {text}");
    folder.file(name, text.replace(old, new));
    text
}

#[test]
fn a_computed_field_is_marked_kept_and_computed_again() {
    let folder = batch_of(
        r#"[[table]]
        name = "t"
        command = "hex score 3x4 --by count --expect tied_best=3"
        column = [{ show = "misses" }, { show = "tied_best" }]"#,
    );
    assert!(
        folder
            .read("out/tables/t.csv")
            .ends_with("\n1,certified,3,uncertified\n")
    );
    let run = |options: &str| folder.run(&format!("batch plan.toml --out out {options}"));
    run("--expect solved=0").assert(0, "");
    run("--check").assert(0, "verified: ");
    let record = file(&folder, "records/");
    for (old, new, reason) in [
        (
            "\"tied_best_that_hold\":2",
            "\"tied_best_that_hold\":3",
            "computing it again gives 2",
        ),
        ("\"misses\":1", "\"misses\":0", ".json is stale"),
    ] {
        let text = replace(&folder, &record, old, new);
        run("--check").assert(1, reason);
        folder.file(&record, text);
    }
    std::fs::remove_file(folder.path(&record)).unwrap();
    run("--check").assert(1, "its computed fields are missing");
    run("--expect solved=1").assert(0, "");
}

#[test]
fn a_count_beyond_the_checker_is_kept_and_computed_again() {
    let folder = batch_of(
        r#"[[table]]
        name = "t"
        column = [{ command = "bingo histogram --lines lines", show = "max_depth", figure = true }]"#,
    );
    assert!(
        folder
            .read("out/tables/t.csv")
            .ends_with("\n1,uncertified\n")
    );
    let run = |options: &str| folder.run(&format!("batch plan.toml --out out {options}"));
    run("--expect solved=0").assert(0, "");
    let figure = file(&folder, "records/")
        .replace("records", "figures")
        .replace("json", "tex");
    let text = replace(&folder, &figure, "depth", "width");
    run("--check").assert(1, ".tex is stale");
    folder.file(&figure, text);
    replace(
        &folder,
        &file(&folder, "records/"),
        "\"max_depth\":1",
        "\"max_depth\":4",
    );
    run("--tables").assert(0, "");
    run("--check").assert(
        1,
        "its record has max_depth = 4, but computing it again gives 1",
    );
}

fn first_release() -> Folder {
    let folder = Folder::new();
    for (name, bytes) in files(Path::new("tests/samples/batch-v1")) {
        folder.file(&format!("out/{name}"), bytes);
    }
    folder
}

#[test]
fn a_folder_of_the_first_release_passes_while_its_entries_are_true() {
    let folder = first_release();
    let check = || folder.run("batch out/plan.toml --check --all");
    check()
        .assert(0, "verified: ")
        .assert(0, "an earlier release");
    let record = file(&folder, "records/hex-chains-4x5");
    let tables = [
        "tables/hex.csv",
        "tables/hex.md",
        "tables/hex.tex",
        "report.html",
    ];
    for name in tables.map(|name| format!("out/{name}")) {
        let text = replace(&folder, &name, "148", "149");
        check().assert(1, &format!("{} is stale", &name[4..]));
        folder.file(&name, text);
    }
    for name in tables
        .map(|name| format!("out/{name}"))
        .iter()
        .chain([&record])
    {
        replace(&folder, name, "148", "149");
    }
    check().assert(
        1,
        "its record has count = 149, but computing it again gives 148",
    );
}

#[test]
fn a_folder_of_the_first_release_resumes_and_gains_certificates() {
    let folder = first_release();
    let before = files(&folder.path("out"));
    // A limit that stops a count must not cost its record.
    folder
        .run("batch out/plan.toml --effort 0")
        .assert(0, "Failed: 0");
    folder
        .run("batch out/plan.toml --check")
        .assert(0, "verified: ");
    folder
        .run("batch out/plan.toml --expect computed=0")
        .assert(0, "");
    let after = files(&folder.path("out"));
    for (name, bytes) in before.iter().filter(|(name, _)| name.ends_with(".cert")) {
        assert!(after[name] == *bytes, "{name}");
    }
    assert!(folder.read("out/tables/hex.csv").contains("148,certified"));
    let check = folder.run("batch out/plan.toml --check --all");
    assert!(
        !check
            .assert(0, "verified: ")
            .stdout
            .contains("an earlier release")
    );
    folder
        .run("batch out/plan.toml --expect solved=0")
        .assert(0, "");
}

#[test]
fn the_summary_names_what_failed_or_stayed_open_and_not_what_never_started() {
    let folder = Folder::new();
    let plan = r#"[[table]]
        name = "t"
        column = [
            { command = "hex score 3x3 --by count" },
            { command = "bingo depth 5 --lines torus", limits.effort = 0 },
            { command = "bingo depth 2" },
        ]"#;
    folder.file("plan.toml", plan);
    let untouched = folder.run("batch plan.toml --tables --json");
    let answer = &untouched.assert(3, "").json()["answer"];
    assert_eq!(
        json!([
            answer["not_started"],
            answer["undecided"],
            answer["ran_out"]
        ]),
        json!([3, 0, 0])
    );
    let run = folder.run("batch plan.toml --json");
    run.assert(2, "failed: hex score 3x3 --by count: ")
        .assert(2, "open: bingo depth 5 --lines torus: ");
    assert_eq!(
        run.json()["answer"]["failed_jobs"],
        json!(["hex score 3x3 --by count"])
    );
    assert_eq!(
        run.json()["answer"]["open_jobs"],
        json!(["bingo depth 5 --lines torus"])
    );
}

#[test]
fn tables_and_figures_compile_and_fit() {
    let folder = batch_of(
        r#"[[table]]
        name = "t"
        title = "αβγδεζηθικλμνξοπρςστυφχψω ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ ϑϕϖϱϵάέήίόύώϊϋ ≠≈≡∞√∈∉⊂⊆∪∩∅∑∏⌈⌉⋅′ℓ ⇒↦⁰⁴⁹ⁿ⁺⁻₀₉ₙ"
        column = [
            { title = '$\Delta$ and Δ', text = "λ" },
            { title = "depth", latex_title = '$\frac{1}{2}\delta_{n+1}$', across.n = [3, 60], command = "bingo depth {n}", figure = true },
            { title = "all the pairings", command = "hex census 3x4", show = "pairings", figure = true },
        ]
        [[table]]
        name = "wide"
        column = [{ title = "a board of {n} columns", across.n = { from = 1, to = 20 }, command = "hex chains 1x{n}" }]"#,
    );
    let table = folder.read("out/tables/t.tex");
    for text in [
        r"\$\textbackslash{}Delta\$ and \ensuremath{\Delta}",
        r"{$\frac{1}{2}\delta_{4}$} & {$\frac{1}{2}\delta_{61}$}",
    ] {
        assert!(table.contains(text), "{table}");
    }
    assert!(folder.read("out/tables/t.md").contains("| depth | depth |"));
    let figures = files(&folder.path("out/figures"));
    let tikz = figures.keys().filter(|name| name.ends_with(".tex"));
    assert_eq!((tikz.count(), figures.len()), (3, 6));
    if !has_outside_tools() {
        return eprintln!("skipped: set CERTIGAME_OUTSIDE_TOOLS=1, with pdflatex on PATH");
    }
    let mut script = Command::new("scripts/sample-article");
    let output = script
        .args(["article", "out"].map(|name| folder.path(name)))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn the_page_of_results_lists_every_table() {
    let page = std::fs::read_to_string("results/README.md").unwrap();
    for table in glob::glob("results/tables/*.md").unwrap().flatten() {
        let name = table.file_name().unwrap().display().to_string();
        assert!(page.contains(&format!("(tables/{name})")), "{name}");
    }
}
