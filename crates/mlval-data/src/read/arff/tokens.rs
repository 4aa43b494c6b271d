//! The words and braces of one line of ARFF.

use std::borrow::Cow;

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    /// A `?` without quotes.
    Missing,
    Word(Cow<'a, str>),
}

/// Replaces `tokens` with those of `line`. A comma or spaces set them apart, and `%` ends them.
pub(super) fn tokenise<'a>(line: &'a str, tokens: &mut Vec<Token<'a>>) -> Result<(), String> {
    tokens.clear();
    let (mut rest, mut needs_value) = (line, true);
    loop {
        rest = rest.trim_ascii_start();
        let (token, length) = match rest.as_bytes().first() {
            None | Some(b'%') => return Ok(()),
            Some(b',') if needs_value => {
                return Err("a value is empty; write `?` for a missing one".to_owned());
            }
            Some(b',') => {
                (rest, needs_value) = (&rest[1..], true);
                continue;
            }
            Some(b'{') => (Token::Open, 1),
            Some(b'}') => (Token::Close, 1),
            Some(&quote @ (b'\'' | b'"')) => in_quotes(rest, char::from(quote))?,
            Some(_) => {
                let ends = |byte: u8| byte.is_ascii_whitespace() || b",{}%".contains(&byte);
                match &rest[..rest.bytes().position(ends).unwrap_or(rest.len())] {
                    "?" => (Token::Missing, 1),
                    word => (Token::Word(word.into()), word.len()),
                }
            }
        };
        (rest, needs_value) = (&rest[length..], token == Token::Open);
        tokens.push(token);
    }
}

/// The word at the start of `text`, and its length with both quotes.
fn in_quotes(text: &str, quote: char) -> Result<(Token<'_>, usize), String> {
    let mut word = String::new();
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        if c == quote {
            return Ok((Token::Word(word.into()), at + 1));
        }
        word.push(match c {
            '\\' => match chars.next() {
                Some((_, 'n')) => '\n',
                Some((_, 'r')) => '\r',
                Some((_, 't')) => '\t',
                Some((_, other)) => other,
                None => break,
            },
            _ => c,
        });
    }
    Err(format!(
        "a quote opens here and is never closed; close it, and write a quote inside a value as \\{quote}"
    ))
}
