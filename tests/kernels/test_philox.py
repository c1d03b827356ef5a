import numpy as np
import pytest

from netgrow.kernels import philox

ONES = 0xFFFFFFFF


def philox4x32(counter, key):
    for _ in range(10):
        first, second = 0xD2511F53 * counter[0], 0xCD9E8D57 * counter[2]
        high = (second >> 32) ^ counter[1] ^ key[0], (first >> 32) ^ counter[3] ^ key[1]
        counter = high[0], second & ONES, high[1], first & ONES
        key = (key[0] + 0x9E3779B9) & ONES, (key[1] + 0xBB67AE85) & ONES
    return counter


@pytest.mark.parametrize(
    ("counter", "key", "expected"),
    [  # the known answers that Random123 publishes
        ((0, 0, 0, 0), (0, 0), (0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)),
        ((ONES,) * 4, (ONES, ONES), (0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD)),
        (
            (0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344),
            (0xA4093822, 0x299F31D0),
            (0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1),
        ),
    ],
)
def test_the_plain_twin_is_philox(counter, key, expected):
    assert philox4x32(counter, key) == expected


@pytest.mark.parametrize("key", [0, 12345, 2**64 - 1])
@pytest.mark.parametrize("step", [0, 7, 2**40 + 3])
@pytest.mark.parametrize("index", [0, 1, 6, 2**35 + 1])
def test_a_uniform_is_the_top_53_bits_of_half_a_block(key, step, index):
    counter = index // 2 & ONES, index // 2 >> 32, step & ONES, step >> 32
    high, low = philox4x32(counter, (key & ONES, key >> 32))[2 * (index % 2) :][:2]
    assert philox.uniform(np.uint64(key), step, index) == ((high << 32 | low) >> 11) / 2**53


def test_a_block_holds_the_same_uniforms():
    block = philox.new_block(np.uint64(99), 5)
    philox.fill(block, 1000)
    steps = range(1000, 1000 + philox.BLOCK)
    expected = [[philox.uniform(block.key, step, index) for step in steps] for index in range(6)]
    assert block.uniforms.tolist() == expected
