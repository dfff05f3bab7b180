"""Searches a turn, and judges where it ends with small neural networks.

Two rules hold for every module here:
- Games must repeat on every platform. So there is only arithmetic and `sqrt`: the last bit of
  `exp`, `log` and `**` varies, and so does `sum` of floats. Limits count work, never time.
- Training translates it to C++, so it keeps to the plain Python that
  `benchmarks/training/translate.py` describes, and imports nothing else of the engine's code.
"""
