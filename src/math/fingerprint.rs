//! A short name for some content, which changes whenever the content does.

use xxhash_rust::xxh3::Xxh3;

pub fn fingerprint(numbers: &[&[f64]], text: &str) -> String {
    let mut hasher = Xxh3::new();
    for list in numbers {
        hasher.update(&(list.len() as u64).to_le_bytes());
        hasher.update(bytemuck::cast_slice(list));
    }
    hasher.update(text.as_bytes());
    format!("{:016x}", hasher.digest())
}
