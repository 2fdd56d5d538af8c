//! Words that stand for small sets.

/// The places of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits: u64 = bits.into();
    std::iter::from_fn(move || {
        let place = bits.lowest_one()?;
        bits &= bits - 1;
        Some(place as usize)
    })
}
