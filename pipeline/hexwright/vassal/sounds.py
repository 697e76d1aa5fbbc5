"""The sounds that VASSAL can find and play."""

SOUND_FOLDER = "sounds/"
ENGINE_SOUNDS = ("DoorClose.au", "DoorOpen.au", "phone1.wav")

_JAVA_SIGNATURES = (b"RIFF", b"FORM", b".snd")  # WAV, AIFF and AU
_MP3_SIGNATURES = (b"ID3", b"\xff")


def is_playable(name: str, sound: bytes) -> bool:
    """Whether a file begins as a sound of its kind does. The engine knows an MP3 only by its name."""
    return sound.startswith(_MP3_SIGNATURES if name.lower().endswith(".mp3") else _JAVA_SIGNATURES)
