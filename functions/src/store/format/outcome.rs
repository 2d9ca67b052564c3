//! What a receipt keeps of a command's outcome, for a replay.

use maeul_rules::{Gold, Meal, Outcome, Payment, Seals, catalog::Reward};
use prost::Message;

use super::{
    Unreadable,
    game::{decode_buff, decode_counts, encode_buff, encode_counts, instant},
    messages as stored,
};

pub(crate) fn encode_outcome(outcome: &Outcome) -> Vec<u8> {
    let Outcome { collected, paid, gained, meal, .. } = outcome;
    let mut message = stored::Outcome {
        collected: encode_counts(collected),
        paid_gold: paid.gold.0,
        paid_seals: paid.seals.0,
        paid_bag: encode_counts(&paid.bag),
        paid_warehouse: encode_counts(&paid.warehouse),
        gained_gold: gained.gold.0,
        gained_seals: gained.seals.0,
        gained_items: encode_counts(&gained.items),
        ..stored::Outcome::default()
    };
    match meal {
        None | Some(Meal::Gold) => {}
        Some(Meal::Harvest) => message.harvested = true,
        Some(Meal::Damage(damage)) => message.damage = Some(*damage),
        Some(Meal::Healed(points)) => message.healed = Some(*points),
        Some(Meal::Buff(buff)) => {
            message.buff = Some(encode_buff(buff, buff.from));
            message.buff_from = buff.from.0;
        }
    }
    message.encode_to_vec()
}

pub(crate) fn decode_outcome(bytes: &[u8]) -> Result<Outcome, Unreadable> {
    let message = stored::Outcome::decode(bytes).map_err(|_| Unreadable::Damaged("receipts"))?;
    let from = instant(message.buff_from)?;
    let buff = message.buff.map(|buff| decode_buff(buff, from)).transpose()?;
    Ok(Outcome {
        collected: decode_counts(message.collected)?,
        paid: Payment {
            gold: Gold(message.paid_gold),
            seals: Seals(message.paid_seals),
            bag: decode_counts(message.paid_bag)?,
            warehouse: decode_counts(message.paid_warehouse)?,
        },
        gained: Reward {
            gold: Gold(message.gained_gold),
            seals: Seals(message.gained_seals),
            items: decode_counts(message.gained_items)?,
        },
        meal: (buff.map(Meal::Buff))
            .or(message.damage.map(Meal::Damage))
            .or(message.healed.map(Meal::Healed))
            .or(message.harvested.then_some(Meal::Harvest)),
        ..Outcome::default()
    })
}
