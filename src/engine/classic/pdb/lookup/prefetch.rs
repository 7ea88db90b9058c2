//! Asks the processor to fetch memory that will soon be read.

#![allow(unsafe_code, reason = "it makes a search with tables about 9% faster")]

/// A hint, which changes no result. Where there is no instruction for it, it does nothing.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: SSE is enabled for the whole build, and the pointer comes from a reference.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
    }
    let _ = item;
}
