//! What signs in to an account: devices, codes and linked identities.

use maeul_api::{
    encoding::checks::{Unreadable, amount, exactly, instant},
    message,
};
use maeul_rules::Timestamp;

use crate::player::{Device, Identity, SecretHash, Transfer};

message! {
    StoredDevice known by [1] {
        1 (uint32) id: u32,
        2 (bytes = "vec") token_hash: Vec<u8>,
        3 (uint64) signed_in_at: u64,
        4 (message, optional) code: Option<StoredCode>,
        5 (uint64) last_write: u64,
    }
}

message! {
    StoredCode known by [1] {
        1 (bytes = "vec") code_hash: Vec<u8>,
        2 (bytes = "vec") salt: Vec<u8>,
        3 (uint64) expires_at: u64,
        4 (bool) redeemed: bool,
    }
}

message! {
    StoredIdentity known by [2] {
        1 (string) provider: String,
        2 (bytes = "vec") hash: Vec<u8>,
        3 (uint64) linked_at: u64,
    }
}

message! {
    /// The `state` of an identity's own item.
    StoredLink {
        /// The guest whom it signs in as. None once it has been freed.
        1 (string, optional) player_id: Option<String>,
    }
}

pub fn encode_device(
    Device { id, token, signed_in_at, code, last_write }: &Device,
) -> StoredDevice {
    StoredDevice {
        id: *id,
        token_hash: token.0.to_vec(),
        signed_in_at: signed_in_at.0,
        code: code.as_ref().map(encode_code),
        last_write: *last_write,
    }
}

pub fn decode_device(device: StoredDevice) -> Result<Device, Unreadable> {
    Ok(Device {
        id: device.id,
        token: SecretHash(exactly(&device.token_hash, "account")?),
        signed_in_at: instant(device.signed_in_at)?,
        code: device.code.map(decode_code).transpose()?,
        last_write: amount(device.last_write, "account")?,
    })
}

pub fn encode_code(Transfer { code, salt, expires_at, redeemed }: &Transfer) -> StoredCode {
    StoredCode {
        code_hash: code.0.to_vec(),
        salt: salt.to_vec(),
        expires_at: expires_at.0,
        redeemed: *redeemed,
    }
}

pub fn decode_code(code: StoredCode) -> Result<Transfer, Unreadable> {
    Ok(Transfer {
        code: SecretHash(exactly(&code.code_hash, "account")?),
        salt: exactly(&code.salt, "account")?,
        expires_at: Timestamp(code.expires_at),
        redeemed: code.redeemed,
    })
}

pub fn encode_identity(Identity { provider, hash, linked_at }: &Identity) -> StoredIdentity {
    StoredIdentity { provider: provider.clone(), hash: hash.0.to_vec(), linked_at: linked_at.0 }
}

pub fn decode_identity(identity: StoredIdentity) -> Result<Identity, Unreadable> {
    Ok(Identity {
        provider: identity.provider,
        hash: SecretHash(exactly(&identity.hash, "account")?),
        linked_at: instant(identity.linked_at)?,
    })
}
