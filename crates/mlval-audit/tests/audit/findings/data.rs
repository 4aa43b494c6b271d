use super::*;

fn a(row: usize) -> f64 {
    noise(1, row)
}

fn b(row: usize) -> f64 {
    noise(2, row)
}

fn c(row: usize) -> f64 {
    noise(3, row)
}

#[test]
fn a_leak_of_a_number_may_be_a_transform_a_difference_or_a_product() {
    let leak = |y: Cells<'_>, first: Cells<'_>, second: Cells<'_>| {
        review(&numeric(
            numbers(300, y),
            &[("c", &c), ("p", first), ("q r", second)],
        ))
    };
    expect(
        &leak(&a, &|row| a(row).exp(), &b),
        "target-leak",
        &["p"],
        "--drop p",
    );
    let difference = leak(&a, &|row| 100.0 * b(row), &|row| 100.0 * b(row) + a(row));
    expect(
        &difference,
        "target-leak",
        &["p", "q r"],
        "--drop p --drop 'q r'",
    );
    let product = leak(
        &|row| (a(row) + b(row)).exp(),
        &|row| a(row).exp(),
        &|row| b(row).exp(),
    );
    expect(&product, "target-leak", &["p", "q r"], "product");

    expect_no(
        &leak(&|row| a(row) + 0.1 * noise(4, row), &a, &b),
        "target-leak",
    );
    let outlier = |row, value| if row == 7 { 1e9 } else { value };
    expect_no(
        &leak(&|row| outlier(row, a(row)), &|row| outlier(row, b(row)), &c),
        "target-leak",
    );
}

#[test]
fn a_leak_of_a_class_may_be_a_code_or_a_gap_but_not_a_strong_measurement() {
    let leak = |cells: Cells<'_>| {
        review(&numeric(
            classes(400, |row| a(row) > 0.0),
            &[("b", &b), ("-x", cells)],
        ))
    };
    let code = |row| 2.0 * draw(5, row, 3) + f64::from(a(row) > 0.0);
    expect(&leak(&code), "target-leak", &["-x"], "100.0% of 400 rows");
    let gap = |row| if a(row) > 0.0 { c(row) } else { f64::NAN };
    expect(&leak(&gap), "target-leak", &["-x"], "--drop=-x");
    expect_no(&leak(&|row| a(row) + 0.1 * c(row)), "target-leak");
    expect_no(&review(&mlval_data::demo::iris()), "target-leak");
}

#[test]
fn a_row_number_is_an_id_but_a_measurement_is_not() {
    let columns: [(&str, Cells<'_>); 3] = [
        ("no", &|row| row as f64),
        ("a", &a),
        ("cents", &|row| (1e8 * b(row)).round()),
    ];
    expect(
        &review(&numeric(numbers(100, c), &columns)),
        "id-column",
        &["no"],
        "--drop no",
    );
}

#[test]
fn subjects_are_found_by_name_or_by_their_likeness() {
    for name in ["patientID", "v"] {
        let subject = |row: usize| row % 40;
        let y = numbers(320, |row| a(subject(row)) + 0.2 * c(row));
        let data = numeric(
            y,
            &[
                (name, &|row| 100.0 + subject(row) as f64),
                ("b", &|row| b(subject(row)) + 0.1 * noise(4, row)),
            ],
        );
        expect(
            &review(&data),
            "possible-groups",
            &[name],
            "A grouped split takes the rmse of tree",
        );
        expect_no(
            &review(&data.with_groups((0..320).map(subject)).unwrap()),
            "possible-groups",
        );
    }
}

#[test]
fn a_category_or_a_count_that_bears_on_the_target_is_no_subject() {
    let level = |row| draw(6, row, 20);
    let jobs = Column::categorical("job", (0..20).map(|job| format!("job {job}")));
    let y = numbers(400, |row| a(level(row) as usize) + 0.5 * c(row));
    expect_no(
        &review(&table(y, &[(jobs, &level), (Column::numeric("b"), &b)])),
        "possible-groups",
    );
    let y = numbers(400, |row| (level(row) / 4.0).sin() + 0.2 * c(row));
    expect_no(
        &review(&numeric(y, &[("years", &level), ("b", &b)])),
        "possible-groups",
    );
}

#[test]
fn a_series_is_found_by_its_dates_or_its_order() {
    let walk = |row| (0..=row).map(a).sum::<f64>();
    let series = numeric(numbers(200, walk), &[("b", &b)]);
    expect(&review(&series), "time-order", &[], "--time");
    expect_no(
        &review(
            &series
                .with_times((0..200).map(f64::from).collect())
                .unwrap(),
        ),
        "time-order",
    );

    let days = Column::categorical(
        "sold",
        (0..200).map(|day| format!("2024-{:02}-{:02}", 1 + day / 25, 1 + day % 25)),
    );
    let day = |row: usize| row * 77 % 200;
    let dated = |y| {
        review(&table(
            y,
            &[
                (days.clone(), &|row| day(row) as f64),
                (Column::numeric("b"), &b),
            ],
        ))
    };
    let shuffled = dated(numbers(200, |row| walk(day(row))));
    expect(&shuffled, "time-order", &["sold"], "--time sold");
    expect_no(&shuffled, "id-column");
    expect_no(&dated(numbers(200, c)), "time-order");
}

#[test]
fn a_sorted_file_is_no_series() {
    let by_class = numeric(classes(200, |row| row < 100), &[("b", &b)]);
    let by_block = numeric(
        numbers(200, |row| a(row / 25) + 0.3 * c(row)),
        &[("site", &|row| b(row / 25))],
    );
    let by_subject = numeric(
        numbers(200, |row| a(row / 10) + 0.3 * c(row)),
        &[("subject", &|row| (row / 10) as f64)],
    );
    let size = |row| (row as f64).powi(2);
    let by_feature = numeric(
        numbers(200, |row| size(row) + 900.0 * c(row)),
        &[("size", &size)],
    );
    let in_batches = numeric(classes(1000, |row| row % 125 < 40), &[("b", &b)]);
    for data in [by_class, in_batches, by_block, by_subject, by_feature] {
        expect_no(&review(&data), "time-order");
    }
}

#[test]
fn copies_are_found_behind_a_row_number_and_scored_without() {
    let first = |row: usize| row % 200;
    let y = classes(300, |row| c(first(row)) > 0.0);
    let data = numeric(
        y,
        &[
            ("no", &|row| (row * 77 % 300) as f64),
            ("a", &|row| a(first(row))),
            ("b", &|row| b(first(row))),
        ],
    );
    expect(&review(&data), "duplicate-rows", &[], "100 of 300 rows");
    expect_no(
        &review(&data.with_groups((0..300).map(first)).unwrap()),
        "duplicate-rows",
    );

    let data = numeric(
        classes(300, |row| c(first(row)) > 0.0),
        &[("a", &|row| a(first(row))), ("b", &|row| b(first(row)))],
    );
    let findings = review(&data);
    let scores = findings[0]
        .message
        .split("of tree goes from ")
        .nth(1)
        .unwrap();
    let (with, without): (f64, f64) =
        (scores[..5].parse().unwrap(), scores[9..14].parse().unwrap());
    assert!(with > 0.75 && without < 0.62, "{findings:#?}");
}

#[test]
fn few_discrete_columns_make_equal_rows_no_finding() {
    for width in [3, 14] {
        let answer = |(row, column)| f64::from(2.0 * a(row) + noise(9 + column as u64, row) > 0.0);
        let data = Dataset::new(
            Array2::from_shape_fn((500, width), answer),
            classes(500, |row| a(row) + b(row) > 0.0),
        );
        expect_no(&review(&data.unwrap()), "duplicate-rows");
    }
}

#[test]
fn a_shifted_test_set_names_the_columns_that_moved() {
    let data = numeric(numbers(300, c), &[("a", &a), ("b", &b), ("gaps", &c)]);
    let gaps = |row| if row % 2 == 0 { f64::NAN } else { c(row) };
    let test = numeric(
        numbers(200, c),
        &[
            ("a", &|row| noise(7, row)),
            ("b", &|row| b(row) + 3.0),
            ("gaps", &gaps),
        ],
    );
    let findings = Review::new(&data, &[]).test(&test).findings().unwrap();
    expect(&findings, "shift", &["b", "gaps"], "`b` (8");
}
