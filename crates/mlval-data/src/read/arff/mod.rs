//! Weka's attribute-relation file format, with dense and sparse rows.

mod attribute;
mod dates;
mod tokens;

use super::grid::{Grid, Schema, numbered_lines};
use crate::names::{listed, quoted};
use crate::{Error, ReadOptions, Result, Table};
use attribute::{Attribute, Kind};
use tokens::{Token, tokenise};

const WEIGHT: &str = "instance_weight";
const MOST_NOTES: usize = 3;

/// A cause and its remedy, which the caller places on a line.
type Parsed<T> = std::result::Result<T, String>;

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbered_lines(text).filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

fn has_keyword(line: &str, keyword: &str) -> bool {
    let first = line.split([' ', '\t', '%']).next();
    first.is_some_and(|word| word.eq_ignore_ascii_case(keyword))
}

pub(super) fn is_recognised(head: &str) -> bool {
    let first = statements(head).next();
    first.is_some_and(|(_, line)| has_keyword(line, "@relation"))
}

pub(super) fn read(file: &str, text: &str, options: &ReadOptions) -> Result<Table> {
    let mut lines = statements(text);
    let attributes = read_attributes(file, &mut lines)?;
    let mut tokens = Vec::new();
    let is_weighted = lines.clone().any(|(_, line)| {
        line.rfind('{').is_some_and(|at| at > 0)
            && tokenise(line, &mut tokens).is_ok()
            && values_and_weight(&tokens).1.is_some()
    });
    let schema = schema(file, &attributes, is_weighted)?;
    let mut body = Body {
        blank: vec![f64::NAN; schema.names.len()],
        absent: attributes.iter().map(Attribute::absent).collect(),
        grid: Grid::new(file, schema, lines.clone().count(), options)?,
        attributes,
        na: &options.na,
    };
    for (line, text) in lines {
        (tokenise(text, &mut tokens))
            .and_then(|()| body.add_row(line, &tokens))
            .map_err(|problem| Error::file(file, Some(line), problem))?;
    }

    let mut table = body.grid.finish();
    table.implied = |name| (name == WEIGHT).then_some(1.0);
    note_unused_labels(&mut table, &body.attributes);
    if is_weighted {
        table.usual_weight = Some(WEIGHT);
        table.note(format!(
            "the rows have weights, which are in column `{WEIGHT}`; they are used unless it is dropped"
        ));
    }
    Ok(table)
}

/// Takes the lines up to `@data`.
fn read_attributes<'a>(
    file: &str,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<Vec<Attribute>> {
    let (mut attributes, mut tokens) = (Vec::new(), Vec::new());
    for (line, text) in lines {
        let placed = |problem| Error::file(file, Some(line), problem);
        if has_keyword(text, "@relation") {
            continue;
        }
        tokenise(text, &mut tokens).map_err(placed)?;
        if has_keyword(text, "@attribute") {
            attributes.push(Attribute::new(&tokens[1..]).map_err(placed)?);
        } else if !has_keyword(text, "@data") || tokens.len() > 1 {
            return Err(placed(format!(
                "ARFF has `@attribute` or a bare `@data` here, not {}; correct it, or pass the right --format",
                quoted(text)
            )));
        } else if attributes.is_empty() {
            return Err(placed(
                "no `@attribute` comes before `@data`; declare the columns".into(),
            ));
        } else {
            return Ok(attributes);
        }
    }
    Err(Error::file(
        file,
        None,
        "it has no `@data` line, so it is cut off or not ARFF; check the file",
    ))
}

fn schema(file: &str, attributes: &[Attribute], is_weighted: bool) -> Result<Schema> {
    let mut schema = Schema::default();
    for (column, attribute) in attributes.iter().enumerate() {
        let name = match attribute.name.as_str() {
            "" => format!("x{}", column + 1),
            WEIGHT if is_weighted => {
                let problem = format!(
                    "an attribute is called `{WEIGHT}`, as the rows' own weights are; rename it"
                );
                return Err(Error::file(file, None, problem));
            }
            name => name.to_owned(),
        };
        schema.names.push(name);
        if matches!(attribute.kind, Kind::Nominal(_)) {
            schema.labelled.push(column);
        }
    }
    schema.names.extend(is_weighted.then(|| WEIGHT.to_owned()));
    schema.aside = usize::from(is_weighted);
    Ok(schema)
}

fn values_and_weight<'a>(tokens: &'a [Token<'a>]) -> (&'a [Token<'a>], Option<&'a str>) {
    match tokens {
        [values @ .., Token::Open, Token::Word(weight), Token::Close] if !values.is_empty() => {
            (values, Some(weight))
        }
        _ => (tokens, None),
    }
}

struct Body<'a> {
    attributes: Vec<Attribute>,
    /// For each attribute, the value of a sparse row that leaves it out.
    absent: Vec<Token<'static>>,
    blank: Vec<f64>,
    grid: Grid<'a>,
    na: &'a [String],
}

impl Body<'_> {
    fn add_row(&mut self, line: usize, tokens: &[Token<'_>]) -> Parsed<()> {
        let (values, weight) = values_and_weight(tokens);
        let (row, width) = (self.grid.rows(), self.attributes.len());
        let values: Vec<&Token<'_>> = match values {
            [Token::Open, entries @ .., Token::Close] => spread(entries, &self.absent)?,
            [Token::Open, ..] => {
                return Err("this sparse row does not end with `}`; complete or remove it".into());
            }
            _ => values.iter().collect(),
        };
        if values.len() != width {
            return Err(format!(
                "this row has {} values, but {width} attributes are declared; correct the row, and put quotes around a value with spaces or commas",
                values.len()
            ));
        }
        self.grid.push_row(line, self.blank.iter().copied());
        for (column, (attribute, value)) in self.attributes.iter_mut().zip(values).enumerate() {
            let cell = attribute.cell(value, column, &mut self.grid, self.na)?;
            self.grid.set(row, column, cell);
        }
        if self.blank.len() > width {
            let weight = weight.unwrap_or("1");
            let cell = self.grid.column(width).numeral(weight).ok_or_else(|| {
                format!(
                    "the row's weight {} is not a number; correct it",
                    quoted(weight)
                )
            })?;
            self.grid.set(row, width, cell);
        }
        Ok(())
    }
}

/// The value of each attribute, from the `index value` pairs of a sparse row.
fn spread<'a>(entries: &'a [Token<'a>], absent: &'a [Token<'a>]) -> Parsed<Vec<&'a Token<'a>>> {
    let mut values: Vec<_> = absent.iter().collect();
    let mut lowest = 0;
    for entry in entries.chunks(2) {
        let [Token::Word(index), value] = entry else {
            return Err("a sparse row holds pairs like `{0 1.5, 3 yes}`; correct this one".into());
        };
        let Some(column) = (index.parse().ok()).filter(|at| (lowest..absent.len()).contains(at))
        else {
            return Err(format!(
                "the indices of a sparse row rise from 0 to at most {}, but this one has {}; correct the row",
                absent.len() - 1,
                quoted(index)
            ));
        };
        (values[column], lowest) = (value, column + 1);
    }
    Ok(values)
}

fn note_unused_labels(table: &mut Table, attributes: &[Attribute]) {
    let mut concerned = attributes
        .iter()
        .filter(|attribute| attribute.unused().next().is_some());
    // The class is usually last, and must not be lost among the others.
    for attribute in concerned.by_ref().rev().take(MOST_NOTES) {
        table.note(format!(
            "column {}: left out declared labels that no row has: {}",
            quoted(&attribute.name),
            listed(attribute.unused())
        ));
    }
    let others = listed(concerned.map(|attribute| attribute.name.as_str()));
    if !others.is_empty() {
        table.note(format!(
            "also left out declared labels that no row has in {others}"
        ));
    }
}
