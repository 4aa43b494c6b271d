//! Numbers side by side, as vector instructions take them.

/// The training rows in one block.
pub(super) const GROUP: usize = 16;

/// One number for each of `N` points.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line<const N: usize>(pub [f32; N]);

/// The places where `values` are within `limits`, as bits.
#[inline(always)]
pub(super) fn within<const N: usize>(values: &[f32; N], limits: &[f32; N]) -> Places {
    let mut places = 0;
    for part in 0..N / 16 {
        let mut bits = 0_u32;
        for lane in 0..16 {
            bits |= u32::from(values[part * 16 + lane] <= limits[part * 16 + lane]) << lane;
        }
        places |= u64::from(bits) << (part * 16);
    }
    Places(places)
}

/// Yields the places of its set bits.
pub(super) struct Places(u64);

impl Places {
    /// Those from `start` on, then the others, all of which are below [`GROUP`].
    #[inline(always)]
    pub fn starting_at(self, start: usize) -> impl Iterator<Item = usize> {
        let turned = Self((self.0 as u16).rotate_right(start as u32).into());
        turned.map(move |place| (place + start) % GROUP)
    }
}

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}

// Unlike `f32::min` and `max`, these need not mind NaN, and are one instruction each.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
