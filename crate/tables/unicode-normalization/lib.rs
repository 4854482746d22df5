//! The one method that Ruff's parser takes from `unicode-normalization`. The workspace's `[patch]` sends it here.

pub trait UnicodeNormalization {
    fn nfkc(self) -> impl Iterator<Item = char>;
}

impl UnicodeNormalization for &str {
    fn nfkc(self) -> impl Iterator<Item = char> {
        Vec::from_iter(callscope_tables::identifier(self).chars()).into_iter()
    }
}
