"""A Hugging Face text classifier, for those who installed the extra `models`. Nothing else here needs it."""

import hashlib
import warnings
from pathlib import Path
from typing import Any

from socroles_core.common import listed
from socroles_core.errors import SettingsError
from socroles_core.features.tone.identities import mentions_identity
from socroles_core.notes import Note, Remedy

TOKENS_READ = 128
SURE = 0.5  # the score from which a classifier itself says yes
_CHARACTERS_READ = 16 * TOKENS_READ  # spares the tokenizer the rest of a pasted log


class Classifier:
    """Making one downloads the model, unless it is a folder or was downloaded before.

    Only weights in safetensors are loaded, and no code that comes with a model is run.
    """

    def __init__(self, name: str, output: str) -> None:
        self._tokenizer, model = _loaded(name)
        config = model.config
        outputs = {str(label).lower(): int(place) for place, label in config.id2label.items()}
        if output.lower() not in outputs:
            raise SettingsError(
                f"The model has no output “{output}”. It has {listed(outputs)}.",
                Remedy("Choose the one that means an attack", "tone.model_output", ("NAME",)),
            )
        self._output = outputs[output.lower()]
        self._is_multi_label = config.problem_type == "multi_label_classification" or len(outputs) == 1
        self.version = _fingerprint(model)
        self._model = _in_whole_numbers(model)

    def score(self, text: str) -> float:
        """From 0 to 1, for the start of the text. With a word for an identity, it is 0 unless SURE.

        Texts are read singly: in whole numbers, a score would otherwise depend on the others in its batch.
        """
        import torch

        words = text[:_CHARACTERS_READ]
        tokens = self._tokenizer(words, truncation=True, max_length=TOKENS_READ, return_tensors="pt")
        with torch.inference_mode():
            logits = self._model(**tokens).logits[0]
        score = float((logits.sigmoid() if self._is_multi_label else logits.softmax(0))[self._output])
        return 0.0 if score < SURE and mentions_identity(words) else score


def _loaded(name: str) -> tuple[Any, Any]:
    try:
        import torch
        import transformers
    except ImportError:
        raise SettingsError('A model needs more packages. Install them with: pip install "socroles[models]"') from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source = str(folder) if (folder := Path(name).expanduser()).is_dir() else name
    try:
        model, found = transformers.AutoModelForSequenceClassification.from_pretrained(
            source, use_safetensors=True, trust_remote_code=False, dtype=torch.float32, output_loading_info=True
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    except Exception as error:  # the hub, the network and each format of file have errors of their own
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
        text = f"it must be a text classifier with weights in safetensors and no code of its own. {cause}"
        raise SettingsError(Note(text, about="tone.model")) from None
    if found["missing_keys"]:  # they would be filled at random
        raise SettingsError(Note("this model was not trained to classify texts.", about="tone.model"))
    return tokenizer, model.eval()


def _fingerprint(model: Any) -> str:
    """Of the last layer's weights, which any further training changes."""
    layer = list(model.parameters())[-2:]
    return hashlib.sha256(b"".join(weights.detach().numpy().tobytes() for weights in layer)).hexdigest()[:16]


def _in_whole_numbers(model: Any) -> Any:
    """With weights of 8 bits, which a processor reads faster."""
    import torch

    if torch.backends.quantized.engine == "none":  # as on Apple Silicon, where torch picks none by itself
        if "qnnpack" not in torch.backends.quantized.supported_engines:
            return model
        torch.backends.quantized.engine = "qnnpack"
    with warnings.catch_warnings(action="ignore"):  # torch means to move this to another package
        return torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, inplace=True)
