//! Who wins, templates, play and advice, against brute force and known values.

use std::collections::HashMap;
use std::process::Command;

use fastrand::Rng;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::{Folder, ask, assert_refused, has_outside_tools, verified};

/// Minimax on masks. Player 0 is Down, and play goes on until no cell is free.
struct Minimax {
    rows: usize,
    columns: usize,
    /// The cells from which Down's path must start.
    sources: u64,
    known: HashMap<(u64, u64, usize), usize>,
}

impl Minimax {
    fn new(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            columns,
            sources: (1 << columns) - 1,
            known: HashMap::new(),
        }
    }

    fn name(&self, cell: usize) -> String {
        format!(
            "{}{}",
            char::from(b'a' + (cell % self.columns) as u8),
            cell / self.columns + 1
        )
    }

    fn cells(&self, set: u64) -> impl Iterator<Item = usize> + use<> {
        (0..self.rows * self.columns).filter(move |cell| set >> cell & 1 == 1)
    }

    fn names(&self, set: u64) -> Vec<String> {
        self.cells(set).map(|cell| self.name(cell)).collect()
    }

    fn set(&self, names: &Value) -> Option<u64> {
        let names = names.as_array().cloned().unwrap_or(vec![names.clone()]);
        let cell = |name: &Value| self.cells(!0).find(|&cell| self.name(cell) == *name);
        names.iter().try_fold(0, |set, name| {
            cell(name).map(|c| set | 1 << c).filter(|&more| more != set)
        })
    }

    fn down_connects(&self, down: u64) -> bool {
        let first: u64 = (0..self.rows).map(|row| 1 << (row * self.columns)).sum();
        let (mut seen, width) = (down & self.sources, self.columns);
        for _ in 0..down.count_ones() {
            let (left, right) = ((seen & !first) >> 1, (seen << 1) & !first);
            seen |= down & (left | right | (seen | left) << width | (seen | right) >> width);
        }
        seen >> ((self.rows - 1) * width) != 0
    }

    fn winner(&mut self, down: u64, free: u64, mover: usize) -> usize {
        if self.down_connects(down) || !self.down_connects(down | free) {
            return usize::from(!self.down_connects(down));
        } else if let Some(&known) = self.known.get(&(down, free, mover)) {
            return known;
        }
        let wins = self
            .cells(free)
            .any(|cell| self.wins(down, free, mover, cell));
        *self
            .known
            .entry((down, free, mover))
            .or_insert(if wins { mover } else { 1 - mover })
    }

    fn wins(&mut self, down: u64, free: u64, mover: usize, cell: usize) -> bool {
        self.winner(
            down | (1 - mover as u64) << cell,
            free ^ 1 << cell,
            1 - mover,
        ) == mover
    }
}

const PLAYERS: [&str; 2] = ["down", "across"];

/// None if the claim is beyond brute force.
pub fn claim_is_true(claim: &Value) -> Option<bool> {
    let (instance, answer) = (&claim["instance"], &claim["answer"]);
    let [rows, columns] =
        ["rows", "columns"].map(|side| instance[side].as_u64().unwrap_or(0) as usize);
    let is_template = claim["question"] == "hex.template";
    if !(1..=if is_template { 60 } else { 16 }).contains(&(rows * columns)) {
        return None;
    }
    let judge = if is_template {
        template_is_true
    } else {
        winner_is_true
    };
    Some(judge(&mut Minimax::new(rows, columns), instance, answer) == Some(true))
}

fn winner_is_true(game: &mut Minimax, instance: &Value, answer: &Value) -> Option<bool> {
    let (down, across) = (game.set(&instance["down"])?, game.set(&instance["across"])?);
    let free = ((1 << (game.rows * game.columns)) - 1) & !down & !across;
    let mover = PLAYERS
        .iter()
        .position(|player| instance["to_move"] == *player)?;
    let winner = PLAYERS[game.winner(down, free, mover)];
    let mut are = |field: &str, wins: bool| {
        let moves = answer.get(field).map_or(Some(0), |moves| game.set(moves));
        moves.is_some_and(|set| {
            set & !free == 0
                && game
                    .cells(set)
                    .all(|c| game.wins(down, free, mover, c) == wins)
        })
    };
    let moves_are_right =
        are("move", true) && are("winning_moves", true) && are("losing_moves", false);
    Some(
        down & across == 0
            && moves_are_right
            && (answer["winner"].is_null() || answer["winner"] == winner),
    )
}

fn template_is_true(game: &mut Minimax, instance: &Value, answer: &Value) -> Option<bool> {
    game.sources = game.set(&instance["stone"])?;
    let (down, carrier) = (
        game.sources | game.set(&instance["down"])?,
        game.set(&instance["carrier"])?,
    );
    let spare = answer.get("spare").map_or(Some(0), |cell| game.set(cell))?;
    let connected = game.winner(down, carrier & !spare, 1) == 0;
    let minimal = game
        .cells(carrier)
        .all(|cell| game.winner(down, carrier ^ 1 << cell, 1) == 1);
    Some(
        answer["connected"] == connected
            && answer.get("minimal").is_none_or(|said| *said == minimal),
    )
}

fn template(drawing: &str) -> anyhow::Result<certigame::Reply> {
    certigame::ask([
        "hex",
        "template",
        &Folder::new().file("template.txt", drawing),
    ])
}

pub fn small_certificates() -> Vec<Vec<u8>> {
    let positions = [
        "3x3",
        "3x3 --moves",
        "3x4 --down b2 --moves",
        "4x3 --down a1",
    ];
    let solved = positions.map(|words| verified(&format!("hex solve {words}")));
    let drawn =
        [" X\n. .", " X .\n. . .", "  X\n . .\n. . ."].map(|drawing| template(drawing).unwrap());
    solved
        .into_iter()
        .chain(drawn)
        .map(|reply| reply.certificate.unwrap())
        .collect()
}

#[track_caller]
fn assert_true(reply: &certigame::Reply) {
    let claim =
        crate::forge::Forgery::of(reply.certificate.as_ref().expect("rejected")).json("claim.json");
    assert_eq!(
        (reply.status, claim_is_true(&claim)),
        (certigame::Status::Verified, Some(true)),
        "{claim}"
    );
}

/// Each digit of `code` in base 3 is a cell: empty, Down's or Across's.
fn agrees_with_brute_force(rows: usize, columns: usize, code: u64, options: &str) {
    let game = Minimax::new(rows, columns);
    let set = |digit| {
        game.cells(!0)
            .filter(|&cell| code / 3u64.pow(cell as u32) % 3 == digit)
            .map(|c| 1 << c)
            .sum()
    };
    let stones = (1..).zip(PLAYERS).flat_map(|(digit, player)| {
        game.names(set(digit))
            .into_iter()
            .map(move |name| format!(" --{player} {name}"))
    });
    let question = format!(
        "hex solve {rows}x{columns}{} {options}",
        String::from_iter(stones)
    );
    match set(0) {
        0 => assert_refused(&question, &["the board is full"]),
        _ => assert_true(&ask(&question)),
    }
}

#[test]
fn every_position_of_3x3_agrees_with_brute_force() {
    (0..3u64.pow(9)).into_par_iter().for_each(|code| {
        for player in PLAYERS {
            agrees_with_brute_force(3, 3, code, &format!("--to-move {player}"));
        }
    });
}

#[test]
fn seeded_positions_agree_with_brute_force_on_every_move() {
    (0..240).into_par_iter().for_each(|seed| {
        let mut random = Rng::with_seed(seed);
        let [rows, columns] = [[4, 4], [4, 4], [4, 4], [3, 5], [2, 6], [5, 1]][random.usize(..6)];
        let code =
            (0..rows * columns).fold(0, |code, _| 3 * code + random.u64(..5).saturating_sub(2));
        agrees_with_brute_force(
            rows,
            columns,
            code,
            &format!("--moves --to-move {}", PLAYERS[random.usize(..2)]),
        );
    });
}

#[test]
fn the_openings_are_the_known_ones() {
    let known: Value =
        serde_json::from_str(include_str!("../cases/expected/hex-openings.json")).unwrap();
    for size in ["4x4", "5x5", "6x6"] {
        let answer = verified(&format!("hex solve {size} --moves")).answer;
        let mut winning = answer["winning_moves"].as_array().unwrap().clone();
        winning.sort_by_key(Value::to_string);
        assert_eq!(json!(winning), known[size]);
    }
}

#[test]
fn wide_boards_are_solved_too() {
    for side in [9, 19] {
        // Down's stones make a ladder of bridges, up the board.
        let stones = (1..side)
            .step_by(2)
            .map(|row| format!("{}{}", char::from(b'a' + side - 3 - row / 2), row + 1));
        let stones = Vec::from_iter(stones).join(",");
        let question = format!("hex solve {side}x{side} --down {stones} --to-move down");
        assert_eq!(verified(&question).answer["winner"], "down");
    }
}

#[test]
fn the_player_to_move_is_never_guessed() {
    assert_eq!(
        verified("hex solve 4x4 --down d1").answer,
        json!({"winner": "down"})
    );
    assert_refused("hex solve 4x4 --across d1", &["--to-move"]);
    assert_refused("hex solve 20x20", &["limit of 19"]);
    let folder = Folder::new();
    for (game, mover) in [
        ("B[b2];W[a1]", "Down"),
        ("AB[b2][a1]PL[W]", "Across"),
        ("W[b2]", "Down"),
        ("AW[a1];B[b2]", "Across"),
    ] {
        let file = folder.file("game.sgf", format!("(;FF[4]GM[11]SZ[3];{game})"));
        let statement = verified(&format!("hex solve {file}")).statement;
        assert!(
            statement.contains(&format!("{mover} to move")),
            "{game}: {statement}"
        );
    }
}

#[test]
fn threads_shards_and_resuming_give_equal_bytes() {
    let (folder, solve) = (Folder::new(), "hex solve 5x5 --moves");
    folder
        .run(&format!("{solve} --threads 1 -o one.cert"))
        .assert(0, "exactly");
    folder
        .run(&format!("{solve} --parts parts --effort 3 -o some.cert"))
        .assert(3, "open");
    folder
        .run(&format!("{solve} --parts parts --shard 2/3"))
        .assert(0, "are solved");
    folder.file("parts/move-c2.json", "{");
    folder
        .run(&format!("{solve} --parts parts --threads 3 -o some.cert"))
        .assert(0, "exactly");
    // Nothing is left to search for.
    folder
        .run(&format!("{solve} --parts parts --effort 1 -o again.cert"))
        .assert(0, "exactly");
    let [one, resumed, again] = ["one", "some", "again"]
        .map(|name| std::fs::read(folder.path(&format!("{name}.cert"))).unwrap());
    assert!(one == resumed && one == again);
    folder
        .run("hex solve 4x4 --moves --parts parts")
        .assert(2, "another position");
}

#[test]
fn surveying_ahead_on_idle_threads_changes_no_byte() {
    let solve = |threads| verified(&format!("hex solve 7x7 --down c2 --threads {threads}"));
    assert!(solve(1).certificate == solve(4).certificate);
}

#[test]
fn the_usual_templates_are_connected_and_minimal() {
    for name in [
        "second-row",
        "ziggurat",
        "third-row-centred",
        "fourth-row",
        "fifth-row",
    ] {
        let answer = verified(&format!("hex template tests/cases/templates/{name}.txt")).answer;
        assert_eq!(
            answer,
            json!({"connected": true, "minimal": true}),
            "{name}"
        );
    }
}

#[test]
fn seeded_templates_agree_with_brute_force() {
    let (mut random, mut connected) = (Rng::with_seed(3), 0);
    for _ in 0..200 {
        let rows = ["  . . .", " . . . .", ". . . . ."].map(|row| {
            String::from_iter(row.chars().map(|symbol| match (symbol, random.u8(..12)) {
                ('.', 0) => 'X',
                ('.', 1) => '-',
                _ => symbol,
            }))
        });
        match template(&rows.join("\n")) {
            Ok(reply) => {
                assert_true(&reply);
                connected += usize::from(reply.answer["connected"] == true);
            }
            Err(error) => assert!(
                ["surrounds", "no stone", "half a cell"]
                    .iter()
                    .any(|w| format!("{error:#}").contains(w)),
                "{error}"
            ),
        }
    }
    assert!(connected > 20, "{connected}");
}

#[test]
fn a_template_is_read_whole_or_refused() {
    let clean = template("  X .\n . . .\n. . . .").unwrap().certificate;
    let saved = "\u{feff}The ziggurat\r\n\r\n    x   .\r\n  .   .   .\r\n.   .   .   .\r\n=============\r\n";
    assert_eq!(template(saved).unwrap().certificate, clean);
    for (drawing, reason) in [
        ("  X .\n . o .\n. . . .", "line 2: 'o' is not"),
        ("X .\n. .", "half a cell"),
        (" .\n. .", "no stone"),
        (
            "  . . .\n . . . .\n. . X . .\n . . . .",
            "surrounds the stone",
        ),
    ] {
        let error = format!("{:#}", template(drawing).unwrap_err());
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn play_answers_from_the_certificate() {
    let folder = Folder::new();
    folder
        .run("hex solve 3x3 --down b2 -o game.cert")
        .assert(0, "Down wins");
    let reply = |moves: &str| {
        folder
            .run(&format!("hex play game.cert {moves} --json"))
            .json()["answer"]
            .take()
    };
    assert_eq!(reply("")["reply"], Value::Null);
    assert_eq!(reply("b1")["reply"], "c1");
    assert_eq!(
        reply("b1 a3"),
        json!({"reply": "b3", "winner": "down", "over": true, "game": ["b1", "c1", "a3", "b3"]})
    );
    folder
        .run("hex play game.cert b1 c1")
        .assert(2, "c1 is taken");
    folder
        .run("hex play game.cert b1 a3 a1")
        .assert(2, "the game is over");
    folder.run("hex find 2x2 -o find.cert");
    folder
        .run("hex play find.cert")
        .assert(2, "not of hex.solve");
}

#[test]
fn a_terminal_gets_a_whole_game() {
    if !has_outside_tools() {
        return eprintln!("skipped: set CERTIGAME_OUTSIDE_TOOLS=1, with script on PATH");
    }
    let folder = Folder::new();
    folder.run("hex solve 3x3 --down b2 -o game.cert");
    let moves = folder.file("moves", "b2\nb1\na3\n");
    let game = Command::new("script")
        .args(["-qec", r#""$PROGRAM" hex play "$GAME""#, "/dev/null"])
        .env("PROGRAM", env!("CARGO_BIN_EXE_certigame"))
        .env("GAME", folder.path("game.cert"))
        .env("TERM", "xterm")
        .stdin(std::fs::File::open(moves).unwrap())
        .output()
        .unwrap();
    let screen = String::from_utf8_lossy(&game.stdout);
    let lines = [
        "b2 is taken",
        "Down plays c1.",
        "Down plays b3, and has joined",
    ];
    assert!(lines.iter().all(|line| screen.contains(line)), "{screen}");
}

#[test]
fn advice_has_the_scores_of_the_definitions() {
    // Across has three minimal chains: a1 b1, a2 b1 and a2 b2.
    let potential = ask("hex advise 2x2 --by potential").answer;
    assert_eq!(
        potential,
        json!({"move": "b1", "scores": {"a1": 0.25, "b1": 0.5, "a2": 0.5, "b2": 0.25}, "wins": true})
    );
    // One path, of resistance 1 + 2 + 2 + 1.
    let circuit = ask("hex advise 3x1 --by circuit").answer;
    assert_eq!(
        (&circuit["scores"]["a2"], &circuit["wins"]),
        (&json!(0.166666667), &json!(false))
    );
    let across = ask("hex advise 1x3 --across b1 --to-move across --by circuit").answer;
    assert_eq!(across["scores"], json!({"a1": 0.25, "c1": 0.25}));
    let across = ask("hex advise 3x1 --down a1 --by potential").answer;
    assert_eq!(
        across,
        json!({"move": "a2", "scores": {"a2": 0.25, "a3": 0.25}, "wins": true})
    );
}
