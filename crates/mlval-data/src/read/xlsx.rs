//! One sheet of an Excel workbook. It is spelled as CSV with one line to a row, so that the
//! delimited reader finds its title, header and types, and its errors name the sheet's rows.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{CellErrorType, DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::{delimited, without_panic};
use crate::names::{listed, quoted, unknown};
use crate::table::check_size;
use crate::{Error, ReadOptions, Result, Table};

/// The rows and columns that a sheet can have.
const SHEET_SIZE: (u32, u32) = (1 << 20, 1 << 14);

type Workbook = Xlsx<Cursor<Vec<u8>>>;
/// A row and a column, from 0.
type Place = (u32, u32);

fn damaged(file: &str, cause: impl Display) -> Error {
    let problem = format!(
        "cannot read it as an xlsx workbook ({}); save it again as xlsx or CSV, or pass the right --format",
        quoted(&cause.to_string())
    );
    Error::file(file, None, problem)
}

/// The table, and the text that it was read from.
pub(super) fn read(file: &str, bytes: Vec<u8>, options: &ReadOptions) -> Result<(Table, Vec<u8>)> {
    let sheet = without_panic(|| choose_sheet(file, bytes, options.sheet.as_deref()))
        .unwrap_or_else(|| Err(damaged(file, "its parts contradict each other")))?;
    let text = sheet.to_csv(file, options.lacks_header())?.into_bytes();
    let mut table = delimited::read(file, &mut &text[..], options)?;
    if let Some((place, error)) = &sheet.first_error {
        table.note(format!(
            "cell {} holds the error {error}; correct it, or pass --na '{error}' to take such cells as missing",
            cell_name(*place)
        ));
    }
    Ok((table, text))
}

/// The sheet that is named, or else the only visible one that holds anything.
fn choose_sheet(file: &str, bytes: Vec<u8>, wanted: Option<&str>) -> Result<Sheet> {
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(|error| damaged(file, error))?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if let Some(wanted) = wanted {
        let mut names = sheets.iter().map(|sheet| sheet.name.as_str());
        let all = names.clone();
        let name = (names.find(|name| name.to_lowercase() == wanted.to_lowercase()))
            .or_else(|| {
                all.clone()
                    .nth(wanted.parse::<usize>().ok()?.checked_sub(1)?)
            })
            .ok_or_else(|| unknown("sheet", wanted, all))?;
        return Sheet::read(file, &mut workbook, name, usize::MAX);
    }
    let mut filled = Vec::new();
    for sheet in sheets
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible)
    {
        if !Sheet::read(file, &mut workbook, &sheet.name, 1)?
            .cells
            .is_empty()
        {
            filled.push(sheet.name.as_str());
        }
    }
    match filled[..] {
        [] => Ok(Sheet::default()),
        [name] => Sheet::read(file, &mut workbook, name, usize::MAX),
        _ => {
            let problem = format!(
                "it has several sheets ({}); choose one with --sheet",
                listed(filled)
            );
            Err(Error::file(file, None, problem))
        }
    }
}

#[derive(Default)]
struct Sheet {
    /// The cells that are not empty, in reading order, as CSV spells them.
    cells: Vec<(Place, String)>,
    first_error: Option<(Place, CellErrorType)>,
}

impl Sheet {
    /// Takes cells one by one, since a stray one far away would make a dense range huge.
    fn read(file: &str, workbook: &mut Workbook, name: &str, most_cells: usize) -> Result<Self> {
        let failed = |error| damaged(file, error);
        let mut reader = workbook.worksheet_cells_reader(name).map_err(failed)?;
        let mut sheet = Self::default();
        while sheet.cells.len() < most_cells
            && let Some(cell) = reader.next_cell_with_formula_metadata().map_err(failed)?
        {
            if cell.pos.0 >= SHEET_SIZE.0 || cell.pos.1 >= SHEET_SIZE.1 {
                return Err(damaged(file, "a cell outside the sheet"));
            }
            match &cell.value {
                DataRef::Empty if cell.formula.is_some() => {
                    let problem = format!(
                        "the formula in cell {} has never been calculated; open the file in a spreadsheet and save it",
                        cell_name(cell.pos)
                    );
                    return Err(Error::file(file, None, problem));
                }
                DataRef::Error(error) if *error != CellErrorType::NA => {
                    sheet.first_error.get_or_insert((cell.pos, error.clone()));
                }
                _ => {}
            }
            sheet
                .cells
                .extend(spelling(&cell.value).map(|text| (cell.pos, text)));
        }
        sheet.cells.sort_by_key(|cell| cell.0);
        sheet.cells.dedup_by_key(|cell| cell.0);
        Ok(sheet)
    }

    /// Leaves out the columns before the first that holds anything.
    fn to_csv(&self, file: &str, no_header: bool) -> Result<String> {
        let columns = self.cells.iter().map(|((_, column), _)| *column);
        let (first, last) = (
            columns.clone().min().unwrap_or(0),
            columns.max().unwrap_or(0),
        );
        let rows = self.cells.chunk_by(|(a, _), (b, _)| a.0 == b.0);
        check_size(file, rows.clone().count(), (last - first) as usize + 1)?;
        // The byte-order mark overrules an encoding that the caller names.
        let (mut text, mut line, mut is_title) = (String::from('\u{feff}'), 0, !no_header);
        for cells in rows {
            let ((row, _), _) = cells[0];
            text.extend((line..row).map(|_| '\n'));
            line = row;
            // A lone cell at the top gets no separators, or it could pass for a header.
            is_title &= cells.len() == 1;
            if is_title {
                text.push_str(&cells[0].1);
                continue;
            }
            let mut at = first;
            for ((_, column), spelling) in cells {
                text.extend((at..*column).map(|_| ','));
                text.push_str(spelling);
                at = *column;
            }
            text.extend((at..last).map(|_| ','));
        }
        Ok(text + "\n")
    }
}

fn spelling(value: &DataRef<'_>) -> Option<String> {
    let in_quotes = |text: &str| {
        let one_line = text.replace("\r\n", " ").replace(['\r', '\n'], " ");
        (!text.trim().is_empty()).then(|| format!("\"{}\"", one_line.replace('"', "\"\"")))
    };
    match value {
        DataRef::Empty => None,
        DataRef::Int(number) => Some(number.to_string()),
        DataRef::Float(number) => Some(number_spelling(*number)),
        DataRef::Bool(is_true) => Some(is_true.to_string()),
        DataRef::Error(error) => Some(error.to_string()),
        DataRef::DateTime(time) if time.is_duration() => Some(number_spelling(time.as_f64())),
        DataRef::DateTime(time) => Some(time_spelling(time)),
        DataRef::SharedString(text) => in_quotes(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            in_quotes(text)
        }
    }
}

/// A fourth decimal keeps `1.125` from being taken for thousands.
fn number_spelling(number: f64) -> String {
    let text = number.to_string();
    match text.split_once('.') {
        Some((_, decimals)) if decimals.len() == 3 => text + "0",
        _ => text,
    }
}

fn time_spelling(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let mut clock = format!("{hour:02}:{minute:02}:{second:02}");
    if milli > 0 {
        clock += &format!(".{milli:03}");
    }
    match time.as_f64() {
        days if days < 1.0 => clock,
        days if days.fract() == 0.0 => date,
        _ => format!("{date}T{clock}"),
    }
}

/// Such as `AB12`.
fn cell_name((row, column): Place) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let mut letters: Vec<char> = places
        .map(|rest| char::from(b'A' + (rest % 26) as u8))
        .collect();
    letters.reverse();
    format!("{}{}", String::from_iter(letters), row + 1)
}
