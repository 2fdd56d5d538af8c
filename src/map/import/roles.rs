//! What each layer, tile and object of a scene is to the game, going by its label and the options.

use std::collections::HashMap;
use std::rc::Rc;

use super::scene::{Form, Label, Layer, Object, Purpose, Scene};
use super::shape::{Bounds, Outline};
use super::sprite::Sprite;
use super::tiles::TileKind;
use super::words::{Vocabulary, Words};
use crate::map::{EnemyKind, ReadOptions, Symbol};

/// The longest side of a spawn that can be the player's, in tiles. Monsters spawn in areas.
const MAX_SPAWN_SIDE: f64 = 2.0;

/// A reason for something to be a wall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rule {
    Picked,
    Listed,
    Property,
    Class,
    CollisionShapes,
    LayerName,
    Unmarked,
    Objects,
}

impl Rule {
    pub fn description(self) -> &'static str {
        match self {
            Self::Picked => "the layer that was picked",
            Self::Listed => "the tile ids that were given",
            Self::Property => "a tile property",
            Self::Class => "a tile's class",
            Self::CollisionShapes => "tile collision shapes",
            Self::LayerName => "a tile layer's name",
            Self::Unmarked => "what is not marked as free to walk on",
            Self::Objects => "shapes whose name, class or layer says so",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct TileRole {
    /// What the options say that its id means.
    pub listed: Option<Symbol>,
    pub collides: Option<bool>,
    pub class: Option<Symbol>,
    pub is_named_floor: bool,
    has_shapes: bool,
}

impl TileRole {
    fn of(kind: &TileKind, vocabulary: Vocabulary, options: &ReadOptions) -> Self {
        Self {
            listed: kind.id.and_then(|id| options.tiles.get(&id.to_string())),
            collides: vocabulary.collides(&kind.label),
            class: vocabulary.meaning(&kind.label),
            is_named_floor: Words::of(&kind.label.class).is_floor(),
            has_shapes: !kind.shapes.is_empty(),
        }
    }

    /// The rule by which its tileset makes it a wall, wherever it is put.
    pub fn rule(self) -> Option<Rule> {
        match self.collides {
            Some(collides) => collides.then_some(Rule::Property),
            None if self.class == Some(Symbol::Wall) => Some(Rule::Class),
            None => self.has_shapes.then_some(Rule::CollisionShapes),
        }
    }
}

/// How an object came by its meaning. Of several starts, the first in this order is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    Named,
    Spawn,
    Layer,
    /// By its layer, though it has some other name.
    LayerOnly,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct ObjectRole {
    pub meaning: Option<Symbol>,
    pub claim: Claim,
    /// Why it is a wall, if it is.
    pub rule: Option<Rule>,
}

#[derive(PartialEq)]
pub(super) struct LayerRole {
    /// What its class, its name or its group's says that it holds.
    pub meaning: Option<Symbol>,
    /// What its properties say.
    pub collides: Option<bool>,
    /// Whether it is named as a collision mask.
    pub is_mask: bool,
    pub is_picked: bool,
    pub objects: Vec<ObjectRole>,
}

/// In the same order as the scene's own lists.
#[derive(PartialEq)]
pub(super) struct Roles {
    pub layers: Vec<LayerRole>,
    pub tiles: Vec<TileRole>,
    /// Whether wall layers were picked, which sets the usual rules aside.
    pub has_picks: bool,
}

/// Whether `name` is that of `layer`, or of a group round it.
pub(super) fn is_called(layer: &Layer, name: &str) -> bool {
    !name.is_empty() && layer.labels.iter().any(|it| it.name.to_lowercase() == name.to_lowercase())
}

/// The edge of `object`, in the level's pixels.
pub(super) fn outline(scene: &Scene, layer: &Layer, object: &Object) -> Outline {
    match (&object.form, Sprite::of_object(scene, layer, object)) {
        (Form::Shape(outline), _) => outline.clone().turned(0.0, layer.offset),
        (_, sprite) => sprite.map_or(Bounds::around(&[]).outline(), |sprite| sprite.outline()),
    }
}

impl Roles {
    pub fn of(scene: &Scene, vocabulary: Vocabulary, options: &ReadOptions) -> Self {
        let tiles =
            scene.tiles.iter().map(|kind| TileRole::of(kind, vocabulary, options)).collect();
        let mut roles = Self { layers: Vec::new(), tiles, has_picks: !options.walls.is_empty() };
        // A group's properties are read once, however many layers it has.
        let mut verdicts = HashMap::new();
        for layer in &scene.layers {
            let verdict = |label: &Rc<Label>| {
                *verdicts.entry(Rc::as_ptr(label)).or_insert_with(|| vocabulary.collides(label))
            };
            let mut role = roles.layer(layer, vocabulary, verdict, options);
            role.objects = roles.objects(scene, layer, &role, vocabulary);
            roles.layers.push(role);
        }
        roles
    }

    /// Every object with its layer and its role, from back to front.
    pub fn of_objects<'s>(
        &self,
        scene: &'s Scene,
    ) -> impl Iterator<Item = (&'s Layer, &'s Object, ObjectRole)> {
        scene.layers.iter().zip(&self.layers).flat_map(|(layer, role)| {
            layer
                .objects()
                .iter()
                .zip(&role.objects)
                .map(move |(object, &role)| (layer, object, role))
        })
    }

    fn layer(
        &self,
        layer: &Layer,
        vocabulary: Vocabulary,
        mut verdict: impl FnMut(&Rc<Label>) -> Option<bool>,
        options: &ReadOptions,
    ) -> LayerRole {
        let is_picked = options.walls.iter().any(|name| is_called(layer, name));
        let (mut meaning, mut collides) = (None, None);
        let labels = layer.labels.iter().zip(1..).filter(|_| layer.purpose != Purpose::Decoration);
        for (label, depth) in labels {
            // A group called `Enemies` holds enemies, but a `Treasure Room` holds all sorts.
            let applies = |&meaning: &Symbol| {
                let is_plain = || !label.class.is_empty() || Words::of(&label.name).is_one_word();
                meaning == Symbol::Wall || depth == layer.labels.len() || is_plain()
            };
            let said = verdict(label);
            meaning = with_verdict(vocabulary.meaning(label).filter(applies).or(meaning), said);
            collides = said.or(collides);
        }
        LayerRole {
            meaning: with_verdict(meaning, self.has_picks.then_some(is_picked)),
            collides,
            is_mask: layer.labels.iter().any(|label| Words::of(&label.name).is_mask()),
            is_picked,
            objects: Vec::new(),
        }
    }

    fn objects(
        &self,
        scene: &Scene,
        layer: &Layer,
        owner: &LayerRole,
        vocabulary: Vocabulary,
    ) -> Vec<ObjectRole> {
        let tile = |object: &Object| match object.form {
            Form::Tile { cell, .. } => Some(self.tiles[cell.kind()]),
            Form::Shape(_) => None,
        };
        let own_meaning = |object: &Object| {
            let collides = vocabulary.collides(&object.label);
            (vocabulary.meaning(&object.label).or_else(|| tile(object)?.class))
                .or((collides == Some(true)).then_some(Symbol::Wall))
                .filter(|&meaning| meaning != Symbol::Wall || owner.is_picked || !self.has_picks)
        };
        let named: Vec<Option<Symbol>> = layer.objects().iter().map(own_meaning).collect();
        // A layer that names its walls one by one, among other pieces, does not make a wall of
        // whatever else has a name there.
        let has = |is_wall| named.iter().flatten().any(|&it| (it == Symbol::Wall) == is_wall);
        let is_mixed = has(true) && has(false);
        let is_spawn_layer = Words::of(layer.name()).is_spawn();

        let role = |(object, &named): (&Object, &Option<Symbol>)| {
            let (mut meaning, claim) = match named {
                Some(_) => (named, Claim::Named),
                None => inferred(scene, layer, object, owner.meaning, is_spawn_layer, is_mixed),
            };
            let mut rule = match (meaning, tile(object).and_then(TileRole::rule)) {
                (Some(Symbol::Wall), _) if self.has_picks => Some(Rule::Picked),
                (Some(Symbol::Wall), rule) => rule.or(Some(Rule::Objects)),
                (None, rule) if !self.has_picks => rule,
                _ => None,
            };
            // An object's own property beats its tile's and its layer's.
            if !self.has_picks && vocabulary.collides(&object.label) == Some(false) {
                (meaning, rule) = (with_verdict(meaning, Some(false)), None);
            }
            if let Some(listed) = tile(object).and_then(|tile| tile.listed)
                && meaning.is_none_or(|meaning| meaning == Symbol::Wall)
            {
                meaning = Some(listed).filter(|&listed| listed != Symbol::Floor);
                rule = (listed == Symbol::Wall).then_some(Rule::Listed);
            }
            ObjectRole { meaning, claim, rule }
        };
        layer.objects().iter().zip(&named).map(role).collect()
    }
}

/// `meaning`, unless a verdict on whether the thing is a wall says otherwise.
fn with_verdict(meaning: Option<Symbol>, is_wall: Option<bool>) -> Option<Symbol> {
    match is_wall {
        Some(true) => Some(Symbol::Wall),
        Some(false) => meaning.filter(|&meaning| meaning != Symbol::Wall),
        None => meaning,
    }
}

/// The meaning of an object that claims none: its layer's, or that of a spawn.
fn inferred(
    scene: &Scene,
    layer: &Layer,
    object: &Object,
    inherited: Option<Symbol>,
    is_spawn_layer: bool,
    is_mixed: bool,
) -> (Option<Symbol>, Claim) {
    let Label { name, class, tags, .. } = &object.label;
    let [name, class, tags] = [name, class, tags].map(|text| Words::of(text));
    let is_spawn = name.is_spawn() || class.is_spawn() || tags.is_spawn();
    let has_own_name = name.is_specific() || class.is_specific();
    let meaning = match inherited {
        Some(meaning) if meaning != Symbol::Wall => inherited,
        _ if is_spawn || is_spawn_layer => {
            // A spawn with a name of its own, such as `Maggot`, is that creature's.
            let size = scene.in_tiles(outline(scene, layer, object).bounds().size());
            let is_small = size.iter().all(|&side| side <= MAX_SPAWN_SIDE);
            let is_players = is_small && !has_own_name;
            Some(if is_players { Symbol::Start } else { Symbol::Enemy(EnemyKind::Hunter) })
        }
        _ if is_mixed && has_own_name => None,
        wall => wall,
    };
    let claim = match (is_spawn, has_own_name) {
        (true, _) => Claim::Spawn,
        (false, false) => Claim::Layer,
        (false, true) => Claim::LayerOnly,
    };
    (meaning, claim)
}
