# /// script
# dependencies = ["av==18.1.1", "huggingface_hub", "numpy", "piper-tts==1.8.0"]
# ///
"""Synthesizes the sample meeting and the English test clips: `uv run scripts/make-sample.py`.

Piper samples at random, so each run gives slightly different audio, with times to match.
"""

from functools import cache
from pathlib import Path

import av
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

ROOT = Path(__file__).resolve().parent.parent
VOICE_RATE = 22_050
OUTPUT_RATE = 16_000
TURN_GAP_S = 0.7
SENTENCE_GAP_S = 0.25

VOICES = {"Maria": "en_US-ljspeech-medium", "David": "en_US-john-medium", "Helen": "en_GB-cori-high"}

MEETING = [
    ("Maria", "Good morning, everyone. Today we are planning the new checkout page. David, where are we?"),
    ("David", "The design is finished, Maria. I will send the test plan to the team by Friday."),
    ("Maria", "Thank you. Helen, what did you hear from the customers?"),
    ("Helen", "Many of them leave when we ask for a password. So customers must be able to pay without creating an account."),
    ("Maria", "How many people are we losing at that step?"),
    ("Helen", "About one in five. The others get through the page without much trouble."),
    ("David", "That makes sense. We could build it for the website first, or for the mobile app."),
    ("Helen", "Most of our orders still come from the website, David."),
    ("Maria", "Then we have decided. We will launch on the website first, and the mobile app will follow in the spring."),
    ("David", "I have one concern. There is a risk that the payment service cannot handle the holiday traffic. It went down twice last year."),
    ("Maria", "Good point. Helen, can you ask the payment provider about their limits?"),
    ("Helen", "Yes, I will call the payment provider by next Tuesday."),
    ("David", "One more thing. Do we need to support gift cards in the first version?"),
    ("Maria", "I don't know yet. That is still an open question, so let's come back to it next week. Thank you both."),
]

# Each clip's phrases, with 450 ms of silence between them.
CLIPS = {
    "yes": ["Yes."],
    "no": ["No."],
    "pauses": ["I think that we should", "move the release", "to the second week", "of November."],
    "names": ["Please ask Szymanski to send the Kvasir report today."],
}


@cache
def load_voice(name):
    locale, speaker, quality = name.split("-")
    stem = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json")))


def silence(seconds):
    return np.zeros(round(seconds * VOICE_RATE), np.float32)


def joined(pieces, gap_s):
    return np.concatenate([part for piece in pieces for part in (silence(gap_s), piece)][1:])


def trimmed(audio):
    loud = np.flatnonzero(np.abs(audio) > 0.01)
    return audio[loud[0] : loud[-1] + 1]


def speak(speaker, text):
    sentences = load_voice(VOICES[speaker]).synthesize(text, SynthesisConfig(length_scale=1.05, volume=0.7))
    return joined([trimmed(sentence.audio_float_array) for sentence in sentences], SENTENCE_GAP_S)


def save(path, audio):
    with av.open(str(path), "w", format="ogg") as file:
        stream = file.add_stream("libopus", rate=OUTPUT_RATE, layout="mono")
        stream.bit_rate = 24_000
        frame = av.AudioFrame.from_ndarray(audio[np.newaxis], format="flt", layout="mono")
        frame.sample_rate = VOICE_RATE
        frame.pts = 0
        file.mux(stream.encode(frame) + stream.encode(None))


def timestamp(samples):
    minutes, seconds = divmod(samples / VOICE_RATE, 60)
    return f"00:{minutes:02.0f}:{seconds:06.3f}"


def make_meeting():
    pieces, cues = [silence(TURN_GAP_S)], ["WEBVTT", "NOTE A synthetic meeting: the people and the product are invented."]
    for speaker, text in MEETING:
        start, speech = sum(map(len, pieces)), speak(speaker, text)
        cues.append(f"{timestamp(start)} --> {timestamp(start + len(speech))}\n<v {speaker}>{text}")
        pieces += [speech, silence(TURN_GAP_S)]
    save(ROOT / "resources/samples/planning-meeting.opus", np.concatenate(pieces))
    (ROOT / "resources/samples/planning-meeting.vtt").write_text("\n\n".join(cues) + "\n", encoding="utf-8")


def make_clips():
    for name, phrases in CLIPS.items():
        speech = joined([speak("Helen", phrase) for phrase in phrases], 0.45)
        save(ROOT / f"tests/fixtures/speech/{name}.opus", np.concatenate([silence(0.1), speech, silence(0.1)]))


make_meeting()
make_clips()
