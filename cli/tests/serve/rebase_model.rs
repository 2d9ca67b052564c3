//! What publishing must do, for six prices. It works cell by cell, and knows no table and no merge.

pub const CELLS: usize = 6;
pub const LEAD: u64 = 60_000;

pub type Prices = [Option<u32>; CELLS];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prefer {
    Neither,
    Mine,
    Theirs,
}

pub enum Refused {
    Conflict(usize),
    NothingNew,
    BeforeItsBase,
}

#[derive(Clone, Copy)]
struct Change {
    cell: usize,
    from: Option<u32>,
    to: Option<u32>,
}

/// It keeps its id when a change is carried into it.
#[derive(Clone)]
pub struct Edition {
    id: usize,
    pub start: u64,
    pub prices: Prices,
    /// What it was published to do.
    own: Vec<Change>,
}

#[derive(Clone, Default)]
pub struct Source {
    pub prices: Prices,
    pulled: Prices,
    /// The id of the edition that it was pulled from.
    pub base: usize,
    /// Its prices at its last publish.
    seen: Prices,
    /// Each publish's edition and changes.
    published: Vec<(usize, Vec<Change>)>,
    /// Every change that it has published, and those that it has heard of through an import.
    /// Each has its edition's id.
    journal: Vec<(usize, Change)>,
    heard: Vec<(usize, Change)>,
    /// A workbook's prices at its last import, and at its last import or publish.
    imported: Option<Prices>,
    passed_on: Prices,
}

impl Source {
    pub fn pulled(&Edition { id, prices, .. }: &Edition) -> Self {
        Self {
            prices,
            pulled: prices,
            base: id,
            seen: prices,
            passed_on: prices,
            ..Self::default()
        }
    }

    /// A folder remembers what it has published, for the workbook that was imported into it.
    pub fn pulled_over(self, old: &Self) -> Self {
        Self { journal: old.journal.clone(), ..self }
    }

    pub fn import_into(&mut self, folder: &mut Self) -> Result<(), Refused> {
        let mut agreed = self.imported.unwrap_or(self.pulled);
        for cell in (0..CELLS).filter(|cell| folder.prices[*cell] == self.passed_on[*cell]) {
            agreed[cell] = self.passed_on[cell];
        }
        let edits = changes(&agreed, &self.prices);
        if let Some(edit) =
            edits.iter().find(|it| ![it.from, it.to].contains(&folder.prices[it.cell]))
        {
            return Err(Refused::Conflict(edit.cell));
        }
        edits.iter().for_each(|edit| folder.prices[edit.cell] = edit.to);
        folder.heard.extend(&self.journal);
        self.ask(folder);
        (self.imported, self.passed_on) = (Some(self.prices), self.prices);
        Ok(())
    }

    /// A workbook hears what its folder has published, or has heard from an earlier workbook.
    fn ask(&mut self, folder: &Self) {
        let mut news = folder.heard.clone();
        news.retain(|(id, _)| self.journal.iter().all(|(own, _)| own != id));
        self.heard.extend(self.imported_of(&[&folder.journal[..], &news].concat()));
    }

    /// The changes whose result the workbook had at its last import.
    fn imported_of(&self, changes: &[(usize, Change)]) -> Vec<(usize, Change)> {
        let is_imported = |it: &Change| self.imported.is_some_and(|all| all[it.cell] == it.to);
        changes.iter().filter(|(_, change)| is_imported(change)).copied().collect()
    }

    /// Whether only another source has published this price.
    fn has_heard_of(&self, cell: usize, price: Option<u32>, published: &Prices) -> bool {
        price != published[cell]
            && self.heard.iter().any(|(_, it)| it.cell == cell && it.to == price)
    }
}

#[derive(Clone)]
pub struct Model {
    pub now: u64,
    /// Every edition that has not been withdrawn, in the order of their starts.
    pub editions: Vec<Edition>,
    ids: usize,
}

fn changes(from: &Prices, to: &Prices) -> Vec<Change> {
    let all = (0..CELLS).map(|cell| Change { cell, from: from[cell], to: to[cell] });
    all.filter(|it| it.from != it.to).collect()
}

impl Prefer {
    /// In a conflict about this cell: whether the change that is being made wins.
    fn is_mine(self, cell: usize) -> Result<bool, Refused> {
        match self {
            Self::Neither => Err(Refused::Conflict(cell)),
            prefer => Ok(prefer == Self::Mine),
        }
    }
}

impl Model {
    pub fn new(now: u64, prices: Prices) -> Self {
        Self { now, editions: vec![Edition { id: 0, start: 0, prices, own: Vec::new() }], ids: 0 }
    }

    pub fn active_at(&self, time: u64) -> usize {
        self.editions.iter().rposition(|edition| edition.start <= time).unwrap()
    }

    pub fn start_of(&self, id: usize) -> Option<u64> {
        self.editions.iter().find(|it| it.id == id).map(|it| it.start)
    }

    /// The edition at `place` has become `prices`. Each later one makes its own changes again.
    fn carry(&mut self, place: usize, mut prices: Prices, prefer: Prefer) -> Result<(), Refused> {
        for later in &mut self.editions[place + 1..] {
            for mut change in std::mem::take(&mut later.own) {
                let found = prices[change.cell];
                if found != change.from && found != change.to {
                    if prefer.is_mine(change.cell)? {
                        continue;
                    }
                    change.from = found;
                }
                prices[change.cell] = change.to;
                later.own.push(change);
            }
            later.prices = prices;
        }
        Ok(())
    }

    /// `shared` are changes of its own that the edition before it has too. Returns its id.
    fn add(
        &mut self,
        start: u64,
        prices: Prices,
        shared: Vec<Change>,
        prefer: Prefer,
    ) -> Result<usize, Refused> {
        let place = self.active_at(start);
        let own = [changes(&self.editions[place].prices, &prices), shared].concat();
        if own.is_empty() {
            return Ok(self.editions[place].id);
        }
        self.carry(place, prices, prefer)?;
        self.ids += 1;
        self.editions.insert(place + 1, Edition { id: self.ids, start, prices, own });
        Ok(self.ids)
    }

    pub fn roll_back(&mut self, prices: Prices, prefer: Prefer) -> Result<(), Refused> {
        self.add(self.now + LEAD, prices, Vec::new(), prefer).map(drop)
    }

    pub fn withdraw(&mut self, place: usize, prefer: Prefer) -> Result<(), Refused> {
        self.carry(place, self.editions[place - 1].prices, prefer)?;
        self.editions.remove(place);
        Ok(())
    }

    /// `folder` is the one that the workbook is imported into.
    pub fn publish_workbook(
        &mut self,
        [workbook, folder]: [&mut Source; 2],
        start: u64,
        prefer: Prefer,
    ) -> Result<(), Refused> {
        let (mut next, earlier) = (workbook.clone(), workbook.journal.len());
        next.ask(folder);
        self.publish(&mut next, start, prefer)?;
        folder.heard.extend(next.imported_of(&next.journal[earlier..]));
        *workbook = next;
        Ok(())
    }

    pub fn publish(
        &mut self,
        source: &mut Source,
        start: u64,
        prefer: Prefer,
    ) -> Result<(), Refused> {
        if self.start_of(source.base) > Some(start) {
            return Err(Refused::BeforeItsBase);
        }
        let is_scheduled = start > self.now + LEAD;
        let (own, held) = (self.own_changes(source, start, prefer)?, source.prices);
        let standing = source.published.iter().filter(|(id, _)| self.start_of(*id).is_some());
        let standing = Vec::from_iter(standing.cloned());
        let active = self.editions[self.active_at(start)].prices;

        // What it has published and somebody has undone comes back only when it is asked for.
        let mut prices = active;
        let earlier = standing.iter().filter(|(id, _)| self.start_of(*id) <= Some(start));
        for change in earlier.flat_map(|(_, changes)| changes) {
            if own.is_empty() || prices[change.cell] == change.from {
                prices[change.cell] = change.to;
            }
        }
        if let Some(undone) = changes(&active, &prices).first()
            && !prefer.is_mine(undone.cell)?
        {
            prices = active;
        }
        // A price that another source has published comes or goes only when it is asked for.
        let (published, mut wanted) = (self.base_by(source, u64::MAX), self.base_by(source, start));
        let is_others = |cell, price| source.has_heard_of(cell, price, &published);
        own.iter().for_each(|change| wanted[change.cell] = change.to);
        for cell in 0..CELLS {
            let (found, to) = (prices[cell], wanted[cell]);
            let is_disputed = match own.iter().find(|it| it.cell == cell) {
                Some(_) if is_others(cell, to) => true,
                Some(change) => found != change.from && !is_others(cell, found),
                None if is_others(cell, found) => true,
                None => continue,
            };
            if found == to || !is_disputed || prefer.is_mine(cell)? {
                prices[cell] = to;
            }
        }

        if own.is_empty() && prices == active {
            let starts = Vec::from_iter(standing.iter().filter_map(|(id, _)| self.start_of(*id)));
            let is_repeat = match starts.last() {
                None => held == active,
                Some(_) if is_scheduled => starts.contains(&start),
                Some(last) => *last <= start,
            };
            return if is_repeat { Ok(()) } else { Err(Refused::NothingNew) };
        }
        let shared = own.iter().filter(|it| is_scheduled && active[it.cell] == it.to);
        let shared = shared.filter(|it| !is_others(it.cell, it.to));
        let id = self.add(start, prices, shared.copied().collect(), prefer)?;
        source.journal.extend(own.iter().map(|change| (id, *change)));
        source.passed_on = held;
        (source.published, source.seen) = ([standing, vec![(id, own)]].concat(), held);
        Ok(())
    }

    /// What it was pulled with, and each change of its own that starts by then.
    fn base_by(&self, source: &Source, time: u64) -> Prices {
        let mut base = source.pulled;
        for (id, changes) in &source.published {
            if self.start_of(*id).is_some_and(|start| start <= time) {
                changes.iter().for_each(|change| base[change.cell] = change.to);
            }
        }
        base
    }

    /// Its new edits, and those of its withdrawn changes that it may publish again.
    fn own_changes(
        &self,
        source: &Source,
        start: u64,
        prefer: Prefer,
    ) -> Result<Vec<Change>, Refused> {
        let mut seen = source.seen;
        if start > self.now + LEAD || source.prices == seen {
            let last = source.published.iter().rev();
            for (_, changes) in last.take_while(|(id, _)| self.start_of(*id).is_none()) {
                changes.iter().for_each(|change| seen[change.cell] = change.from);
            }
        }
        let (mut own, mut withdrawn, base) = (Vec::new(), None, self.base_by(source, start));
        for Change { cell, to, .. } in changes(&self.base_by(source, u64::MAX), &source.prices) {
            if to == seen[cell] && prefer != Prefer::Mine {
                withdrawn = Some(cell);
            } else if to == base[cell] {
                return Err(Refused::Conflict(cell));
            } else {
                own.push(Change { cell, from: base[cell], to });
            }
        }
        withdrawn.map(|cell| prefer.is_mine(cell)).transpose()?;
        Ok(own)
    }
}
