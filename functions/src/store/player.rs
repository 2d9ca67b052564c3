//! Getting and putting a player.

use aws_sdk_dynamodb::{
    operation::put_item::PutItemError,
    types::{ReturnConsumedCapacity, ReturnValuesOnConditionCheckFailure},
};

use super::{
    client::SendCounter,
    format::{checks::Unreadable, state::Purpose},
    item::{self, Expected, decode_item, encode_item},
    table::{Store, StoreError, Write, counted, units},
};
use crate::base::{
    record::{PlayerId, Record},
    telemetry::Usage,
};

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "it is matched at once, never stored")]
pub enum Put {
    Stored,
    /// The condition failed. `resent` tells whether the SDK had sent the write before.
    Conflict {
        current: Option<Record>,
        resent: bool,
    },
}

impl Write {
    pub(crate) fn player(record: &Record, expected: Option<Expected>) -> Result<Self, Unreadable> {
        Ok(Self { item: encode_item(record)?, condition: item::condition(expected) })
    }
}

impl Store {
    /// A strongly consistent read.
    pub async fn player(
        &self,
        id: &PlayerId,
        usage: &mut Usage,
    ) -> Result<Option<Record>, StoreError> {
        self.player_for(Purpose::Play, id, usage).await
    }

    pub(crate) async fn player_for(
        &self,
        purpose: Purpose,
        id: &PlayerId,
        usage: &mut Usage,
    ) -> Result<Option<Record>, StoreError> {
        let Some(item) = self.get(&item::player_key(id), usage).await? else { return Ok(None) };
        counted(item::decode_for(purpose, id, &item), usage).map(Some)
    }

    /// Writes a player if the stored one is as `expected`, or with None, if there is none.
    pub async fn put_player(
        &self,
        record: &Record,
        expected: Option<Expected>,
        usage: &mut Usage,
    ) -> Result<Put, StoreError> {
        let Write { item, condition } = Write::player(record, expected)?;
        let put = (self.client.put_item())
            .table_name(&self.table)
            .set_item(Some(item))
            .condition_expression(condition.expression)
            .set_expression_attribute_values(condition.values)
            .return_values_on_condition_check_failure(ReturnValuesOnConditionCheckFailure::AllOld)
            .return_consumed_capacity(ReturnConsumedCapacity::Total);
        let sends = SendCounter::default();
        let error = match put.customize().interceptor(sends.clone()).send().await {
            Ok(output) => {
                usage.write_units += units(output.consumed_capacity());
                return Ok(Put::Stored);
            }
            Err(error) => error,
        };
        let resent = sends.count() > 1;
        let returned = match error.as_service_error() {
            Some(PutItemError::ConditionalCheckFailedException(failed)) => failed.item(),
            // A transaction, such as a purchase's, is changing this player at this moment.
            Some(PutItemError::TransactionConflictException(_)) if !resent => None,
            _ => return Err(StoreError::database(error)),
        };
        let current = match returned {
            Some(item) => Some(counted(decode_item(&record.id, item), usage)?),
            None => self.player(&record.id, usage).await?,
        };
        Ok(Put::Conflict { current, resent })
    }
}
