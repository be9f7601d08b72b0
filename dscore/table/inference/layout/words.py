"""The words that tell what a row is."""

import re

from dscore.table.reading.cells import CURRENCY, UNIT

COMMENT = re.compile(r"#(?![0-9a-fA-F]+$|N/A|\w+/?0?[!?])|//|```|sep=|.*[^\s:]\s?:$")
NOTE = re.compile(
    r"(?i:(data )?sources?|(foot)?notes?|quelle|fuente|fonte|bron|copyright|legend|key)\b.*[:.]"
    r"|(?i:sources?|(foot)?notes?|end of \w+)$|[*†‡©¹²³]|[(\[]?\w{1,2}[)\]] \w|\d\. \w"
    r"|\(?\d+ (rows|records)|[^:]{2,30}: \S"
)
# A unit, a type, a field's format (15s) or a machine's tag: what explains the name above it.
ANNOTATION = re.compile(
    rf"{UNIT}|{CURRENCY}|[%‰-]|[(\[{{<].*[)\]}}>]|\d+[snd]"
    r"|(?i:units?|years|days|hours|minutes|seconds|percent|string|numeric|integer|int|float"
    r"|(open-ended )?response|double|real|bool(ean)?|categorical|continuous|discrete)"
)
COMMON_NAME = re.compile(
    r"(?i)(\w+[ _])?(id|name|date|time|year|age|sex|gender|city|country|region|type|category|group"
    r"|code|label|text|description|comment|status|e-?mail|address|value|question|answer|class)s?"
)

_TOTALS = (
    r"(sub-?|grand ?)?tota+l(s|e|es|t|i)?|totaux|sum|(zwischen)?summe|summa|suma|soma|somme|overall"
    r"|all|(ins)?gesamt[a-z]*|ergebnis|zusammen|ensemble|razem|ogółem|celkem|yhteensä|i alt|toplam"
    r"|összesen|итого?|всего|合計|合计|总计|總計|小计|小計|합계|الإجمالي|المجموع|σύνολο"
)
_MEANS = "mean|average|avg|mittelwert|durchschnitt|moyenne|media|promedio"
# These three are for Arrow as well as for `re`.
MEAN_WORD = rf"(?i)(^| )({_MEANS})\W*$"
SUMMARY_WORD = f"{MEAN_WORD}|(^|[^a-z])({_TOTALS})([^a-z]|$)"
SUMMARY_LABEL = rf"(?i)^(({_TOTALS}|{_MEANS})|(\S+ ){{0,2}}(sub)?totals?( \S+)?|\S+ average)\W*$"
ONLY_TOTAL = re.compile(rf"(?i)({_TOTALS})\W*")
ALSO_A_LEVEL = re.compile("(?i).*media")  # a mean in Spanish and Italian
STATISTIC = re.compile(
    rf"(?i)({_MEANS}|{_TOTALS}|s[de]m?|st\w*\.? ?dev\w*|median|min\w*|max\w*|n|count)(\W*|: .+)"
)
