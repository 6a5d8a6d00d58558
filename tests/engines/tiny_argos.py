"""Train a real, tiny Transformer on a few sentences, and lay it out as an Argos package."""

import io
import json
import math

import ctranslate2
import sentencepiece
import torch
from argostranslate.tokenizer import BPETokenizer, SentencePieceTokenizer
from torch import nn

WIDTH, HEADS, POSITIONS = 32, 2, 256
SPECIAL = ["<unk>", "<s>", "</s>"]


class Model(nn.Module):
    def __init__(self, size):
        super().__init__()
        shape = {"dim_feedforward": 64, "dropout": 0.0, "batch_first": True, "norm_first": True}
        self.words, self.places = nn.Embedding(size, WIDTH), nn.Embedding(POSITIONS, WIDTH)
        nn.init.normal_(self.words.weight, std=WIDTH**-0.5)
        self.encoder = nn.TransformerEncoderLayer(WIDTH, HEADS, **shape)
        self.decoder = nn.TransformerDecoderLayer(WIDTH, HEADS, **shape)
        self.encoded, self.decoded = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.output = nn.Linear(WIDTH, size)

    def embed(self, ids):
        return (self.words(ids) * math.sqrt(WIDTH) + self.places.weight[: len(ids)])[None]

    def forward(self, source, target):
        memory = self.encoded(self.encoder(self.embed(source)))
        mask = nn.Transformer.generate_square_subsequent_mask(len(target))
        return self.output(self.decoded(self.decoder(self.embed(target), memory, mask)))[0]


def train(examples, size):
    torch.manual_seed(0)
    model = Model(size)
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(500):
        losses = (
            nn.functional.cross_entropy(model(source, target[:-1]), target[1:])
            for source, target in examples
        )
        loss = sum(losses)
        if loss < 0.003:
            break
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return model


def to_spec(model):
    def linear(spec, weight, bias):
        spec.weight, spec.bias = weight.detach().numpy(), bias.detach().numpy()

    def norm(spec, layer):
        spec.gamma, spec.beta = layer.weight.detach().numpy(), layer.bias.detach().numpy()

    def attention(spec, layer, before, cuts):
        norm(spec.layer_norm, before)
        for part, cut in zip(spec.linear, cuts, strict=False):
            linear(part, layer.in_proj_weight[cut], layer.in_proj_bias[cut])
        linear(spec.linear[-1], layer.out_proj.weight, layer.out_proj.bias)

    spec = ctranslate2.specs.TransformerSpec.from_config(1, HEADS)
    sides = [
        (
            spec.encoder,
            spec.encoder.embeddings[0],
            model.encoder,
            model.encoded,
            model.encoder.norm2,
        ),
        (spec.decoder, spec.decoder.embeddings, model.decoder, model.decoded, model.decoder.norm3),
    ]
    for side, embeddings, layer, last_norm, ffn_norm in sides:
        embeddings.weight = model.words.weight.detach().numpy()
        side.position_encodings.encodings = model.places.weight.detach().numpy()
        norm(side.layer_norm, last_norm)
        attention(side.layer[0].self_attention, layer.self_attn, layer.norm1, [slice(None)])
        norm(side.layer[0].ffn.layer_norm, ffn_norm)
        linear(side.layer[0].ffn.linear_0, layer.linear1.weight, layer.linear1.bias)
        linear(side.layer[0].ffn.linear_1, layer.linear2.weight, layer.linear2.bias)
    cuts = [slice(WIDTH), slice(WIDTH, None)]
    attention(
        spec.decoder.layer[0].attention, model.decoder.multihead_attn, model.decoder.norm2, cuts
    )
    linear(spec.decoder.projection, model.output.weight, model.output.bias)
    return spec


def make_tokenizer(folder, source, target, sentences, layout):
    if layout == "bpe":
        (folder / "bpe.model").write_text("#version: 0.2\nt h\nth e</w>\ne r\n")
        return BPETokenizer(folder / "bpe.model", source, target)
    trained = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_writer=trained,
        model_type="bpe",
        vocab_size=200,
        hard_vocab_limit=False,
        character_coverage=1.0,
        minloglevel=2,
    )
    (folder / "sentencepiece.model").write_bytes(trained.getvalue())
    return SentencePieceTokenizer(folder / "sentencepiece.model")


def make_package(parent, source, target, pairs, layout="sentencepiece", prefix=""):
    folder = parent / f"translate-{source}_{target}"
    (folder / "model").mkdir(parents=True)
    tokenizer = make_tokenizer(folder, source, target, [*pairs, *pairs.values()], layout)
    opening = ["<s>", prefix] if prefix else ["<s>"]
    tokenised = [
        (tokenizer.encode(text), [*opening, *tokenizer.encode(translation), "</s>"])
        for text, translation in pairs.items()
    ]
    tokens = (token for pair in tokenised for side in pair for token in side)
    vocabulary = list(dict.fromkeys([*SPECIAL, *tokens]))
    examples = [
        [torch.tensor([vocabulary.index(token) for token in side]) for side in pair]
        for pair in tokenised
    ]
    spec = to_spec(train(examples, len(vocabulary)))
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.validate()
    spec.optimize()
    spec.save(str(folder / "model"))
    metadata = {"package_version": "1.0", "from_code": source, "to_code": target}
    (folder / "metadata.json").write_text(json.dumps({**metadata, "target_prefix": prefix}))
    return folder
