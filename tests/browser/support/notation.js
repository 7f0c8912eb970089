// Parses a formula in plain text, with the precedence that a reader gives it.
//
// «w_11^(2)» is a name, ‹tanh› a word, and ⟦1 & 2 ; 3 & 4⟧ a matrix. Braces hold what is raised or under a root.
// Nothing else groups but the brackets that were printed.

const OPERAND = String.raw`(?:«[^»]*»|\([^()]*\))`;
const DERIVATIVE = String.raw`∂\s*${OPERAND}\s*/\s*∂\s*${OPERAND}`;
const TOKEN = new RegExp(String.raw`${DERIVATIVE}|«[^»]*»|‹[^›]*›|\d+(?:\.\d+)?|\S`, "gu");
const RELATIONS = ["=", "≈", "←"];

/** A number with fewer decimals than this is a constant or a setting, and is exact. */
const ROUNDED_DECIMALS = 4;

function tokensOf(text) {
  const lowered = text.replace(/[⁻⁰¹²³⁴-⁹]+/g, (raised) => `^{${raised.normalize("NFKC")}}`);
  return lowered.replaceAll("-", "−").match(TOKEN);
}

const node = (kind, ...parts) => ({ kind, parts });
const startsFactor = (token = "") => /^[\d«‹∂({⟦½√]/.test(token);

class Parser {
  constructor(text) {
    this.tokens = tokensOf(text);
  }

  take(...wanted) {
    return wanted.includes(this.tokens[0]) ? this.tokens.shift() : undefined;
  }

  need(...wanted) {
    const token = this.take(...wanted);
    if (!token) throw new Error(`Expected ${wanted.join(" or ")} before "${this.tokens.join(" ")}"`);
    return token;
  }

  list(separator, readItem) {
    const items = [readItem()];
    while (this.take(separator)) items.push(readItem());
    return items;
  }

  sum() {
    let left = this.product();
    for (let sign = this.take("+", "−"); sign; sign = this.take("+", "−")) left = node(sign, left, this.product());
    return left;
  }

  product() {
    let left = this.signed();
    for (;;) {
      const sign = this.take("×", "∘", "/");
      if (sign) left = node(sign === "∘" ? "×" : sign, left, this.signed());
      else if (startsFactor(this.tokens[0])) left = node("beside", left, this.power());
      else return left;
    }
  }

  signed() {
    return this.take("−") ? node("negative", this.signed()) : this.power();
  }

  power() {
    const base = this.atom();
    if (this.tokens[0] === "(" && this.tokens[1] === "‹as›") return this.reason(base);
    if (!this.take("^")) return base;
    this.need("{");
    const exponent = this.take("‹T›") ?? this.sum();
    this.need("}");
    if (exponent === "‹T›") return node("transpose", base);
    return base.name === "«e»" ? node("exp", exponent) : node("power", base, exponent);
  }

  /** Such as 1 (as z > 0). */
  reason(value) {
    this.need("(");
    this.need("‹as›");
    const left = this.sum();
    const relation = this.need("<", "≤", ">", "≥");
    const right = this.sum();
    this.need(")");
    return "<≤".includes(relation) ? node("as", value, left, right) : node("as", value, right, left);
  }

  atom() {
    const token = this.tokens.shift() ?? "the end";
    if (/^\d/.test(token)) return this.number(token);
    if (/^[«∂]./.test(token)) return { ...node("name"), name: token.replace(/\s/g, "") };
    if (/^‹\([\d,]+ more\)›$/.test(token)) return node("rest");
    if (token.startsWith("‹")) return this.call(token.slice(1, -1));
    if (token === "½") return { ...node("number"), value: 0.5, rounding: 0 };
    if (token === "√") return node("sqrt", this.atom());
    if (token === "⟦") return this.matrix();
    if (token !== "(" && token !== "{") throw new Error(`Unexpected ${token}`);
    const inner = this.sum();
    this.need(token === "(" ? ")" : "}");
    return inner;
  }

  number(token) {
    const value = Number(token);
    const decimals = token.split(".")[1]?.length ?? 0;
    const isMantissa = decimals > 0 && this.tokens.slice(0, 3).join("") === "×10^";
    const isRounded = value !== 0 && (isMantissa || decimals >= ROUNDED_DECIMALS);
    return { ...node("number"), value, rounding: isRounded ? 0.5 * 10 ** -decimals : 0 };
  }

  call(name) {
    this.need("(");
    const inside = this.list(",", () => this.sum());
    this.need(")");
    return node(name, ...inside);
  }

  matrix() {
    const rows = this.list(";", () => this.list("&", () => this.sum()));
    this.need("⟧");
    return { ...node("matrix"), rows };
  }
}

/** Returns the sides between the relations, and whether the first is given a new value. */
export function parseEquation(text) {
  const parser = new Parser(text);
  const sides = [parser.sum()];
  const isAssignment = parser.tokens[0] === "←";
  while (parser.tokens.length) {
    parser.need(...RELATIONS);
    sides.push(parser.sum());
  }
  return { sides, isAssignment };
}
