"""usage: annotate_numpy.py FILE. Adds shifted slices of many gardens at once.

It parses no JSON and checks nothing: it relies on every garden being 16x30 and written alike.
"""

import sys

import numpy as np

ROWS, STRIDE = 16, 33
LENGTH = ROWS * STRIDE
SYMBOLS = b" 12345678".ljust(256, b"*")

with open(sys.argv[1], "rb") as file:
    number = 0
    while lines := file.readlines(1 << 18):
        # Each row is a quote, its 30 cells, a quote and a comma or bracket, so the sides need no border.
        text = np.frombuffer(b"".join(line[-LENGTH - 2 : -2] for line in lines), np.uint8).reshape(-1, ROWS, STRIDE)
        flowers = (text == ord("*")).view(np.uint8)
        down = flowers.copy()
        down[:, 1:] += flowers[:, :-1]
        down[:, :-1] += flowers[:, 1:]
        counts = (flowers * 16 + down).reshape(-1)
        counts[1:] += down.reshape(-1)[:-1]
        counts[:-1] += down.reshape(-1)[1:]
        cells = np.frombuffer(bytearray(counts).translate(SYMBOLS), np.uint8).reshape(text.shape)
        cells[:, :, [0, 31, 32]] = text[:, :, [0, 31, 32]]
        result = cells.tobytes()
        sys.stdout.buffer.writelines(
            b'{"line":%d,%b"annotated":[%b}\n' % (number + i + 1, line[1 : -LENGTH - 12], result[i * LENGTH : (i + 1) * LENGTH])
            for i, line in enumerate(lines)
        )
        number += len(lines)
