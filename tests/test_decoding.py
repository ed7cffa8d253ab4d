"""A study file's own text is read rightly, or not at all."""

import pytest

from reporter.decoding import decode_prose
from reporter.errors import StudyError


def test_the_encoding_named_for_the_data_is_not_taken_for_the_study_files():
    for encoding in ("cp932", "cp1252", "gb18030"):
        text = f"data: {{path: a.csv, encoding: {encoding}}}\ntitle: A study of the people of Zürich, 男性\n"
        assert decode_prose(text.encode(), "study.yaml") == text


def test_a_few_letters_that_fit_two_languages_are_shown_in_both():
    with pytest.raises(StudyError, match=r"男 \(simplified Chinese\).*Save it in UTF-8"):
        decode_prose("treated: 男\n".encode("gb18030"), "study.yaml")
