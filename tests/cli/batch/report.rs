//! Users' text in every output, and the report in a real browser.

use std::process::Command;

use super::{SQUARE, files};
use crate::support::{Folder, has_outside_tools};

const NAMES: [&str; 6] = ["$(x)", "-o", "<script>", "=1+1", "[a]|\"b\" *c", "a_b%"];

fn hostile() -> Folder {
    let folder = Folder::new();
    for name in NAMES {
        folder.file(&format!("{name}.txt"), SQUARE);
    }
    let plan = r#"
        title = "<script>document.title = 'ran'</script>"
        [[table]]
        name = "../<script>"
        note = "</p><img src=x onerror=alert(1)>"
        rows.file.glob = "*.txt"
        column = [
            { title = "=1+1", text = "{file.stem}" },
            { title = "a_b%", command = "gallery solve {file}", figure = true },
            { title = "$(x)", command = "gallery solve {file}.absent" },
        ]"#;
    folder.file("plan.toml", plan);
    folder
        .run("batch plan.toml --out out --expect verified=6")
        .assert(2, "$(x).txt.absent");
    folder
}

#[test]
fn names_stay_text_in_every_output() {
    let folder = hostile();
    let expectations: [(&str, &[&str]); 4] = [
        (
            "tables/script.csv",
            &[
                "'=1+1,a_b%,",
                "\n'=1+1,1,",
                "\n'-o,1,",
                "\n<script>,1,",
                "\n\"[a]|\"\"b\"\" *c\",1,",
            ],
        ),
        (
            "tables/script.md",
            &[
                r"| \<script\> |",
                r"| a\_b% |",
                r"| \$(x) |",
                r#"| \[a\]\|"b" \*c |"#,
            ],
        ),
        (
            "tables/script.tex",
            &[
                "\n\\textless{}script\\textgreater{} &",
                "\na\\_b\\% &",
                "\n\\$(x) &",
                "\n{[}a]",
            ],
        ),
        (
            "report.html",
            &[
                ">&lt;script&gt;</th>",
                ">=1+1</th>",
                "&lt;script&gt;.txt.absent",
            ],
        ),
    ];
    for (file, texts) in expectations {
        let content = folder.read(&format!("out/{file}"));
        assert!(texts.iter().all(|text| content.contains(text)), "{content}");
    }
    assert!(!folder.read("out/report.html").contains("<script"));
    for name in files(&folder.path("out")).keys() {
        assert!(
            name.chars()
                .all(|c| c.is_ascii_alphanumeric() || "-./".contains(c)),
            "{name}"
        );
    }
}

/// Loads the report in a frame, and writes down what the browser made of it.
const PROBE: &str = r#"<iframe src="report.html" onload="
  const page = this.contentDocument, all = (query) => [...page.querySelectorAll(query)];
  document.body.textContent = 'FOUND' + encodeURIComponent(JSON.stringify({
    title: page.title,
    scripts: page.scripts.length,
    labels: all('tbody th').map((cell) => cell.innerText),
    loaded: all('img').map((image) => image.naturalWidth > 0),
    links: all('a:not([href^=\'#\'])').map((link) => link.getAttribute('href')),
    anchors: all('nav a').map((link) => page.querySelector(link.hash) !== null),
  })) + 'FOUND';
"></iframe>"#;

#[test]
fn a_browser_shows_the_tables_figures_and_links() {
    if !has_outside_tools() {
        return eprintln!("skipped: set CERTIGAME_OUTSIDE_TOOLS=1, with chromium on PATH");
    }
    let folder = hostile();
    let mut browser = Command::new("chromium");
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
    ]);
    browser.args(["--allow-file-access-from-files", "--dump-dom"]);
    browser.arg(format!(
        "--user-data-dir={}",
        folder.path("profile").display()
    ));
    if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
        browser.arg("--no-sandbox");
    }
    let output = browser
        .arg(format!("file://{}", folder.file("out/probe.html", PROBE)))
        .output()
        .unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let encoded = dom
        .split("FOUND")
        .nth(1)
        .unwrap_or_else(|| panic!("{output:?}"));
    let decode = |piece: &str| {
        format!(
            "{}{}",
            char::from(u8::from_str_radix(&piece[..2], 16).unwrap()),
            &piece[2..]
        )
    };
    let page: serde_json::Value =
        serde_json::from_str(&encoded.split('%').skip(1).map(decode).collect::<String>()).unwrap();
    assert_eq!(page["title"], "<script>document.title = 'ran'</script>");
    assert_eq!(page["scripts"], 0);
    assert_eq!(page["labels"], serde_json::json!(NAMES));
    assert_eq!(page["loaded"], serde_json::json!(vec![true; NAMES.len()]));
    assert_eq!(page["anchors"], serde_json::json!([true]));
    let links: Vec<_> = page["links"]
        .as_array()
        .unwrap()
        .iter()
        .map(|link| link.as_str().unwrap())
        .collect();
    assert_eq!(
        links.iter().filter(|link| link.ends_with(".cert")).count(),
        NAMES.len()
    );
    assert!(
        links
            .iter()
            .all(|link| folder.path("out").join(link).is_file()),
        "{links:?}"
    );
}
