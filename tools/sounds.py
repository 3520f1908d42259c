"""Synthesizes sounds/: python -m tools.sounds"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SOUNDS = Path(__file__).resolve().parents[1] / "sounds"
RATE = 44_100

Signal = NDArray[np.float64]


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def envelope(time: Signal, attack: float, decay: float) -> Signal:
    """Silent before time zero, then a smooth rise and an exponential fall."""
    rise = np.sin(np.pi / 2 * np.clip(time / attack, 0, 1)) ** 2
    return np.asarray(rise * np.exp(-np.maximum(time, 0) / decay))


def partial(time: Signal, hertz: float, attack: float, decay: float) -> Signal:
    return np.asarray(np.sin(2 * np.pi * hertz * time) * envelope(time, attack, decay))


def rumble(time: Signal, cutoff: float, seed: int) -> Signal:
    """Noise from 50 Hz up to about the cutoff, with unit deviation."""
    hertz = np.fft.rfftfreq(time.size, 1 / RATE)
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(time.size))
    noise = np.fft.irfft(spectrum * (hertz > 50) / (1 + (hertz / cutoff) ** 4), time.size)
    return np.asarray(noise / noise.std())


def tick() -> Signal:
    """A small wood block: inharmonic modes that die at once."""
    time = clock(0.07)
    modes = ((620, 1, 0.009), (1010, 0.4, 0.006), (1730, 0.15, 0.003))
    ringing = [gain * partial(time, hertz, 0.0015, decay) for hertz, gain, decay in modes]
    return np.asarray(sum(ringing))


def boom() -> Signal:
    time = clock(1.25)
    phase = 2 * np.pi * np.cumsum(52 + 110 * np.exp(-time / 0.09)) / RATE
    # Laptop speakers drop the fundamental, so saturation adds harmonics that imply it.
    thump = np.tanh(2.4 * np.sin(phase) * envelope(time, 0.008, 0.24))
    blast = rumble(time, 620, seed=1) * envelope(time, 0.01, 0.15)
    wash = rumble(time, 400, seed=2) * envelope(time, 0.12, 0.36)
    sound = 0.5 * thump + 0.5 * blast + 0.3 * wash
    for start, hertz in ((0.34, 310), (0.47, 420), (0.58, 350), (0.73, 480)):
        age = time - start
        bubble = np.sin(2 * np.pi * hertz * age * (1 + 4 * age))
        sound += 0.07 * bubble * envelope(age, 0.006, 0.03)
    return np.asarray(np.tanh(0.8 * sound))


def win() -> Signal:
    """A rising G major arpeggio on soft bells, over its root."""
    time = clock(1.6)
    overtones = (
        (1, 1, 0.42),
        (1.003, 0.3, 0.5),
        (2, 0.26, 0.22),
        (3, 0.08, 0.12),
        (4.2, 0.04, 0.06),
    )
    sound = 0.35 * partial(time, 196, 0.06, 0.5)
    for step, hertz in enumerate((392.0, 493.88, 587.33, 783.99)):
        for ratio, gain, decay in overtones:
            sound += gain * partial(time - 0.115 * step, hertz * ratio, 0.005, decay)
    return sound


def right() -> Signal:
    """D up to G, in the key of the win, with few overtones so that it bears repeating."""
    time = clock(0.28)
    overtones = ((1, 1, 0.06), (2, 0.2, 0.035), (3, 0.05, 0.02))
    sound = np.zeros_like(time)
    for start, hertz, level in ((0, 587.33, 0.75), (0.075, 783.99, 1)):
        for ratio, gain, decay in overtones:
            sound += level * gain * partial(time - start, hertz * ratio, 0.005, decay)
    return sound


def wrong() -> Signal:
    """One low G with a slow rise. Its overtones carry it on laptop speakers."""
    time = clock(0.26)
    overtones = ((1, 1, 0.08), (2, 0.45, 0.06), (3, 0.14, 0.04))
    ringing = [gain * partial(time, 196 * ratio, 0.016, decay) for ratio, gain, decay in overtones]
    return np.asarray(sum(ringing))


def fanfare(seconds: float, *notes: tuple[float, int]) -> Signal:
    """Bright bells in the key of the win. Each note is a time, and semitones over G."""
    time = clock(seconds)
    overtones = ((1, 1, 0.3), (2, 0.4, 0.2), (3, 0.16, 0.1), (4, 0.06, 0.06))
    return np.asarray(
        sum(
            gain * partial(time - start, 392 * 2 ** (semitones / 12) * ratio, 0.005, decay)
            for start, semitones in notes
            for ratio, gain, decay in overtones
        )
    )


def save(name: str, sound: Signal, peak: float) -> None:
    # The last quarter fades out, because a tail that is cut off clicks.
    remaining = np.linspace(4, 0, sound.size).clip(max=1)
    faded = sound * np.sin(np.pi / 2 * remaining) ** 2
    samples = np.round(faded / np.abs(faded).max() * peak * 32767).astype("<i2")
    with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(samples.tobytes())


def main() -> None:
    SOUNDS.mkdir(exist_ok=True)
    save("tick", tick(), peak=0.09)
    save("boom", boom(), peak=0.75)
    save("win", win(), peak=0.55)
    save("right", right(), peak=0.24)
    save("wrong", wrong(), peak=0.24)
    save("lesson", fanfare(1.1, (0, 7), (0.11, 12), (0.22, 16), (0.22, 0)), peak=0.4)
    # These two begin late, and so answer the win's own arpeggio.
    call = (0.55, 7), (0.68, 7), (0.81, 12), (0.81, 16)
    save("milestone", fanfare(1.7, *call), peak=0.45)
    answer = (1.1, 9), (1.1, 17), (1.3, 11), (1.3, 14), (1.55, 0), (1.55, 12), (1.55, 19)
    save("road", fanfare(2.7, *call, *answer), peak=0.55)


if __name__ == "__main__":
    main()
