//! The first pass over a text map: which lines are header, which comments, and which rows.

use std::mem;

use super::layout::{Comments, Layout, Setting};
use super::page::{Page, matching_end, narrowed};
use super::separator::{Separator, is_padding};
use super::setting::{self, Value, split_comment};
use super::title::is_title;
use super::write::own_line;
use crate::map::error::quoted;
use crate::map::header::Key;
use crate::map::{Header, Legend, MapError, printable};
use crate::nav::MAX_SIDE;

/// The most lines that may hold something: the rows, and a few for a name and for braces.
const MAX_LINES: usize = MAX_SIDE as usize + 8;

/// The header key that is about the file, and not about the level.
const LEGEND: &str = "legend";

const OPENING: [char; 3] = ['{', '[', '('];
const CLOSING: [char; 3] = ['}', ']', ')'];

/// A text map with its header read and its rows found.
#[derive(Default)]
pub(super) struct Outline<'a> {
    pub header: Header,
    pub legend: Legend,
    pub layout: Layout,
    /// The rows as slices of the narrowed page, without comments.
    pub rows: Vec<&'a str>,
    pub notes: Vec<String>,
    /// The line of the first row, if that may have been meant as words.
    pub doubtful_line: Option<usize>,
}

/// A line that is neither blank nor only a comment.
struct Line<'a> {
    number: usize,
    /// As the file has it.
    whole: &'a str,
    /// Narrowed, and without its comment.
    content: &'a str,
    follows_blank: bool,
    comments: Comments,
}

impl<'a> Outline<'a> {
    pub fn of(page: &'a Page, legend: Legend) -> Result<Self, MapError> {
        let mut outline = Self { legend, ..Self::default() };
        outline.layout.line_end = page.source.line_end;
        let mut lines = outline.sort_lines(page)?;

        let closes = |glyph| CLOSING.contains(&glyph) && !outline.legend.lists(glyph);
        let pasted = lines
            .last()
            .is_some_and(|line| line.content.trim_end_matches(is_padding).ends_with(closes));
        if let [first, rest @ ..] = &lines[..] {
            let rows: Vec<&str> = rest.iter().map(|line| line.content).collect();
            let is_code =
                pasted && (first.content.contains(OPENING) || first.content.contains('='));
            if !is_code && is_title(first.content, &rows, &outline.legend) {
                outline.take_title(page, lines.remove(0))?;
            }
        }
        let first = lines.first().filter(|line| line.content.contains(char::is_alphabetic));
        outline.doubtful_line = first.map(|line| line.number);

        if !pasted {
            check_gaps(page, &lines, &outline.legend)?;
        }
        let are_strings = are_strings(&lines, pasted);
        for line in lines {
            outline.keep_comments(line.comments);
            let room = MAX_LINES.saturating_sub(outline.rows.len());
            if are_strings {
                outline.rows.extend(strings(line.content).take(room));
            } else if pasted {
                outline.rows.extend(rows_in_code(line.content).take(room));
            } else {
                outline.rows.push(line.content);
            }
        }
        Ok(outline)
    }

    /// Reads the header's lines, and returns the rest with the comments that belong to each.
    fn sort_lines(&mut self, page: &'a Page) -> Result<Vec<Line<'a>>, MapError> {
        let mut lines: Vec<Line> = Vec::new();
        let mut above = String::new();
        let mut follows_blank = false;
        for ((whole, narrow), number) in page.source.text.lines().zip(page.narrow.lines()).zip(1..)
        {
            let is_tiles = |glyph| self.legend.lists(glyph) && !is_setting(narrow);
            let (content, comment) =
                if is_tiles('/') { (narrow, "") } else { split_comment(narrow) };
            let may_be_setting = content.contains(':') && !is_tiles(':');
            // Tabs alone may be a spreadsheet's row of empty cells.
            let is_blank = content.trim_matches(' ').is_empty();
            if is_blank || (!comment.is_empty() && content.trim().is_empty()) {
                follows_blank |= comment.is_empty();
                if !comment.is_empty() || lines.is_empty() {
                    above += printable(whole).trim_end();
                    above.push('\n');
                }
                continue;
            }
            // Excel's `sep=;` and Markdown's fences are wrapping.
            if (number == 1 && content.starts_with("sep=")) || content.starts_with("```") {
                continue;
            }
            let after = spaced(matching_end(whole, comment));
            let comments = Comments { above: mem::take(&mut above), after };
            let line = Line {
                number,
                whole,
                content,
                follows_blank: mem::take(&mut follows_blank),
                comments,
            };
            match may_be_setting.then(|| setting::split(&printable(whole))).flatten() {
                // One line of words, the level's name, may come before the keys.
                Some(_) if lines.len() > 1 => {
                    return Err(
                        page.error_at(content, "a `key: value` line must stand above the grid")
                    );
                }
                Some((word, value)) if word.eq_ignore_ascii_case(LEGEND) => {
                    let legend =
                        value.text.parse().map_err(|cause| page.error_at(content, cause))?;
                    self.legend.fall_back_on(legend);
                    // A saved map is in our own symbols, so only the line's comments are kept.
                    above = line.comments.above + &own_line(&spaced(&value.comment));
                }
                Some((word, value)) => self.take_setting(page, line, &word, value)?,
                None if lines.len() == MAX_LINES => {
                    return Err(page.error_at(
                        content,
                        format!("the map has more than the limit of {MAX_SIDE} rows"),
                    ));
                }
                None => lines.push(line),
            }
        }
        self.layout.footer = above;
        Ok(lines)
    }

    fn take_setting(
        &mut self,
        page: &Page,
        line: Line,
        word: &str,
        value: Value,
    ) -> Result<(), MapError> {
        let Some(key) = Key::from_word(word) else {
            let known = Key::ALL.map(Key::word).join(", ");
            let cause = format!("unknown key {}; the keys are {known}, {LEGEND}", quoted(word));
            return Err(page.error_at(line.content.trim_start(), cause));
        };
        let setting = self.apply(page, line, key, value)?;
        self.layout.settings.push(setting);
        Ok(())
    }

    fn take_title(&mut self, page: &Page, line: Line) -> Result<(), MapError> {
        self.notes.push(format!("line {} is the level's name", line.number));
        let value = setting::value(&printable(line.whole));
        let setting = self.apply(page, line, Key::Name, value)?;
        self.layout.settings.insert(0, Setting { is_title: true, ..setting });
        Ok(())
    }

    /// Sets one field of the header, and returns what the writer needs to know of its line.
    fn apply(
        &mut self,
        page: &Page,
        line: Line,
        key: Key,
        value: Value,
    ) -> Result<Setting, MapError> {
        let content = line.content.trim_start();
        if self.layout.settings.iter().any(|setting| setting.key == key) {
            return Err(
                page.error_at(content, format!("the level's `{}` is given twice", key.word()))
            );
        }
        let text = if matches!(key, Key::Name | Key::Hint) {
            value.text.as_str().into()
        } else {
            narrowed(&value.text)
        };
        let place = content.split_once(':').map_or(content, |(_, value)| value.trim_start());
        self.header.set(key, &text).map_err(|cause| page.error_at(place, cause))?;
        Ok(Setting {
            key,
            value: self.header.get(key),
            line: printable(line.whole).trim_end().to_owned(),
            is_title: false,
            comments: Comments { above: line.comments.above, after: spaced(&value.comment) },
        })
    }

    /// Ties `comments` to the next row.
    fn keep_comments(&mut self, comments: Comments) {
        if !comments.above.is_empty() || !comments.after.is_empty() {
            let kept = self.layout.row_comments.entry(self.rows.len()).or_default();
            kept.above += &comments.above;
            kept.after += &comments.after;
        }
    }
}

/// A comment, ready to follow something else on its line.
fn spaced(comment: &str) -> String {
    if comment.is_empty() { String::new() } else { format!(" {}", printable(comment).trim_end()) }
}

/// Refuses a blank line inside the grid, which may be a lost row or the start of another map.
/// One after every row is only double spacing, and a spreadsheet's rows are never blank.
fn check_gaps(page: &Page, lines: &[Line], legend: &Legend) -> Result<(), MapError> {
    let rows: Vec<&str> = lines.iter().map(|line| line.content).collect();
    if matches!(Separator::of(&rows, legend), Separator::Mark(_)) {
        return Ok(());
    }
    let holds_tiles = |line: &&Line| !line.content.chars().all(is_padding);
    let later = || lines.iter().filter(holds_tiles).skip(1);
    match later().find(|line| line.follows_blank) {
        Some(line) if !later().all(|line| line.follows_blank) => Err(page.error_at(
            line.content,
            "a blank line above this row splits the grid: remove it, or start any lines of words with `//`",
        )),
        _ => Ok(()),
    }
}

/// Whether `line` starts with a key of the header.
fn is_setting(line: &str) -> bool {
    let word = line.split_once(':').map_or("", |(word, _)| word.trim());
    Key::from_word(word).is_some() || word.eq_ignore_ascii_case(LEGEND)
}

/// What `line` has in quotes, of whichever kind comes first.
fn strings(line: &str) -> impl Iterator<Item = &str> {
    let quote = line.chars().find(|glyph| "\"'".contains(*glyph)).unwrap_or('"');
    line.split(quote).skip(1).step_by(2)
}

/// Whether each row is a string, as in `["#..", "..#"]`, and not a list of cells.
fn are_strings(lines: &[Line], pasted: bool) -> bool {
    let is_one_string = |line: &Line| {
        let bare = line.content.trim_matches(is_padding);
        strings(bare).next().is_some_and(|string| string.len() + 2 == bare.len())
    };
    let mut all = lines.iter().flat_map(|line| strings(line.content)).peekable();
    (pasted || lines.iter().all(is_one_string))
        && all.peek().is_some()
        && all.all(|string| string.chars().nth(2).is_some())
}

/// The rows in a line of source code, such as `int map[2][3] = {{0, 1, 0}, {0, 0, 1},`.
fn rows_in_code(line: &str) -> impl Iterator<Item = &str> {
    let value = line.rsplit_once('=').map_or(line, |(_, value)| value);
    let is_bracket = |glyph| OPENING.contains(&glyph) || CLOSING.contains(&glyph);
    value.split_inclusive(is_bracket).filter_map(move |piece| {
        let row = piece.trim_matches(|glyph| is_bracket(glyph) || is_padding(glyph));
        // What stands before an opening bracket is the language's: `vec!`, `np.array`.
        let is_syntax =
            piece.ends_with(OPENING) && row.starts_with(|glyph: char| !glyph.is_ascii_digit());
        (!row.is_empty() && !is_syntax).then_some(row)
    })
}
