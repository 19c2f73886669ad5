//! Reading and checking the board table.

use std::collections::BTreeMap;

use super::space::MOST_SPACES;
use super::{Rectangle, Space, SpaceKind};
use crate::{InputError, Row, Table, names};

const LONGEST_NAME: usize = 32;
const MOST_NEIGHBOURS: usize = 32;
const MOST_STATIONS: usize = 32;
/// What has been robbed is one bit for each crime space, in one word.
const MOST_CRIME_SPACES: usize = 64;
const LARGEST_GRID: i64 = 10_000;
/// The zones up to this one are buildings.
pub(super) const LAST_BUILDING: u8 = 4;

/// One space, as the table describes it.
#[derive(Debug)]
pub(super) struct Site {
    pub name: String,
    pub kind: SpaceKind,
    pub zone: u8,
    pub numbered: bool,
    pub rectangle: Rectangle,
    /// Its position in the table.
    pub row: usize,
    /// Every adjacent space, in rising order.
    pub adjacent: Vec<Space>,
    /// Those of them that are on the second side of a door or window.
    pub other_side: Vec<Space>,
}

/// The spaces of `table` in the order of [`Space`], with every check that needs no search.
pub(super) fn read(table: &Table) -> Result<Vec<Site>, InputError> {
    let rows: Vec<Row<'_>> = table.rows().collect();
    if rows.len() > MOST_SPACES {
        let count = rows.len();
        return Err(table.error(format!("a board has at most {MOST_SPACES} spaces, not {count}")));
    }
    let mut sites =
        rows.iter().enumerate().map(|(at, &row)| site(at, row)).collect::<Result<Vec<_>, _>>()?;
    sites.sort_by_key(|site| site.name.parse().ok().filter(|_| site.numbered).unwrap_or(u16::MAX));

    let mut by_name = BTreeMap::new();
    for (index, site) in sites.iter().enumerate() {
        if by_name.insert(key(&site.name), Space::at(index)).is_some() {
            return Err(rows[site.row].error(format!("`{}` is listed twice; keep one", site.name)));
        }
    }
    for (index, site) in sites.iter_mut().enumerate() {
        link(Space::at(index), site, rows[site.row], &by_name)?;
    }
    for (index, site) in sites.iter().enumerate() {
        check_links(Space::at(index), &sites).map_err(|cause| rows[site.row].error(cause))?;
    }
    check_counts(&sites).map_err(|cause| table.error(cause))?;
    Ok(sites)
}

/// The one spelling of all that [`names::same`] takes for the same.
fn key(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "-")
}

fn site(at: usize, row: Row<'_>) -> Result<Site, InputError> {
    let name = row.text("space").to_ascii_lowercase();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let starts_well = name.starts_with(|letter: char| letter.is_ascii_alphanumeric());
    if !starts_well || !name.chars().all(is_plain) || name.len() > LONGEST_NAME {
        return Err(row.error(format!(
            "`{}` cannot name a space; use 1 to {LONGEST_NAME} letters, digits, `-` or `_`, \
             starting with a letter or digit",
            names::excerpt(&name)
        )));
    }
    let kind = SpaceKind::ALL[row.choice("kind", &SpaceKind::ALL.map(SpaceKind::name))?];
    let zone: u8 = row.int("zone", 1..=8)?;
    let numbered = name.bytes().all(|letter| letter.is_ascii_digit());
    let indoors = zone <= LAST_BUILDING;
    let fault = match kind {
        _ if numbered && (name.len() != 3 || name.as_bytes()[0] != b'0' + zone) => {
            Some("must have three digits, the first of them its zone")
        }
        SpaceKind::Door | SpaceKind::Window | SpaceKind::Crime if !numbered => {
            Some("needs a number for its name, because the thief stops there")
        }
        SpaceKind::Station | SpaceKind::Agency if numbered => {
            Some("cannot have a number for its name, because the thief never stands there")
        }
        SpaceKind::Floor | SpaceKind::Door | SpaceKind::Window if !indoors => {
            Some("is part of a building, so its zone must be from 1 to 4")
        }
        SpaceKind::Street if indoors => Some("is outdoors, so its zone must be from 5 to 8"),
        _ => None,
    };
    if let Some(fault) = fault {
        return Err(row.error(format!("the {} space `{name}` {fault}", kind.name())));
    }
    let rectangle = Rectangle {
        x: row.int("x", 0..=LARGEST_GRID)?,
        y: row.int("y", 0..=LARGEST_GRID)?,
        width: row.int("width", 1..=LARGEST_GRID)?,
        height: row.int("height", 1..=LARGEST_GRID)?,
    };
    let (adjacent, other_side) = (Vec::new(), Vec::new());
    Ok(Site { name, kind, zone, numbered, rectangle, row: at, adjacent, other_side })
}

fn link(
    space: Space,
    site: &mut Site,
    row: Row<'_>,
    by_name: &BTreeMap<String, Space>,
) -> Result<(), InputError> {
    let refuse = |fault: String| Err(row.error(format!("`{}` {fault}", site.name)));
    for column in ["neighbours", "other_side"] {
        for name in row.text(column).split_whitespace() {
            let Some(&other) = by_name.get(&key(name)) else {
                let name = names::excerpt(name);
                return refuse(format!(
                    "lists `{name}`, which is not a space; give it a row, or remove it"
                ));
            };
            if other == space {
                return refuse("lists itself; remove that".to_owned());
            }
            if site.adjacent.contains(&other) {
                return refuse(format!("lists `{name}` twice; keep one"));
            }
            if site.adjacent.len() == MOST_NEIGHBOURS {
                return refuse(format!("can have at most {MOST_NEIGHBOURS} adjacent spaces"));
            }
            site.adjacent.push(other);
            if column == "other_side" {
                site.other_side.push(other);
            }
        }
    }
    site.adjacent.sort_unstable();
    let has_both_sides = (1..site.adjacent.len()).contains(&site.other_side.len());
    if site.kind.has_sides() && !has_both_sides {
        let kind = site.kind.name();
        return refuse(format!("is a {kind}, so it needs both `neighbours` and `other_side`"));
    }
    if !site.kind.has_sides() && !site.other_side.is_empty() {
        return refuse("is no door or window, so its `other_side` must be empty".to_owned());
    }
    Ok(())
}

fn check_links(space: Space, sites: &[Site]) -> Result<(), String> {
    let Site { name, kind, adjacent, .. } = &sites[space.index()];
    let others = || adjacent.iter().map(|other| &sites[other.index()]);
    if let Some(Site { name: other, .. }) = others().find(|other| !other.adjacent.contains(&space))
    {
        return Err(format!(
            "the link from `{name}` to `{other}` is one-way; list `{name}` in the row of `{other}` too"
        ));
    }
    let mut entrances = others().filter(|other| other.numbered);
    let has_entrance = entrances.next().is_some_and(|entrance| entrance.kind == SpaceKind::Street);
    if *kind == SpaceKind::Station && (!has_entrance || entrances.next().is_some()) {
        return Err(format!(
            "the station `{name}` must touch exactly one numbered space, a street: its entrance"
        ));
    }
    let stations = others().filter(|other| other.kind == SpaceKind::Station).count();
    if sites[space.index()].numbered && stations > 1 {
        return Err(format!("`{name}` is the entrance of {stations} stations; keep one"));
    }
    Ok(())
}

fn check_counts(sites: &[Site]) -> Result<(), String> {
    let of_kind = |kind| sites.iter().filter(move |site| site.kind == kind);
    let mut agencies = of_kind(SpaceKind::Agency);
    match (agencies.next(), agencies.next()) {
        (None, _) => return Err("the detectives need a space of the kind `agency`".to_owned()),
        (Some(one), Some(other)) => {
            return Err(format!("`{}` and `{}` are both agencies; keep one", one.name, other.name));
        }
        (Some(_), None) => {}
    }
    if of_kind(SpaceKind::Crime).next().is_none() {
        return Err("the thief needs at least one space of the kind `crime`".to_owned());
    }
    for (kind, most) in [(SpaceKind::Crime, MOST_CRIME_SPACES), (SpaceKind::Station, MOST_STATIONS)]
    {
        let count = of_kind(kind).count();
        if count > most {
            return Err(format!("a board has at most {most} {} spaces, not {count}", kind.name()));
        }
    }
    Ok(())
}
