"""seq2spell's model on PyTorch: a character encoder and decoder with attention. Import it only on demand."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from simsearch.files import storage
from simsearch.files.progress import track
from simsearch.text.typos import Typist

KIND = "seq2seq"
PAD, START, END, OTHER = range(4)
MOST_CHARACTERS = 200  # in the alphabet
LONGEST = 200  # a longer line is left alone
EMBEDDING, HIDDEN = 32, 96
REACH = 4  # attention learns a bias for each distance up to this, so it need not discover copying
BATCH = 32
RATE = 0.006
TYPO_SHARE = 0.8


class Rewriter(nn.Module):
    """Reads a line in lower case and writes it again, a character at a time."""

    def __init__(self, alphabet: str) -> None:
        super().__init__()
        self.alphabet = alphabet
        self.numbers = {char: number for number, char in enumerate(alphabet, OTHER + 1)}
        size = len(alphabet) + OTHER + 1
        self.embedding = nn.Embedding(size, EMBEDDING)
        self.encoder = nn.LSTM(EMBEDDING, HIDDEN, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(EMBEDDING, 2 * HIDDEN, batch_first=True)
        self.query = nn.Linear(2 * HIDDEN, 2 * HIDDEN + EMBEDDING)
        self.nearness = nn.Parameter(-2.0 * torch.arange(-REACH, REACH + 1).abs())
        self.output = nn.Sequential(
            nn.Linear(4 * HIDDEN + EMBEDDING, 2 * HIDDEN), nn.ReLU(), nn.Linear(2 * HIDDEN, size)
        )

    @classmethod
    def fit(cls, lines: Sequence[str], steps: int, progress: bool = False) -> Rewriter:
        """Train for `steps` batches, with fresh typos in each."""
        lines = sorted((line.lower()[:LONGEST] for line in lines), key=len)
        typist = Typist(lines)
        with torch.random.fork_rng([]):
            torch.manual_seed(0)
            network = cls("".join(char for char, _ in Counter("".join(lines)).most_common(MOST_CHARACTERS)))
        optimizer = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.98))
        for step in track(range(steps), "Training seq2seq", progress):
            # Lines of like length need little padding.
            centre, spread = typist.random.randrange(len(lines)), max(len(lines) // 40, BATCH)
            clean = typist.random.choices(lines[max(centre - spread, 0) : centre + spread], k=BATCH)
            typed = [typist.slip(line) if typist.random.random() < TYPO_SHARE else line for line in clean]
            targets = network._numbered(clean)
            before = nn.functional.pad(targets[:, :-1], (1, 0), value=START)
            states = network.decoder(network.embedding(before))[0]
            logits = network._attend(states, 0, network._encode(network._numbered(typed)))
            loss = nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), ignore_index=PAD)
            optimizer.param_groups[0]["lr"] = RATE * min((step + 1) / 30, 1) * (1 - step / steps)
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
        return network

    def rewrite(self, lines: Sequence[str]) -> list[tuple[str, float]]:
        """Each lower-case line as the network would write it, and the probability of that."""
        answers = [(line, 0.0) for line in lines]
        by_length: dict[int, list[int]] = {}
        for i, line in enumerate(lines):
            if 0 < len(line) <= LONGEST and all(char in self.numbers for char in line):
                by_length.setdefault(len(line), []).append(i)
        # Without padding, a line's answer does not depend on the others.
        for group in by_length.values():
            for i, answer in zip(group, self._decode([lines[i] for i in group]), strict=True):
                answers[i] = answer
        return answers

    def to_bytes(self) -> memoryview:
        weights = {name: tensor.numpy() for name, tensor in self.state_dict().items()}
        return storage.pack(KIND, {"alphabet": self.alphabet}, weights)

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Rewriter:
        name, meta, sections, _ = storage.unpack(data, KIND, "the seq2seq network")
        with storage.parsing(name), torch.random.fork_rng([]):
            network = cls(meta["alphabet"][:MOST_CHARACTERS])
            for part, tensor in network.state_dict().items():
                tensor.copy_(torch.tensor(np.frombuffer(sections[part], np.float32).reshape(tensor.shape)))
        return network

    def _numbered(self, lines: Sequence[str]) -> Tensor:
        width = max(map(len, lines))
        rows = [[self.numbers.get(char, OTHER) for char in line] for line in lines]
        return torch.tensor([row + [END] + [PAD] * (width - len(row)) for row in rows])

    def _encode(self, source: Tensor) -> Tensor:
        characters = self.embedding(source)
        return torch.cat([self.encoder(characters)[0], characters], 2)

    def _attend(self, states: Tensor, first: int, memory: Tensor) -> Tensor:
        """The logits of the characters from position `first` on, given the decoder's states there."""
        distances = torch.arange(memory.shape[1]) - torch.arange(first, first + states.shape[1])[:, None]
        scores = self.query(states) @ memory.transpose(1, 2) / HIDDEN**0.5
        scores = scores + self.nearness[distances.clamp(-REACH, REACH) + REACH]
        logits: Tensor = self.output(torch.cat([states, scores.softmax(2) @ memory], 2))
        return logits

    def _decode(self, lines: Sequence[str]) -> Iterator[tuple[str, float]]:
        with torch.no_grad():
            memory = self._encode(self._numbered(lines))
            written, state = [torch.full((len(lines), 1), START)], None
            logs, going = torch.zeros(len(lines)), torch.ones(len(lines), dtype=torch.bool)
            for position in range(memory.shape[1] + REACH):
                states, state = self.decoder(self.embedding(written[-1]), state)
                best, chosen = self._attend(states, position, memory).log_softmax(2).max(2)
                logs += best[:, 0] * going
                written.append(chosen * going[:, None])
                going &= chosen[:, 0] > OTHER
                if not going.any():
                    break
        for row, log in zip(torch.cat(written[1:], 1).tolist(), logs.tolist(), strict=True):
            text = "".join([self.alphabet[number - OTHER - 1] for number in row if number > OTHER])
            yield text, float(np.exp(log)) if END in row else 0.0
