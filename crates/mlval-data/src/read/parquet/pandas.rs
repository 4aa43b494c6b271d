//! What pandas records about the data frame that a Parquet file came from.

use foldhash::HashSet;
use parquet::file::metadata::FileMetaData;
use serde_json::Value;

/// Both are empty for a file from any other writer.
pub(super) struct Frame {
    /// The columns that hold the index.
    pub index: HashSet<String>,
    pub categorical: HashSet<String>,
}

impl Frame {
    pub fn of(metadata: &FileMetaData) -> Self {
        let mut pairs = metadata.key_value_metadata().into_iter().flatten();
        let record: Value = (pairs.find(|pair| pair.key == "pandas"))
            .and_then(|pair| serde_json::from_str(pair.value.as_deref()?).ok())
            .unwrap_or_default();
        let list = |key: &str| record[key].as_array().into_iter().flatten();
        let name = |value: &Value| value.as_str().map(str::to_owned);
        Self {
            index: list("index_columns").filter_map(name).collect(),
            categorical: list("columns")
                .filter(|column| column["pandas_type"] == "categorical")
                .filter_map(|column| name(&column["field_name"]))
                .collect(),
        }
    }
}
