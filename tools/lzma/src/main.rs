//! Compresses standard input to standard output, in the form that `www/lzma.ts` unpacks.

use std::io::{Read, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> std::io::Result<()> {
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input)?;
    let mut options = LzmaOptions::with_preset(9);
    (options.dict_size, options.nice_len) = (1 << 20, 273);
    (options.lc, options.lp, options.pb) = (4, 0, 0);
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(input.len() as u64))?;
    writer.write_all(&input)?;
    std::io::stdout().write_all(&writer.finish()?)
}
