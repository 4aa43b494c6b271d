/// What settles an ambiguous file. The default suits a file with a header.
///
/// ```
/// use mlval_data::{ReadOptions, Table};
/// let options = ReadOptions { header: Some(false), na: vec!["-999".into()], ..Default::default() };
/// let table = Table::from_reader("1,-999\n2,7\n".as_bytes(), &options)?;
/// assert!(table.column("x2")?.numbers()?[0].is_nan());
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// Whether the first row names the columns; if not, they are `x1`, `x2` and so on. By default
    /// it does, and a first row that looks like data is an error.
    pub header: Option<bool>,
    /// The encoding of text without a byte-order mark, such as `shift_jis`, where it is not to be guessed.
    pub encoding: Option<String>,
    /// Cells that mean "missing", beside the usual ones. Numbers match by value.
    pub na: Vec<String>,
    /// Columns that hold labels, whatever they look like. Their letter case is kept.
    pub categorical: Vec<String>,
    /// Overrides the format that the file's content, or else its extension, suggests.
    pub format: Option<Format>,
    /// The sheet of a workbook that has several: a name or a 1-based number.
    pub sheet: Option<String>,
    /// How to read dates such as `01/02/2024`, where the column does not show it.
    pub date_order: Option<DateOrder>,
}

impl ReadOptions {
    pub(super) fn lacks_header(&self) -> bool {
        self.header == Some(false)
    }
}

/// A kind of file; see [`ReadOptions::format`].
///
/// ```
/// use mlval_data::{Format, ReadOptions, Table};
/// let options = ReadOptions { format: Some(Format::Libsvm), ..Default::default() };
/// assert_eq!(Table::from_reader("1 2:5\n".as_bytes(), &options)?.columns().len(), 3);
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Delimited text, whatever its separator.
    Csv,
    /// Weka's attribute-relation format, dense or sparse.
    Arff,
    /// The sparse `label index:value ...` text of LIBSVM and SVMlight.
    Libsvm,
    /// Apache Parquet, with the `parquet` feature.
    Parquet,
    /// An Excel workbook, with the `xlsx` feature.
    Xlsx,
}

/// Which of day and month comes first in a date; see [`ReadOptions::date_order`].
///
/// ```
/// use mlval_data::{DateOrder, ReadOptions, Table};
/// let options = ReadOptions { date_order: Some(DateOrder::DayFirst), ..Default::default() };
/// let table = Table::from_reader("day,y\n01/02/2024,0\n02/02/2024,1\n".as_bytes(), &options)?;
/// let seconds = table.column("day")?.times()?;
/// assert_eq!(seconds[1] - seconds[0], 86_400.0);
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// `31/01/2024`.
    DayFirst,
    /// `01/31/2024`.
    MonthFirst,
}
