//! An edge template, as players draw it: each row is shifted by half a cell against the next.
//!
//! The first stone in reading order is the one asked about, and the edge is below the last row.

use anyhow::Result;
use certigame_encodings::hex::Cell;
use certigame_encodings::hex::game::{MAX_GAME_SIDE, TemplateInstance};
use dashu_int::ops::Gcd;

use crate::text::{Input, Table};

const STONES: &str = "XxBb@●";
const CARRIER: &str = ".+·";
const OUTSIDE: &str = "-_";

pub(in crate::subjects::hex) fn template(input: &Input) -> Result<TemplateInstance> {
    let could_be_row = |line: &str| {
        let is_symbol = |symbol| [STONES, CARRIER].iter().any(|known| known.contains(symbol));
        let mut words = line.split_whitespace();
        words.clone().all(|word| word.chars().count() == 1)
            || words.any(|word| word.chars().all(is_symbol))
    };
    let table = Table::grid(input, could_be_row)?;
    // Each symbol's line, row, offset in the line, and whether it is a stone.
    let mut symbols = Vec::new();
    for (row, line) in (0..).zip(&table.rows) {
        for (offset, symbol) in (0i64..).zip(line.raw.trim_end().chars()) {
            if STONES.contains(symbol) || CARRIER.contains(symbol) {
                symbols.push((line.number, row, offset, STONES.contains(symbol)));
            } else if symbol != ' ' && !OUTSIDE.contains(symbol) {
                let cause = format!(
                    "{symbol:?} is not X for a stone, . for a cell, or - or a space for neither"
                );
                return Err(input.error_at(line.number, cause));
            }
        }
    }
    let (Some(&(_, top, origin, _)), Some(bottom)) =
        (symbols.first(), table.rows.len().checked_sub(1))
    else {
        return Err(
            input.error("there is no template in it: draw X for the stone, and . for each cell")
        );
    };
    let offsets = symbols.iter().map(|symbol| symbol.2.abs_diff(origin));
    let unit = offsets.filter(|&offset| offset > 0).reduce(Gcd::gcd);
    let unit = unit.unwrap_or(1) as i64;
    let halves = if symbols.iter().all(|symbol| symbol.1 == top) {
        2
    } else {
        1
    };
    let mut cells = Vec::new();
    for &(line, row, offset, is_stone) in &symbols {
        let twice = halves * (offset - origin) / unit - (row - top);
        if twice % 2 != 0 {
            let cause = "put spaces between the cells, and shift each row by half a cell against the one above";
            return Err(input.error_at(line, cause));
        }
        cells.push((row - top + 1, twice / 2, is_stone));
    }
    let columns = cells.iter().map(|cell| cell.1);
    let (left, right) = (
        columns.clone().min().unwrap_or(0),
        columns.max().unwrap_or(0),
    );
    let (rows, columns) = ((bottom as i64 - top + 2) as u64, (right - left + 1) as u64);
    if rows.max(columns) > MAX_GAME_SIDE {
        return Err(input.error(format_args!(
            "a template has at most 18 rows and {MAX_GAME_SIDE} columns"
        )));
    }
    let drawn = |stones: bool| {
        let cells = cells.iter().filter(move |cell| cell.2 == stones);
        cells.map(|&(row, column, _)| Cell {
            row: row as u16,
            column: (column - left) as u16,
        })
    };
    let stone = drawn(true)
        .next()
        .ok_or_else(|| input.error("it has no stone: draw one as X"))?;
    Ok(TemplateInstance {
        rows,
        columns,
        stone,
        down: drawn(true).skip(1).collect(),
        carrier: drawn(false).collect(),
    })
}
