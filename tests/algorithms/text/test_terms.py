import os
import re
import subprocess
import sys
from itertools import compress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redian.algorithms.text.folding import fold
from redian.algorithms.text.lexicon import Lexicon
from redian.algorithms.text.segmenting import segmenter
from redian.algorithms.text.terms import term_frequencies, tokenize
from redian.algorithms.text.textrank import textrank
from redian.algorithms.text.vectors import Vectors
from redian.errors import RedianError
from redian.home import Home
from redian.stages.analysis.home_files import load_lexicon, load_prior

both_segmenters = pytest.mark.parametrize("name", ["rjieba", "jieba"])


def weights(text, home=None, name="rjieba", title="", weigh=term_frequencies):
    lexicon = load_lexicon(home or Home(Path("no home")))
    tokens = tokenize([fold(title)], [fold(text)], segmenter(name, lexicon.words), lexicon)
    vectors = Vectors(weigh(tokens.terms), tokens.vocabulary)
    return dict(zip(vectors.term_lists()[0].as_py(), vectors.weight_lists()[0].as_py(), strict=True))


@pytest.fixture
def folder(home):
    home.dictionaries.mkdir(parents=True)
    return home.dictionaries


@both_segmenters
@pytest.mark.parametrize("word", ["*ST青岚", "星舟 Pro", "阿尔法·贝塔号", "C++"])
def test_a_dictionary_word_is_one_term(home, folder, name, word):
    (folder / "userdict.txt").write_text(word, "utf-8")
    assert set(weights(f"的{word}的亮相", home, name)) == {word, "亮相"}


@both_segmenters
@given(st.lists(st.sampled_from([*"港口停航的A5.%。 \r\n", "星舟 Pro", "青岚"]), max_size=12).map("".join))
def test_the_text_between_dictionary_words_is_cut_as_if_alone(name, text):
    pieces = re.split("(星舟 Pro(?![A5])|青岚)", text)
    apart = [token for n, piece in enumerate(pieces) for token in ([piece] if n % 2 else segmenter(name)(piece))]
    assert segmenter(name, ["星舟 Pro", "青岚"])(text) == apart


def test_an_article_has_the_same_tokens_and_emphasis_in_any_company():
    def tokens_of(texts):
        tokens = tokenize([text[:2] for text in texts], texts, segmenter("rjieba"), Lexicon())
        found = list(zip(tokens.vocabulary.take(tokens.token).to_pylist(), tokens.emphasis, strict=True))
        return [list(compress(found, tokens.article == article)) for article in range(len(texts))]

    texts = ["港口停航", "", "5G", "A\r", "\n人民", "银行" * 120 + "。今天\n港口。停航", "日报"]
    assert tokens_of(texts) == [tokens_of([text])[0] for text in texts]


@both_segmenters
def test_latin_words_stay_whole(home, folder, name):
    (folder / "userdict.txt").write_text("AI\n5")
    assert set(weights("FAIR展会的５Ｇ和AI芯片", home, name)) == {"FAIR", "展会", "5G", "AI", "芯片"}


def test_a_dictionary_as_windows_and_jieba_write_it(home, folder):
    (folder / "userdict.txt").write_bytes("\ufeff青嵐港 10 ns\r\n\r\n云溪站 nz\r\n白鹭湾 7\r\nPhone 15\r\n".encode())
    assert load_lexicon(home).words >= {"青岚港", "云溪站", "白鹭湾", "Phone 15"}


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_stop_words_as_people_type_and_save_them(home, folder, encoding):
    (folder / "stopwords.txt").write_bytes("港口，码头、航线\r\n客轮 旅客".encode(encoding))
    assert load_lexicon(home).stop_words >= {"港口", "码头", "航线", "客轮", "旅客"}


def test_a_damaged_dictionary_is_refused_by_name(home, folder):
    (folder / "stopwords.txt").write_bytes(b"\xff\x00\xff")
    with pytest.raises(RedianError, match=r"stopwords\.txt: it is not UTF-8"):
        load_lexicon(home)


@pytest.mark.parametrize("line", ["港口", "港口 高", "港口 -1", "港口 nan"])
def test_a_bad_prior_names_its_line(home, folder, line):
    (folder / "prior.txt").write_text(f"铁路 5\n{line}\n", "utf-8")
    with pytest.raises(RedianError, match=r"prior\.txt, line 2"):
        load_prior(home)


@pytest.mark.slow
@both_segmenters
def test_no_cache_is_left_in_the_temp_folder(tmp_path, name):
    code = f"from redian.algorithms.text.segmenting import segmenter; assert segmenter({name!r})('港口停航') == ['港口', '停航']"
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"TMPDIR": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())


def test_credits_function_words_and_punctuation_are_no_terms():
    assert set(weights("记者 表示，因为……他们的港口已经 —— 停航！\r\n\u3000（责任编辑）")) == {"港口", "停航"}


@pytest.mark.parametrize("credit", ["电 (林小满)", "讯（林小满 周平安）", "（总台记者林小满）", "记者 林小满\n"])
def test_a_reporters_name_is_no_term(credit):
    assert set(weights(f"{credit}港口（云溪）停航")) == {"港口", "云溪", "停航"}


def test_traditional_and_simplified_give_the_same_terms():
    assert weights("鐵路開通，旅客增長") == weights("铁路开通，旅客增长") != {}


def test_the_title_the_lead_and_first_sentences_count_more():
    found = weights("港口" + "。" * 300 + "\n铁路。医院。", title="学校")
    assert found["学校"] > found["港口"] > found["铁路"] > found["医院"]


def test_textrank_favours_the_word_that_stands_near_most_others():
    found = weights(
        "港口，铁路，医院，港口，学校，工厂，球队，港口，银行，电影，农场，水库，港口，机场", weigh=textrank
    )
    assert max(found, key=found.get) == "港口"
