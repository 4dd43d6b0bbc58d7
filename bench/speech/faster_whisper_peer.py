"""faster-whisper as a peer: `convert REPOSITORY FOLDER`, or `default|batched FOLDER FILE LANGUAGE THREADS`."""

import json
import shutil
import sys


def convert(repository, folder):
    """CTranslate2's own converter needs PyTorch, gigabytes that nothing else here uses."""
    import os

    import numpy
    from ctranslate2.specs import WhisperSpec
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    def read(name):
        with open(hf_hub_download(repository, name), encoding="utf-8") as file:
            return json.load(file)

    config, generation = read("config.json"), read("generation_config.json")
    tensors = load_file(hf_hub_download(repository, "model.safetensors"))

    def linear(spec, *names):
        weights = [tensors[f"{name}.weight"] for name in names]
        spec.weight = numpy.concatenate(weights)
        zeros = numpy.zeros(len(weights[0]), weights[0].dtype)
        spec.bias = numpy.concatenate([tensors.get(f"{name}.bias", zeros) for name in names])

    def norm(spec, name):
        spec.gamma, spec.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]

    def attention(spec, name, *groups):
        norm(spec.layer_norm, f"{name}_layer_norm")
        for layer, parts in zip(spec.linear, [*groups, ["out"]]):
            linear(layer, *(f"{name}.{part}_proj" for part in parts))

    model = WhisperSpec(*(config[f"{side}_{size}"] for side in ("encoder", "decoder") for size in ("layers", "attention_heads")))
    for side, spec in (("model.encoder", model.encoder), ("model.decoder", model.decoder)):
        spec.position_encodings.encodings = tensors[f"{side}.embed_positions.weight"]
        norm(spec.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(spec.layer):
            name = f"{side}.layers.{index}"
            attention(layer.self_attention, f"{name}.self_attn", "qkv")
            if spec is model.decoder:
                attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(model.encoder.conv1, "model.encoder.conv1")
    linear(model.encoder.conv2, "model.encoder.conv2")
    model.decoder.embeddings.weight = model.decoder.projection.weight = tensors["model.decoder.embed_tokens.weight"]

    tokenizer = hf_hub_download(repository, "tokenizer.json")
    ids = Tokenizer.from_file(tokenizer).get_vocab()
    model.register_vocabulary(sorted(ids, key=ids.get))
    model.config.suppress_ids = generation["suppress_tokens"]
    model.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    model.config.lang_ids = sorted(generation["lang_to_id"].values())
    model.config.alignment_heads = generation["alignment_heads"]
    model.validate()
    model.optimize(quantization="int8")
    os.makedirs(folder, exist_ok=True)
    model.save(folder)
    shutil.copyfile(tokenizer, f"{folder}/tokenizer.json")


def transcribe(mode, folder, file, language, threads):
    from faster_whisper import BatchedInferencePipeline, WhisperModel

    model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=int(threads))
    if mode == "batched":
        segments, _ = BatchedInferencePipeline(model).transcribe(file, language=language, beam_size=1)
    else:
        segments, _ = model.transcribe(file, language=language)
    lines = [
        {"startMs": round(line.start * 1000), "endMs": round(line.end * 1000), "speaker": None, "text": line.text}
        for line in segments
    ]
    json.dump({"segments": lines}, sys.stdout)


if sys.argv[1] == "convert":
    convert(*sys.argv[2:])
else:
    transcribe(*sys.argv[1:])
