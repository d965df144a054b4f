"""How well typed sentences are understood: python -m scripts.sentence_benchmark"""
