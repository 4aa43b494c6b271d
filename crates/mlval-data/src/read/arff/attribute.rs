//! One declared column of ARFF, and its values as cells.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::dates::DatePattern;
use super::tokens::Token;
use crate::names::{argument, listed, quoted};
use crate::read::grid::Grid;

pub(super) struct Attribute {
    pub name: String,
    pub kind: Kind,
}

pub(super) enum Kind {
    Numeric,
    /// The declared labels, each with its cell once a row has it.
    Nominal(IndexMap<String, Option<f64>, RandomState>),
    Text,
    Date(DatePattern),
}

impl Attribute {
    /// From what follows `@attribute`.
    pub fn new(tokens: &[Token<'_>]) -> Result<Self, String> {
        let [Token::Word(name), kind @ ..] = tokens else {
            return Err("an attribute has no name; write `@attribute NAME TYPE`".to_owned());
        };
        let refuse = |problem: &str| format!("attribute {} {problem}", quoted(name));
        let unknown = || {
            refuse(
                "has no known type; give `numeric`, `string`, `date` or `{labels}`, and put quotes around a name with spaces",
            )
        };
        let kind = match kind {
            [Token::Open, labels @ .., Token::Close] => {
                let labels = labels.iter().filter(|&label| *label != Token::Missing);
                let labels = labels.map(|label| match label {
                    Token::Word(label) => Ok((label.to_string(), None)),
                    _ => Err(refuse(
                        "has a brace among its labels; put quotes around that label",
                    )),
                });
                Kind::Nominal(labels.collect::<Result<_, _>>()?)
            }
            [Token::Word(kind), rest @ ..] => match (kind.to_ascii_lowercase().as_str(), rest) {
                // A range such as `[0,10]` may follow, and binds nothing.
                ("numeric" | "real" | "integer", _) => Kind::Numeric,
                ("string", []) => Kind::Text,
                ("date", []) => Kind::Date(DatePattern::iso()),
                ("date", [Token::Word(pattern)]) => Kind::Date(DatePattern::new(pattern)?),
                ("date", _) => {
                    return Err(refuse(
                        "has several date patterns; put quotes around a pattern with spaces",
                    ));
                }
                ("relational", _) => {
                    return Err(refuse(
                        "is relational, which is not supported; give each of its attributes a column",
                    ));
                }
                _ => return Err(unknown()),
            },
            _ => return Err(unknown()),
        };
        Ok(Self {
            name: name.trim().to_owned(),
            kind,
        })
    }

    /// The cell for a value. `na` holds the values that the user calls missing.
    pub fn cell(
        &mut self,
        value: &Token<'_>,
        column: usize,
        grid: &mut Grid<'_>,
        na: &[String],
    ) -> Result<f64, String> {
        let text: &str = match value {
            Token::Word(text) if !na.iter().any(|word| word == text) => text,
            Token::Word(_) | Token::Missing => return Ok(f64::NAN),
            _ => {
                return Err(
                    "a brace stands among the values; put quotes around that value".to_owned(),
                );
            }
        };
        let cell = match &mut self.kind {
            Kind::Numeric => grid.column(column).numeral(text),
            Kind::Nominal(labels) => (labels.get_mut(text))
                .map(|cell| *cell.get_or_insert_with(|| grid.column(column).label(text))),
            Kind::Text => Some(grid.column(column).text(text)),
            Kind::Date(pattern) => pattern
                .to_iso(text)
                .map(|iso| grid.column(column).label(&iso)),
        };
        cell.ok_or_else(|| self.misfit(text))
    }

    /// What a sparse row means by leaving this attribute out.
    pub fn absent(&self) -> Token<'static> {
        match &self.kind {
            Kind::Numeric => Token::Word("0".into()),
            Kind::Nominal(labels) => (labels.keys().next())
                .map_or(Token::Missing, |first| Token::Word(first.clone().into())),
            Kind::Text | Kind::Date(_) => Token::Missing,
        }
    }

    /// The declared labels that no row has had.
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let labels = match &self.kind {
            Kind::Nominal(labels) => Some(labels),
            _ => None,
        };
        (labels.into_iter().flatten())
            .filter(|(_, cell)| cell.is_none())
            .map(|(label, _)| label.as_str())
    }

    fn misfit(&self, text: &str) -> String {
        let declared = match &self.kind {
            Kind::Nominal(labels) => {
                format!("one of {}", listed(labels.keys().map(String::as_str)))
            }
            Kind::Date(pattern) => format!("a date like {}", quoted(&pattern.written)),
            _ => "a number".to_owned(),
        };
        format!(
            "column {} has {}, but is declared to hold {declared}; correct it, or pass --na {} if it means missing",
            quoted(&self.name),
            quoted(text),
            argument(text)
        )
    }
}
