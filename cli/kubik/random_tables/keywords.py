"""The words, English and Russian, that tell a table for rolling from other tables and lists."""

import re


def _whole(*words: str) -> re.Pattern[str]:
    """Returns a pattern for any of the patterns in `words`, which spaces part, as a whole word."""
    return re.compile(r"(?<!\w)(?:" + "|".join(" ".join(words).split()) + r")(?!\w)", re.I)


# Above the numbers that are rolled.
ROLL_HEADER = _whole(
    r"rolls? rolled die dice 1?d ^results?$ ^total$ ^range$ ^%$",
    r"брос\w* кост[ьи] куб\w* дайс\w* выпало ^результат$ ^сумма$ ^диапазон$",
)
# Above numbers that may merely count the rows.
COUNTER_HEADER = re.compile(r"|#|№|n|no\.?|nr\.?|num|number|id|index|номер|№ ?п/п", re.I)
LOW_HEADER = _whole(r"min\w* from low start от мин\w*")
HIGH_HEADER = _whole(r"max\w* to high end до макс\w*")
PRICE_HEADER = _whole(r"price cost weight qty quantity total date цена стоимость вес дата сумма")
# Above cells that go on about the cell before them, and need no label.
DESCRIPTION_HEADER = _whole(
    r"descriptions? desc details? notes? effects? text meaning comments? outcome results?",
    r"описание подробности примечани[ея] эффект текст пояснение комментарий результат",
)
# Above cells that say how many of what the row names there are.
COUNT_HEADER = _whole(r"number no\.? # qty quantity count amount appearing число количество кол-во")
# A title made only of these says nothing about its table.
EMPTY_WORDS = _whole(
    r"random tables? rolls? results? effects? outcomes? entry entries text descriptions? dice die",
    r"values? items? options? on the a an once",
    r"случайн\w+ таблиц\w+ брос\w+ результаты? эффекты? итог описание текст значение вариант\w*",
)
# In the title of what people roll on.
TABLE_TITLE = _whole(
    r"random tables? roll rumou?rs? gossip encounters? wandering names surnames events loot",
    r"treasures? trinkets weather hooks complications omens mishaps quirks reactions? finds",
    r"случайн\w+ таблиц\w+ брос\w+ слухи сплетни встречи столкновения имена фамилии прозвища",
    r"события добыча сокровища клады? находки безделушки погода зацепки осложнения знамения",
    r"причуды реакци[яи]",
)
# In the title of a list that nobody rolls on.
OTHER_TITLE = _whole(
    r"contents toc index credits thanks licen[cs]e changelog changes references sources links",
    r"see\salso related to-?do tasks agenda checklist notes? session recap summary overview log",
    r"steps sequence procedures? instructions how\sto order\sof setup install\w* usage features",
    r"requirements rules? prices? shopping inventory players attendees ingredients exits tags",
    r"содержание оглавление благодарности авторы лицензия изменения источники ссылки см\. дела",
    r"задачи план заметки сессия итоги шаги порядок последовательность инструкция как установка",
    r"правила цены прейскурант покуп\w+ купить инвентарь игроки выходы",
)
# In a line that tells the reader what to do.
INSTRUCTION = _whole(
    r"^(?:use|choose|pick|make|add|take|write|read|determine|decide|declare|check|repeat|compare)",
    r"^(?:if|when|then|first|next|finally|each|optionally|alternatively|если|когда|затем|сначала)",
    r"(?:re-?)?rolls? must should players? characters? PCs? GM DM",
    r"^\w+[иьй]те броса\w+ брось\w* долж(?:ен|на|ны) игрок\w* персонаж\w* ведущ\w+",
)
PRICE = re.compile(
    r"[$€£₽] ?\d|\d ?(?:[gsce]p|gold|silver|coins?|ecu|зм|см|мм|монет\w*|экю|руб\w*)[.)]?$", re.I
)
