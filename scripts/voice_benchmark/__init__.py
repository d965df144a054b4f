"""The voice benchmark. Run it from the project's root: python -m scripts.voice_benchmark"""
