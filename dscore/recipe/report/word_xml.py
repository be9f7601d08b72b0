"""The pieces of a Word file that python-docx has no call for."""

import re
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): text for name, text in attributes.items()})


def add_field(paragraph: Paragraph, instruction: str, shown: str) -> None:
    code = element("instrText")
    code.text = instruction
    begin, separate, end = (element("fldChar", fldCharType=x) for x in ("begin", "separate", "end"))
    for part in (begin, code, separate):
        paragraph.add_run()._r.append(part)
    paragraph.add_run(shown)
    paragraph.add_run()._r.append(end)
