//! Small random boards: a ring of streets, with buildings that are corridors between two of them.

use sleuthsim_games::Rng;

struct Row {
    name: String,
    kind: &'static str,
    zone: usize,
    sides: [Vec<usize>; 2],
}

#[derive(Default)]
struct Village(Vec<Row>);

impl Village {
    fn add(&mut self, kind: &'static str, zone: usize, numbered: bool) -> usize {
        let row = self.0.len();
        let name = if numbered { format!("{zone}{row:02}") } else { format!("{kind}{row}") };
        self.0.push(Row { name, kind, zone, sides: Default::default() });
        row
    }

    /// Joins neighbours along `path`. A door or window has the later one on its other side.
    fn join(&mut self, path: &[usize]) {
        for pair in path.windows(2) {
            let has_sides = matches!(self.0[pair[0]].kind, "door" | "window");
            self.0[pair[0]].sides[usize::from(has_sides)].push(pair[1]);
            self.0[pair[1]].sides[0].push(pair[0]);
        }
    }

    fn csv(&self) -> String {
        let names =
            |side: &[usize]| -> Vec<&str> { side.iter().map(|&row| &*self.0[row].name).collect() };
        let line = |(x, Row { name, kind, zone, sides }): (usize, &Row)| {
            let [near, far] = sides.each_ref().map(|side| names(side).join(" "));
            format!("{name},{kind},{zone},{x},0,1,1,{near},{far}\n")
        };
        let header = "space,kind,zone,x,y,width,height,neighbours,other_side\n".to_owned();
        header + &self.0.iter().enumerate().map(line).collect::<String>()
    }
}

fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len())]
}

/// A board as CSV text. Its first street is 500.
pub fn board(seed: u64) -> String {
    let (rng, mut village) = (&mut Rng::seeded(seed), Village::default());
    let (mut ring, mut entrances) = (Vec::new(), Vec::new());
    for position in 0..5 + rng.below(9) {
        let zone = if position < 4 { 5 } else { 5 + rng.below(2) };
        let kind = if position > 0 && rng.chance(0.15) { "crime" } else { "street" };
        ring.push(village.add(kind, zone, true));
        if kind == "street" && rng.chance(if position == 0 { 0.6 } else { 0.2 }) {
            entrances.extend(ring.last());
        }
        if rng.chance(0.7) {
            ring.push(village.add("street", zone, false));
        }
    }
    village.join(&[&ring[..], &ring[..1]].concat());
    for entrance in entrances {
        let station = village.add("station", 5, false);
        village.join(&[entrance, station]);
    }
    let agency = village.add("agency", 5, false);
    village.join(&[pick(&ring, rng), agency]);

    for _ in 0..=rng.below(3) {
        let zone = 1 + rng.below(2);
        let mut path = vec![pick(&ring, rng), village.add("door", zone, true)];
        for _ in 0..=rng.below(4) {
            if rng.chance(0.5) {
                path.push(village.add("floor", zone, false));
            }
            path.push(village.add(pick(&["crime", "crime", "floor", "door"], rng), zone, true));
        }
        path.extend([village.add(pick(&["door", "window"], rng), zone, true), pick(&ring, rng)]);
        village.join(&path);
    }
    village.csv()
}
