use mlval_data::{ReadOptions, Result, Table};

use super::{assert_holds_plants, assert_survives_damage, fixture, labels, numbers, path};
use crate::assert_refused;

fn sheet(name: &str) -> Result<Table> {
    let options = ReadOptions {
        sheet: Some(name.into()),
        ..Default::default()
    };
    Table::read(path("sheets.xlsx"), &options)
}

#[test]
fn a_workbook_gives_what_the_csv_gives() {
    assert_holds_plants("plants.xlsx");
}

#[test]
fn several_sheets_need_a_choice() {
    assert_refused(
        fixture("sheets.xlsx"),
        &["--sheet", "`Trial`, `Narrow`, `Formulas`"],
    );
    assert_refused(sheet("Trail"), &["did you mean `Trial`"]);
    assert_refused(sheet("2"), &["empty"]);
}

#[test]
fn titles_gaps_dates_errors_and_numbers_as_text_are_read() {
    let table = sheet("trial").unwrap();
    assert_eq!(table.lines(), [4, 6, 7]);
    assert_eq!(numbers(&table, "1"), [Some(1.5), Some(2.0), None]);
    let times = table.column("seen").unwrap().times().unwrap();
    assert_eq!(times, [1_706_693_400.0, 1_706_745_600.0, 1_706_832_000.0]);
    assert_eq!(
        labels(&table, "note")[0].as_deref(),
        Some("two lines \"x\"")
    );
    assert_refused(
        table.column("ratio").unwrap().numbers(),
        &["line 6", "--na '#DIV/0!'"],
    );
    assert!(table.notes().iter().any(|note| note.contains("cell D6")));
}

#[test]
fn a_stored_number_is_never_taken_for_thousands() {
    let table = sheet("Narrow").unwrap();
    assert_eq!(numbers(&table, "x"), [1.125, 2.375, 3.625].map(Some));
    assert_eq!(numbers(&table, "y"), [0.5, 1.5, 2.5].map(Some));
}

#[test]
fn a_formula_without_a_value_is_not_taken_for_missing() {
    assert_refused(sheet("Formulas"), &["cell B2", "never been calculated"]);
}

#[test]
fn damage_is_an_error() {
    assert_survives_damage("plants.xlsx");
}
