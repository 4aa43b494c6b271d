//! Every index, on every instruction set, against a sort of all rows.

use pulp::Arch;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::*;

/// Draws the cell of a row and a column.
type Shape = fn(&mut Rng, usize, usize) -> f64;

fn noise(rng: &mut Rng) -> f64 {
    rng.random_range(-1.0..1.0)
}

fn level(rng: &mut Rng, levels: u32) -> f64 {
    f64::from(rng.random_range(0..levels))
}

const SHAPES: [(&str, Shape); 16] = [
    ("one-hot", |rng, row, column| match column {
        0 => noise(rng),
        _ => f64::from(row * row % 13 + 1 == column) * 3.0 - 0.2,
    }),
    ("sparse but for some rows", |rng, row, _| {
        if row % 40 == 3 || level(rng, 9) == 0.0 {
            noise(rng)
        } else {
            0.0
        }
    }),
    ("plain", |rng, _, _| noise(rng)),
    ("sorted", |rng, row, _| row as f64 + noise(rng)),
    ("lattice", |rng, _, _| level(rng, 3)),
    ("tenths", |rng, _, _| level(rng, 7) * 0.1),
    ("all equal", |_, _, _| 2.5),
    (
        "mostly copies",
        |rng, row, _| if row % 9 == 4 { noise(rng) } else { 0.0 },
    ),
    ("near copies", |rng, row, _| {
        (row % 5) as f64 + noise(rng) * 1e-9
    }),
    ("at the edge of f32", |rng, row, _| {
        (row % 3) as f64 + noise(rng) * 2e-3
    }),
    ("offset", |rng, _, _| 1e12 + noise(rng)),
    ("huge", |rng, _, _| noise(rng) * f64::MAX),
    ("tiny", |rng, _, _| noise(rng) * 1e-310),
    ("mixed columns", |rng, _, column| {
        level(rng, 4) * [1e30, 1.0, 1e-30][column % 3]
    }),
    ("outliers", |rng, row, _| {
        noise(rng) * if row % 50 == 7 { 1e200 } else { 1.0 }
    }),
    ("every magnitude", |rng, row, _| {
        noise(rng) * 10_f64.powi((row % 61) as i32 - 30)
    }),
];

fn draw(shape: Shape, rng: &mut Rng, rows: usize, width: usize) -> Vec<f64> {
    (0..rows * width)
        .map(|at| shape(rng, at / width, at % width))
        .collect()
}

fn instruction_sets() -> Vec<Arch> {
    let mut sets = vec![Arch::Scalar, Arch::new()];
    #[cfg(target_arch = "x86_64")]
    sets.extend(pulp::x86::V3::try_new().map(Arch::V3));
    sets.dedup_by_key(|set| std::mem::discriminant(set));
    sets
}

fn sort_all(points: &Points, queries: &[f64], k: usize) -> Vec<Neighbour> {
    let mut queries = queries.to_vec();
    points.convert(&mut queries);
    let nearest = |query| {
        let alone = |row| points.nearest_of(row..row + 1, query, 1, &mut Vec::new())[0];
        let mut all: Vec<_> = (0..points.len()).map(alone).collect();
        all.sort_by(|a, b| a.squared.total_cmp(&b.squared));
        all.into_iter().take(k)
    };
    queries.chunks(points.width()).flat_map(nearest).collect()
}

#[test]
fn every_path_equals_a_full_sort() {
    let mut rng = Rng::seed_from_u64(1);
    let sizes = [
        (1, 1, 1),
        (40, 2, 40),
        (90, 3, 30),
        (700, 1, 4),
        (4200, 4, 1),
        (513, 5, 2),
        (600, 6, 9),
        (33, 7, 3),
        (260, 8, 5),
        (900, 21, 50),
    ];
    for (name, shape) in SHAPES {
        for (rows, width, k) in sizes {
            let cells = draw(shape, &mut rng, rows, width);
            let mut queries = draw(shape, &mut rng, 55, width);
            queries.extend(&cells[..width]);
            queries.extend(
                [0.0, 1e13, -1e25, 1e300]
                    .iter()
                    .flat_map(|&far| vec![far; width]),
            );
            let mut search = Search::new(cells, width, k);
            let expected = sort_all(&search.points, &queries, k);
            let kept = copies::first_of_each(&search.points, k);
            let indexes = [
                ("no index", None),
                (
                    "screen",
                    Some(Index::Screen(Screen::new(&search.points, &kept))),
                ),
                (
                    "tree",
                    Some(Index::Tree(tree::Tree::new(&search.points, &kept))),
                ),
            ];
            for (path, index) in indexes {
                search.index = index.map_or_else(OnceLock::new, OnceLock::from);
                for arch in instruction_sets() {
                    search.arch = arch;
                    let same = search.nearest(queries.clone()) == expected;
                    assert!(same, "{path} on {name}, {rows} x {width}, k={k}, {arch:?}");
                }
            }
        }
    }
}

#[test]
fn the_screen_leaves_few_rows_despite_offsets_outliers_and_copies() {
    let mut rng = Rng::seed_from_u64(2);
    let (width, k) = (8, 10);
    let easy = [
        "plain",
        "all equal",
        "mostly copies",
        "offset",
        "tiny",
        "outliers",
    ];
    for (name, shape) in SHAPES.into_iter().filter(|(name, _)| easy.contains(name)) {
        let points = Points::new(draw(shape, &mut rng, 5000, width), width);
        let screen = Screen::new(&points, &copies::first_of_each(&points, k));
        let mut queries = draw(shape, &mut rng, 6, width);
        points.convert(&mut queries);
        for list in screen.shortlists(pulp::Scalar, &queries, k) {
            assert!(list.is_some_and(|rows| rows.len() <= 3 * k), "{name}");
        }
    }
}

#[test]
fn the_index_suits_the_rows() {
    let mut rng = Rng::seed_from_u64(3);
    let mut index = |name: &str, width: usize, queries: usize| {
        let (_, shape) = SHAPES.into_iter().find(|shape| shape.0 == name).unwrap();
        let points = Points::new(draw(shape, &mut rng, 20_000, width), width);
        match Index::new(&points, 5, queries, Arch::new()) {
            Index::Tree(_) => None,
            Index::Screen(screen) => Some(screen.cost()),
        }
    };
    assert_eq!(index("plain", 3, 20_000), None);
    assert_eq!(index("plain", 3, 20), Some(3.0));
    assert_eq!(index("plain", 30, 20_000), Some(30.0));
    assert_eq!(index("sorted", 30, 20_000), None, "these lie along a line");
    assert_eq!(index("one-hot", 30, 20), Some(4.0));
}

#[test]
fn a_route_through_a_large_tree_takes_each_query_once_in_short_steps() {
    let (mut rng, plain) = (Rng::seed_from_u64(4), |rng: &mut Rng, _, _| noise(rng));
    let search = Search::new(draw(plain, &mut rng, 150_000, 4), 4, 1);
    let queries = draw(plain, &mut rng, 13_000, 4);
    assert_eq!(search.route(|| queries.clone()), None);
    search.expect(13_000);
    let mut route = search.route(|| queries.clone()).unwrap();
    let length = |route: &[usize]| -> f64 {
        let query = |at: usize| &queries[4 * at..][..4];
        let steps = route.array_windows();
        steps
            .map(|&[a, b]| points::squared_distance(query(a), query(b)))
            .sum()
    };
    let routed = length(&route);
    route.sort_unstable();
    assert!(route.iter().copied().eq(0..13_000));
    assert!(routed < length(&route) / 10.0);
}
