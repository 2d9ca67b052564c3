//! The nine functions and their routes.

pub(crate) mod credentials;
pub(crate) mod route;
pub(crate) mod shape;

mod account;
mod batch;
mod codes;
mod command;
mod devices;
mod editions;
mod features;
mod goods;
mod growth;
mod linking;
mod mail;
mod profile;
mod purchases;
mod reads;
mod recurring;
mod respond;
mod restore;
mod standing;
mod status;
mod support;
mod villagers;
mod webhook;

use self::{command::command, route::Function};

pub static SETTLE: Function =
    Function { name: "settle", routes: &[command::<villagers::Settle>()], known: &[] };
pub static EAT: Function =
    Function { name: "eat", routes: &[command::<villagers::Eat>()], known: &[] };
pub static RECRUIT: Function =
    Function { name: "recruit", routes: &[command::<villagers::Recruit>()], known: &[] };
pub static DISMISS: Function =
    Function { name: "dismiss", routes: &[command::<villagers::Dismiss>()], known: &[] };
pub static UNLOCK: Function =
    Function { name: "unlock", routes: &[command::<growth::Unlock>()], known: &[] };

/// A deployment also sends it every request that matches no route.
pub static VILLAGE: Function = Function {
    name: "village",
    routes: &[
        reads::PLAYER,
        reads::CATALOG,
        status::STATUS,
        batch::BATCH,
        command::<goods::Sell>(),
        command::<goods::Craft>(),
        command::<growth::LevelUp>(),
        command::<growth::Enchant>(),
        command::<villagers::Equip>(),
        command::<villagers::Unequip>(),
        command::<villagers::Assign>(),
        command::<growth::Improve>(),
        command::<growth::Train>(),
        command::<goods::Move>(),
        command::<goods::Lock>(),
        command::<growth::Claim>(),
        command::<features::ResetTraits>(),
        command::<features::Appraise>(),
        command::<features::Subjugate>(),
        command::<recurring::ClaimDaily>(),
        command::<recurring::Offer>(),
        command::<recurring::Exchange>(),
        command::<mail::ClaimMail>(),
        command::<profile::SetProfile>(),
    ],
    known: &ALL,
};

pub static ACCOUNT: Function = Function {
    name: "account",
    routes: &[
        account::SIGN_UP,
        account::DELETE,
        account::EXPORT,
        purchases::LIST,
        devices::LIST,
        codes::TRANSFER_CODE,
        codes::RECOVERY_CODE,
        codes::REDEEM,
        devices::SIGN_OUT,
        devices::SIGN_OUT_OTHERS,
        linking::LINK,
        linking::UNLINK,
        linking::SIGN_IN,
    ],
    known: &[],
};

pub static ADMIN: Function = Function {
    name: "admin",
    routes: &[
        support::SHOW,
        support::EXPORT,
        support::GRANT,
        support::TAKE_BACK,
        standing::BAN,
        standing::UNBAN,
        standing::TESTER,
        standing::DELETE,
        restore::RESTORE,
        restore::PREVIEW,
        codes::SUPPORT_CODE,
        linking::FIND,
        purchases::SHOW,
        purchases::CREDIT,
        purchases::REFRESH,
        mail::TO_ONE,
        mail::TO_ALL,
        mail::WITHDRAW,
        status::SHOW,
        status::SET,
        editions::HISTORY,
        editions::PUBLISH,
        editions::SHOW,
        editions::WITHDRAW,
    ],
    known: &[],
};

pub static PURCHASE: Function =
    Function { name: "purchase", routes: &[webhook::WEBHOOK], known: &[] };

pub static ALL: [&Function; 9] =
    [&SETTLE, &EAT, &RECRUIT, &DISMISS, &UNLOCK, &VILLAGE, &ACCOUNT, &ADMIN, &PURCHASE];
