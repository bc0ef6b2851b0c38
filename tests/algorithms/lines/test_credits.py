"""Attributions that pile up at the start of a sentence."""

import pytest

from redian.algorithms.lines.sentences import clean_sentences

NEWS = "青岚港因大雾封航，十二条航线停运。"


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("据报道，据报道，", "据报道，"),
        ("据港媒报道，据港媒报道，", ""),
        ("据云溪晚报报道，据悉，", ""),
        ("据报道，据港务局消息，", ""),
        ("据悉，据报道，据报道，", "据报道，"),
    ],
)
def test_no_sentence_opens_with_two_attributions(written, kept):
    assert clean_sentences("封航", written + NEWS) == [kept + NEWS]
