//! Galleries large enough to be solved district by district.

use certigame::Status;

use crate::support::{Folder, ask, verified};

fn generated(folder: &Folder, options: &str) -> String {
    let reply = ask(&format!("gallery generate {options}"));
    folder.file("plan.wkt", reply.answer["text"].as_str().unwrap())
}

#[test]
fn offices_and_random_galleries_are_settled() {
    let folder = Folder::new();
    for kind in ["office", "random"] {
        for seed in 1..=3 {
            let path = generated(&folder, &format!("{kind} -n 2000 --holes 80 --seed {seed}"));
            let answer = verified(&format!("gallery solve {path}")).answer;
            assert_eq!(answer["lower"], answer["upper"]);
        }
    }
}

/// One more witness can shift the guards all along it.
#[test]
fn a_spiral_is_settled_with_little_effort() {
    let wall = |offset: f64| {
        (0..4000).map(move |step| {
            let angle = f64::from(step) / 10.0;
            let radius = offset + angle;
            format!("{:.5} {:.5}\n", radius * angle.cos(), radius * angle.sin())
        })
    };
    let folder = Folder::new();
    let ring = String::from_iter(wall(13.0).chain(wall(10.0).rev()));
    let path = folder.file("spiral.txt", ring);
    let answer = verified(&format!("gallery solve {path} --effort 40000")).answer;
    assert_eq!(answer["lower"], answer["upper"]);
}

#[test]
fn every_limit_leaves_an_interval_round_the_optimum() {
    let folder = Folder::new();
    let question = format!(
        "gallery solve {}",
        generated(&folder, "office -n 2000 --holes 80")
    );
    let optimum = verified(&question).answer["upper"].as_u64().unwrap();
    for limit in ["--time-limit 0", "--effort 0", "--effort 30"] {
        let reply = ask(&format!("{question} {limit}"));
        assert_eq!(reply.status, Status::Undecided, "{limit}");
        let [lower, upper] = ["lower", "upper"].map(|field| reply.answer[field].as_u64().unwrap());
        assert!(
            (lower..=upper).contains(&optimum) && 2 * lower > upper,
            "{limit}"
        );
    }
    for most in [10, optimum - 1, optimum, 2 * optimum] {
        let reply = verified(&format!("{question} --at-most {most}"));
        assert_eq!(reply.answer["exists"], most >= optimum, "{most}");
    }
}

#[test]
fn threads_change_no_byte() {
    let folder = Folder::new();
    let path = generated(&folder, "office -n 3000 --holes 120");
    for limit in ["", "--effort 100"] {
        let [one, three] =
            [1, 3].map(|threads| ask(&format!("gallery solve {path} --threads {threads} {limit}")));
        assert!(
            one.certificate.is_some() && one.certificate == three.certificate,
            "{limit}"
        );
    }
}
