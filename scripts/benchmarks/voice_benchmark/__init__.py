"""The voice benchmark: python -m scripts.benchmarks.voice_benchmark"""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# As in the kiosk's own listening process.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
