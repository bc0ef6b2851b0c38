"""Series that show only over several days."""

import pyarrow as pa

from redian.algorithms.lines.series import forms_of


def test_titles_that_differ_only_in_their_numbers_have_one_form_even_if_the_number_is_zero():
    titles = ["本市新增3例", "本市新增0例", "本市没有新增", "火灾致3人死亡"]
    assert forms_of(pa.chunked_array([titles])).tolist() == [0, 0, -1, -1]
