from hypothesis import settings
from hypothesis import strategies as st

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)

# The characters that the rules treat specially, so that they meet one another often.
_TRICKY = (
    "\u200c\u200d\u200e\u200b\ufeff\u0640 \t'\u2019\"\u05f3\u05f4-.·"
    "גצװ\u05b8\u05bc\ufb2aيیكکىهہا\u064e\u0654\ufee3\ufe71\ufdf2"
    "ևեԵւՒվ\u055eΣςάΐᾳеЁ\u0301\u0308İßന\u0d4dൻज\u093c\u095bሚ한\u1112\u1161馬乾ｶﾞ\u0f0b"
)
tricky_text = st.text(st.sampled_from(_TRICKY), max_size=8) | st.text(max_size=8)
