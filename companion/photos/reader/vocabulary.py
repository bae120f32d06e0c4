"""The words that cards print around their names and attacks, in each language."""

import re

# Patterns, which ignore case. "Basis" and "Base" tell no language, as BASIC is often misread so.
STAGE = (
    r"b[aá]sico?|basis|base|restored|vmax|vstar|たね|基[础礎]|\d[进進]化|\d[阶階][进進]?化?"
    r"|(?:stage|niveau|phase|fase|est[aá]gio) ?[\dIl\]]?"
)
EVOLVES_FROM = (
    r"[vu]\w{3,5}\W?[fl]r[oa]m|volution ?de|voluciona ?de|volve ?da|volui ?de"
    r"|(?:wickelt ?sich|entsteht) ?aus"
)
# The row below the attacks, as keys.
BOTTOM_ROW = frozenset(
    {"weakness", "faiblesse", "schwache", "debilidad", "debolezza", "fraqueza"}
    | {"resistance", "resistenz", "resistencia", "resistenza"}
    | {"retreat", "retraite", "ruckzug", "retirada", "ritirata", "recuo"}
)
BANNERS = {
    **dict.fromkeys(("TRAINER", "DRESSEUR", "ENTRENADOR", "ALLENATORE", "TREINADOR"), "trainer"),
    **dict.fromkeys(("ENERGY", "ENERGIE", "ENERGIA"), "energy"),
}
TRAINER_KINDS = frozenset(
    {"item", "itemkarte", "objet", "objeto", "strumento"}
    | {"supporter", "unterstutzer", "partidario", "aiuto", "apoiador"}
    | {"stadium", "stade", "stadion", "estadio", "stadio"}
    | {"pokemontool", "outilpokemon", "pokemonausrustung", "herramientapokemon"}
    | {"oggettopokemon", "ferramentapokemon"}
)
# The parts of a name that are logos or tiny print, and so are often missed or garbled.
TRIMMINGS = re.compile(
    r"^(?:M|M[eé]ga|Alolan?|Galar(?:ian)?|Hisui(?:an)?|Paldean?|Ur|Origin Forme"
    r"|(?:Single|Rapid) Strike|\w+er-Angriff)[ -]"
    r"|(?: d[ei'’] ?(?:Alola|Galar|Hisui|Paldea)"
    r"|[ -](?:ex|EX|GX|VMAX|VSTAR|V[ -]?ASTRO|V[ -]UNI\w+|V|BREAK|TURBO|L[EÉ]GENDE?"
    r"|(?i:LV|LIV|NIV)\. ?X|G|GL|FB|C|E?4|[δ☆★◇]))+$"
    r"|[♀♂]| \(.*"
)
# What is left of them at the end of a key.
LOGO = re.compile(
    r"(?:d[ei]?(?:alola|galar|hisui|paldea)|vmax|vstar|vastro|break|turbo|[eg]x|l?v?x|[veg])$"
)

PS_LANGUAGES = ("es", "it", "pt")  # whose cards print PS for HP
ENGLISH_TELLTALE = re.compile(r"weakness|retreat|evolves ?from", re.IGNORECASE)
# Wording that no English card has, with the languages that have it. Spanish, Italian and Portuguese
# cards have changed their word for HP. The models cannot read Korean.
TELLTALES = {
    re.compile(pattern): frozenset(languages.split())
    for pattern, languages in {
        r"\d ?PV\b|\bPV ?\d\d": "fr es it pt",
        r"\d ?PS\b|\bPS ?\d\d|^[Pp][5s] ?[1-9]\d?0": "es it pt",
        r"^FASE": "es it",
        r"^BÁSICO|^Básico|Habilidad": "es pt",
        r"^NIVEAU|Évolution ?de|(?i:faiblesse|retraite)": "fr",
        r"\d ?KP\b|\bKP ?\d\d|^PHASE|F[äa]higkeit|(?i:schw.che|r.ckzug|wickelt ?sich)": "de",
        r"(?i:debilidad|retirada|voluciona)": "es",
        r"Abilit[àa]|(?i:debolezza|ritirata|volve da\b)": "it",
        r"^EST[AÁ]GIO|(?i:fraqueza|\brecuo\b|volui ?de)": "pt",
        r"[ぁ-ヿ]{3}|^たね": "ja",
        r"弱[点點]|抵抗力|[进進]化": "ja zh",
        r"撤退|宝可梦|寶可夢|基[础礎]|[伤傷]害": "zh",
    }.items()
}
