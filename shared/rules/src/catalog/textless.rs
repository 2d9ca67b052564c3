//! A catalog without the texts that only a screen shows.

use super::*;

impl Catalog {
    /// Empties every [`LocalizedText`]. No rule and no view of a player reads one, and they are most
    /// of a catalog's bytes.
    pub fn without_texts(mut self) -> Self {
        clear(&mut self.industries, |row| [&mut row.name]);
        clear(&mut self.jobs, |row| [&mut row.name]);
        clear(&mut self.candidates, |row| {
            let Character { personality, description, introduction } = &mut row.character;
            [&mut row.name, personality, description, introduction]
        });
        clear(&mut self.items, |row| [&mut row.name]);
        clear(&mut self.unlocks, |row| [&mut row.name]);
        clear(&mut self.buildings, |row| [&mut row.name, &mut row.description]);
        clear(&mut self.nodes, |row| [&mut row.description]);
        clear(&mut self.traits, |row| [&mut row.name]);
        clear(&mut self.missions, |row| [&mut row.name]);
        clear(&mut self.orders, |row| [&mut row.enemy.name]);
        clear(&mut self.artifacts, |row| [&mut row.name]);
        clear(&mut self.festivals, |row| [&mut row.name]);
        clear(&mut self.dailies, |row| [&mut row.name]);
        clear(&mut self.exchange, |row| [&mut row.name]);
        clear(&mut self.events, |row| [&mut row.name]);
        clear(&mut self.ads, |row| [&mut row.name]);
        for (_, site) in self.sites.iter_mut() {
            site.name = LocalizedText::default();
            if let Work::Hunt { enemy, .. } = &mut site.work {
                enemy.name = LocalizedText::default();
            }
        }
        for product in &mut self.products {
            product.name = LocalizedText::default();
        }
        self
    }
}

fn clear<Id: Copy + Ord, Row, const N: usize>(
    table: &mut Table<Id, Row>,
    texts: impl Fn(&mut Row) -> [&mut LocalizedText; N],
) {
    for text in table.iter_mut().flat_map(|(_, row)| texts(row)) {
        *text = LocalizedText::default();
    }
}
