"""Run a script from the project's root, by its module: python -m scripts.proofs.soak"""
