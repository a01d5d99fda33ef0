"""Scores on an emulated x86 CPU with AVX2 and no VNNI or bf16, beside this one's. Needs qemu-user.

python benchmarks/without_vnni.py
"""

import json
import subprocess
import sys

TEXTS = [
    "Thanks for the review, I have fixed the table.",
    "You are a worthless idiot, and everyone knows it.",
    "He said that Muslims are vermin, which is a lie.",
    "That is a rather silly thing to say.",
]
PROGRAM = """
import json, sys, torch, spacy_sdrt
docs = spacy_sdrt.load(bias=False).pipe(sys.argv[1:])
scores = [score for doc in docs for score in doc._.toxicity.values()]
print(json.dumps([bool(torch.cpu.get_capabilities().get("avx512_vnni")), scores]))
"""
TOLERANCE = 0.02


def scores_on(*emulator: str) -> tuple[bool, list[float]]:
    command = [*emulator, sys.executable, "-c", PROGRAM, *TEXTS]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main() -> None:
    (_, native), (has_vnni, emulated) = scores_on(), scores_on("qemu-x86_64", "-cpu", "Haswell")
    apart = max(abs(a - b) for a, b in zip(native, emulated, strict=True))
    print(f"The {len(native)} scores differ by {apart:.4f} at most.")
    sys.exit(has_vnni or apart > TOLERANCE)


if __name__ == "__main__":
    main()
