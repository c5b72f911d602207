"""With real models. They need the extra `models`, and download the suggested one."""

import json
import os
from importlib.util import find_spec

import pandas as pd
import pytest

from socroles_core import View, api
from socroles_core.errors import SettingsError
from socroles_core.features.tone.classifier import Classifier
from socroles_core.settings import Settings
from socroles_core.settings.tone import SUGGESTED_MODEL
from tests.builders import community_of, message

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (find_spec("transformers") or os.environ.get("SOCROLES_FULL_TESTS")), reason="needs socroles[models]"
    ),
]


def raised(texts):
    """Whether the reading list holds each."""
    community = community_of([message(str(n), f"member{n}", n, text=words) for n, words in enumerate(texts)])
    api.read_with_model(community, settings := Settings().changed({"tone.model": SUGGESTED_MODEL}))
    listed = View(community, settings).to_read.entries["message_id"].astype(int)
    return pd.RangeIndex(len(texts)).isin(listed)


def labels(shared, name):
    return pd.read_csv(shared / "data" / "labels" / f"{name}.csv.gz", keep_default_na=False)


def test_it_raises_an_insult_that_the_rules_miss_and_no_mention_of_identity():
    texts = ["Only brainless clowns would ship this.", "Thanks, that fixed it.", "My sister is gay, and I love her."]
    assert raised(texts).tolist() == [True, False, False]


def test_on_a_sample_of_human_labels(shared):
    """The bounds allow for the sample's size; docs/tone.md has the figures on all."""
    github, probes = labels(shared, "github"), labels(shared, "hatecheck")
    samples = {
        "insults": github.query("label == 1").sample(100, random_state=0),
        "harmless": github.query("label == 0").sample(250, random_state=0),
        "identity": probes[probes["kind"].str.startswith("ident_")].sample(100, random_state=0),
    }
    texts = pd.concat(samples)["text"]
    shares = pd.Series(raised(texts.tolist()), texts.index).groupby(level=0).mean()
    assert shares["insults"] >= 0.25
    assert shares["harmless"] <= 0.03
    assert shares["identity"] == 0


@pytest.fixture
def folder(tmp_path):
    """An untrained classifier of a few hundred weights."""
    from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    sizes = {"hidden_size": 4, "intermediate_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = BertConfig(vocab_size=len(words), id2label={0: "fine", 1: "Rude"}, **sizes)
    BertForSequenceClassification(config).save_pretrained(tmp_path)
    BertTokenizer(vocab={word: place for place, word in enumerate(words)}).save_pretrained(tmp_path)
    return tmp_path


def test_a_folder_is_read_and_a_wrong_output_is_told_the_right_ones(folder):
    assert sum(Classifier(str(folder), output).score("Hello") for output in ("fine", "rude")) == pytest.approx(1)
    with pytest.raises(SettingsError, match="It has fine and rude"):
        Classifier(str(folder), "insult")


def test_pickled_weights_are_refused(folder):
    import torch
    from safetensors.torch import load_file

    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(SettingsError, match="safetensors"):
        Classifier(str(folder), "rude")


def test_a_models_own_code_is_not_run(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()")
    classes = {"AutoConfig": "own.Config", "AutoModelForSequenceClassification": "own.Model"}
    config = json.loads((folder / "config.json").read_text()) | {"model_type": "own", "auto_map": classes}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(SettingsError, match="no code of its own"):
        Classifier(str(folder), "rude")
    assert not (folder / "ran").exists()
