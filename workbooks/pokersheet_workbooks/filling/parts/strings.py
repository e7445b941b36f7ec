"""The workbook's shared strings."""

from lxml import etree

from pokersheet_workbooks.filling.cells import decode_text, encode_text
from pokersheet_workbooks.filling.parts.package import MAIN, Element

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def plain_text(item: Element) -> str:
    """The characters of a string item, without its formatting or phonetic guide."""
    runs = [item, *item.iterfind(f"{MAIN}r")]
    return decode_text("".join(run.findtext(f"{MAIN}t") or "" for run in runs))


class Strings:
    """New text is appended, so that the indexes in untouched sheets stay right."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._items = root.findall(f"{MAIN}si")
        self.texts = [plain_text(item) for item in self._items]
        self._added: dict[str, int] = {}

    def index(self, text: str) -> int:
        if (index := self._added.get(text)) is None:
            index = self._added[text] = len(self._items) + len(self._added)
            element = etree.SubElement(etree.SubElement(self._root, f"{MAIN}si"), f"{MAIN}t")
            element.text = encode_text(text)
            if text != text.strip() or "\n" in text:
                element.set(_SPACE, "preserve")
        return index

    def finish(self, replaced: set[int]) -> None:
        """Erase text that no cell shows any more: it may be another student's."""
        for index in replaced:
            self._items[index].clear()
            etree.SubElement(self._items[index], f"{MAIN}t")
        if replaced or self._added:
            self._root.attrib.pop("count", "")
            self._root.set("uniqueCount", str(len(self._items) + len(self._added)))
            self._root.extend(self._root.findall(f"{MAIN}extLst"))
