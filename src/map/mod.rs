//! Reads, checks, writes and generates levels, with no engine.
//!
//! [`load()`] turns a file in any [`Format`] into a [`Map`]: a [`Header`] and one [`Symbol`] for
//! each tile. [`generate()`] makes one from a seed, and [`Map::save`] writes one back as text.
//!
//! `text`, `moving_ai`, `pixels` and `share` read grids that say what each tile is. `tiled` and
//! `ldtk` read an editor's layers into one neutral scene, which `import` gives its meaning.
//!
//! Map files come from anywhere. Sizes are checked before memory is taken, and all text that
//! leaves this layer has been through [`printable`].
//!
//! ```
//! use wassa::map::{Symbol, parse};
//! use wassa::nav::Tile;
//!
//! let mut map = parse("yard.txt", b"name: Yard\nS.#\n..G\n")?.map;
//! assert_eq!(map.exit(), Some(Tile::new(2, 1)));
//!
//! map.set(Tile::new(0, 1), Symbol::Gem);
//! assert_eq!(map.to_text(), "name: Yard\nS.#\n$.G\n");
//! # Ok::<(), wassa::map::MapError>(())
//! ```

mod art;
mod census;
mod error;
mod files;
mod generate;
mod header;
mod import;
mod json;
mod ldtk;
mod legend;
mod level;
mod load;
mod moving_ai;
mod options;
mod pixels;
mod reach;
mod resize;
mod share;
mod source;
mod symbol;
mod terrain;
mod text;
mod tiled;
mod winnable;

pub use art::{Art, Piece, Stamp};
pub use census::{LimitError, MAX_PIECES};
pub use error::{MapError, printable};
pub use generate::{Style, UnknownStyle, arena, generate};
pub use header::{Aim, Header, MAX_ENEMIES, Theme};
pub use legend::{Legend, LegendError};
pub use level::{Map, SizeError};
pub use load::{Format, Loaded, load, parse, parse_with};
pub use moving_ai::{Query, load_scenario};
pub use options::{Doubt, Part, PartKind, ReadOptions};
pub use reach::{cut_off, cut_off_notes, span_fill};
pub use resize::{Align, Anchor, Resized};
pub use share::is_code;
pub use source::read_text;
pub use symbol::{EnemyKind, Symbol};
pub use terrain::{CHASM, PEN, WALKER, WATER};
pub use winnable::{PEN_PLACES, lacks};
