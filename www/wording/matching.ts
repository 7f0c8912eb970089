// Which of the languages on offer suits a reader.

/**
 * The tag in `offered` that is nearest to the first of `wanted` whose language is there at all. The script counts
 * before the region, so zh-TW finds zh-Hant where there is one, and otherwise zh.
 *
 * A page that holds one lab carries this function's text, so it may use nothing outside itself.
 */
export function nearestLanguage(wanted: readonly string[], offered: readonly string[]): string | undefined {
  const partsOf = (tag: string): Partial<Intl.Locale> => {
    try {
      return new Intl.Locale(tag.replaceAll("_", "-")).maximize();
    } catch {
      return {};
    }
  };
  const languageOf = (tag: string): string | undefined => tag.toLowerCase().split(/[-_]/)[0];
  for (const tag of wanted) {
    const kin = offered.filter((other) => languageOf(other) === languageOf(tag));
    if (kin.length === 0) continue;
    if (kin.length === 1) return kin[0];
    const { script, region } = partsOf(tag);
    const nearness = (other: string): number => {
      const parts = partsOf(other);
      return 2 * Number(parts.script === script) + Number(parts.region === region);
    };
    // Of two that are as near, the shorter tag is the more general.
    return kin.sort((one, other) => nearness(other) - nearness(one) || one.length - other.length)[0];
  }
  return undefined;
}
