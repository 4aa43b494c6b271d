use rand::SeedableRng;

/// A generator whose stream rand promises to keep on every platform.
pub(crate) type Generator = rand::rngs::Xoshiro256PlusPlus;

/// The seed for one task, from the root seed and a number that identifies the task.
///
/// Under one root seed, different identities always give different seeds. Nest calls for an
/// identity with several parts.
///
/// ```
/// use mlval_split::derive_seed;
///
/// let (fold, tree) = (3, 41);
/// let seed = derive_seed(derive_seed(0, fold), tree);
/// assert_ne!(seed, derive_seed(derive_seed(0, tree), fold));
/// ```
#[inline]
pub fn derive_seed(seed: u64, identity: u64) -> u64 {
    mix(mix(seed).wrapping_add(identity))
}

/// One step of SplitMix64, a bijection.
#[inline]
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

pub(crate) fn generator(seed: u64, repeat: usize) -> Generator {
    Generator::seed_from_u64(derive_seed(seed, repeat as u64))
}
