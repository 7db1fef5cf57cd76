"""Real Emacs in batch mode, set up as docs/editors.md says."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("emacs"), reason="needs Emacs")

TEXT = "😀 The café “dosen’t” recieve thé wrold, and doesn’t mind Zorké.\n"


@pytest.fixture
def emacs(en, tmp_path):
    """Evaluate forms in a buffer that holds the text, and return the last one's value."""
    page = (Path(__file__).parent.parent / "docs/editors.md").read_text("utf-8")
    [settings] = re.findall(r"```elisp\n(.*?)```", page, re.DOTALL)

    def evaluate(text, forms):
        (tmp_path / "test.el").write_text(
            f""";; -*- coding: utf-8; lexical-binding: t -*-
            (require 'json) (require 'flyspell)
            {settings}
            (setq ispell-personal-dictionary "{(tmp_path / "words").as_posix()}")
            (switch-to-buffer "text") (text-mode) (insert {json.dumps(text, ensure_ascii=False)})
            (let ((value (progn {forms})) (coding-system-for-write 'utf-8))
              (write-region (json-encode value) nil "value.json"))""",
            "utf-8",
        )
        done = subprocess.run(
            ["emacs", "-Q", "--batch", "-l", "test.el"],
            cwd=tmp_path,
            env=os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=120,
        )
        assert done.returncode == 0 and not re.search(b"(?i)error|not found", done.stderr), done.stderr
        return json.loads((tmp_path / "value.json").read_text("utf-8"))

    return evaluate


@pytest.mark.parametrize("lines", [1, 30], ids=["word by word", "over 1,000 characters"])
def test_flyspell_marks_the_wrong_words(emacs, lines):
    marked = emacs(
        TEXT * lines,
        """(flyspell-mode 1) (flyspell-buffer)
        (vconcat (mapcar (lambda (o) (vector (1- (overlay-start o)) (1- (overlay-end o))))
                         (overlays-in (point-min) (point-max))))""",
    )
    wrong = re.finditer("dosen’t|recieve|thé|wrold|Zorké", TEXT * lines)
    assert sorted(marked) == [list(match.span()) for match in wrong]


def test_ispell_corrects_tex(emacs):
    corrected = emacs(
        "A \\emph{wrold} of $xyzq$, as \\citep{knth} says.\nWe recieve it.\n",
        """(latex-mode)
        (advice-add 'ispell-command-loop :override (lambda (offers &rest _) (car offers)))
        (ispell-buffer)
        (buffer-string)""",
    )
    assert corrected == "A \\emph{world} of $xyzq$, as \\citep{knth} says.\nWe receive it.\n"


def test_ispell_corrects_a_buffer_and_saves_a_word(emacs, tmp_path):
    # In place of the keyboard: insert the name in the personal list, and take the first offer for the rest.
    corrected = emacs(
        TEXT.replace("thé", "the") * 30,
        r"""(advice-add 'ispell-command-loop :override
          (lambda (offers _guesses word _start _end)
            (if (not (equal word "Zorké")) (car offers)
              (ispell-send-string (concat "*" word "\n"))
              nil)))
        (ispell-buffer)
        (ispell-pdict-save t t)
        (let ((process ispell-process))
          (process-send-eof process)
          (while (process-live-p process) (accept-process-output process 0.05)))
        (buffer-string)""",
    )
    assert corrected == "😀 The café “doesn’t” receive the world, and doesn’t mind Zorké.\n" * 30
    assert (tmp_path / "words").read_text("utf-8") == "Zorké\n"
