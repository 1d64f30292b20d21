//! `check --instance`, `export`, `draw`, and solving elsewhere.

use std::process::Command;

use crate::forge::Forgery;
use crate::kinds::small_certificates;
use crate::support::{Folder, SOLVERS, has_outside_tools};

const COMB: &str = "0 0\n5 0\n5 3\n4 3\n4 1\n3 1\n3 3\n2 3\n2 1\n1 1\n1 3\n0 3\n";

fn stems(folder: &Folder, name: &str, ending: &str) -> Vec<String> {
    let names = folder
        .path(name)
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    names
        .filter_map(|file| Some(format!("{name}/{}", file.to_str()?.strip_suffix(ending)?)))
        .collect()
}

#[test]
fn an_instance_is_confirmed_or_told_apart() {
    let folder = Folder::new();
    folder.file("comb.txt", COMB);
    folder.file("other.txt", COMB.replace("5 ", "6 "));
    folder
        .run("gallery solve comb.txt -o comb.cert")
        .assert(0, "");
    folder
        .run("check comb.cert --instance comb.txt")
        .assert(0, "is about comb.txt");
    folder
        .run("check comb.cert --instance other.txt")
        .assert(1, "is not about other.txt");
    folder
        .run("check comb.cert --instance absent.txt")
        .assert(2, "absent.txt");
    folder
        .pipe("check comb.cert --instance -", COMB.as_bytes())
        .assert(0, "is about");
}

#[test]
fn every_kind_of_certificate_is_exported_and_drawn() {
    let folder = Folder::new();
    let (mut refutations, mut covers) = (0, 0);
    for (index, certificate) in small_certificates().iter().enumerate() {
        let (file, out) = (folder.file("x.cert", certificate), format!("out-{index}"));
        folder
            .run(&format!("export {file} --to {out}"))
            .assert(0, "verified");
        assert!(
            folder
                .read(&format!("{out}/README.txt"))
                .contains("No outside tool covers")
        );
        let proofs = Forgery::of(certificate)
            .members
            .iter()
            .filter(|m| m.0.ends_with(".lrat"))
            .count();
        assert_eq!(stems(&folder, &out, ".lrat").len(), proofs);
        for stem in stems(&folder, &out, ".lrat").iter().take(3) {
            folder
                .run(&format!("check --cnf {stem}.cnf --lrat {stem}.lrat"))
                .assert(0, "has no model");
            let variables = folder.read(&format!("{stem}.vars")).lines().count();
            assert!(
                folder
                    .read(&format!("{stem}.cnf"))
                    .starts_with(&format!("p cnf {variables} "))
            );
            refutations += 1;
        }
        for stem in stems(&folder, &out, ".pbp") {
            assert!(
                folder.path(&format!("{stem}.opb")).exists()
                    && folder.path(&format!("{stem}.lp")).exists()
            );
            covers += 1;
            if has_outside_tools() {
                let run = Command::new("sh")
                    .arg(folder.path(&format!("{out}/check.sh")))
                    .output()
                    .unwrap();
                assert!(
                    String::from_utf8_lossy(&run.stdout).contains("accepted: veripb"),
                    "{run:?}"
                );
            }
        }
        folder
            .run(&format!("draw {file} --figure x.svg"))
            .assert(0, "verified");
        let svg = folder.read("x.svg");
        assert!(
            roxmltree::Document::parse(&svg)
                .unwrap()
                .descendants()
                .count()
                > 8
        );
    }
    assert!(refutations > 5 && covers > 2);
}

#[test]
fn export_says_that_veripb_cannot_follow_a_proof_by_symmetry() {
    let folder = Folder::new();
    folder.file("two.txt", "..\n");
    let solve = "gallery solve two.txt --guards cell -o two.cert";
    folder.run(solve).assert(0, "");
    let plain = Forgery::of(&std::fs::read(folder.path("two.cert")).unwrap());
    let swapped = plain.edit("lower-bound.json", |bound| {
        bound["cuts"]["parts"][0]["symmetries"] = serde_json::json!([[[0, 1], [1, 0]]]);
    });
    folder.file("swapped.cert", swapped.bytes());
    let why = "uses symmetry, and cannot be written for VeriPB";
    folder.run("export swapped.cert --to out").assert(0, why);
    assert!(folder.read("out/README.txt").contains(why));
    assert!(folder.path("out/cover.lp").exists() && !folder.path("out/cover.pbp").exists());
    let script = Command::new("sh").arg(folder.path("out/check.sh")).output();
    assert_eq!(script.unwrap().status.code(), Some(3));
}

#[test]
fn a_rejected_certificate_is_neither_exported_nor_drawn() {
    let folder = Folder::new();
    folder.run("bingo depth 3 -o good.cert").assert(0, "");
    let good = Forgery::of(&std::fs::read(folder.path("good.cert")).unwrap());
    folder.file(
        "bad.cert",
        good.edit("claim.json", |claim| claim["answer"]["lower"] = 5.into())
            .bytes(),
    );
    folder.run("export bad.cert --to out").assert(1, "rejected");
    folder
        .run("draw bad.cert --figure out.svg")
        .assert(1, "rejected");
    assert!(!folder.path("out").exists() && !folder.path("out.svg").exists());
    folder.run("draw good.cert").assert(2, "--figure");
    folder.run("export good.cert --to .").assert(2, "not empty");
}

#[test]
fn an_exported_name_is_no_path_and_no_option() {
    let folder = Folder::new();
    folder
        .run("hex holds 3x4 --pairing long-diagonal --encoding path -o x.cert")
        .assert(0, "");
    let mut forgery = Forgery::of(&std::fs::read(folder.path("x.cert")).unwrap());
    let proof = forgery
        .members
        .iter()
        .find(|member| member.0.ends_with(".lrat"))
        .unwrap()
        .0
        .clone();
    let hostile = "-x/a.lrat";
    for (name, content) in &mut forgery.members {
        if *name == proof {
            *name = hostile.to_owned();
        } else {
            *content = String::from_utf8_lossy(content)
                .replace(&proof, hostile)
                .into_bytes();
        }
    }
    folder.file("x.cert", forgery.bytes());
    folder.run("export x.cert --to out").assert(0, "");
    assert_eq!(stems(&folder, "out", ".lrat"), ["out/x-a"]);
}

/// Stands in for an outside solver: the folder's formula is solved as its one cube, the empty one.
fn solve_elsewhere(folder: &Folder, solver: &str) {
    let manifest = folder.read("job/question.json");
    folder.file(
        "elsewhere/question.json",
        manifest.replace("\"cubes\":[]", "\"cubes\":[[]]"),
    );
    folder
        .run(&format!("conquer elsewhere --solver {solver}"))
        .assert(0, "Of 1 cubes");
}

#[test]
fn a_formula_solved_elsewhere_comes_back_as_a_certificate() {
    let cases = [
        ("bingo depth 3 --at-least 4", "exists=true", "model"),
        ("bingo depth 3 --at-least 5", "exists=false", "lrat"),
        (
            "hex holds 3x4 --pairing long-diagonal",
            "holds=true",
            "lrat",
        ),
        ("hex holds 3x4 --pairing rows.txt", "holds=false", "model"),
        (
            "gallery solve board.txt --guards cell --vision rook --at-most 3",
            "exists=true",
            "model",
        ),
        (
            "gallery solve board.txt --guards cell --vision rook --at-most 2",
            "exists=false",
            "lrat",
        ),
    ];
    for ((question, answer, kind), solver) in cases.into_iter().zip(SOLVERS.iter().cycle()) {
        let folder = Folder::new();
        folder.file("rows.txt", "a1-b1 c1-d1 a2-b2 c2-d2 a3-b3 c3-d3");
        folder.file("board.txt", "...\n...\n...\n");
        folder
            .run(&format!("encode {question} --to job"))
            .assert(0, "computed");
        solve_elsewhere(&folder, solver);
        if kind == "lrat" {
            folder
                .run("check --cnf job/formula.cnf --lrat elsewhere/cube-1.lrat")
                .assert(0, "");
        }
        std::fs::remove_file(folder.path("rows.txt")).unwrap();
        folder
            .run(&format!(
                "import job --{kind} elsewhere/cube-1.{kind} -o x.cert"
            ))
            .assert(0, "verified");
        folder
            .run(&format!("check x.cert --expect {answer}"))
            .assert(0, "verified");
    }
}

#[test]
fn a_wrong_model_or_proof_is_not_imported() {
    let folder = Folder::new();
    folder
        .run("encode bingo depth 3 --at-least 5 --to job")
        .assert(0, "");
    let import = |kind: &str, text: &str| {
        folder.pipe(&format!("import job --{kind} - -o x.cert"), text.as_bytes())
    };
    import("model", "s SATISFIABLE\r\nv 1 -2\r\nv 0\r\n").assert(1, "makes clause");
    import("model", "s UNSATISFIABLE\n").assert(2, "line 1: the solver found no model");
    import("model", "SAT\n1 -1 0\n").assert(2, "line 2: variable 1 is both true and false");
    import("model", "v 1 99999 0\n").assert(2, "no variable 99999");
    import("model", "v 1 0\nv 2 0\n").assert(2, "line 2: 2 follows the closing 0");
    import("model", "v 1 x\n").assert(2, "\"x\" is not a literal");
    import("model", "").assert(2, "there is no model");
    import("lrat", "c\n99999 0 0\n").assert(1, "line 2: clause 99999");
    assert!(!folder.path("x.cert").exists());
    folder.file(
        "job/question.json",
        folder.read("job/question.json").replace(":5", ":4"),
    );
    import("lrat", "").assert(2, "run encode again");
    folder
        .run("encode bingo depth 3 --at-least 5")
        .assert(2, "--to");
    folder
        .run("encode hex chains 3x4 --to job")
        .assert(2, "one formula");
}

#[test]
fn a_refutation_is_split_into_cubes_that_must_all_be_there() {
    let folder = Folder::new();
    folder
        .run("encode bingo depth 4 --at-least 7 --to job --split 6 --expect cubes=6")
        .assert(0, "");
    folder
        .run("conquer job --shard 1/2 --expect refuted=3")
        .assert(0, "");
    folder.run("import job --lrat job").assert(2, "cube-2.lrat");
    let encode_again = |options| folder.run(&format!("encode bingo depth 4 --to job {options}"));
    encode_again("--at-least 6 --split 6").assert(2, "cube-1.lrat: it belongs to another question");
    encode_again("--at-least 7 --split 6").assert(0, "");
    folder.run("conquer job --shard 2/2").assert(0, "");
    folder
        .run("check --cnf job/cube-2.cnf --lrat job/cube-2.lrat")
        .assert(0, "");
    folder
        .run("import job --lrat job -o x.cert --expect exists=false")
        .assert(0, "verified");

    let whole = Forgery::of(&std::fs::read(folder.path("x.cert")).unwrap());
    let evidence = whole
        .members
        .iter()
        .find(|m| m.1.windows(5).any(|word| word == b"cubes"))
        .unwrap();
    let edit = |change: &dyn Fn(&mut Vec<serde_json::Value>)| {
        whole
            .clone()
            .edit(&evidence.0, |value| change(find_cubes(value).unwrap()))
    };
    edit(&|cubes| drop(cubes.pop()))
        .without("cube-6.lrat")
        .assert_rejected("the cubes cover every case");
    whole
        .clone()
        .with("cube-3.lrat", "")
        .assert_rejected("cube-3.lrat does not prove");
}

fn find_cubes(value: &mut serde_json::Value) -> Option<&mut Vec<serde_json::Value>> {
    let mut fields = value.as_object_mut()?.iter_mut();
    fields.find_map(|(name, field)| {
        if name == "cubes" {
            field.as_array_mut()
        } else {
            find_cubes(field)
        }
    })
}

#[test]
fn the_kind_of_guards_can_be_expected() {
    let folder = Folder::new();
    folder.file("two.txt", "..#.\n..#.\n");
    folder
        .run("gallery solve two.txt -o two.cert")
        .assert(0, "");
    folder
        .run("check two.cert --instance two.txt --expect guards=vertex")
        .assert(0, "8 vertices in 2 parts");
    folder
        .run("check two.cert --expect guards=point")
        .assert(1, "expected guards=point");
}
