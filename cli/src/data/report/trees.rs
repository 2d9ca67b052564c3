//! Each building's tree, drawn from left to right.

use std::collections::{BTreeMap, HashMap};

use maeul_rules::{
    UnlockId,
    catalog::{Node, NodeEffect, Unlock},
};
use maud::{Markup, html};

use super::{html::name, study::Study};
use crate::data::words::{cost, node_effect};

const WIDTH: usize = 188;
const HEIGHT: usize = 92;
const GAP_X: usize = 32;
const GAP_Y: usize = 20;

struct Card<'a> {
    node: &'a Node,
    unlock: &'a Unlock,
    x: usize,
    y: usize,
}

impl Study<'_> {
    pub(super) fn trees(&self) -> Markup {
        let mut trees: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for (id, node) in self.catalog.nodes.iter() {
            let card =
                self.catalog.unlocks.get(id).map(|unlock| (id, Card { node, unlock, x: 0, y: 0 }));
            trees.entry(node.building).or_default().extend(card);
        }
        html! {
            p { "A line runs from a row to each row that needs it. A building's levels are green." }
            @for (id, mut cards) in trees {
                @if let Some(building) = self.catalog.buildings.get(id) {
                    h3 { (building.icon) " " (name(&building.name)) }
                    div.scroll { (self.tree(arrange(&mut cards), &building.name.en)) }
                }
            }
        }
    }

    fn tree(&self, cards: &BTreeMap<UnlockId, Card>, label: &str) -> Markup {
        let width = cards.values().map(|card| card.x + WIDTH).max().unwrap_or(0);
        let height = cards.values().map(|card| card.y + HEIGHT).max().unwrap_or(0);
        html! {
            svg width=(width) height=(height) role="group" aria-label=(label) {
                @for card in cards.values() {
                    @for from in card.unlock.requires.iter().filter_map(|id| cards.get(id)) {
                        path d=(line(from, card)) {}
                    }
                }
                @for (id, card) in cards {
                    @let price = cost(self.catalog, &card.unlock.cost);
                    foreignObject x=(card.x) y=(card.y) width=(WIDTH) height=(HEIGHT) {
                        div.card.level[matches!(card.node.effect, NodeEffect::Level(_))] title=(price) {
                            b { (card.unlock.name.en) }
                            span { (id.0) " · " (node_effect(card.node.effect)) }
                            @for other in card.unlock.requires.iter().filter(|id| !cards.contains_key(id)) {
                                @if let Some(other) = self.catalog.unlocks.get(*other) {
                                    em { "needs " (other.name.en) }
                                }
                            }
                            small { (price) }
                        }
                    }
                }
            }
        }
    }
}

/// Puts each card one column after the last that it needs, and the levels in the top row.
fn arrange<'a, 'b>(
    cards: &'a mut BTreeMap<UnlockId, Card<'b>>,
) -> &'a BTreeMap<UnlockId, Card<'b>> {
    let mut columns: HashMap<UnlockId, usize> = HashMap::new();
    let mut waiting: Vec<_> = cards.keys().rev().copied().collect();
    // The data has been checked for cycles, so this ends.
    while let Some(&id) = waiting.last() {
        let needs = cards[&id].unlock.requires.iter().filter(|id| cards.contains_key(id));
        let unplaced: Vec<_> = needs.clone().filter(|id| !columns.contains_key(id)).collect();
        if unplaced.is_empty() {
            columns.insert(id, needs.map(|id| columns[id] + 1).max().unwrap_or(0));
            waiting.pop();
        }
        waiting.extend(unplaced);
    }
    let mut taken: HashMap<usize, usize> = HashMap::new();
    let mut top_is_free = vec![true; cards.len()];
    for (id, card) in cards.iter_mut() {
        let column = columns[id];
        let is_level = matches!(card.node.effect, NodeEffect::Level(_));
        let row = match is_level && std::mem::take(&mut top_is_free[column]) {
            true => 0,
            false => *taken.entry(column).and_modify(|rows| *rows += 1).or_insert(1),
        };
        (card.x, card.y) = (column * (WIDTH + GAP_X), row * (HEIGHT + GAP_Y));
    }
    cards
}

/// Level until the last gap, so that it bends where no card is.
fn line(from: &Card, to: &Card) -> String {
    let (start, end) = (from.y + HEIGHT / 2, to.y + HEIGHT / 2);
    let (gap, bend) = (to.x - GAP_X, to.x - GAP_X / 2);
    format!("M{} {start}H{gap}C{bend} {start} {bend} {end} {} {end}", from.x + WIDTH, to.x)
}
