//! Every cost is in draw-times. Run with `cargo bench --bench criterion [FILTER]`.

#[path = "../common/mod.rs"]
mod common;
mod draw_times;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use criterion::{SamplingMode, Throughput};
use sleuthsim::Study;
use sleuthsim::games::dick_tracy::DickTracy;
use sleuthsim::games::lanes::{Batched, Programme, Vectors};
use sleuthsim::games::stop_thief::{Clue, StopThief, Tracker};
use sleuthsim::games::{Deal, Game, Rng, Roster, Seat, View};
use sleuthsim::internal::{Options, Pool, run};
use sleuthsim::{Catalog, bots};

use common::{draw_seconds, positions, standard};
use draw_times::DrawTimes;

type Criterion = criterion::Criterion<DrawTimes>;

/// One game between two copies of each bot, without the runner and its statistics.
fn whole_games<G: Game>(criterion: &mut Criterion, roster: &Roster<G>) {
    let game: G = standard();
    for kind in roster.kinds() {
        let bot = roster.build(&game, &kind.spec()).expect("every bot plays the standard rules");
        let (mut players, mut state) = ([bot.player(), bot.player()], game.start(Deal::new(0, 0)));
        let mut deals = (1..).map(|number| Deal::new(1, number));
        criterion.bench_function(&format!("game/{}/{}", G::NAME, kind.name()), |bencher| {
            bencher.iter(|| {
                let deal = deals.next().expect("the deals never end");
                game.restart(&mut state, deal);
                for (player, seat) in players.iter_mut().zip(Seat::all(2)) {
                    player
                        .begin(View::new(&game, &state, seat), deal.bot_stream(seat))
                        .expect("it begins");
                }
                let mut to_act = game.to_act(&state);
                while let Some(seat) = to_act {
                    to_act = players[seat.index()].play(&game, &mut state, seat).expect("it plays");
                }
            });
        });
    }
}

/// Dick Tracy in batches on each path, in all rotations, without the runner and its statistics.
fn batches(criterion: &mut Criterion, roster: &Roster<DickTracy>) {
    const DEALS: u64 = 2000;
    let mut group = criterion.benchmark_group("batch");
    for names in [&["greedy"; 2][..], &["greedy"; 4], &["greedy", "random"], &["random"; 2]] {
        let players = names.len();
        let game =
            Arc::new(DickTracy::new(&DickTracy::standard_rules(), players).expect("it seats"));
        let build = |name| roster.parse(name).and_then(|spec| roster.build(&game, &spec));
        let built: BTreeMap<_, _> =
            names.iter().map(|&name| (name, build(name).expect("a bot"))).collect();
        let bots: Vec<_> = names.iter().map(|name| built[name].clone()).collect();
        let seating = |first| (first..first + players).map(|place| (place % players) as u8);
        let rotation = |rotation| (rotation..).take(DEALS as usize).flat_map(seating);
        let (seatings, cancel) = (&Vec::from_iter((0..players).flat_map(rotation)), &false.into());
        for vectors in Vectors::available() {
            let mut batch = DickTracy::batch(&game, &bots, vectors).expect("both have batch forms");
            let (mut seed, name) = (0, format!("{}/{}", names.join(","), vectors.name()));
            group.throughput(Throughput::Elements(DEALS * players as u64));
            group.bench_function(name, |bencher| {
                bencher.iter(|| {
                    seed += 1;
                    let schedule = Programme { seed, deals: 0..DEALS, seatings, cancel };
                    black_box(batch.play(&schedule).expect("they play legally"));
                });
            });
        }
    }
}

/// Legal moves and samples, over the positions that `bot` meets.
fn engine_parts<G: Game>(criterion: &mut Criterion, roster: &Roster<G>, bot: &str) {
    let game: G = standard();
    let states = positions(&game, roster, bot, 20);
    let view = |state| View::new(&game, state, game.to_act(state).expect("a decision is due"));
    let (mut views, mut actions) = (states.iter().map(view).cycle(), Vec::new());
    criterion.bench_function(&format!("legal_moves/{}", G::NAME), |bencher| {
        bencher.iter(|| views.next().map(|view| view.legal_actions(black_box(&mut actions))));
    });
    criterion.bench_function(&format!("prepare_to_sample/{}", G::NAME), |bencher| {
        bencher.iter(|| views.next().map(View::sampler));
    });
    let mut samplers: Vec<_> = states.iter().map(|state| view(state).sampler()).collect();
    let (mut turns, mut rng, mut sample) =
        ((0..samplers.len()).cycle(), Rng::seeded(1), states[0].clone());
    criterion.bench_function(&format!("sample/{}", G::NAME), |bencher| {
        bencher.iter(|| {
            turns.next().map(|turn| samplers[turn].sample_into(&mut rng, black_box(&mut sample)))
        });
    });
}

/// One clue heard, along a trail through buildings and streets.
fn tracker_update(criterion: &mut Criterion) {
    const TRAIL: &str =
        "4Cr 4dr 4Fl 4dr 5St 5St 5St 5St 8St 8St 4Gl 4dr 4Gl 8St 8St 4Gl 4dr 4Fl 4Cr 4dr";
    let trail: Vec<Clue> = TRAIL.split(' ').map(|clue| clue.parse().expect("a clue")).collect();
    let (mut tracker, mut clues) =
        (Tracker::new(&standard::<StopThief>()), trail.iter().enumerate().cycle());
    criterion.bench_function("tracker_update", |bencher| {
        bencher.iter(|| {
            let (step, &clue) = clues.next().expect("the trail repeats");
            if step == 0 { tracker.start(clue) } else { tracker.hear(clue) }
                .expect("the trail is possible");
        });
    });
}

/// All that `sleuthsim run` does, from the set-up to the last file.
fn whole_runs(criterion: &mut Criterion) {
    let (catalog, folder) =
        (Catalog::standard(), tempfile::tempdir().expect("a temporary directory"));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let doubling = std::iter::successors(Some(1), |threads| Some(threads * 2))
        .take_while(|&threads| threads < cores);
    let runs = doubling.chain([cores]).map(|threads| (threads, false)).chain([(1, true)]);
    let mut group = criterion.benchmark_group("run");
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .measurement_time(Duration::from_secs(15));
    for (threads, per_game) in runs {
        for (game, bots, games) in
            [("dick-tracy", "greedy,greedy", 1_000_000), ("stop-thief", "bayes,bayes", 100_000)]
        {
            let mut study = Study::default();
            let options = [
                ("game", game),
                ("bots", bots),
                ("games", &games.to_string()),
                ("per_game", &per_game.to_string()),
            ];
            for (key, value) in options {
                study.give(key, vec![value.to_owned()]).expect("a known option");
            }
            let out = Some(folder.path().to_owned());
            let options = Options { out, force: true, ..Options::default() };
            let name = if per_game {
                format!("{game}/writing games.csv")
            } else {
                format!("{game}/threads={threads}")
            };
            group.throughput(Throughput::Elements(games)).bench_function(name, |bencher| {
                bencher.iter(|| {
                    let plan = study
                        .draft(&catalog)
                        .expect("it resolves")
                        .plan(Pool::new(Some(threads)).expect("threads start"))
                        .expect("it compiles");
                    run(plan, &options, &mut ()).expect("it runs")
                });
            });
        }
    }
}

fn main() {
    let mut criterion = criterion::Criterion::default()
        .with_measurement(DrawTimes(draw_seconds()))
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .sample_size(20)
        .configure_from_args();
    let (cards, chase) = (bots::dick_tracy::roster(), bots::stop_thief::roster());
    whole_games(&mut criterion, &cards);
    whole_games(&mut criterion, &chase);
    batches(&mut criterion, &cards);
    engine_parts(&mut criterion, &cards, "greedy");
    engine_parts(&mut criterion, &chase, "bayes");
    tracker_update(&mut criterion);
    whole_runs(&mut criterion);
    criterion.final_summary();
}
