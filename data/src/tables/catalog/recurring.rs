use maeul_rules::{
    DailyId, EventId, FestivalId, OfferId, PackageId, Seals, Timestamp,
    catalog::{
        Boost, Calendar, Counter, Daily, Event, ExchangeOffer, Festival, FestivalTier, Package,
        Recurring, Table,
    },
};

use super::values::{gold_and_items, icon, items, permille, reward, text};
use crate::tables::{
    choices::{DailyType, EventType},
    schema::{DailyRow, EventRow, ExchangeRow, FestivalRow, FestivalTierRow, PackageRow},
    set::Tables,
    settings::SettingValues,
};

pub(super) fn recurring(tables: &Tables, settings: &SettingValues) -> Recurring {
    let mut recurring = Recurring::default();
    recurring.calendar = calendar(settings);
    recurring.festivals = festivals(tables);
    recurring.dailies = tables.rows().map(daily).collect();
    recurring.exchange = tables.rows().map(exchange_offer).collect();
    recurring.packages = tables.rows().map(package).collect();
    recurring.events = tables.rows().map(event).collect();
    recurring
}

fn calendar(settings: &SettingValues) -> Calendar {
    Calendar {
        utc_offset_minutes: settings.utc_offset_minutes.cast_signed().try_into().unwrap_or(0),
        day_start_hour: settings.day_start_hour.try_into().unwrap_or(0),
        week_start_day: settings.week_start_day.try_into().unwrap_or(1),
    }
}

fn festivals(tables: &Tables) -> Table<FestivalId, Festival> {
    let mut tiers: Vec<FestivalTierRow> = tables.rows().collect();
    tiers.sort_by_key(|tier| (tier.festival.amount(), tier.points.amount()));
    let festival = |row: FestivalRow| {
        let first = tiers.partition_point(|tier| tier.festival.amount() < row.tid.amount());
        let own =
            tiers[first..].iter().take_while(|tier| tier.festival.amount() == row.tid.amount());
        let festival = Festival {
            key: row.key.text().into(),
            name: text(row.name, row.name_en),
            icon: icon(row.icon),
            points: items(row.tributes, row.points),
            tiers: own.copied().map(tier).collect(),
        };
        (row.tid.get(), festival)
    };
    tables.rows().map(festival).collect()
}

fn tier(row: FestivalTierRow) -> FestivalTier {
    FestivalTier {
        points: row.points.amount(),
        reward: reward(row.gold, row.seals, row.items, row.counts),
    }
}

fn daily(row: DailyRow) -> (DailyId, Daily) {
    let counter = match row.goal.choice().unwrap_or(DailyType::Visit) {
        DailyType::Visit => None,
        DailyType::ResourcesGathered => Some(Counter::ResourcesGathered),
        DailyType::FoodEaten => Some(Counter::FoodEaten),
        DailyType::ItemsCrafted => Some(Counter::ItemsCrafted),
        DailyType::Clears => Some(Counter::Clears),
        DailyType::GoldEarned => Some(Counter::GoldEarned),
    };
    let daily = Daily {
        key: row.key.text().into(),
        name: text(row.name, row.name_en),
        goal: counter.map(|counter| (counter, row.target.amount())),
        reward: reward(row.gold, row.seals, row.items, row.counts),
    };
    (row.tid.get(), daily)
}

fn exchange_offer(row: ExchangeRow) -> (OfferId, ExchangeOffer) {
    let offer = ExchangeOffer {
        key: row.key.text().into(),
        name: text(row.name, row.name_en),
        seals: Seals(row.seals.amount()),
        reward: gold_and_items(row.gold, row.items, row.counts),
        weekly_limit: row.weekly_limit.get(),
    };
    (row.tid.get(), offer)
}

fn package(row: PackageRow) -> (PackageId, Package) {
    let package = Package {
        key: row.key.text().into(),
        name: text(row.name, row.name_en),
        reward: reward(row.gold, row.seals, row.items, row.counts),
        price_cents: row.price_cents.get(),
        limit: row.limit.maybe(),
    };
    (row.tid.get(), package)
}

fn event(row: EventRow) -> (EventId, Event) {
    let event = Event {
        key: row.key.text().into(),
        name: text(row.name, row.name_en),
        from: Timestamp(row.start.amount()),
        until: Timestamp(row.end.amount()),
        industry: row.industry.maybe(),
        boost: match row.effect.choice().unwrap_or(EventType::LootBonus) {
            EventType::GatherRate => Boost::GatherRate(permille(row.mul)),
            EventType::WarriorAtk => Boost::WarriorAtk(permille(row.mul)),
            EventType::PouchCap => Boost::PouchCap(permille(row.mul)),
            EventType::LootBonus => Boost::LootBonus(row.extra.get()),
        },
    };
    (row.tid.get(), event)
}
