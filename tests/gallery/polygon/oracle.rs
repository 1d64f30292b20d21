//! Whether a claim about a polygon is true, by brute force.

use serde_json::Value;

use super::plane::{Point, Room};
use crate::support::{Folder, verified};

/// Beyond these the oracle would overflow, or take too long.
const MAX_COORDINATE: i128 = 1 << 26;
const MAX_POINTS: usize = 48;

fn fraction(value: &Value) -> Option<(i128, i128)> {
    let text = value.as_str()?;
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let parts = (numerator.parse().ok()?, denominator.parse().ok()?);
    let is_small = |value: i128| (-MAX_COORDINATE..MAX_COORDINATE).contains(&value);
    (is_small(parts.0) && is_small(parts.1) && parts.1 > 0).then_some(parts)
}

/// The lists of points, all scaled by one factor to integers.
fn scaled(lists: &[&Value]) -> Option<Vec<Vec<Point>>> {
    let point = |pair: &Value| Some([fraction(&pair[0])?, fraction(&pair[1])?]);
    let list = |list: &&Value| list.as_array()?.iter().map(point).collect();
    let lists: Vec<Vec<[(i128, i128); 2]>> = lists.iter().map(list).collect::<Option<_>>()?;
    let mut scale = 1;
    for &(_, denominator) in lists.iter().flatten().flatten() {
        let (mut a, mut b) = (scale, denominator);
        while b > 0 {
            (a, b) = (b, a % b);
        }
        scale = Some(scale / a * denominator).filter(|&scale| scale < MAX_COORDINATE)?;
    }
    let whole = |(numerator, denominator)| {
        Some(scale / denominator * numerator).filter(|value: &i128| value.abs() < MAX_COORDINATE)
    };
    let point = |&[x, y]: &[(i128, i128); 2]| Some([whole(x)?, whole(y)?, 1]);
    lists
        .iter()
        .map(|list| list.iter().map(point).collect())
        .collect()
}

/// `None` if the claim is too large, is about a grid, or turns on the optimum of point guards.
pub fn claim_is_true(claim: &Value) -> Option<bool> {
    let (instance, answer) = (&claim["instance"], &claim["answer"]);
    let listed = if claim["question"] == "gallery.covers" {
        &instance["at"]
    } else {
        &answer["guards"]
    };
    let guard_list = Value::from(listed.as_array().cloned().unwrap_or_default());
    let unseen_list = Value::from_iter(
        answer
            .get("unseen")
            .filter(|point| !point.is_null())
            .cloned(),
    );
    let parts: Vec<&Vec<Value>> = match instance["polygon"].get("parts") {
        Some(parts) => parts
            .as_array()?
            .iter()
            .map(Value::as_array)
            .collect::<Option<_>>()?,
        None => vec![instance["polygon"].as_array()?],
    };
    let mut lists: Vec<&Value> = parts.iter().copied().flatten().collect();
    lists.extend([&guard_list, &unseen_list]);
    let mut rings = scaled(&lists)?;
    let (unseen, guards) = (rings.pop()?, rings.pop()?);
    let part = |listed: &&Vec<Value>| rings.drain(..listed.len()).collect();
    let room = Room::of_parts(parts.iter().map(part).collect());
    let vertices = room.vertices();
    if vertices.len().max(guards.len()) > MAX_POINTS {
        return None;
    }
    let on_vertices = instance["guards"] == "vertex"
        || instance["theorem"]
            .as_str()
            .is_some_and(|name| name != "hoffmann");
    let may_stand =
        |guard: &Point| room.contains(*guard) && (!on_vertices || vertices.contains(guard));
    if !room.is_valid() || !guards.iter().all(may_stand) {
        return Some(false);
    }
    match claim["question"].as_str()? {
        "gallery.solve" => solve_is_true(&room, &guards, instance, answer),
        "gallery.covers" => Some(match (answer["covers"].as_bool()?, &unseen[..]) {
            (true, []) => room.is_covered_by(&guards),
            (false, &[point]) => {
                room.contains(point) && !guards.iter().any(|&guard| room.sees(guard, point))
            }
            _ => false,
        }),
        "gallery.bound" => {
            let theorem = instance["theorem"].as_str()?;
            let of_part = |rings: &Vec<_>| classical_bound(&Room::new(rings.clone()), theorem);
            let bound: Option<usize> = room.parts.iter().map(of_part).sum();
            let is_met = |bound: usize| answer["bound"] == bound && guards.len() <= bound;
            Some(bound.is_some_and(is_met) && room.is_covered_by(&guards))
        }
        _ => None,
    }
}

fn solve_is_true(room: &Room, guards: &[Point], instance: &Value, answer: &Value) -> Option<bool> {
    let upper = answer["guards"].is_array().then_some(guards.len() as u64);
    if answer["upper"].as_u64() != upper || (upper.is_some() && !room.is_covered_by(guards)) {
        return Some(false);
    }
    let mut least = answer["lower"].as_u64()?;
    let optimum = room.vertex_optimum() as u64;
    let most = upper.map_or(optimum, |upper| upper.min(optimum));
    let on_vertices = instance["guards"] == "vertex";
    match (answer["exists"].as_bool(), instance["at_most"].as_u64()) {
        (None, _) => {}
        (Some(_), None) => return Some(false),
        (Some(false), Some(limit)) => least = least.max(limit.saturating_add(1)),
        (Some(true), Some(limit)) if limit < most => return on_vertices.then_some(false),
        (Some(true), Some(_)) => {}
    }
    (on_vertices || least <= 1 || least > most).then_some(least <= most)
}

/// `None` if the theorem does not apply.
fn classical_bound(room: &Room, theorem: &str) -> Option<usize> {
    if theorem != "hoffmann" && room.rings.len() > 1 {
        return None;
    }
    if theorem == "fisk" {
        return Some(room.vertices().len() / 3);
    }
    let mut corners = 0;
    for ring in &room.rings {
        for index in 0..ring.len() {
            let [a, b, c] = [0, 1, 2].map(|step| ring[(index + step) % ring.len()]);
            if a[0] != b[0] && a[1] != b[1] {
                return None;
            }
            corners += usize::from(super::plane::turn(a, b, c) != 0);
        }
    }
    Some(corners / 4)
}

pub fn small_certificates() -> Vec<Vec<u8>> {
    let folder = Folder::new();
    let (pair, one) = (
        folder.file("pair", "0 0\n3 3\n"),
        folder.file("one", "0 0\n"),
    );
    let questions = [
        ("solve", "needle", String::new()),
        ("solve", "holes_touch_at_corner", String::new()),
        ("solve", "comb_chvatal_2", "--at-most 1".into()),
        ("solve", "ring", "--at-most 2".into()),
        ("bound", "comb_chvatal_2", String::new()),
        ("bound", "needle", String::new()),
        ("bound", "ring", String::new()),
        ("solve", "point_beats_vertex", "--guards point".into()),
        ("covers", "ring", format!("--at {pair}")),
        ("covers", "needle", format!("--at {one} --guards vertex")),
    ];
    let certificate = |(command, name, options)| {
        let question = format!("gallery {command} {} {options}", super::case(name));
        verified(&question).certificate.unwrap()
    };
    let mut certificates = Vec::from(questions.map(certificate));
    certificates.push(with_wall_point(&folder));
    certificates
}

/// The search adds wall points only to large galleries, so here the last vertex is made into one.
fn with_wall_point(folder: &Folder) -> Vec<u8> {
    let ring = "0 0\n8 0\n7 6\n6 1\n2 1\n1 6\n1/2 3\n";
    let reply = verified(&format!("gallery solve {}", folder.file("teeth", ring)));
    let mut last = None;
    let demoted = super::forgery(&reply).edit("claim.json", |claim| {
        last = claim["instance"]["polygon"][0]
            .as_array_mut()
            .unwrap()
            .pop();
    });
    let listed = |evidence: &mut Value| evidence["wall_points"] = Value::from_iter(last);
    demoted.edit("evidence.json", listed).bytes()
}
