//! Tries the candidate interpretations, or *readings*, of an imported map, and keeps the most
//! plausible.

use std::rc::Rc;

use super::judge::{Fault, floor_faults};
use super::pieces::Pieces;
use super::roles::Roles;
use super::scene::{Content, Purpose, Scene};
use super::survey::{Survey, Variant};
use super::words::Vocabulary;
use crate::map::reach::FloodFill;
use crate::map::{Map, ReadOptions, Symbol};

/// A map with this many wall tiles to each tile of drawn floor draws only its walls: the rest is
/// ornament.
const WALLS_PER_ORNAMENT: usize = 8;

/// What the cells are in which nothing is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Empty {
    All(Symbol),
    /// Floor, unless other empty cells join them to the map's edge.
    FloorWhereEnclosed,
}

/// One way of reading a scene, and what it gives.
pub(super) struct Reading {
    pub roles: Rc<Roles>,
    pub survey: Rc<Survey>,
    pub pieces: Rc<Pieces>,
    pub variant: Variant,
    /// The terrain and the areas, with no piece standing on them yet.
    pub map: Map,
    pub faults: Vec<Fault>,
    /// How many cells are empty, and what most of them became.
    pub empty: (usize, Symbol),
    pub empty_note: Option<String>,
}

impl Reading {
    pub fn best(scene: &Scene, options: &ReadOptions) -> Result<Self, String> {
        let vocabulary = Vocabulary::of(&scene.properties);
        let roles = Rc::new(Roles::of(scene, vocabulary, options));
        let mut best = Self::under(scene, &roles, Variant::AsLabelled, options)?;
        if best.weight() == 0 {
            return Ok(best);
        }
        let mut others: Vec<_> = variants(scene, &best).map(|it| (Rc::clone(&roles), it)).collect();
        let strict = Roles::of(scene, Vocabulary { likely: false, ..vocabulary }, options);
        if strict != *roles {
            others.insert(0, (Rc::new(strict), Variant::AsLabelled));
        }
        for (roles, variant) in others {
            if best.weight() > 0 {
                best = best.or_better(Self::under(scene, &roles, variant, options)?);
            }
        }
        Ok(best)
    }

    fn weight(&self) -> u32 {
        self.faults.iter().map(|fault| fault.weight()).sum()
    }

    fn or_better(self, other: Self) -> Self {
        if other.weight() < self.weight() { other } else { self }
    }

    /// The best reading with these roles and this variant, whatever it takes empty cells for.
    fn under(
        scene: &Scene,
        roles: &Rc<Roles>,
        variant: Variant,
        options: &ReadOptions,
    ) -> Result<Self, String> {
        let survey = Rc::new(Survey::of(scene, roles, variant)?);
        let pieces = Rc::new(Pieces::of(scene, roles, &survey.painted)?);
        let wall_fault = wall_fault(scene, roles, &survey);
        let empty_count =
            (0..survey.is_drawn.len()).filter(|&index| is_empty(&survey, index)).count();
        let read = |empty| {
            let (mut map, closed) = with_empty_cells(&survey, empty);
            pieces.fill_areas(&mut map);
            let mut faults = Vec::from_iter(wall_fault);
            faults.extend(floor_faults(&map, &survey.map, &survey.is_drawn, &pieces));
            let empty_note = (empty_count > 0).then(|| match empty {
                Empty::All(Symbol::Wall) => {
                    format!("{closed} cells are empty in every layer, and lie outside the level")
                }
                Empty::All(symbol) => format!("empty cells are {}", symbol.name()),
                Empty::FloorWhereEnclosed => "empty cells are floor where they are enclosed".into(),
            });
            let most = match empty {
                Empty::All(symbol) => symbol,
                Empty::FloorWhereEnclosed if closed * 2 > empty_count => Symbol::Wall,
                Empty::FloorWhereEnclosed => Symbol::Floor,
            };
            let (roles, survey, pieces) = (roles.clone(), survey.clone(), pieces.clone());
            Self {
                roles,
                survey,
                pieces,
                variant,
                map,
                faults,
                empty: (empty_count, most),
                empty_note,
            }
        };

        if let Some(symbol) = options.tiles.get("0") {
            return Ok(read(Empty::All(symbol)));
        }
        // A pool of mud says nothing of where the floor ends.
        let cells = survey.map.cells().iter().zip(&survey.is_drawn);
        let floor =
            cells.filter(|&(&symbol, &is_drawn)| is_drawn && symbol == Symbol::Floor).count();
        let has_grid_of_walls = (scene.layers.iter().zip(&survey.layers))
            .any(|(layer, tally)| layer.purpose == Purpose::Data && tally.walls > 0);
        let mut order =
            [Empty::All(Symbol::Wall), Empty::FloorWhereEnclosed, Empty::All(Symbol::Floor)];
        if floor * WALLS_PER_ORNAMENT <= survey.wall_count() {
            order.reverse();
        } else if has_grid_of_walls {
            order.swap(0, 1);
        }
        let mut best = read(order[0]);
        for &empty in &order[1..] {
            if empty_count > 0 && best.faults.iter().any(|&fault| Some(fault) != wall_fault) {
                best = best.or_better(read(empty));
            }
        }
        Ok(best)
    }
}

fn is_empty(survey: &Survey, index: usize) -> bool {
    !survey.is_drawn[index] && survey.map.cells()[index] != Symbol::Wall
}

/// The survey's map with its empty cells filled in, and how many of them are not floor.
fn with_empty_cells(survey: &Survey, empty: Empty) -> (Map, usize) {
    let mut map = survey.map.clone();
    let all = (0..survey.is_drawn.len()).filter(|&index| is_empty(survey, index));
    let (closed, symbol) = match empty {
        Empty::All(Symbol::Floor) => return (map, 0),
        Empty::All(symbol) => (all.map(|index| map.tile(index)).collect(), symbol),
        Empty::FloorWhereEnclosed => {
            let edge = all.map(|index| map.tile(index)).filter(|&tile| map.is_on_edge(tile));
            (FloodFill::by_index(&map, |index| is_empty(survey, index)).spread(edge), Symbol::Wall)
        }
    };
    closed.iter().for_each(|&tile| map.set(tile, symbol));
    (map, closed.len())
}

/// Whether walls are likely to have been missed: there are next to none, though there is enough
/// else in the map for some of it to be walls.
fn wall_fault(scene: &Scene, roles: &Roles, survey: &Survey) -> Option<Fault> {
    let unexplained_tiles =
        survey.tiles.iter().filter(|&&(uses, it)| uses > 0 && it == Symbol::Floor);
    let unexplained_layers = survey.layers.iter().filter(|tally| tally.others > 0);
    let has_data = (scene.layers.iter().zip(&survey.layers))
        .any(|(layer, tally)| layer.purpose == Purpose::Data && tally.others > 0);
    let has_shapes = roles.of_objects(scene).any(|(_, object, role)| {
        role.meaning.is_none() && role.rule.is_none() && object.is_solid_shape()
    });
    let has_candidates =
        unexplained_tiles.count() > 1 || unexplained_layers.count() > 1 || has_data || has_shapes;
    let (walls, span) = (survey.wall_count(), (scene.width + scene.height) as usize);
    let has_verdicts = roles.tiles.iter().any(|tile| tile.collides == Some(true));
    if !has_candidates || roles.has_picks {
        None
    } else if walls == 0 && !has_verdicts {
        Some(Fault::NoWalls)
    } else {
        (walls * 2 < span && survey.is_drawn.len() >= 100).then_some(Fault::FewWalls)
    }
}

/// The variants that might explain a scene which `first` read by its labels.
fn variants(scene: &Scene, first: &Reading) -> impl Iterator<Item = Variant> + use<> {
    let Reading { roles, survey, .. } = first;
    let mut variants = Vec::new();
    // Walls that stand in a void, and are thick enough to hide a room, may be hiding one.
    let is_a_sign = |&fault: &Fault| match fault {
        Fault::Unbounded => survey.map.share_of_inner_walls() > 0.25,
        _ => fault.complaint().is_some(),
    };
    let tallies = || scene.layers.iter().zip(&survey.layers).enumerate();
    let lowest = tallies().find(|(_, (layer, tally))| {
        matches!(layer.content, Content::Tiles(_)) && tally.walls + tally.others > 0
    });
    if let Some((index, (_, tally))) = lowest
        && tally.walls >= 9 * tally.others
        && roles.layers[index].meaning != Some(Symbol::Wall)
        && tallies().any(|(other, (_, tally))| other != index && tally.walls + tally.others > 0)
        && first.faults.iter().any(is_a_sign)
    {
        variants.extend([Variant::OpenWhereCovered(index), Variant::Ground(index)]);
    }
    let marks_floor = roles.layers.iter().any(|role| role.collides == Some(false));
    let has_data = scene.layers.iter().any(|layer| layer.purpose == Purpose::Data);
    if first.faults.contains(&Fault::NoWalls) && (marks_floor || has_data) {
        variants.push(Variant::Unmarked);
    }
    variants.into_iter()
}
