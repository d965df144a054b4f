"""How well typed sentences are understood: python -m scripts.benchmarks.sentence_benchmark"""
