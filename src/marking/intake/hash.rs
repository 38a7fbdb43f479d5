//! A file is known by its content.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// SHA-256, as `sha256sum` prints it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hash(pub String);

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(format!("{:x}", Sha256::digest(bytes)))
    }
}
