"""Derives the built-in tables in src/data/tables/ from the packages that ship them.

    pip install scikit-learn rdata
    apt-get download r-cran-vim && dpkg -x r-cran-vim_*.deb vim
    python tools/derive_tables.py vim/usr/lib/R/site-library/VIM/data
"""

import sys
import zlib
from pathlib import Path

import pandas as pd
import rdata
from sklearn.datasets import load_digits, load_iris

TABLES = Path(__file__).parent.parent / "src/data/tables"

# UCI Horse Colic attributes 1, 2 and 4 to 22: VIM's name for each, and ours.
COLIC_COLUMNS = {
    "surgery": "surgery",
    "age": "age",
    "temp_rectal": "temperature",
    "pulse": "pulse",
    "respiratory_rate": "breathing rate",
    "temp_extreme": "limb temperature",
    "pulse_peripheral": "limb pulse",
    "mucous_membranes_col": "gum colour",
    "capillayr_refill_time": "capillary refill",
    "pain": "pain",
    "peristalsis": "peristalsis",
    "abdominal_distension": "distension",
    "nasogastric_tube": "stomach gas",
    "nasogastric_reflux": "reflux",
    "nasogastric_reflux_PH": "reflux pH",
    "rectal_examination": "faeces",
    "abdomen": "abdomen",
    "cell_volume": "cell volume",
    "protein": "blood protein",
    "abdominocentesis_appearance": "fluid appearance",
    "abdomcentesis_protein": "fluid protein",
}

# VIM's words, in the order of UCI's codes 1, 2, ...
COLIC_WORDS = {
    "surgery": "yes no",
    "age": "adult",
    "temp_extreme": "normal warm cool cold",
    "pulse_peripheral": "normal increased reduced absent",
    "mucous_membranes_col": "normal_pink bright_pink pale_pink pale_cyanotic bright_red dark_cyanotic",
}


def iris() -> pd.DataFrame:
    flowers = load_iris(as_frame=True)
    table = flowers.data.rename(columns=lambda name: name.removesuffix(" (cm)"))
    return table.assign(species=flowers.target)


def digits() -> str:
    """A line for each image: its 64 pixels from 0 to 16, each as one digit in base 17, and then its label."""
    images = load_digits()
    rows = ([*pixels, label] for pixels, label in zip(images.data.astype(int), images.target))
    return "".join("".join("0123456789abcdefg"[value] for value in row) + "\n" for row in rows)


def horse_colic(folder: Path) -> pd.DataFrame:
    offset, length = rdata.read_rds(folder / "Rdata.rdx")["variables"]["colic"]
    block = (folder / "Rdata.rdb").read_bytes()[offset + 4 : offset + length]
    horses = rdata.conversion.convert(rdata.parser.parse_data(zlib.decompress(block), extension=".rds"))
    horses = horses[horses["outcome"].notna()].astype(object)
    for column, words in COLIC_WORDS.items():
        horses[column] = horses[column].map({word: code for code, word in enumerate(words.split(), 1)})
    table = horses[list(COLIC_COLUMNS)].astype(float).fillna({"age": 9}).fillna(0)
    return table.rename(columns=COLIC_COLUMNS).assign(outcome=(horses["outcome"] == "lived").astype(int))


if __name__ == "__main__":
    for name, table in {"iris": iris(), "horse-colic": horse_colic(Path(sys.argv[1]))}.items():
        table.to_csv(TABLES / f"{name}.csv", index=False, float_format="%g")
    (TABLES / "digits.txt").write_text(digits())
